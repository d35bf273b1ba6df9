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
        """The newest numbers, or those under the pointer."""
        history, index = shot.history, -1
        if self.hovered is not None and self.axes.rect.contains(self.hovered):
            index = int(abs(history["epoch"] - self.axes.data(self.hovered)[0]).argmin())
        elif shot.other:
            return ""
        _, cost, accuracy, _, tested = history.rows[index].tolist()
        words = f"J = {number(cost)}   accuracy {percent(accuracy)}"
        return words if math.isnan(tested) else f"{words}, test {percent(tested)}"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        if math.isnan(shot.history["test cost"][-1]):
            return [Series("cost")]
        return [Series("cost", "train"), Series("test cost", "test", TEST)]


class WildCostPanel(CostPanel):
    log_y = True


class TestCostPanel(CostPanel):
    def title(self, shot: NetworkShot) -> str:
        return "Cost on the test points"

    def series(self, shot: NetworkShot) -> Sequence[Series]:
        return [Series("test cost")]
