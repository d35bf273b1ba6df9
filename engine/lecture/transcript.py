"""What a page says, as HTML, for those who cannot see its picture."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..core.frame import Frame
from ..text.elements import element
from ..text.markdown import blocks
from ..text.markdown.blocks import Blocks, Spans, plain
from ..text.tex import as_mathml, typeset
from .pages import Page
from .pdf import PdfPage
from .scene import Unreadable
from .slide import TextSlide


def transcript(page: Page) -> list[Element]:
    if page.frame:
        words = page.scene.side_words if page.scene else None
        beside = Page(None, still=words.slide if words else None, step=page.revealed)
        return [*transcript(beside), *_captioned(page.frame)]
    match page.still:
        case TextSlide() as slide:
            return list(_written(slide.contents.body, page.step, slide.contents.macros))
        case PdfPage() as sheet:
            return [element("p", words) for words, _ in sheet.phrases()]
        case Unreadable() as unreadable:
            return [element("p", unreadable.reason)]
    return []


def _captioned(frame: Frame) -> Iterator[Element]:
    caption = frame.caption
    yield element("p", element("strong", caption.title), " ", caption.sentence)
    for line in caption.lines[-1:]:
        yield element("p", line.rule)
        yield element("p", as_mathml(f"{line.left} {line.relation} {line.right}"), class_="formula")
    if caption.formula:
        yield element("p", as_mathml(caption.formula), class_="formula")
    for words in filter(None, (frame.failure or frame.verdict, *frame.notices, caption.place)):
        yield element("p", words, class_="aside")


def _written(body: Blocks, step: int, macros: str) -> Iterator[Element]:
    """As much of a slide as shows at this step."""

    def words(spans: Spans) -> str:
        return plain(tuple(span for span in spans if span.step <= step), macros)

    def within(inner: Blocks) -> Iterator[Element]:
        return _written(inner, step, macros)

    for block in (each for each in body if each.step <= step):
        match block:
            case blocks.Paragraph(spans=spans, level=level):
                yield element("h3" if level else "p", words(spans))
            case blocks.Equation(tex=tex):
                so_far = typeset(tex, True, macros).steps[: step - block.step + 1]
                yield element("p", so_far[-1].letters)
            case blocks.Code(spans=spans):
                yield element("pre", *(span.text for span in spans))
            case blocks.Figure(caption=caption):
                yield element("p", words(caption) or "A picture.")
            case blocks.Items(items=items):
                yield element("ul" if items[0].number is None else "ol", *within(items))
            case blocks.Item(blocks=inner):
                yield element("li", *within(inner))
            case blocks.Quote(blocks=inner) | blocks.Footnote(blocks=inner):
                yield element("blockquote", *within(inner))
            case blocks.Columns(columns=columns):
                yield from within(sum(columns, ()))
            case blocks.Table(rows=rows, caption=caption):
                cells = (
                    (element("td" if number else "th", words(cell)) for cell in row)
                    for number, row in enumerate(rows)
                )
                heading = [element("caption", words(caption))] if caption else []
                yield element("table", *heading, *(element("tr", *row) for row in cells))
