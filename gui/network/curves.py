"""Cost and accuracy against the epoch."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.network.demos.sandbox import Picture
from lectern.engine.network.settings import NetworkSettings
from lectern.engine.network.training import RECENT
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.numbers import number, percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import NetworkShot
from lectern.gui.slide.curves import CurvePanel, Series

TEST = CLASS_COLOURS[4]
EXPLODED = 30


class CostPanel(CurvePanel[NetworkSettings, Picture]):
    hint = "Hover to read the cost and the accuracy at any epoch."
    first_span = 62.5
    from_zero = True

    def title(self, shot: NetworkShot) -> str:
        return "Cost J(Θ)"

    def note(self, shot: NetworkShot) -> str:
        _, cost, accuracy, _, tested = shot.history.rows[-1].tolist()
        words = f"J = {number(cost)}   accuracy {percent(accuracy)}"
        if not math.isnan(tested):
            words += f", test {percent(tested)}"
        return "" if shot.other else words

    def reading(self, shot: NetworkShot, series: Series, step: int) -> str:
        accuracy = shot.history[series.name.replace("cost", "accuracy")][step]
        return f"{number(shot.history[series.name][step])}, {percent(accuracy)} right"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        if math.isnan(shot.history["test cost"][-1]):
            return [Series("cost")]
        return [Series("cost", "train"), Series("test cost", "test", TEST)]


class WildCostPanel(CostPanel):
    """A log axis would flatten an oscillation, so it is kept for a cost that explodes."""

    def paint(self, canvas: Canvas, area: QRectF, shot: NetworkShot) -> None:
        self.log_y = any(costs.max() > EXPLODED for costs in _costs(shot))
        super().paint(canvas, area, shot)

    def y_range(self, shot: NetworkShot, low: float, high: float) -> tuple[float, float]:
        """An old spike leaves the panel, so that what follows it can be seen."""
        recent = max(max(costs[0], costs[-RECENT:].max()) for costs in _costs(shot))
        return super().y_range(shot, low, high if self.log_y else float(recent))


def _costs(shot: NetworkShot) -> list[Floats]:
    return [run.history["cost"] for run in (shot, shot.other) if run]


class TestCostPanel(CostPanel):
    def title(self, shot: NetworkShot) -> str:
        return "Cost on the test points"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        return [Series("test cost")]
