"""What panels draw with. Lengths are pixels of a 1920×1080 window, whatever the real size."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from lectern.engine.arrays import Bytes, Floats
from lectern.gui.drawing import layers, strokes
from lectern.gui.drawing.fonts import metrics, text_width
from lectern.gui.drawing.layers import Bitmap, Layer, cross_fade, layer_for
from lectern.gui.drawing.marks import Bounds, Mark, Placement, bounds_of, overlap
from lectern.gui.drawing.motion import Motion
from lectern.gui.drawing.theme import Theme
from lectern.gui.drawing.zoom import Plots

Align = Literal["left", "centre", "right"]
SHARE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
BLUR = 2  # how far antialiasing reaches beyond a shape
T = TypeVar("T")
_ACROSS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


@dataclass
class Canvas:
    """Lists marks, and paints nothing. Colours are "#rrggbb"."""

    theme: Theme
    handout: bool = False  # nobody can click on it, so panels leave out their buttons
    motion: Motion = field(default_factory=Motion)
    plots: Plots = field(default_factory=Plots)
    earlier: dict[Hashable, list[Mark]] = field(default_factory=dict)  # the last picture's `kept`
    kept: dict[Hashable, list[Mark]] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    clip: Bounds | None = None
    _placement: Placement | None = None

    def add(self, bounds: Bounds, draw: Callable[..., None], *values: Any) -> None:
        """A mark that `draw(painter, *values)` paints. The values must be hashable."""
        if self._placement:
            x, y, scale = self._placement
            left, top, right, bottom = bounds
            bounds = x + left * scale, y + top * scale, x + right * scale, y + bottom * scale
        if self.clip:
            bounds = overlap(bounds, self.clip)
        if bounds[0] < bounds[2] and bounds[1] < bounds[3]:
            self.marks.append(Mark(bounds, self.clip, self._placement, draw, values))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        colour: str = "",
        size: int = 20,
        align: Align = "left",
        *,
        bold: bool = False,
        room: float = math.inf,
        plate: str = "",
    ) -> QRectF:
        """One line of plain text, with its middle at `y`. It shrinks a little to fit `room`,
        and is then cut short. `plate` is the colour of a rounded box behind it."""
        width = text_width(words, size, bold)
        if width > max(room, 0):
            size = max(int(size * room / width), round(size * 0.8))
            words = metrics(size, bold).elidedText(words, Qt.TextElideMode.ElideRight, room + 1)
            width = text_width(words, size, bold)
        left = x - width * SHARE_LEFT[align]
        box = QRectF(left, y - size * 0.65, width, size * 1.3)
        if plate:
            self.box(box.adjusted(-6, -1, 6, 1), plate, radius=6, alpha=0.9)
        if words:
            bounds = left - size / 4, y - size, left + width + size / 4, y + size
            face, ink = (size, bold), self.theme.legible(colour or self.theme.ink)
            self.add(bounds, strokes.text, left, y + size * 0.36, words, face, ink)
        return box

    def paragraph(
        self, area: QRectF, words: str, colour: str = "", size: int = 20, align: Align = "left"
    ) -> None:
        """Wrapped plain text, centred in height, as large as fits."""
        flags = _ACROSS[align] | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        size = _fitting(words, size, area.width(), area.height(), flags)
        ink = self.theme.legible(colour or self.theme.ink)
        if words:
            values = bounds_of(area), flags, words, size, ink
            self.add(bounds_of(area, BLUR), strokes.paragraph, *values)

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
        """A polyline, broken wherever a point is NaN."""
        xy = _within(np.array([x, y], float), 1e6)
        self.add(_around(xy, width), strokes.line, xy.tobytes(), colour, width, alpha, dashed)

    def segments(self, ends: ArrayLike, colour: str, width: float = 3, alpha: float = 1) -> None:
        """Many straight lines in one call: rows of x₁, y₁, x₂, y₂. Width 1 is much the fastest."""
        points = np.asarray(ends, float).reshape(-1, 2)
        self.add(_around(points.T, width), strokes.segments, points.tobytes(), colour, width, alpha)

    def polygon(self, x: ArrayLike, y: ArrayLike, fill: str, alpha: float = 1) -> None:
        xy = _within(np.array([x, y], float), 3e4)
        self.add(_around(xy, 0), strokes.polygon, xy.tobytes(), (fill, "", 0, alpha))

    def arrow(self, tail: QPointF, tip: QPointF, colour: str, width: float = 4) -> None:
        shaft = QLineF(tail, tip)
        if not 1 < shaft.length() < 1e6:
            return
        head = (tip - tail) * min(4.2 * width / shaft.length(), 1)
        base, wing = tip - head, QPointF(-head.y(), head.x()) * 0.45
        self.segments([tail.x(), tail.y(), base.x(), base.y()], colour, width)
        corners = tip, base + wing, base - wing
        self.polygon([each.x() for each in corners], [each.y() for each in corners], colour)

    def box(
        self,
        area: QRectF,
        fill: str = "",
        edge: str = "",
        width: float = 2,
        *,
        radius: float = 0,
        alpha: float = 1,
    ) -> None:
        style = fill, edge, width, alpha
        self.add(bounds_of(area, width / 2 + BLUR), strokes.box, bounds_of(area), radius, style)

    def marker(
        self,
        at: QPointF,
        fill: str = "",
        edge: str = "",
        size: float = 16,
        shape: int = 0,
        width: float = 3,
    ) -> None:
        """A class's shape, `size` across. Shape 0 is a circle."""
        x, y, reach = at.x(), at.y(), size * 0.75 + width + BLUR
        bounds = x - reach, y - reach, x + reach, y + reach
        self.add(bounds, strokes.marker, x, y, shape, round(size), (fill, edge, width, 1))

    def badge(self, at: QPointF, words: str, colour: str, size: float = 28) -> None:
        """A number or a letter on a disc."""
        self.marker(at, colour, self.theme.card, size, width=2.5)
        self.text(at.x(), at.y(), words, "#FFFFFF", round(size * 0.64), "centre", bold=True)

    def image(self, area: QRectF, pixels: Bytes, *, smooth: bool = True, fade: str = "") -> None:
        """RGB or RGBA rows from the top. Given a `fade` key, it cross-fades between steps."""
        bitmap = layer_for((area, pixels, smooth), lambda: Bitmap(bounds_of(area), pixels, smooth))
        self._layer(area, bitmap, fade)

    def group(
        self, area: QRectF, draw: Callable[..., object], *values: Any, fade: str = ""
    ) -> None:
        """Something costly, painted once. `draw(canvas, *values)` is not called again until the
        values change, so it must not be a closure. Given a `fade` key, it then cross-fades."""

        def drawn() -> Layer:
            draw(canvas := Canvas(self.theme), *values)
            return Layer(bounds_of(area), canvas.marks, values)

        self._layer(area, layer_for((draw, area, self.theme.name, values), drawn), fade)

    def reuse(self, draw: Callable[..., T], *values: Hashable) -> T:
        """As `group`, for what is slow to lay out but quick to paint. Gives `draw`'s result."""
        result: T
        result, marks = _recorded(draw, self.theme, self.clip, values)
        self.marks += marks
        return result

    def keep(self, key: tuple[Any, ...], draw: Callable[..., None], *values: Any) -> None:
        """Call `draw(*values)`, unless the last picture had this key: then take its marks."""
        if (marks := self.earlier.get(key)) is None:
            first = len(self.marks)
            draw(*values)
            self.kept[key] = self.marks[first:]
        else:
            self.marks += marks
            self.kept[key] = marks

    def glide(self, key: str, target: ArrayLike, snap: float | Floats = 0) -> Floats:
        """These coordinates, eased from where they were before the step. A row that is within
        `snap` jumps the rest, so that what only creeps is painted once."""
        return self.motion.glide(key, target, snap)

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        outer = self.clip
        self.clip = overlap(outer, bounds_of(area)) if outer else bounds_of(area)
        try:
            yield
        finally:
            self.clip = outer

    @contextmanager
    def placed(self, x: float, y: float, scale: float) -> Iterator[None]:
        """Draw with the origin here, and everything this many times as large."""
        self._placement = x, y, scale
        try:
            yield
        finally:
            self._placement = None

    def _layer(self, area: QRectF, layer: Layer, fade: str) -> None:
        before, share = self.motion.fade(fade, layer) if fade else (None, 1)
        bounds = bounds_of(area | before.area if before else area, BLUR)
        self.add(bounds, cross_fade, before, layer, share)


