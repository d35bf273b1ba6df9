"""The chosen columns as a scatter plot, beside their classes and the size of each."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lectern.engine.files.tables.preview import UNLABELLED_RGB, Preview
from lectern.engine.plots.colours import CLASS_COLOURS, hex_of
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import font, text_width
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.markers import outline
from lectern.gui.drawing.marks import Parts
from lectern.gui.drawing.theme import Theme
from lectern.gui.slide.surface import Surface
from lectern.gui.widgets.basics import stack

_CROSS = 11
_ROW = 34
_WIDEST_NAME = 280


class PreviewPlot(QWidget):
    def __init__(self, theme: Theme, scale: float) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self._theme, self._scale = theme, scale
        self.graph = pg.PlotWidget(background=theme.card, enableMenu=False)
        self.graph.setFocusPolicy(self.focusPolicy())
        self._legend = _Legend()
        self._legend.theme, self._legend.scale = theme, scale
        for side in ("bottom", "left"):
            axis = self.graph.getAxis(side)
            axis.setStyle(tickFont=font(round(18 * scale)), maxTickLevel=0)
            axis.setPen(theme.rule)
            axis.setTextPen(theme.muted)
            axis.label.setFont(font(round(19 * scale)))
            axis.enableAutoSIPrefix(False)
        self.setLayout(stack(self.graph, self._legend, across=True))
        self.setMinimumSize(round(700 * scale), round(320 * scale))

    def show_preview(self, preview: Preview) -> None:
        self.preview, graph = preview, self.graph
        self._legend.show_preview(preview)
        graph.clear()
        for side, name in zip(("bottom", "left"), preview.columns, strict=False):
            graph.setLabel(side, html.escape(name[:60]))
        if preview.dots:
            left, right, bottom, top = preview.dots.extent
            graph.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top)
            graph.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
            graph.addItem(self._points(preview.dots))
        if preview.marks is not None and preview.marks.size:
            cross = outline(_CROSS, 1)
            graph.addItem(self._scatter(preview.marks, 28, brush=self._theme.bad, symbol=cross))

    def _points(self, dots: Dots) -> Any:
        if dots.image is not None:
            left, _, _, top = dots.extent
            whole = QRectF(left, top, dots.extent.width, -dots.extent.height)
            return pg.ImageItem(dots.image, axisOrder="row-major", rect=whole)
        colours, which = np.unique(dots.colours, axis=0, return_inverse=True)
        brushes = np.array([pg.mkBrush(hex_of(each)) for each in colours])[which]
        shapes = [] if dots.shapes is None else [outline(each, 1) for each in dots.shapes.tolist()]
        return self._scatter(dots.xy, 13, brush=brushes, symbol=shapes or "o")

    def _scatter(self, xy: Any, size: float, **look: Any) -> Any:
        return pg.ScatterPlotItem(*xy, size=size * self._scale, pen=self._theme.card, **look)


class _Legend(Surface):
    def __init__(self) -> None:
        super().__init__()
        self._keys: list[tuple[str, int, str, int]] = []

    def show_preview(self, preview: Preview) -> None:
        self._keys = keys = [
            (name, size, CLASS_COLOURS[index % len(CLASS_COLOURS)], index)
            for index, (name, size) in enumerate(preview.classes)
        ]
        if preview.unlabelled and (keys or preview.left_out):
            keys.append(("no label", preview.unlabelled, hex_of(UNLABELLED_RGB), 0))
        if preview.left_out:
            keys.insert(0, ("left out", preview.left_out, self.theme.bad, _CROSS))
        names = min(max((text_width(name) for name, *_ in keys), default=0), _WIDEST_NAME)
        width = max(names + text_width(f"{preview.points:,}") + 70, 160) if keys else 0
        self.setFixedWidth(round(width * self.scale))
        self.refresh()

    def compose(self) -> Parts:
        canvas, page, keys = Canvas(self.theme), self.page, self._keys
        draw_ground(canvas, page, self.theme.card)
        fitting = int(page.height() // _ROW) - 2
        shown = keys if len(keys) <= fitting + 1 else keys[:fitting]
        for row, (name, size, colour, shape) in enumerate(shown, 1):
            canvas.marker(QPointF(26, row * _ROW), colour, size=15, shape=shape)
            canvas.text(46, row * _ROW, name, room=_WIDEST_NAME)
            canvas.text(page.right() - 2, row * _ROW, f"{size:,}", self.theme.muted, align="right")
        if rest := len(keys) - len(shown):
            canvas.text(16, (len(shown) + 1) * _ROW, f"and {rest} more", self.theme.muted)
        return [canvas.marks]
