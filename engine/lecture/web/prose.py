"""A slide of text as HTML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

from PIL import Image

from ...text.elements import element
from ...text.markdown import blocks as md
from ...text.tex import typeset
from ..pictures import is_figure, page_of, pixels_of
from ..slide import TextSlide
from .formulas import formula_html
from .resources import Resources

PICTURE_SIZE = 1600, 1200
_TAGS = "code", "sub", "sup", "em", "strong", "s"  # from the innermost
_CODE_ROLES = frozenset({"comment", "keyword", "string", "number"})


@dataclass
class Prose:
    slide: TextSlide
    resources: Resources
    steps: Sequence[int]  # for each step of the slide, the first of the scene's that shows it

    def body(self) -> list[Element]:
        body = self.slide.contents.body
        footnotes = (each for each in md.walk(body) if isinstance(each, md.Footnote))
        small = (self._from(n.step, element("aside", *self._blocks(n.blocks))) for n in footnotes)
        return [*self._blocks(body), *small]

    def spans(self, spans: md.Spans) -> Iterator[Element | str]:
        for (step, address), alike in groupby(spans, lambda span: (span.step, span.address)):
            parts = [self._span(span) for span in alike]
            if address:
                parts = [element("a", *parts, href=address, rel="noreferrer")]
            yield from [self._from(step, element("span", *parts))] if step else parts

    def _span(self, span: md.Span) -> Element | str:
        made: Element | str = span.text
        if "tex" in span.styles:
            made = formula_html(span.text, self.resources, False, self.slide.contents.macros)
        for tag in (each for each in _TAGS if each in span.styles):
            made = element(tag, made)
        return made

    def _from(self, step: int, made: Element) -> Element:
        if step:
            made.set("data-from", str(self.steps[step]))
        return made

    def _blocks(self, blocks: md.Blocks) -> Iterator[Element]:
        for block in blocks:
            if isinstance(block, md.Equation):
                yield from self._equation(block)
            elif not isinstance(block, md.Footnote):
                yield self._from(block.step, self._block(block))

    def _block(self, block: md.Block) -> Element:
        match block:
            case md.Paragraph(_, spans, level):
                return element("h3" if level else "p", *self.spans(spans), dir="auto")
            case md.Code(_, spans):
                return element("pre", element("code", *map(_highlighted, spans)))
            case md.Items(_, items):
                return element("ul" if items[0].number is None else "ol", *self._blocks(items))
            case md.Item(_, number, inner):
                numbered = {} if number is None else {"value": str(number)}
                return element("li", *self._blocks(inner), **numbered)
            case md.Quote(_, inner):
                return element("blockquote", *self._blocks(inner))
            case md.Table():
                return self._table(block)
            case md.Figure():
                return self._figure(block)
        assert isinstance(block, md.Columns)
        columns = (
            element("div", *self._blocks(inner), style=f"flex-grow:{share / min(block.shares):.3g}")
            for inner, share in zip(block.columns, block.shares, strict=True)
        )
        return element("div", *columns, class_="columns")

    def _equation(self, block: md.Equation) -> Iterator[Element]:
        """Once for each of its pauses, and then whole."""
        macros = self.slide.contents.macros
        pauses = len(typeset(block.tex, True, macros).pauses)
        for pause in range(pauses + 1):
            made = element("div", formula_html(block.tex, self.resources, True, macros, pause))
            if pause < pauses:
                made.set("data-to", str(self.steps[block.step + pause + 1] - 1))
                made.set("class", "passing")
            yield self._from(block.step + pause, made)

    def _table(self, block: md.Table) -> Element:
        table = element("table")
        if block.caption:
            table.append(element("caption", *self.spans(block.caption)))
        for number, row in enumerate(block.rows):
            cells = (
                element("td" if number else "th", *self.spans(cell), style=f"text-align:{side}")
                for cell, side in zip(row, block.aligned, strict=True)
            )
            if number or any(row):
                table.append(element("tr", *cells))
        return element("div", table, class_="table")

    def _figure(self, block: md.Figure) -> Element:
        figure = element("figure")
        if picture := self.slide.picture(block.name):
            if is_figure(picture):
                image = Image.fromarray(page_of(picture).pixels(PICTURE_SIZE)[..., 2::-1])
            else:
                image = Image.fromarray(pixels_of(picture))
                image.thumbnail(PICTURE_SIZE)
            name = md.plain(block.caption, self.slide.contents.macros) or "A picture"
            figure.append(picture_html(self.resources.picture(image), image.size, name))
        if block.caption:
            figure.append(element("figcaption", *self.spans(block.caption)))
        return figure


def picture_html(css_class: str, size: tuple[int, int], name: str, style: str = "") -> Element:
    """A picture in a frame of its own shape, within which it can be zoomed."""
    style += "--width:{};--height:{}".format(*size)
    picture = element("div", class_=css_class, role="img", aria_label=name)
    return element("div", picture, class_="picture", style=style)


def _highlighted(span: md.Span) -> Element | str:
    roles = span.styles & _CODE_ROLES
    return element("span", span.text, class_=min(roles)) if roles else span.text