def forget() -> None:
    """Empty the caches, so that tests and benchmarks can draw a picture from nothing."""
    _recorded.cache_clear()
    layers.forget()


@lru_cache(maxsize=128)
def _recorded(
    draw: Callable[..., Any], theme: Theme, clip: Bounds | None, values: tuple[Hashable, ...]
) -> tuple[Any, list[Mark]]:
    canvas = Canvas(theme, clip=clip)
    return draw(canvas, *values), canvas.marks


@lru_cache(maxsize=64)
def _fitting(words: str, size: int, width: float, height: float, flags: int) -> int:
    if text_width(words, size) > width:
        area = QRectF(0, 0, width, height)
        while size > 14 and metrics(size).boundingRect(area, flags, words).height() > height:
            size -= 1
    return size


def _within(xy: Floats, limit: float) -> Floats:
    near: Floats = np.minimum(np.maximum(xy, -limit), limit)
    return near


def _around(xy: Floats, width: float) -> Bounds:
    """The bounds of a line of this width through the points that are not NaN."""
    left, top = np.fmin.reduce(xy, axis=1, initial=np.inf).tolist()
    right, bottom = np.fmax.reduce(xy, axis=1, initial=-np.inf).tolist()
    reach = width * 0.75 + BLUR
    return left - reach, top - reach, right + reach, bottom + reach
