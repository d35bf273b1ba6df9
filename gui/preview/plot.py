"""The chosen columns as a scatter plot, beside their classes and the size of each."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lectern.engine.files.tables.preview import UNLABELLED_RGB, Preview
from lectern.engine.plots.colours import CLASS_COLOURS, hex_of
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.theme import Theme

_CROSS = 11
_ROW = 34
_WIDEST_NAME = 280


class PreviewPlot(QWidget):
    def __init__(self, theme: Theme, scale: float) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self.axes: Axes | None = None
        self._theme, self._scale = theme, scale
        self._layers: dict[str, tuple[object, QImage]] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(round(700 * scale), round(320 * scale))

    def show_preview(self, preview: Preview) -> None:
        self.preview = preview
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(0, 0, self.width() / self._scale, self.height() / self._scale)
        preview = self.preview
        with QPainter(self) as painter:
            painter.scale(self._scale, self._scale)
            canvas = Canvas(painter, self._theme, layers=self._layers)
            if not preview or not preview.dots:
                canvas.box(area, canvas.theme.back, radius=10)
                return
            marks = [] if preview.marks is None else preview.marks.T.tolist()
            legend = _legend(canvas, area, preview, bool(marks)) if preview.classes or marks else 0
            area.setRight(area.right() - legend)
            self.axes = Axes(canvas, area, preview.dots.extent, *preview.columns[:2])
            self.axes.dots(preview.dots)
            for x, y in marks:
                self.axes.marker(x, y, canvas.theme.bad, size=20, shape=_CROSS)


def _legend(canvas: Canvas, area: QRectF, preview: Preview, marked: bool) -> float:
    """Draw it at the right of the area, and return its width."""
    keys = [
        (name, size, CLASS_COLOURS[index % len(CLASS_COLOURS)], index)
        for index, (name, size) in enumerate(preview.classes)
    ]
    if preview.unlabelled:
        keys.append(("no label", preview.unlabelled, hex_of(UNLABELLED_RGB), 0))
    if marked:
        keys.insert(0, ("left out", preview.left_out, canvas.theme.bad, _CROSS))
    fitting = int(area.height() // _ROW) - 2
    shown = keys if len(keys) <= fitting + 1 else keys[:fitting]
    room = min(max(text_width(name, 20) for name, *_ in shown), _WIDEST_NAME)
    width = max(room + text_width(f"{preview.points:,}", 20) + 70, 160)
    left, y = area.right() - width + 16, area.top() + _ROW
    for name, size, colour, shape in shown:
        canvas.marker(QPointF(left + 10, y), colour, size=15, shape=shape)
        canvas.text(left + 30, y, name, room=room)
        canvas.text(area.right() - 2, y, f"{size:,}", canvas.theme.muted, align="right")
        y += _ROW
    if len(shown) < len(keys):
        canvas.text(left, y, f"and {len(keys) - len(shown)} more", canvas.theme.muted)
    return width
