"""A page of a PDF, or a figure, with a picture for each screen's own pixels."""

import weakref
from collections import deque

from pyqtgraph.functions import ndarray_from_qimage, ndarray_to_qimage
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter
from PySide6.QtWidgets import QWidget

from lectern.engine.errors import LecternError
from lectern.engine.lecture.members import Member
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.pdf.picture import is_photograph
from lectern.engine.lecture.pictures import page_of
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import font
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Bounds, bounds_of, paint, rect_of
from lectern.gui.drawing.strokes import is_raster
from lectern.gui.drawing.theme import Theme

Size = tuple[int, int]
SIZES_KEPT = 4  # the class's screen, the lecturer's view, the preview, and one being resized
FIGURE_SIZES_KEPT = 16  # a slide may show it at several widths
ON_PAPER, FIGURE_ON_PAPER = 4 / 3, 3  # pixels to each of a handout's


class PictureCache:
    """One page's pictures, by the size that each fits. They last while anything holds them."""

    def __init__(self, page: PdfPage, is_figure: bool = False) -> None:
        self.page, self.is_figure, self.problem = page, is_figure, ""
        self.missed: deque[Size] = deque(maxlen=SIZES_KEPT)  # a screen has had to do without these
        self.pictures: dict[Size, QImage] = {}

    def render(self, size: Size) -> QImage:
        """Draw the page to fit this size. It is slow, and may be called on any thread."""
        image: QImage = ndarray_to_qimage(self.page.pixels(size), QImage.Format.Format_RGB32)
        return image.copy()

    def keep(self, size: Size, picture: QImage) -> None:
        most = FIGURE_SIZES_KEPT if self.is_figure else SIZES_KEPT
        self.pictures = dict([*self.pictures.items(), (size, picture)][-most:])


_alive: weakref.WeakValueDictionary[PdfPage | Member, PictureCache] = weakref.WeakValueDictionary()


def cache_of(shown: PdfPage | Member) -> PictureCache:
    """The one cache that everything showing this page or figure shares."""
    is_page = isinstance(shown, PdfPage)
    page = shown if isinstance(shown, PdfPage) else page_of(shown)
    return _alive.setdefault(shown, PictureCache(page, is_figure=not is_page))


def device_size(area: QRectF, scale: float) -> Size:
    # Rounded twice, so that the same scale by two routes gives one size.
    return round(round(area.width() * scale, 3)), round(round(area.height() * scale, 3))


def draw_pdf_page(canvas: Canvas, area: QRectF, page: PdfPage) -> None:
    draw_ground(canvas, area, canvas.theme.back)
    canvas.add(bounds_of(area), _paint, bounds_of(area), cache_of(page), canvas.theme)


def draw_figure(canvas: Canvas, area: QRectF, figure: Member) -> None:
    canvas.add(bounds_of(area, 2), _paint, bounds_of(area), cache_of(figure), canvas.theme)


def _paint(painter: QPainter, bounds: Bounds, cache: PictureCache, theme: Theme) -> None:
    """A window never waits: it makes do with another size, or with none. An export does wait."""
    area, scale = rect_of(bounds), painter.deviceTransform().m11()
    if not is_raster(painter):
        scale *= FIGURE_ON_PAPER if cache.is_figure else ON_PAPER
    size = device_size(area, scale)
    if size not in cache.pictures and not cache.problem:
        if isinstance(painter.device(), QWidget):
            cache.missed += [] if size in cache.missed else [size]
        else:
            try:
                cache.keep(size, cache.render(size))
            except LecternError as problem:
                cache.problem = str(problem)
    if size in cache.pictures and is_raster(painter):
        _draw_unscaled(painter, area, cache.pictures[size])
    elif cache.pictures:
        picture = cache.pictures.get(size) or cache.pictures[max(cache.pictures)]
        fitted = QSizeF(picture.size()).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
        target = QRectF(area.center() - QPointF(fitted.width(), fitted.height()) / 2, fitted)
        painter.save()
        if not is_raster(painter):
            _draw_searchable_text(painter, target, cache.page)
            lossless = not is_photograph(ndarray_from_qimage(picture))
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, lossless)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, picture)
        painter.restore()
    elif cache.problem:
        canvas, margin = Canvas(theme), area.width() / 8
        words = f"This {'figure' if cache.is_figure else 'page'} cannot be shown.\n{cache.problem}"
        canvas.paragraph(area.adjusted(margin, 0, -margin, 0), words, size=32, align="centre")
        paint(painter, canvas.marks)


def _draw_unscaled(painter: QPainter, area: QRectF, picture: QImage) -> None:
    """Draw the picture in the middle of the area, pixel for pixel."""
    to_device = painter.deviceTransform()
    corner = to_device.map(area.center()) - QRectF(picture.rect()).center()
    painter.save()
    painter.setTransform(to_device.inverted()[0], combine=True)
    painter.drawImage(corner.toPoint(), picture)
    painter.restore()


def _draw_searchable_text(painter: QPainter, area: QRectF, page: PdfPage) -> None:
    """Its words, unseen, so that a handout can be searched, copied from and read aloud."""
    face = font(20)
    metrics = QFontMetricsF(face)
    for words, (left, top, right, bottom) in page.phrases():
        if not (natural := metrics.tightBoundingRect(words)).isEmpty():
            painter.save()
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            painter.translate(area.x() + left * area.width(), area.y() + top * area.height())
            across, down = (right - left) * area.width(), (bottom - top) * area.height()
            painter.scale(across / natural.width(), down / natural.height())
            painter.setFont(face)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(-natural.topLeft(), words)
            painter.restore()
