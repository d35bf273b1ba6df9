"""The pixels in colour space, with the centres and their trails. Dragging turns it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.maths.spaces import SPACES
from lectern.engine.palette.pictures.cloud import CORNERS, ColourCloud, Projection
from lectern.engine.palette.settings import PaletteSettings
from lectern.engine.plots.colours import hex_of
from lectern.engine.plots.extent import Extent
from lectern.engine.plots.shapes import SQUARE
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.images import ring
from lectern.gui.palette.swatches import ink_on
from lectern.gui.slide.panel import PanelView, Pointer, Response

CloudRun = RunFrame[PaletteSettings, ColourCloud]

DEGREES_A_PIXEL = 0.4
MOST_NUMBERED = 24
PLOT = "cloud"


class ColourCloudView(PanelView[PaletteSettings, ColourCloud]):
    axes: Axes
    _turn_at_press: tuple[float, ...] = (0, 0)

    def paint(self, canvas: Canvas, area: QRectF, run: CloudRun) -> None:
        cloud, theme = run.picture, canvas.theme
        zoom, whole = run.settings.zoom_of(PLOT), _filling(cloud.dots.extent, area)
        self.axes = axes = Axes(canvas, area, whole.zoomed(zoom), bare=True, plot=PLOT)
        # A dot's rim is the card's colour. Grey instead lets white and black dots show on any card.
        rimmed = replace(canvas, theme=replace(theme, card=theme.rule))
        places = canvas.glide("centres", _placed(axes, cloud.centres), snap=2)
        with canvas.clipped(area):
            axes.group(_cube, cloud.projection)
            Axes(rimmed, area, axes.extent, bare=True).dots(
                cloud.dots, 10 if axes.zoomed or area.width() > 700 else 8
            )
            _centres(axes, places, cloud)
        x, y, names = area.right() - 46, area.bottom() - 44, SPACES[run.settings.space].axes
        canvas.reuse(_compass, x, y, names, cloud.projection)

    def press(self, pointer: Pointer, run: CloudRun) -> Response:
        self._turn_at_press = run.settings.turn
        return None

    def drag(self, pointer: Pointer, run: CloudRun) -> Response:
        moved = (pointer.at - pointer.pressed_at) * DEGREES_A_PIXEL
        turn = np.add(self._turn_at_press, (moved.x(), moved.y()))
        return {"turn": ((turn + 180) % 360 - 180).tolist()}

    def click(self, pointer: Pointer, run: CloudRun) -> Response:
        return {"turn": (0, 0)} if pointer.alternate else None

    def hover(self, at: QPointF | None, run: CloudRun) -> Response:
        x, y = run.picture.centres.T
        centre = None if at is None else self.axes.nearest(at, x, y, 16)
        return {"pointed_swatch": -1 if centre is None else centre}

    def grabs(self, at: QPointF, run: CloudRun) -> bool:
        return True


def _placed(axes: Axes, points: Floats) -> Floats:
    return np.moveaxis(axes.pixels(points[..., 0], points[..., 1]), 0, -1)


def _cube(axes: Axes, seen: Projection) -> None:
    canvas, rule = axes.canvas, axes.canvas.theme.rule
    canvas.segments(_placed(axes, seen.cube.reshape(-1, 2)), rule, 2)
    for (x, y), colour in zip(_placed(axes, seen.corners).tolist(), CORNERS, strict=True):
        canvas.marker(QPointF(x, y), hex_of(colour), rule, 13, SQUARE, 1.5)


def _centres(axes: Axes, places: Floats, cloud: ColourCloud) -> None:
    swatches, probe = cloud.swatches, cloud.probe
    canvas, theme, colours = axes.canvas, axes.canvas.theme, swatches.colours
    few = len(places) <= MOST_NUMBERED
    stops = np.concatenate([_placed(axes, cloud.trails), places[None]])
    canvas.segments(np.concatenate([stops[:-1], stops[1:]], axis=2), theme.ink, 3 if few else 1)
    if probe:
        x, y = _placed(axes, probe.x @ cloud.projection.basis).tolist()
        canvas.segments([x, y, *places[probe.cluster]], theme.accent, 4)
        canvas.marker(QPointF(x, y), hex_of(probe.colour), size=16)
        ring(canvas, QRectF(x - 9, y - 9, 18, 18), 9)
    size = 30 if len(places) <= 8 else 24 if few else 16 if len(places) <= 64 else 11
    for j, (x, y) in enumerate(places.tolist()):
        edge = theme.bad if cloud.empty[j] else theme.ink
        edge = theme.accent if j == swatches.lit else edge
        if few:  # A halo sets it off from its own dots, which have the same colour.
            canvas.marker(QPointF(x, y), theme.card, size=size + 9)
        canvas.marker(QPointF(x, y), hex_of(colours[j]), edge, size, width=3 if few else 1)
        if few:
            canvas.text(x, y, str(j + 1), ink_on(colours[j]), 18, "centre", bold=True)
        if few and cloud.empty[j]:
            canvas.text(x + 26, y, "empty", theme.bad, bold=True, plate=theme.card)


def _filling(extent: Extent, area: QRectF) -> Extent:
    """Widened or heightened to the area's shape, so that a zoomed cloud has all of it."""
    half = max(extent.width / max(area.width(), 1), extent.height / max(area.height(), 1)) / 2
    x, y = (extent.left + extent.right) / 2, (extent.bottom + extent.top) / 2
    across, up = half * area.width(), half * area.height()
    return Extent(x - across, x + across, y - up, y + up)


def _compass(canvas: Canvas, x: float, y: float, names: str, seen: Projection) -> None:
    origin = QPointF(x, y)
    for name, (across, up) in zip(names, seen.basis.tolist(), strict=True):
        way = QPointF(across, -up)
        canvas.arrow(origin, origin + way * 34, canvas.theme.muted, 2)
        end = origin + way * (34 + 12 / max(np.hypot(across, up), 0.2))
        canvas.text(end.x(), end.y(), name, canvas.theme.muted, 18, "centre")
