"""What panels draw with. Lengths are pixels of a 1920×1080 window, whatever the real size."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import arrayToQPolygonF, ndarray_to_qimage
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from lectern.engine.arrays import Bytes, Floats
from lectern.gui.drawing.fonts import font, metrics, text_width
from lectern.gui.drawing.markers import outline
from lectern.gui.drawing.motion import Motion
from lectern.gui.drawing.theme import Theme

Align = Literal["left", "centre", "right"]
SHARE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_SEGMENTS = PrimitiveArray(QLineF, 4)


@dataclass
class Canvas:
    """Colours are "#rrggbb". `vector` is set for PDF, where nothing is cached as pixels."""

    painter: QPainter
    theme: Theme
    motion: Motion = field(default_factory=Motion)
    layers: dict[str, tuple[object, QImage]] = field(default_factory=dict)
    vector: bool = False
    handout: bool = False  # nobody can click on it, so panels leave out their buttons

    def __post_init__(self) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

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
        box = QRectF(x - width * SHARE_LEFT[align], y - size * 0.65, width, size * 1.3)
        if plate:
            self.box(box.adjusted(-6, -1, 6, 1), plate, radius=6, alpha=0.9)
        self.painter.setFont(font(size, bold))
        self.painter.setPen(tint(self.theme.legible(colour or self.theme.ink)))
        self.painter.drawText(QPointF(box.left(), y + size * 0.36), words)
        return box

    def paragraph(
        self, area: QRectF, words: str, colour: str = "", size: int = 20, align: Align = "left"
    ) -> None:
        """Wrapped plain text, centred in height, as large as fits."""
        across = {
            "left": Qt.AlignmentFlag.AlignLeft,
            "centre": Qt.AlignmentFlag.AlignHCenter,
            "right": Qt.AlignmentFlag.AlignRight,
        }[align]
        flags = across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        if text_width(words, size) > area.width():
            while (
                size > 14
                and metrics(size).boundingRect(area, flags, words).height() > area.height()
            ):
                size -= 1
        self.painter.setFont(font(size))
        self.painter.setPen(tint(self.theme.legible(colour or self.theme.ink)))
        self.painter.drawText(area, flags, words)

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
        points = np.clip(np.array([x, y], float), -1e6, 1e6)
        known = ~np.isnan(points).any(axis=0)
        if not (dashed or alpha < 1 or self.vector):
            # Separate segments draw up to thirty times faster than a stroked path.
            ends = np.vstack([points[:, :-1], points[:, 1:]]).T[known[:-1] & known[1:]]
            self._segments(ends, _pen(colour, width, alpha, False, Qt.PenCapStyle.SquareCap))
            return
        self.painter.setPen(_pen(colour, width, alpha, dashed))
        edges = np.flatnonzero(np.diff(known, prepend=False, append=False))
        for first, last in edges.reshape(-1, 2):
            self.painter.drawPolyline(arrayToQPolygonF(*points[:, first:last]))

    def segments(self, ends: ArrayLike, colour: str, width: float = 3, alpha: float = 1) -> None:
        """Many straight lines in one call: rows of x₁, y₁, x₂, y₂. Width 1 is much the fastest."""
        self._segments(np.asarray(ends, float).reshape(-1, 4), _pen(colour, width, alpha))

    def polygon(self, x: ArrayLike, y: ArrayLike, fill: str, alpha: float = 1) -> None:
        points = np.clip(np.array([x, y], float), -3e4, 3e4)
        self._style(fill, "", 0, alpha)
        self.painter.drawPolygon(arrayToQPolygonF(*points[:, ~np.isnan(points).any(axis=0)]))

    def arrow(self, tail: QPointF, tip: QPointF, colour: str, width: float = 4) -> None:
        shaft = QLineF(tail, tip)
        if not 1 < shaft.length() < 1e6:
            return
        head = (tip - tail) * min(4.2 * width / shaft.length(), 1)
        base, wing = tip - head, QPointF(-head.y(), head.x()) * 0.45
        self.segments([tail.x(), tail.y(), base.x(), base.y()], colour, width)
        self._style(colour, "", 0, 1)
        self.painter.drawPolygon(QPolygonF([tip, base + wing, base - wing]))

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
        self._style(fill, edge, width, alpha)
        self.painter.drawRoundedRect(area, radius, radius)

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
        self._style(fill, edge, width, 1)
        self.painter.drawPath(outline(shape, round(size)).translated(at))

    def image(self, area: QRectF, pixels: Bytes, *, smooth: bool = True, fade: str = "") -> None:
        """RGB or RGBA rows from the top. Given a `fade` key, it cross-fades between steps."""
        opaque = pixels.shape[2] == 3
        layout = QImage.Format.Format_RGB888 if opaque else QImage.Format.Format_RGBA8888
        image: QImage = ndarray_to_qimage(np.ascontiguousarray(pixels), layout)
        native = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
        self._blit(area, image.convertToFormat(native), smooth, fade, covers=opaque)

    def layer(
        self,
        key: str,
        area: QRectF,
        depends_on: object,
        draw: Callable[["Canvas"], None],
        *,
        fade: bool = False,
    ) -> None:
        """Draw something costly once, and again only when `depends_on` (any ==) changes."""
        if self.vector:
            draw(self)
            return
        to_device = self.painter.deviceTransform()
        pixels = to_device.mapRect(area).toAlignedRect()
        if pixels.isEmpty():
            return
        token = (depends_on, pixels, self.theme)
        if key not in self.layers or self.layers[key][0] != token:
            image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(0)
            with QPainter(image) as painter:
                painter.setTransform(to_device * QTransform.fromTranslate(-pixels.x(), -pixels.y()))
                draw(Canvas(painter, self.theme))
            self.layers[key] = token, image
        target = to_device.inverted()[0].mapRect(QRectF(pixels))
        self._blit(target, self.layers[key][1], False, key if fade else "", covers=True)

    def glide(self, key: str, target: ArrayLike) -> Floats:
        """These coordinates, eased from where they were before the step."""
        return self.motion.glide(key, target)

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    def _blit(self, area: QRectF, image: QImage, smooth: bool, fade: str, covers: bool) -> None:
        painter, opacity = self.painter, self.painter.opacity()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        before = self.motion.swap(fade, image) if fade else None
        if before is not None and before is not image:
            painter.setOpacity(opacity if covers else opacity * (1 - self.motion.eased))
            painter.drawImage(area, before)
            painter.setOpacity(opacity * self.motion.eased)
        painter.drawImage(area, image)
        painter.setOpacity(opacity)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _segments(self, ends: Floats, pen: QPen) -> None:
        if len(ends):
            _SEGMENTS.resize(len(ends))
            _SEGMENTS.ndarray()[:] = ends
            self.painter.setPen(pen)
            self.painter.drawLines(*_SEGMENTS.drawargs())

    def _style(self, fill: str, edge: str, width: float, alpha: float) -> None:
        self.painter.setBrush(tint(fill, alpha) if fill else Qt.BrushStyle.NoBrush)
        self.painter.setPen(_pen(edge, width, 1) if edge else QPen(Qt.PenStyle.NoPen))


@lru_cache(maxsize=1024)
def tint(colour: str, alpha: float = 1) -> QColor:
    made = QColor(colour)
    made.setAlphaF(min(max(alpha, 0), 1))
    return made


@lru_cache(maxsize=1024)
def _pen(
    colour: str,
    width: float,
    alpha: float,
    dashed: bool = False,
    cap: Qt.PenCapStyle = Qt.PenCapStyle.FlatCap,
) -> QPen:
    pen = QPen(tint(colour, alpha), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([3.2, 2.2])
    return pen
