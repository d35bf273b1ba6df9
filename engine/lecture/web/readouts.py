"""The tables, readings and labels in a demo's panel, as text."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ...core.slide import Panel
from ...plots import shapes
from ...text.elements import element
from .formulas import formula_html
from .resources import Resources


class Placed(NamedTuple):
    """Words or TeX, and where they stand. Those with one `row` are side by side."""

    row: float  # downwards
    across: float
    words: str
    is_tex: bool = False


def readouts(
    title: str, panel: Panel, painted: Iterable[Placed], resources: Resources
) -> Iterator[Element]:
    """`painted` are the words of a picture that is not made of shapes."""
    note = panel.note if isinstance(panel.note, str) else ", ".join(k.words for k in panel.note)
    yield element("h4", title, " ", element("small", note))
    if isinstance(panel.picture, shapes.Chart):
        yield from _chart(panel.picture, resources)
    else:
        yield from _rows(painted, resources)


def _chart(chart: shapes.Chart, resources: Resources) -> Iterator[Element]:
    if chart.style == "axes" and chart.x.label and chart.y.label:
        yield element("p", f"Across: {chart.x.label}. Up: {chart.y.label}.")
    parts: list[Element] = []
    placed, down = [], 1 if chart.view[3] < chart.view[2] else -1
    for shape in _flattened(chart.shapes):
        match shape:
            case shapes.Chart():
                parts += _chart(shape, resources)
            case shapes.Table(columns):
                rows = zip(*(each.cells for each in columns), strict=True)
                numbered = ([str(number), *row] for number, row in enumerate(rows, 1))
                parts.append(_table([["", *(each.head for each in columns)], *numbered], True))
            case shapes.Line(xy, label=words) if words and xy.size:
                placed.append(Placed(down * xy[1, -1], xy[0, -1], words))
            case shapes.Text() | shapes.Label() | shapes.Paragraph() | shapes.Formula():
                x, y = shape.xy.mean(axis=1).tolist()
                nudge = getattr(shape, "shift", (0, 0))[1] * 1e-5  # to part a label from its value
                words = shape.tex if isinstance(shape, shapes.Formula) else shape.words
                placed.append(Placed(down * y + nudge, x, words, isinstance(shape, shapes.Formula)))
    yield from _rows(placed, resources)
    yield from parts


def _flattened(drawn: list[shapes.Shape]) -> Iterator[shapes.Shape]:
    for shape in drawn:
        yield from _flattened(shape.shapes) if isinstance(shape, shapes.Group) else [shape]


def _rows(placed: Iterable[Placed], resources: Resources) -> Iterator[Element]:
    """In reading order. Rows of equal length, one under another, make a table."""

    def cell(each: Placed) -> Element | str:
        return formula_html(each.words, resources, False) if each.is_tex else each.words

    ordered = sorted(each._replace(row=round(each.row, 7)) for each in placed if each.words.strip())
    rows = [[*map(cell, row)] for _, row in groupby(ordered, lambda each: each.row)]
    for length, run in groupby(rows, len):
        if len(alike := list(run)) > 1 and length > 1:
            yield _table(alike, False)
        else:
            for row in alike:
                yield element("p", *(part for each in row for part in (each, " \N{EM SPACE}")))


def _table(rows: Iterable[Iterable[Element | str]], headed: bool) -> Element:
    lines = (
        element("tr", *(element("th" if headed and not number else "td", each) for each in row))
        for number, row in enumerate(rows)
    )
    return element("div", element("table", *lines), class_="table")
