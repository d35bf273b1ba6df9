"""A hundred networks as small maps, and the count of those that succeed."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.tab import OpenLesson
from lectern.engine.network.demos.luck import STARTS
from lectern.engine.network.pictures.luck import ACROSS, LuckPicture
from lectern.engine.network.settings.lessons import LuckSettings
from lectern.engine.text.numbers import percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.slide.curves import CurvePanel, Series
from lectern.gui.slide.panel import Panel, Pointer, Response

LuckRun = RunFrame[LuckSettings, LuckPicture]


class MosaicPanel(Panel[LuckSettings, LuckPicture]):
    fixed_title = f"{STARTS} starts"
    hint = "Bright tiles get every point right. Click one to open it."
    share = 1.5
    square = QRectF()

    def paint(self, canvas: Canvas, area: QRectF, run: LuckRun) -> None:
        mosaic, theme = run.picture, canvas.theme
        side = min(area.width(), area.height() - 34)
        left, top = area.center().x() - side / 2, area.center().y() - side / 2 - 17
        self.square = QRectF(left, top, side, side)
        canvas.image(self.square, mosaic.maps)
        cuts = [side * line / ACROSS for line in range(ACROSS + 1)]
        right, bottom = left + side, top + side
        canvas.segments([(left + cut, top, left + cut, bottom) for cut in cuts], theme.card, 4)
        canvas.segments([(left, top + cut, right, top + cut) for cut in cuts], theme.card, 4)
        words = "bright: every point right"
        if self.hovered is not None and (start := self._start_at(self.hovered)) is not None:
            canvas.box(self.tile(start), edge=theme.ink, width=3, radius=4)
            words = f"seed {mosaic.seeds[start]}: {percent(mosaic.accuracies[start])}"
        canvas.text(area.center().x(), bottom + 20, words, theme.muted, align="centre")

    def tile(self, start: int) -> QRectF:
        side, (row, column) = self.square.width() / ACROSS, divmod(start, ACROSS)
        return QRectF(column * side, row * side, side, side).translated(self.square.topLeft())

    def click(self, pointer: Pointer, run: LuckRun) -> Response:
        start, mosaic = self._start_at(pointer.at), run.picture
        if start is None:
            return None
        return OpenLesson(
            "triangle", {**mosaic.alone, "seed": mosaic.seeds[start]}, run.state.iteration
        )

    def grabs(self, at: QPointF, run: LuckRun) -> bool:
        return self.square.contains(at)

    def _start_at(self, at: QPointF) -> int | None:
        return next((start for start in range(STARTS) if self.tile(start).contains(at)), None)


class SuccessesPanel(CurvePanel[LuckSettings, LuckPicture]):
    fixed_title = "Starts at 100%, by epoch"
    first_span = 100

    def series(self, run: LuckRun) -> Sequence[Series]:
        return [Series("successes")]

    def reading(self, run: LuckRun, series: Series, step: int) -> str:
        return f"{run.history[series.name][step]:.0f}"

    def y_range(self, run: LuckRun, low: float, high: float) -> tuple[float, float]:
        return 0, STARTS
