"""All the numbers that go into J."""

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Terms:
    """The first four fields have a row for each example that the slide lists."""

    labels: Ints
    y: Floats
    h: Floats
    costs: Floats
    m: int
    mean: float
    thetas: list[Floats]
    squares: list[float]  # of each matrix, without its bias column
    l2: float

    @property
    def penalties(self) -> list[float]:
        return [self.l2 / (2 * self.m) * each for each in self.squares]

    @property
    def J(self) -> float:
        return self.mean + sum(self.penalties)

    @property
    def unlisted(self) -> float:
        """The other examples' costs, added up."""
        return max(self.mean * self.m - float(self.costs.sum()), 0)

    def place_of(self, y: int, example: int) -> tuple[int, int]:
        """The costliest example and output whose target is y, in this example if it has one."""
        places = np.argwhere(self.y == y).tolist()
        i, k = min(places, key=lambda place: (place[0] != example, -self.costs[tuple(place)]))
        return i, k
