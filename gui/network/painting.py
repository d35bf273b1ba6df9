"""The plane with a row of tools above it, to paint and erase points."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.settings import Settings
from lectern.engine.network.drawing.painting import Painting
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Key
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.shapes import draw_chart
from lectern.gui.slide.panel import PanelView, Pointer, Response

PaintingRun = RunFrame[Settings, Painting]
POINT, ERASE = -1, -2  # the other tools are the classes
ROW = 42
SPACING = 16  # between the points of a stroke
ERASER = 24
LONGEST_NAME = 110


class PaintingView(PanelView[Settings, Painting]):
    def __init__(self) -> None:
        self.tool = POINT
        self.chips: dict[int, QRectF] = {}
        self._last = QPointF()

    def paint(self, canvas: Canvas, area: QRectF, run: PaintingRun) -> None:
        keys = dict(enumerate(run.picture.classes))
        self.tool = self.tool if self.tool < len(keys) else POINT
        tools = (
            keys if canvas.handout else {POINT: Key("Point", ""), **keys, ERASE: Key("Erase", "")}
        )
        self.chips = _flow(tools, area)
        lowest = max(chip.bottom() for chip in self.chips.values())
        below = area.adjusted(0, lowest - area.top() + 4, 0, 0)
        (_, self.axes), *_ = draw_chart(canvas, below, run.picture.plane)
        self._paint_tools(canvas, tools)
        if self.tool == ERASE and self.hovered and self.axes.rect.contains(self.hovered):
            canvas.marker(self.hovered, edge=canvas.theme.muted, size=2 * ERASER, width=2)

    def press(self, pointer: Pointer, run: PaintingRun) -> Response:
        for tool, chip in self.chips.items():
            if chip.contains(pointer.at):
                self.tool = tool
                return {}
        return self._stroke(pointer)

    def drag(self, pointer: Pointer, run: PaintingRun) -> Response:
        if not self._marks(pointer):
            return None
        far = QLineF(self._last, pointer.at).length() >= SPACING
        return (far and self._stroke(pointer)) or {}

    def click(self, pointer: Pointer, run: PaintingRun) -> Response:
        if self._marks(pointer) or not self._picks(pointer.at, run):
            return None
        return Edit("pick", self.axes.data(pointer.at))

    def grabs(self, at: QPointF, run: PaintingRun) -> bool:
        return self._picks(at, run) or any(chip.contains(at) for chip in self.chips.values())

    def _picks(self, at: QPointF, run: PaintingRun) -> bool:
        """Whether a click here chooses the circled point. The plane has no other control."""
        return bool(run.picture.plane.controls) and self.axes.rect.contains(at)

    def _marks(self, pointer: Pointer) -> bool:
        armed = self.tool != POINT or pointer.alternate
        return armed and self.axes.rect.contains(pointer.pressed_at)

    def _stroke(self, pointer: Pointer) -> Edit | None:
        if not (self._marks(pointer) and self.axes.rect.contains(pointer.at)):
            return None
        self._last, (x, y) = pointer.at, self.axes.data(pointer.at)
        if self.tool != ERASE and not pointer.alternate:
            return Edit("paint", (x, y, self.tool), adds=True)
        right, top = self.axes.data(pointer.at + QPointF(ERASER, -ERASER), inside=False)
        return Edit("erase", (x, y, right - x, top - y), adds=True)

    def _paint_tools(self, canvas: Canvas, tools: dict[int, Key]) -> None:
        theme = canvas.theme
        for tool, key in tools.items():
            chip, chosen = self.chips[tool], tool == self.tool
            edge, y = theme.accent if chosen else theme.faint, chip.center().y()
            canvas.box(chip, theme.back if chosen else "", edge, radius=8)
            if key.shape is not None:
                canvas.marker(
                    QPointF(chip.left() + 18, y), theme.on_map(key.colour), size=15, shape=key.shape
                )
            canvas.text(chip.right() - 12, y, key.words, size=19, align="right", room=LONGEST_NAME)


def _flow(tools: dict[int, Key], area: QRectF) -> dict[int, QRectF]:
    """Each tool's chip, on as many rows as they need."""
    chips, left, top = {}, area.left() + 6, area.top()
    for tool, key in tools.items():
        width = min(text_width(key.words, 19), LONGEST_NAME) + (24 if key.shape is None else 44)
        if left + width > area.right():
            left, top = area.left() + 6, top + ROW - 4
        chips[tool] = QRectF(left, top, width, ROW - 8)
        left += width + 6
    return chips
