"""A slide's blocks, set one under another at one size of type."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from lectern.engine.arrays import Floats
from lectern.engine.lecture.members import Member
from lectern.engine.lecture.pictures import is_figure, pixels_of, size_of
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.text.markdown import blocks as md
from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import BLUR, Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.drawing.strokes import is_raster
from lectern.gui.drawing.tex import draw_typeset
from lectern.gui.drawing.theme import Theme
from lectern.gui.stills.pdf import draw_figure
from lectern.gui.stills.prose import ABOVE, MATHS_SCALE, Prose, Style

SMALLEST = 24
Draw = Callable[[Canvas, float, float], object]  # at this x and y
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Part(NamedTuple):
    step: int  # the first at which it shows
    x: float
    y: float
    draw: Draw
    last: float = math.inf  # step at which it shows


@dataclass
class Box:
    """Something laid out: its height, and its parts, placed from its top left corner."""

    height: float = 0
    too_wide: bool = False
    baseline: float | None = None  # of its first line, if it begins with words
    parts: list[Part] = field(default_factory=list)

    def put(self, box: "Box", x: float, y: float) -> None:
        self.parts += [part._replace(x=x + part.x, y=y + part.y) for part in box.parts]
        self.height, self.too_wide = max(self.height, y + box.height), self.too_wide or box.too_wide

    def draw(self, canvas: Canvas, x: float, y: float, step: int) -> None:
        for part in self.parts:
            if part.step <= step <= part.last:
                part.draw(canvas, x + part.x, y + part.y)


@dataclass(frozen=True)
class Flow:
    """Lays blocks out as boxes, in one style."""

    slide: TextSlide
    theme: Theme
    style: Style
    figures: float = 0  # the greatest height of each
    height: float = 0  # of the slide
    depth: int = 0  # of lists

    def column(self, blocks: md.Blocks, width: float, gap: float = 0.62) -> Box:
        whole, before = Box(), None
        for block in (each for each in blocks if not isinstance(each, md.Footnote)):
            box = self._block(block, max(width, 1))
            if before is None:
                whole.baseline = box.baseline
            room = _gap(before, block, gap) * self.style.size if before else 0
            whole.put(box, 0, whole.height + room)
            before = block
        return whole

    def words(self, spans: md.Spans, width: float, step: int = 0, wraps: bool = True) -> Box:
        prose = Prose(spans, self.style, self.theme, width, wraps)
        steps = sorted({span.step for span in spans})
        parts = [Part(max(each, step), 0, 0, partial(prose.draw, each)) for each in steps]
        return Box(prose.height, prose.width > width + 1, prose.baseline, parts)

    def styled(self, scale: float = 1, **changes: object) -> "Flow":
        size = max(round(self.style.size * scale), min(SMALLEST, self.style.size))
        return replace(self, style=self.style._replace(size=size, **changes))  # type: ignore[arg-type]

    def _block(self, block: md.Block, width: float) -> Box:
        match block:
            case md.Paragraph(step, spans, level):
                flow = self.styled(bold=True, colour=self.theme.accent) if level else self
                return flow.words(spans, width, step)
            case md.Equation():
                return self._equation(block, width)
            case md.Items():
                return self.styled(0.88 if self.depth else 1, across=0)._items(block, width)
            case md.Code():
                return self.styled(0.84, across=0)._code(block, width)
            case md.Quote():
                return self._quote(block, width)
            case md.Table():
                return self.styled(0.9)._table(block, width)
            case md.Figure():
                return self._figure(block, width)
        assert isinstance(block, md.Columns)
        return self._columns(block, width)

    def _equation(self, block: md.Equation, width: float) -> Box:
        """A long equation shrinks a little by itself, before the whole slide has to."""
        formula, size = typeset(block.tex, True, self.style.macros), self.style.size * MATHS_SCALE
        em = max(min(size * 1.08, width / max(formula.width, 0.1)), size * 0.85)
        margin, spare = em * 0.15, width - formula.width * em
        whole = Box((formula.above + formula.below) * em + 2 * margin, spare < -1)
        for step, so_far in enumerate(formula.steps, block.step):
            draw = partial(draw_typeset, formula=so_far, em=em, colour=self.style.colour)
            last = math.inf if so_far is formula else step
            whole.parts.append(
                Part(step, max(spare, 0) / 2, margin + formula.above * em, draw, last)
            )
        return whole

    def _items(self, block: md.Items, width: float) -> Box:
        size, whole, inner = self.style.size, Box(), replace(self, depth=self.depth + 1)
        last = block.items[-1].number
        indent = size * (1.05 if last is None else 0.75 + 0.62 * len(str(last)))
        for item in block.items:
            box = inner.column(item.blocks, width - indent, 0.25)
            y = whole.height + size * (0.2 if self.depth else 0.42) if whole.parts else 0
            middle = y + (box.baseline or size * ABOVE) - size * 0.36
            whole.parts.append(Part(item.step, indent, middle, partial(self._marker, item.number)))
            whole.put(replace(box, height=max(box.height, size)), indent, y)
        return whole

    def _marker(self, number: int | None, canvas: Canvas, x: float, y: float) -> None:
        size, accent = self.style.size, self.theme.accent
        if number is not None:
            canvas.text(x - size * 0.42, y, f"{number}.", accent, size, "right", bold=True)
        elif self.depth:
            canvas.box(QRectF(x - size * 0.9, y, size * 0.42, 3), self.theme.muted, radius=1.5)
        else:
            canvas.marker(QPointF(x - size * 0.75, y + size * 0.04), accent, size=size * 0.3)

    def _code(self, block: md.Code, width: float) -> Box:
        pad = self.style.size * 0.7
        code = self.words(block.spans, width - 2 * pad, block.step, wraps=False)
        whole = plate(block.step, width, code.height + 1.6 * pad, self.theme.back, 12)
        whole.put(code, pad, pad * 0.8)
        return whole

    def _quote(self, block: md.Quote, width: float) -> Box:
        pad = self.style.size * 0.55
        inner = self.column(block.blocks, width - 3 * pad, 0.35)
        whole = plate(block.step, width, inner.height + 2 * pad, self.theme.back, 4)
        whole.put(plate(block.step, 8, whole.height, self.theme.accent, 4), 0, 0)
        whole.put(inner, 1.7 * pad, pad)
        return whole

    def _table(self, block: md.Table, width: float) -> Box:
        pad, step, theme = self.style.size * 0.7, block.step, self.theme
        widths = self._widths(block, width - 2 * pad * len(block.aligned))
        edges = [0, *accumulate(each + 2 * pad for each in widths)]
        whole, left = Box(too_wide=edges[-1] > width + 1), max(width - edges[-1], 0) / 2
        whole.put(plate(step, edges[-1], 3, theme.ink), left, 0)
        for index, row in enumerate(block.rows):
            if not (index or any(row)):
                continue
            cells = [
                self.styled(bold=not index, across=_ACROSS[side]).words(spans, room, step)
                for spans, side, room in zip(row, block.aligned, widths, strict=True)
            ]
            baseline = whole.height + pad * 0.42 + max(cell.baseline or 0 for cell in cells)
            for cell, edge in zip(cells, edges, strict=False):
                whole.put(cell, left + edge + pad, baseline - (cell.baseline or 0))
            last = index == len(block.rows) - 1
            colour = theme.ink if last else theme.faint if index else theme.muted
            whole.put(plate(step, edges[-1], 2 + last, colour), left, whole.height + pad * 0.42)
        return self._captioned(whole, block, width)

    def _widths(self, block: md.Table, room: float) -> list[float]:
        """Each column has what it cannot do without, and the rest goes to those that wrap."""

        def needed(given: float) -> Floats:
            styles = (self.style._replace(bold=not index) for index in range(len(block.rows)))
            rows = zip(block.rows, styles, strict=True)
            cells = [[Prose(c, style, self.theme, given).width for c in row] for row, style in rows]
            return np.array([max(column) + 1 for column in zip(*cells, strict=True)])

        most = needed(1e5)
        if most.sum() <= room:
            return list(most)
        least = needed(1)
        return list(
            least + (most - least) * max(room - least.sum(), 0) / ((most - least).sum() + 1)
        )

    def _figure(self, block: md.Figure, width: float) -> Box:
        """A figure with its caption, or a gap if its picture is missing."""
        if not (picture := self.slide.picture(block.name)):
            return self._captioned(Box(self.style.size), block, width)
        wide, tall = size_of(picture)
        scale = min(width * (block.width or 1) / wide, self.figures / tall)
        if block.height:
            scale = min(scale, block.height * self.height / tall)
        elif not block.width:
            scale = min(scale, 3)
        draw = partial(_draw_figure, picture, wide * scale, tall * scale)
        whole = Box(tall * scale, parts=[Part(block.step, (width - wide * scale) / 2, 0, draw)])
        return self._captioned(whole, block, width)

    def _captioned(self, whole: Box, block: md.Figure | md.Table, width: float) -> Box:
        if block.caption:
            caption = self.styled(0.72, colour=self.theme.muted, across=0.5)
            whole.put(caption.words(block.caption, width, block.step), 0, whole.height + 14)
        return whole

    def _columns(self, block: md.Columns, width: float) -> Box:
        whole, x, gutter = Box(), 0.0, self.style.size * 1.4
        room = width - gutter * (len(block.columns) - 1)
        for blocks, share in zip(block.columns, block.shares, strict=True):
            own = room * share / sum(block.shares)
            whole.put(self.column(blocks, own), x, 0)
            x += own + gutter
        return whole


def _gap(before: md.Block, block: md.Block, usual: float) -> float:
    if isinstance(before, md.Paragraph) and before.level:
        return usual * 0.45
    if isinstance(before, md.Items) and isinstance(block, md.Items):  # one list, with a pause
        return min(usual, 0.42)
    if isinstance(before, md.Equation) or isinstance(block, md.Equation):
        return usual * 1.15
    return usual * (1.4 if isinstance(block, md.Paragraph) and block.level else 1)


def plate(step: int, width: float, height: float, colour: str, radius: float = 0) -> Box:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.box(QRectF(x, y, width, height), colour, radius=radius)

    return Box(height, parts=[Part(step, 0, 0, draw)])


def _draw_figure(
    picture: Member, width: float, height: float, canvas: Canvas, x: float, y: float
) -> None:
    area = QRectF(x, y, width, height)
    if is_figure(picture):
        draw_figure(canvas, area, picture)
        return
    if pixels_of(picture).shape[2] == 4:  # a plot's black lines would vanish in the dark theme
        canvas.box(area, "#FFFFFF", radius=6)
    canvas.group(area, _add_picture, bounds_of(area), picture)


def _add_picture(canvas: Canvas, area: Bounds, picture: Member) -> None:
    canvas.add(bounds_of(rect_of(area), BLUR), _picture, area, picture)


def _picture(painter: QPainter, area: Bounds, picture: Member) -> None:
    pixels, formats = pixels_of(picture), QImage.Format
    layout = formats.Format_RGB888 if pixels.shape[2] == 3 else formats.Format_RGBA8888
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], layout)
    if is_raster(painter):  # the painter's own scaling would drop thin lines
        size = painter.deviceTransform().mapRect(rect_of(area)).size().toSize()
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(rect_of(area), image)
