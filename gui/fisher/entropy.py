"""The bars of P and Q, and each outcome's term."""

from PySide6.QtCore import QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import Shot
from lectern.engine.fisher import colours
from lectern.engine.fisher.demos.entropy import EntropyPicture
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_outcome
from lectern.gui.fisher.marks import SQUARE, bar_axes, grouped_bars
from lectern.gui.fisher.shared import DragPanel
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

EntropyShot = Shot[object, EntropyPicture]


class BarsPanel(DragPanel[EntropyPicture]):
    hint = "Drag any bar, right down to 0 if you like. The others make up the difference."

    def title(self, shot: EntropyShot) -> str:
        return "Drag the bars"

    def note(self, shot: EntropyShot) -> list[Key]:
        return [Key("P, the truth", colours.P, SQUARE), Key("Q, the model", colours.Q, SQUARE)]

    def numbers(self, shot: EntropyShot) -> Columns:
        return by_outcome({"P": shot.picture.p, "Q": shot.picture.q})

    def paint(self, canvas: Canvas, area: QRectF, shot: EntropyShot) -> None:
        picture = shot.picture
        self.axes = axes = bar_axes(canvas, area, picture.outcomes, 0, 1.08)
        _spotlight(axes, picture.focus)
        grouped_bars(axes, [(colours.P, picture.p), (colours.Q, picture.q)], 3, 22)

    def moved(self, pointer: Pointer, shot: EntropyShot) -> Response:
        x = self.axes.data(pointer.pressed_at)[0]
        outcome = min(max(round(x), 0), len(shot.picture.p) - 1)
        return Edit("set", (x > outcome, outcome, self.axes.data(pointer.at)[1]))


class TermsPanel(Panel[object, EntropyPicture]):
    def title(self, shot: EntropyShot) -> str:
        return shot.picture.heading

    def note(self, shot: EntropyShot) -> str:
        return f"in {shot.picture.totals.unit}"

    def numbers(self, shot: EntropyShot) -> Columns:
        terms = enumerate(shot.picture.terms, 1)
        return by_outcome({f"term {place}": values for place, (_, values) in terms})

    def paint(self, canvas: Canvas, area: QRectF, shot: EntropyShot) -> None:
        picture = shot.picture
        axes = bar_axes(canvas, area, picture.outcomes, *picture.terms_range)
        _spotlight(axes, picture.focus)
        grouped_bars(axes, picture.terms, 3)


def _spotlight(axes: Axes, outcome: int | None) -> None:
    if outcome is not None:
        column = Extent(outcome - 0.48, outcome + 0.48, *axes.extent[2:])
        axes.box(column, axes.canvas.theme.highlight, alpha=0.7)
