"""A plot: drawing in the data's coordinates, inside ticks and labels."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Bytes, Floats
from lectern.engine.plots.extent import Extent
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing.canvas import SHARE_LEFT, Align, Canvas
from lectern.gui.drawing.dots import draw_dots
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.ticks import Ticks, linear_ticks, log_ticks

TICK_SIZE = 18
Point = tuple[float, float]


class Axes:
    """Making one draws its ticks. Keep it, to turn pointer positions back into data.

    `equal` gives both axes the same scale, and `square` a square plot; either is centred in
    `area`. `bare` leaves out ticks and margins, for thumbnails. Given ticks replace the usual.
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
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
    ) -> None:
        self.canvas, self.extent, self._logs = canvas, extent, (log_x, log_y)
        self._spans = _span(*extent[:2], log_x), _span(*extent[2:], log_y)
        self._labels: list[QRectF] = []
        across, up = (high - low for low, high in self._spans)
        aspect = 1 if square else across / up if equal else None
        if bare:
            self.rect = _fitted(area, aspect)
            return
        # A short name sits at its axis's end; a long one needs a row of its own.
        x_inline, y_inline = (text_width(label) < 44 for label in (x_label, y_label))
        inner = area.adjusted(
            0,
            12 if y_inline else 38,
            -52 if x_label and x_inline else -22,
            -30 if x_inline else -54,
        )
        y_ticks = self._ticks(1, y_ticks, _fitted(inner, aspect).height() / 52, False)
        widest = max((text_width(words, TICK_SIZE) for _, words in y_ticks), default=0)
        margin = max(widest + 12 + (text_width(y_label) + 16) * (y_inline and bool(y_label)), 58)
        self.rect = _fitted(inner.adjusted(min(margin, area.width() / 2), 0, 0, 0), aspect)
        ends = self._ticks(0, x_ticks, 4, whole_x)
        room = max((text_width(words, TICK_SIZE) for _, words in ends), default=0) + 64
        self._draw_ticks(self._ticks(0, x_ticks, self.rect.width() / room, whole_x), y_ticks, grid)
        rect, muted = self.rect, canvas.theme.muted
        if x_inline:
            canvas.text(rect.right() + 50, rect.bottom() + 17, x_label, muted, align="right")
        else:
            x, y = rect.center().x(), rect.bottom() + 42
            canvas.text(x, y, x_label, muted, 19, "centre", room=rect.width())
        if y_inline:
            canvas.text(rect.left() - widest - 24, rect.center().y(), y_label, muted, align="right")
        else:
            x = rect.left() - widest - 10
            canvas.text(x, rect.top() - 26, y_label, muted, 19, room=area.right() - x)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        rect = self.rect
        across, up = self._fraction(0, x), self._fraction(1, y)
        return rect.left() + across * rect.width(), rect.bottom() - up * rect.height()

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*(min(max(float(each), -1e6), 1e6) for each in self.pixels(x, y)))

    def data(self, at: QPointF, *, inside: bool = True) -> Point:
        """The data coordinates under a pointer, by default held within the plot."""
        rect, found = self.rect, []
        shares = (at.x() - rect.left()) / rect.width(), (rect.bottom() - at.y()) / rect.height()
        for share, (low, high), log in zip(shares, self._spans, self._logs, strict=True):
            value = low + (min(max(share, 0), 1) if inside else share) * (high - low)
            found.append(10 ** min(value, 300) if log else value)
        return found[0], found[1]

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
        with self.canvas.clipped(self.rect.adjusted(-1, -2, 1, 2)):
            self.canvas.line(*self.pixels(x, y), colour, width, dashed=dashed, alpha=alpha)

    def lines(
        self,
        paths: Iterable[Floats],
        colour: str,
        width: float = 3.5,
        *,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """Several n × 2 polylines, as contourpy gives them."""
        gap = np.full((1, 2), np.nan)
        x, y = np.concatenate([gap, *(part for path in paths for part in (path, gap))]).T
        self.line(x, y, colour, width, dashed=dashed, alpha=alpha)

    def vertical(self, x: float, colour: str, width: float = 2, *, dashed: bool = True) -> None:
        self.line([x, x], self.extent[2:], colour, width, dashed=dashed)

    def horizontal(self, y: float, colour: str, width: float = 2, *, dashed: bool = True) -> None:
        self.line(self.extent[:2], [y, y], colour, width, dashed=dashed)

    def polygon(self, x: ArrayLike, y: ArrayLike, fill: str, alpha: float = 0.2) -> None:
        with self.canvas.clipped(self.rect):
            self.canvas.polygon(*self.pixels(x, y), fill, alpha)

    def band(
        self, x: Floats, low: ArrayLike, high: ArrayLike, fill: str, alpha: float = 0.2
    ) -> None:
        """Shade between two curves."""
        low, high = np.broadcast_to(low, x.shape), np.broadcast_to(high, x.shape)
        self.polygon(np.r_[x, x[::-1]], np.r_[low, high[::-1]], fill, alpha)

    def box(self, extent: Extent, fill: str = "", edge: str = "", alpha: float = 1) -> None:
        self.canvas.box(self.area(extent) & self.rect, fill, edge, alpha=alpha)

    def arrow(self, tail: Point, tip: Point, colour: str, width: float = 4) -> None:
        with self.canvas.clipped(self.rect):
            self.canvas.arrow(self.point(*tail), self.point(*tip), colour, width)

    def marker(
        self, x: float, y: float, fill: str = "", edge: str = "", size: float = 16, shape: int = 0
    ) -> None:
        at = self.point(x, y)
        if self.rect.adjusted(-1, -1, 1, 1).contains(at) and not math.isnan(at.x() + at.y()):
            self.canvas.marker(at, fill, edge, size, shape)

    def image(self, pixels: Bytes, *, smooth: bool = True, fade: str = "") -> None:
        """An image that covers the whole plot."""
        self.canvas.image(self.rect, pixels, smooth=smooth, fade=fade)

    def dots(
        self, dots: Dots, size: float = 13, key: str = "dots", *, hollow: bool = False
    ) -> None:
        """Cached until they change, and cross-faded when they do. Each set needs its own key."""
        if dots.image is not None:
            with self.canvas.clipped(self.rect):
                self.canvas.image(self.area(dots.extent), dots.image, smooth=False, fade=key)
        else:
            draw_dots(self.canvas, self.rect, self.pixels(*dots.xy), dots, size, key, hollow)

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
        """A direct label near a point. It stays in the plot, and clear of earlier labels."""
        at, rect = self.point(x, y) + QPointF(*shift), self.rect
        if math.isnan(at.x() + at.y()):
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

    def _fraction(self, axis: int, values: ArrayLike) -> Floats:
        (low, high), placed = self._spans[axis], np.asarray(values, float)
        if self._logs[axis]:
            placed = np.log10(np.maximum(placed, 1e-300))
        span = high - low
        near: Floats = np.minimum(np.maximum(placed, low - 1e6 * span), high + 1e6 * span)
        return (near - low) / span

    def _ticks(self, axis: int, given: Ticks | None, most: float, whole: bool) -> Ticks:
        if given is not None:
            return given
        if self._logs[axis]:
            powers = log_ticks(*self._spans[axis], max(int(most), 2))
            return tuple((10.0**power, words) for power, words in powers)
        return linear_ticks(*self._spans[axis], min(max(int(most), 3), 7), whole)

    def _draw_ticks(self, x_ticks: Ticks, y_ticks: Ticks, grid: bool) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        left, top, right, bottom = (
            self.rect.left(),
            self.rect.top(),
            self.rect.right(),
            self.rect.bottom(),
        )
        xs, ys = self.pixels([at for at, _ in x_ticks], [at for at, _ in y_ticks])
        if grid:
            canvas.segments([(left, y, right, y) for y in ys], theme.faint, 1.5)
        canvas.segments([(left, top, left, bottom), (left, bottom, right, bottom)], theme.rule, 2)
        taken = -math.inf
        for x, (_, words) in zip(xs.tolist(), x_ticks, strict=True):
            half = text_width(words, TICK_SIZE) / 2
            if (x := min(x, right + 22 - half)) - half > taken:
                canvas.text(x, bottom + 17, words, theme.muted, TICK_SIZE, "centre")
                taken = x + half + 6
        for y, (_, words) in zip(ys.tolist(), y_ticks, strict=True):
            canvas.text(left - 10, y, words, theme.muted, TICK_SIZE, "right")


def _span(low: float, high: float, log: bool) -> Point:
    if log:
        low, high = (math.log10(max(each, 1e-300)) for each in (low, high))
    # A span too narrow for floating point would have no ticks, and divide by zero.
    return float(low), float(max(high, low + max(abs(low) * 1e-14, 1e-290)))


def _fitted(area: QRectF, aspect: float | None) -> QRectF:
    width, height = max(area.width(), 1), max(area.height(), 1)
    if aspect:
        width, height = max(min(width, height * aspect), 1), max(min(height, width / aspect), 1)
    return QRectF(area.center().x() - width / 2, area.center().y() - height / 2, width, height)
