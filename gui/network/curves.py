"""Cost and accuracy against the epoch."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.network.demos.training import RECENT
from lectern.engine.network.pictures.sandbox import SandboxPicture
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.numbers import number, percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import NetworkRun
from lectern.gui.slide.curves import CurvePanel, Series

TEST = CLASS_COLOURS[4]
EXPLODED = 30


class CostPanel(CurvePanel[NetworkSettings, SandboxPicture]):
    fixed_title = "Cost J(Θ)"
    hint = "Hover to read the cost and the accuracy at any epoch."
    first_span = 62.5
    from_zero = True

    def note(self, run: NetworkRun) -> str:
        _, cost, accuracy, _, tested = run.history.rows[-1].tolist()
        words = f"J = {number(cost)}   accuracy {percent(accuracy)}"
        if not math.isnan(tested):
            words += f", test {percent(tested)}"
        return "" if run.other else words

    def reading(self, run: NetworkRun, series: Series, step: int) -> str:
        accuracy = run.history[series.name.replace("cost", "accuracy")][step]
        return f"{number(run.history[series.name][step])}, {percent(accuracy)} right"

    def series(self, run: NetworkRun) -> Sequence[Series]:
        if math.isnan(run.history["test cost"][-1]):
            return [Series("cost")]
        return [Series("cost", "train"), Series("test cost", "test", TEST)]


class WildCostPanel(CostPanel):
    """A log axis would flatten an oscillation, so it is kept for a cost that explodes."""

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        self.log_y = any(costs.max() > EXPLODED for costs in _costs(run))
        super().paint(canvas, area, run)

    def y_range(self, run: NetworkRun, low: float, high: float) -> tuple[float, float]:
        """An old spike leaves the panel, so that what follows it can be seen."""
        recent = max(max(costs[0], costs[-RECENT:].max()) for costs in _costs(run))
        return super().y_range(run, low, high if self.log_y else float(recent))


def _costs(run: NetworkRun) -> list[Floats]:
    return [each.history["cost"] for each in (run, run.other) if each]


class TestCostPanel(CostPanel):
    fixed_title = "Cost on the test points"

    def series(self, run: NetworkRun) -> Sequence[Series]:
        return [Series("test cost")]
