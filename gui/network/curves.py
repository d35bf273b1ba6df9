"""Cost and accuracy against the epoch."""

import math
from collections.abc import Sequence

from engine.colours import CLASS_COLOURS
from engine.network.demos.sandbox import Picture
from engine.network.settings import NetworkSettings
from engine.wording import number, percent
from gui.network.plane import NetworkShot
from gui.widgets.curves import CurvePanel, Series

TEST = CLASS_COLOURS[4]


class CostPanel(CurvePanel[NetworkSettings, Picture]):
    hint = "Hover to read the cost and the accuracy at any epoch."
    first_span = 62.5
    from_zero = True

    def title(self, shot: NetworkShot) -> str:
        return "Cost J(Θ)"

    def note(self, shot: NetworkShot) -> str:
        _, cost, accuracy, _, tested = shot.history.rows[-1].tolist()
        words = f"J = {number(cost)}   accuracy {percent(accuracy)}"
        return (
            ""
            if shot.other
            else words
            if math.isnan(tested)
            else f"{words}, test {percent(tested)}"
        )

    def reading(self, shot: NetworkShot, series: Series, step: int) -> str:
        accuracy = shot.history[series.name.replace("cost", "accuracy")][step]
        return f"{number(shot.history[series.name][step])}, {percent(accuracy)} right"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        if math.isnan(shot.history["test cost"][-1]):
            return [Series("cost")]
        return [Series("cost", "train"), Series("test cost", "test", TEST)]


class WildCostPanel(CostPanel):
    log_y = True

    def y_range(self, shot: NetworkShot, low: float, high: float) -> tuple[float, float]:
        """In steps of two: whole decades would flatten the oscillation."""
        bottom, top = (math.floor(math.log2(max(each, 1e-17))) for each in (low, high))
        return min(2.0**bottom, 0.1), max(2.0 ** (top + 1), 1)


class TestCostPanel(CostPanel):
    def title(self, shot: NetworkShot) -> str:
        return "Cost on the test points"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        return [Series("test cost")]
