"""A question's picture, in black, white and one grey."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.plots.figure import Block, Dot, Figure, Label, Node, Shape, Stroke
from lectern.engine.text.arithmetic import written
from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.formula import draw_formula

LETTERING = 23


def draw_figure(canvas: Canvas, area: QRectF, figure: Figure, solved: bool) -> None:
    plot = _Plot(canvas, area, figure)
    plot.axes()
    for shape in (*(figure.solution if solved else ()), *figure.shapes):
        plot.draw(shape)


class _Plot:
    def __init__(self, canvas: Canvas, area: QRectF, figure: Figure) -> None:
        self.canvas, self.across, self.up = canvas, figure.across, figure.up
        self.area = area.adjusted(48, 34, -36, -34) if figure.up.name else area
        if figure.square:
            self.area = QRectF(self.area.x(), self.area.y(), *[self.area.height()] * 2)

    def at(self, x: float, y: float) -> QPointF:
        right = (x - self.across.low) / (self.across.high - self.across.low)
        down = (self.up.high - y) / (self.up.high - self.up.low)
        return self.area.topLeft() + QPointF(right * self.area.width(), down * self.area.height())

    def axes(self) -> None:
        canvas, area, theme = self.canvas, self.area, self.canvas.theme
        for tick in self.across.ticks:
            x = self.at(tick, 0).x()
            canvas.line([x, x], [area.top(), area.bottom()], theme.faint, 1)
            canvas.text(x, area.bottom() + 20, written(tick).tex, size=17, align="centre")
        for tick in self.up.ticks:
            y = self.at(0, tick).y()
            canvas.line([area.left(), area.right()], [y, y], theme.faint, 1)
            canvas.text(area.left() - 10, y, written(tick).tex, size=17, align="right")
        if self.up.name:
            xs, ys = [area.left()] * 2 + [area.right()], [area.top()] + [area.bottom()] * 2
            canvas.line(xs, ys, theme.ink, 1.5)
            self.label(area.topLeft() - QPointF(0, 24), self.up.name)
        if self.across.name:
            half = _width(self.across.name) / 2
            self.label(area.bottomRight() + QPointF(half + 12, -2), self.across.name)

    def draw(self, shape: Shape) -> None:
        canvas, ink, paper = self.canvas, self.canvas.theme.ink, self.canvas.theme.card
        match shape:
            case Stroke(xs, ys, dashed):
                points = [self.at(x, y) for x, y in np.array([xs, ys], float).T]
                across, down = [each.x() for each in points], [each.y() for each in points]
                with canvas.clipped(self.area):
                    canvas.line(across, down, ink, 2.4 if dashed else 1.6, dashed=dashed)
            case Block(left, bottom, right, top, shaded):
                block = QRectF(self.at(left, top), self.at(right, bottom))
                canvas.box(block, canvas.theme.rule if shaded else paper, ink, 1.5)
            case Dot(x, y, label, outline, filled):
                if label:
                    beside = self.at(x, y) + QPointF(_width(label) / 2 + 8, -15)
                    canvas.box(_around(beside, _width(label), 26), paper)
                    self.label(beside, label)
                canvas.marker(self.at(x, y), ink if filled else paper, ink, 13, outline, 2)
            case Node(x, y, label):
                canvas.marker(self.at(x, y), paper, ink, 56, width=2)
                self.label(self.at(x, y), label)
            case Label(x, y, label):
                canvas.box(_around(self.at(x, y), _width(label) + 16, 24), paper)
                self.label(self.at(x, y), label)

    def label(self, centre: QPointF, tex: str) -> None:
        draw_formula(self.canvas, _around(centre, _width(tex) + 2, 48), tex, "centre", LETTERING)


def _width(tex: str) -> float:
    return typeset(tex).width * LETTERING


def _around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
