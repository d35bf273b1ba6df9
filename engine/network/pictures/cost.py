"""What the cost's panels draw: its terms, and the two logs of one output."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.cost import CostDemo, Terms
from ..demos.training import WeightsState

LOGS = "logs"


@dataclass(frozen=True, eq=False)
class CostPicture:
    terms: Terms
    classes: tuple[str, ...]
    example: int
    output: int | None  # while a single one is looked at
    graph: Extent
    logs: tuple[Floats, Floats]  # the cost against h, for y = 0 and y = 1


class CostPictures(Pictures[CostDemo, WeightsState]):
    def picture(self, state: WeightsState, history: History) -> CostPicture:
        demo, terms = self.demo, self.demo.terms(state)
        example, output, y = demo.example(state), None, int(state.phase == "one")
        if state.phase in ("one", "zero"):
            example, output = terms.first(y, example)
        highest = 4.0 if output is None else min(max(4.0, 1.2 * terms.costs[example, output]), 30)
        whole, zoom = Extent(0, 1, 0, highest), demo.settings.zoom_of(LOGS)
        h = np.linspace(*whole.zoomed(zoom)[:2], 400).clip(1e-14, 1 - 1e-14)
        logs = np.array([h, -np.log1p(-h)]), np.array([h, -np.log(h)])
        return CostPicture(
            terms, demo.classes, example, output, whole.zoomed(zoom, [logs[y]]), logs
        )
