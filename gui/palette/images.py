"""Images on a panel: where they fit, how they are drawn, and which pixel is under the pointer."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Bytes
from lectern.engine.palette.pictures.view import ScreenImage
from lectern.engine.plots.extent import DATA, Extent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.zoom import Plot

GAP = 14
THINNEST = 4
LEAST_RING = 18
HEADED = 270  # the width that a heading needs
CHECK = 12  # the side of a square of the chequerboard behind transparent pixels
BLOCKY_FROM = 2.5  # the magnification from which pixels are drawn as squares


@dataclass(frozen=True)
class PlacedImage:
    """An image, and the rectangle in which it is drawn."""

    rect: QRectF
    image: ScreenImage

    def draw(self, canvas: Canvas, key: str) -> None:
        """At a step, it cross-fades from the image that had this key."""
        image, area = self.image, self.area(self.image.covers)
        canvas.group(self.rect, _draw_image, self.rect, area, image.rgba, image.has_alpha, fade=key)
        canvas.plots.drawn.append(Plot(DATA, self.rect, image.window))
        canvas.box(self.rect, edge=canvas.theme.faint, width=1)

    def area(self, pixels: Extent) -> QRectF:
        """Where these of the photograph's pixels are."""
        window, rect = self.image.window, self.rect
        across, down = rect.width() / window.width, rect.height() / -window.height
        return QRectF(
            rect.left() + (pixels.left - window.left) * across,
            rect.top() + (pixels.top - window.top) * down,
            pixels.width * across,
            -pixels.height * down,
        )

    def fractions(self, at: QPointF) -> tuple[float, float]:
        """How far across and down the whole photograph a point is."""
        whole = self.area(self.image.whole)
        x, y = (at.x() - whole.left()) / whole.width(), (at.y() - whole.top()) / whole.height()
        return min(max(x, 0), 1), min(max(y, 0), 1)

    def outline(self, canvas: Canvas, pixels: Extent) -> QRectF:
        """Ring these pixels in black and white, which shows on any colour."""
        area = self.area(pixels)
        grow = max(LEAST_RING - area.width(), 0) / 2
        area.adjust(-grow, -grow, grow, grow)
        with canvas.clipped(self.rect):
            ring(canvas, area, radius=grow)
        return area


def _draw_image(canvas: Canvas, clip: QRectF, area: QRectF, pixels: Bytes, has_alpha: bool) -> None:
    with canvas.clipped(clip):
        if has_alpha:
            _chequer(canvas, clip)
        canvas.image(area, pixels, smooth=area.width() < BLOCKY_FROM * pixels.shape[1])


def ring(canvas: Canvas, area: QRectF, radius: float = 0) -> None:
    canvas.box(area, edge="#000000", width=6, radius=radius)
    canvas.box(area, edge="#FFFFFF", width=3, radius=radius)


def fitted(area: QRectF, image: ScreenImage) -> QRectF:
    """The largest rectangle of the image's shape, centred in the area."""
    aspect = image.whole.width / -image.whole.height
    width = max(min(area.width(), area.height() * aspect), THINNEST)
    height = max(min(area.height(), area.width() / aspect), THINNEST)
    return QRectF(area.center().x() - width / 2, area.center().y() - height / 2, width, height)


def cells(
    area: QRectF, image: ScreenImage, count: int, above: float, below: float = 0
) -> list[QRectF]:
    """Places for so many images, in the grid that makes them largest, with room for captions.
    A place is as high as its image, and may be wider."""

    def place(columns: int) -> QRectF:
        rows = math.ceil(count / columns)
        width = (area.width() + GAP) / columns - GAP
        height = (area.height() + GAP) / rows - GAP - above - below
        return QRectF(0, 0, width, fitted(QRectF(0, 0, width, height), image).height())

    def merit(columns: int) -> tuple[bool, float, bool]:
        size = place(columns)
        return size.width() >= HEADED, size.height(), not count % columns

    columns = max(range(count, 0, -1), key=merit)
    size, rows = place(columns), math.ceil(count / columns)
    pitch = size.height() + above + below + GAP
    top = area.center().y() - (rows * pitch - GAP) / 2 + above
    return [
        size.translated(area.left() + (size.width() + GAP) * column, top + pitch * row)
        for row, column in (divmod(index, columns) for index in range(count))
    ]


def heading(canvas: Canvas, over: QRectF, title: str, note: str, room: float) -> None:
    """A title and a note, centred above an image. They may spread beyond it, into `room`."""
    gap = 14 if title and note else 0
    name, rest = text_width(title, 20, True), text_width(note, 20)
    squeeze = min((room - gap) / (name + rest or 1), 1)
    x, y = over.center().x() - ((name + rest) * squeeze + gap) / 2, over.top() - 17
    x = canvas.text(x, y, title, bold=True, room=name * squeeze).right() + gap
    canvas.text(x, y, note, room=rest * squeeze)


def _chequer(canvas: Canvas, area: QRectF) -> None:
    rows, columns = math.ceil(area.height() / CHECK), math.ceil(area.width() / CHECK)
    greys = np.where(np.indices((rows, columns)).sum(axis=0) % 2, 205, 240).astype(np.uint8)
    view = QRectF(area.left(), area.top(), columns * CHECK, rows * CHECK)
    canvas.image(view, np.dstack([greys] * 3), smooth=False)
