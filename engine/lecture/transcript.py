"""What a page says, as HTML, for those who cannot see its picture."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..core.frame import Frame
from ..text.elements import element
from ..text.markdown import blocks
from ..text.markdown.blocks import Blocks, plain
from ..text.markdown.mathml import in_letters, mathml
from ..text.tex import as_mathml
from .pages import Page
from .pdf import PdfPage
from .scene import Unreadable
from .slide import TextSlide


def transcript(page: Page) -> list[Element]:
    if page.frame:
        return list(_captioned(page.frame))
    match page.still:
        case TextSlide() as slide:
            return list(_written(slide.contents.body, page.step))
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


def _written(body: Blocks, step: int) -> Iterator[Element]:
    for block in (each for each in body if each.step <= step):
        match block:
            case blocks.Paragraph(spans=spans, level=level):
                yield element("h3" if level else "p", plain(spans))
            case blocks.Equation(tex=tex):
                yield element("p", in_letters(mathml(tex, displayed=True)))
            case blocks.Code(spans=spans):
                yield element("pre", *(span.text for span in spans))
            case blocks.Figure(caption=caption):
                yield element("p", plain(caption) or "A picture.")
            case blocks.Items(items=items):
                yield element("ul" if items[0].number is None else "ol", *_written(items, step))
            case blocks.Item(blocks=inner):
                yield element("li", *_written(inner, step))
            case blocks.Quote(blocks=inner):
                yield element("blockquote", *_written(inner, step))
            case blocks.Columns(columns=columns):
                yield from (each for column in columns for each in _written(column, step))
            case blocks.Table(rows=rows):
                cells = (
                    (element("td" if number else "th", plain(cell)) for cell in row)
                    for number, row in enumerate(rows)
                )
                yield element("table", *(element("tr", *row) for row in cells))
