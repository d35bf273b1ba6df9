"""The bars of P and Q, and each outcome's term."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.entropy import EntropyPicture
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_outcome
from lectern.gui.fisher.dragging import DragPanel
from lectern.gui.fisher.marks import SQUARE, bar_axes, grouped_bars
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

EntropyRun = RunFrame[object, EntropyPicture]


class BarsPanel(DragPanel[EntropyPicture]):
    fixed_title = "Drag the bars"
    hint = "Drag any bar, right down to 0 if you like. The others make up the difference."

    def note(self, run: EntropyRun) -> list[Key]:
        return [Key("P, the truth", colours.P, SQUARE), Key("Q, the model", colours.Q, SQUARE)]

    def numbers(self, run: EntropyRun) -> Columns:
        return by_outcome({"P": run.picture.p, "Q": run.picture.q})

    def paint(self, canvas: Canvas, area: QRectF, run: EntropyRun) -> None:
        picture = run.picture
        self.axes = axes = bar_axes(canvas, area, picture.outcomes, 0, 1.08)
        _spotlight(axes, picture.focus)
        grouped_bars(axes, [(colours.P, picture.p), (colours.Q, picture.q)], 3, 22)

    def on_handle(self, at: QPointF, run: EntropyRun) -> bool:
        which, outcome = self._bar_at(at, run)
        height = (run.picture.p, run.picture.q)[which][outcome]
        return abs(at.y() - self.axes.point(outcome, height).y()) < 22

    def moved(self, pointer: Pointer, run: EntropyRun) -> Response:
        return Edit("set", (*self._bar_at(pointer.pressed_at, run), self.axes.data(pointer.at)[1]))

    def _bar_at(self, at: QPointF, run: EntropyRun) -> tuple[int, int]:
        """Its table and its outcome."""
        x = self.axes.data(at)[0]
        outcome = min(max(round(x), 0), len(run.picture.p) - 1)
        return int(x > outcome), outcome


class TermsPanel(Panel[object, EntropyPicture]):
    def title(self, run: EntropyRun) -> str:
        return run.picture.heading

    def note(self, run: EntropyRun) -> str:
        return f"in {run.picture.totals.unit}"

    def numbers(self, run: EntropyRun) -> Columns:
        terms = enumerate(run.picture.terms, 1)
        return by_outcome({f"term {place}": values for place, (_, values) in terms})

    def paint(self, canvas: Canvas, area: QRectF, run: EntropyRun) -> None:
        picture = run.picture
        axes = bar_axes(canvas, area, picture.outcomes, *picture.terms_range)
        _spotlight(axes, picture.focus)
        grouped_bars(axes, picture.terms, 3)


def _spotlight(axes: Axes, outcome: int | None) -> None:
    if outcome is not None:
        column = Extent(outcome - 0.48, outcome + 0.48, *axes.extent[2:])
        axes.box(column, axes.canvas.theme.highlight, alpha=0.7)
