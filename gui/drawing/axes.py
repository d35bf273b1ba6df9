"""A plot: drawing in the data's coordinates, inside ticks and labels."""

import copy
import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Bytes, Floats
from lectern.engine.plots.colours import rgb_of
from lectern.engine.plots.extent import WHOLE, Curve, Extent
from lectern.engine.plots.scatter import Dots
from lectern.engine.plots.shapes import Ticks
from lectern.engine.text.numbers import to_resolution
from lectern.gui.drawing.canvas import SHARE_LEFT, Align, Canvas
from lectern.gui.drawing.dots import Look, draw_dots
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.drawing.scales import Scale, draw_scales, fitted
from lectern.gui.drawing.zoom import Plot

Point = tuple[float, float]
FURTHEST = 1e6  # widths of the plot, beyond which nothing is told apart


class Axes:
    """A plot's place and scales. Making one draws its ticks; it turns pixels back into data.

    `equal` gives both axes the same scale, and `square` a square plot; either is centred in
    `area`. `bare` leaves out ticks and margins, for thumbnails. Unless it `clips`, shapes may reach
    outside it. Given ticks replace the usual.

    Unless it is bare, it zooms, and its `extent` is then the part in view. Given curves to `fit`,
    it zooms across, and its height follows them. Where the engine has computed its picture for
    the part in view, `extent` is that part already, and `plot` names the zoom that it followed.
    """

    def __init__(
        self,
        canvas: Canvas,
        area: QRectF,
        extent: Extent,
        x_label: str = "",
        y_label: str = "",
        *,
        equal: bool = False,
        square: bool = False,
        log_x: bool = False,
        log_y: bool = False,
        whole_x: bool = False,
        grid: bool = False,
        bare: bool = False,
        clips: bool = True,
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
        fit: Sequence[Curve] = (),
        plot: str = "",
    ) -> None:
        name = plot or ("" if bare else canvas.plots.next_name())
        zoom = canvas.plots.zoom_of(name) if name else WHOLE
        self.canvas, self.zoomed, self.clips = canvas, zoom[2] > 1, clips
        self.extent = extent if plot else extent.zoomed(zoom, fit, log_x, log_y)
        self._x = x = Scale.of(*self.extent[:2], log_x, x_label, x_ticks, whole_x)
        self._y = y = Scale.of(*self.extent[2:], log_y, y_label, y_ticks, False)
        self._labels: list[QRectF] = []
        self._free_from = -math.inf  # right of the texts that have slid
        aspect = 1 if square else round(abs(x.span / y.span), 9) if equal else None
        if bare:
            self.rect = fitted(area, aspect)
        else:
            self.rect = QRectF(canvas.reuse(draw_scales, bounds_of(area), x, y, aspect, grid))
        self._left, self._top, self._right, self._bottom = bounds_of(self.rect)
        if name:
            ends, logs = Extent(x.low, x.high, y.low, y.high), (log_x, log_y)
            canvas.plots.drawn.append(Plot(name, self.rect, ends, logs, self._apart._reading))

    def __eq__(self, other: object) -> bool:
        """Whether both put data in the same place, which is all that a group needs to know."""
        return isinstance(other, Axes) and self._mapping == other._mapping

    def __hash__(self) -> int:
        return hash(self._mapping)

    @cached_property
    def pixel(self) -> Floats:
        """Its width over its height (2 × 1), in the data's units. On a log axis, the least."""
        sides = (self._x, self.rect.width()), (self._y, self.rect.height())
        sizes = (s.value(1 / n) - s.value(0) if s.log else s.span / n for s, n in sides)
        return np.array([[max(abs(each), 1e-300)] for each in sizes])

    @cached_property
    def identity(self) -> str:
        """Text that is the same for axes on which a shape makes the same marks."""
        return f"{self._mapping} {self.clips} {self.canvas.clip} {self.canvas.theme.name}"

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Where points are: their places across, then down."""
        xy = np.array([x, y], float)
        for row, scale in enumerate((self._x, self._y)):
            if scale.log:
                xy[row] = np.log10(np.maximum(xy[row], 1e-300))
        least, most, low, per_unit, origin = self._transform
        placed: Floats = (np.minimum(np.maximum(xy.T, least), most) - low) * per_unit + origin
        return placed.T

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self._placed(x, y))

    def shown_at(self, x: float, y: float, shift: Point = (0, 0)) -> QPointF | None:
        """Where a point is, moved by so many pixels; or None if it is out of view."""
        across, down = self._placed(x, y)
        inside = self._left - 1 <= across <= self._right + 1
        inside = inside and self._top - 1 <= down <= self._bottom + 1
        shown = inside or not (self.clips or math.isnan(across + down))
        return QPointF(across + shift[0], down + shift[1]) if shown else None

    def data(self, at: QPointF, *, inside: bool = True) -> Point:
        """The data coordinates under a pointer, by default held within the plot."""
        rect = self.rect
        shares = (at.x() - rect.left()) / rect.width(), (rect.bottom() - at.y()) / rect.height()
        across, up = (min(max(share, 0), 1) if inside else share for share in shares)
        return self._x.value(across), self._y.value(up)

    def shows(self, x: float, y: float) -> bool:
        return self.shown_at(x, y) is not None

    def nearest(self, at: QPointF, x: ArrayLike, y: ArrayLike, reach: float = 22) -> int | None:
        """Which of these points is under the pointer, if any."""
        across, down = self.pixels(x, y)
        gaps = np.nan_to_num(np.atleast_1d(np.hypot(across - at.x(), down - at.y())), nan=np.inf)
        return int(gaps.argmin()) if gaps.size and gaps.min() <= reach else None

    def area(self, extent: Extent) -> QRectF:
        corner = self.point(extent.left, extent.top)
        return QRectF(corner, self.point(extent.right, extent.bottom)).normalized()

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        width: float = 3.5,
        *,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        with self._clipped(self.rect.adjusted(-1, -2, 1, 2)):
            across, down = self.pixels(x, y)
            self.canvas.line(across, down, colour, width, dashed=dashed, alpha=alpha)

    def polygon(self, x: ArrayLike, y: ArrayLike, fill: str, alpha: float = 0.2) -> None:
        with self._clipped(self.rect):
            across, down = self.pixels(x, y)
            self.canvas.polygon(across, down, fill, alpha)

    def arrow(self, tail: Point, tip: Point, colour: str, width: float = 4) -> None:
        with self._clipped(self.rect):
            self.canvas.arrow(self.point(*tail), self.point(*tip), colour, width)

    def marker(
        self, x: float, y: float, fill: str = "", edge: str = "", size: float = 16, shape: int = 0
    ) -> None:
        if self.shows(x, y):
            self.canvas.marker(self.point(x, y), fill, edge, size, shape)

    def image(
        self, pixels: Bytes, covers: Extent | None = None, *, smooth: bool = True, fade: str = ""
    ) -> None:
        """Draw an image, by default over just what is in view."""
        with self._clipped(self.rect):
            area = self.area(covers) if covers else self.rect
            self.canvas.image(area, pixels, smooth=smooth, fade=fade)

    def dots(self, dots: Dots, size: float = 13, key: str = "dots", colour: str = "") -> None:
        """Draw points that cross-fade when they change. Each set needs its own key."""
        if dots.image is not None:
            self.image(dots.image, dots.extent, smooth=False, fade=key)
        else:
            shapes = 0 if dots.shapes is None else dots.shapes
            colours = rgb_of(colour) if colour else dots.colours
            self.group(Axes.stamp, dots.xy, colours, shapes, size, fade=key, margin=size)

    def stamp(
        self, xy: Floats, colours: ArrayLike, shapes: ArrayLike, size: float, look: Look = "solid"
    ) -> None:
        draw_dots(self.canvas, self.rect, self.pixels(*xy), colours, shapes, size, look)

    def group(
        self, draw: Callable[..., object], *values: Any, fade: str = "", margin: float = 3
    ) -> None:
        """As `Canvas.group`, where `draw` takes these axes and the values."""
        area = self.rect.adjusted(-margin, -margin, margin, margin)
        self.canvas.group(area, _draw_on, self._apart, draw, values, fade=fade)

    def label(
        self,
        x: float,
        y: float,
        words: str,
        colour: str = "",
        align: Align = "left",
        *,
        shift: Point = (10, -18),
        size: int = 20,
    ) -> None:
        """Draw words near a point that is in view, inside the plot and clear of earlier labels."""
        at, rect = self.point(x, y) + QPointF(*shift), self.rect
        if math.isnan(at.x() + at.y()) or (self.zoomed and not self.shows(x, y)):
            return
        width, height = min(text_width(words, size, True), rect.width() - 16), size * 1.45
        left = min(
            max(at.x() - width * SHARE_LEFT[align], rect.left() + 8), rect.right() - width - 8
        )
        for rows in (0, -1, 1, -2, 2, -3, 3):
            top = min(max(at.y() + (rows - 0.5) * height, rect.top()), rect.bottom() - height - 2)
            box = QRectF(left - 6, top, width + 12, height - 1)
            if not any(box.intersects(other) for other in self._labels):
                break
        self._labels.append(box)
        plate, y = self.canvas.theme.card, box.center().y()
        self.canvas.text(left, y, words, colour, size, bold=True, room=width, plate=plate)

    def slide(self, x: float, width: float) -> float:
        """The left edge, near x, for a text that ends in the plot and follows the one before."""
        left = max(min(x, self._right - width), self._free_from)
        self._free_from = left + width + 22
        return left

    def _placed(self, x: float, y: float) -> Point:
        across = self._left + self._x.share(x) * (self._right - self._left)
        down = self._bottom - self._y.share(y) * (self._bottom - self._top)
        if abs(across) + abs(down) < 1e6:
            return across, down
        return min(max(across, -1e6), 1e6), min(max(down, -1e6), 1e6)

    def _clipped(self, area: QRectF) -> AbstractContextManager[None]:
        return self.canvas.clipped(area) if self.clips else nullcontext()

    @cached_property
    def _transform(self) -> tuple[Floats, ...]:
        """For x and y: the least and greatest value, the first, pixels to a unit, the origin."""
        sides = (self._x, self._left, self._right), (self._y, self._bottom, self._top)
        rows = [
            (s.low - (far := FURTHEST * abs(s.span)), s.high + far, s.low, (end - at) / s.span, at)
            for s, at, end in sides
        ]
        return tuple(np.array(rows).T)

    @property
    def _mapping(self) -> tuple[object, ...]:
        return self._x[:3], self._y[:3], self._left, self._top, self._right, self._bottom

    @property
    def _apart(self) -> "Axes":
        """A copy for marks to hold, since a cycle would keep each frame's images uncollected."""
        return self._on(Canvas(self.canvas.theme))

    def _on(self, canvas: Canvas) -> "Axes":
        axes = copy.copy(self)
        axes.canvas, axes._labels = canvas, []
        return axes

    def _reading(self, at: QPointF) -> str:
        """The coordinates under the pointer, in words, to the digit that one pixel changes."""
        here, beside = self.data(at), self.data(at + QPointF(1, -1), inside=False)
        names = self._x.label or "x", self._y.label or "y"
        values = (to_resolution(a, abs(b - a)) for a, b in zip(here, beside, strict=True))
        return ",  ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))


def _draw_on(
    canvas: Canvas, axes: Axes, draw: Callable[..., object], values: tuple[Any, ...]
) -> None:
    draw(axes._on(canvas), *values)
