"""Images, and groups of marks that are painted once into pixels.

Equal values give the very same layer, for as long as any picture holds it. No one else caches.
"""

import weakref
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from lectern.engine.arrays import Bytes
from lectern.gui.drawing.marks import Bounds, Mark, paint, rect_of
from lectern.gui.drawing.strokes import is_raster

COMPARED_UP_TO = 200_000  # bytes; a larger array is taken to be equal only to itself


class Layer:
    covers = True  # so in a cross-fade, the one before it need not fade out

    def __init__(self, area: Bounds, marks: Sequence[Mark], held: object) -> None:
        self.area, self._marks = rect_of(area), marks
        self._held = held  # so that no other array takes the identity of one in its key
        self._pixels: dict[object, QImage] = {}

    def paint(self, painter: QPainter) -> None:
        if not is_raster(painter):
            paint(painter, self._marks)
            return
        to_device = painter.deviceTransform()
        pixels = to_device.mapRect(self.area).toAlignedRect()
        if pixels.isEmpty():
            return
        key = to_device.m11(), pixels.getRect()
        if key not in self._pixels:
            to_image = to_device * QTransform.fromTranslate(-pixels.x(), -pixels.y())
            image = self._rendered(pixels, to_image)
            self._pixels = dict([*self._pixels.items()][-1:]) | {key: image}  # two screens' worth
        world = painter.transform()
        painter.setTransform(to_device.inverted()[0], combine=True)  # so that Qt need not scale it
        _blit(painter, QRectF(pixels), self._pixels[key], False)
        painter.setTransform(world)

    def _rendered(self, pixels: QRect, to_image: QTransform) -> QImage:
        image = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setTransform(to_image)
            paint(painter, self._marks)
        return image


class Bitmap(Layer):
    """RGB or RGBA rows from the top."""

    def __init__(self, area: Bounds, pixels: Bytes, smooth: bool) -> None:
        super().__init__(area, (), pixels)
        self.covers, self._smooth, formats = pixels.shape[2] == 3, smooth, QImage.Format
        layout = formats.Format_RGB888 if self.covers else formats.Format_RGBA8888
        native = formats.Format_RGB32 if self.covers else formats.Format_ARGB32_Premultiplied
        image: QImage = ndarray_to_qimage(np.ascontiguousarray(pixels), layout)
        self._image = image.convertToFormat(native)

    def paint(self, painter: QPainter) -> None:
        _blit(painter, self.area, self._image, self._smooth)


_alive: weakref.WeakValueDictionary[Hashable, Layer] = weakref.WeakValueDictionary()


def layer_for(values: object, make: Callable[[], Layer]) -> Layer:
    key = _key(values)
    if (layer := _alive.get(key)) is None:
        layer = _alive[key] = make()
    return layer


def forget() -> None:
    _alive.clear()


def cross_fade(painter: QPainter, before: Layer | None, now: Layer, share: float) -> None:
    if before:
        painter.setOpacity(1 if now.covers else 1 - share)
        before.paint(painter)
        painter.setOpacity(share)
    now.paint(painter)
    painter.setOpacity(1)


_PLAIN = {str, int, float, bool, type(None)}  # most of what a shape holds, so not worth a call


def _key(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        return id(value) if value.nbytes > COMPARED_UP_TO else (value.shape, value.tobytes())
    if isinstance(value, tuple | list):
        return tuple([each if type(each) in _PLAIN else _key(each) for each in value])
    if isinstance(value, dict):
        return _key(list(value.items()))
    if isinstance(value, QRectF | QPointF):
        return value.getRect() if isinstance(value, QRectF) else value.toTuple()
    if is_dataclass(value):
        return tuple(_key(getattr(value, each.name)) for each in fields(value))
    key: Hashable = value
    return key


def _blit(painter: QPainter, area: QRectF, image: QImage, smooth: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(area, image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
