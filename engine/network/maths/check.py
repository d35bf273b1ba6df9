"""The gradient check: backpropagation against central differences, one parameter at a time."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats
from ...progress import checkpoint
from .network import Network
from .objective import Objective
from .propagation import Propagation

EPSILON = 1e-4
PASS_MARK = 1e-5
FLOOR = 1e-2  # under the denominator: at an optimum both gradients vanish, but rounding does not


def affordable_examples(network: Network) -> int:
    """How many examples a check of every parameter can use, and still take about a second."""
    return int(np.clip(1e9 / network.parameters**2, 16, 2000))


def without_slope(network: Network, hidden_layer: int) -> Network:
    """The network with a classic bug: one layer's δ is not multiplied by g′(z)."""
    activations = list(network.activations)
    activations[hidden_layer] = replace(activations[hidden_layer], slope=np.ones_like)
    return replace(network, activations=tuple(activations))


@dataclass(frozen=True, eq=False)
class Check:
    objective: Objective  # in double precision
    theta: Floats
    gradient: Floats  # the one on trial
    epsilon: float = EPSILON

    @property
    def network(self) -> Network:
        return self.objective.network

    def cost(self, index: int, shift: float) -> float:
        return self.objective.score(self._moved(index, shift)).cost

    def costs(self, index: int, shifts: Floats) -> Floats:
        """J with one parameter moved by each of these."""
        thetas = np.tile(self.theta, (len(shifts), 1))
        thetas[:, index] += shifts
        return self.objective.costs(thetas)

    def secant(self, index: int, epsilon: float) -> float:
        return (self.cost(index, epsilon) - self.cost(index, -epsilon)) / (2 * epsilon)

    @cached_property
    def numerical(self) -> Floats:
        secants = np.empty(len(self.theta))
        for index in range(len(secants)):
            checkpoint("Checking the gradient", index / len(secants))
            secants[index] = self.secant(index, self.epsilon)
        return secants

    def crosses(self, index: int, epsilon: float) -> bool:
        """Whether ±ε crosses a corner of J, where secant and tangent may differ with no bug."""
        network = self.network
        if self.objective.l1 and network.regularised[index] and abs(self.theta[index]) < epsilon:
            return True
        kinked = index < network.offsets[-2] and any(each.kinked for each in network.activations)
        return kinked and self._sides(index, epsilon) != self._sides(index, -epsilon)

    @cached_property
    def kinks(self) -> Bools:
        """The parameters that this ε cannot check."""
        kinks = np.zeros(len(self.theta), bool)
        for index in range(len(kinks)):
            checkpoint("Looking for kinks", index / len(kinks))
            kinks[index] = self.crosses(index, self.epsilon)
        return kinks

    @property
    def size(self) -> float:
        """‖numerical + gradient‖, without the kinks."""
        return float(np.linalg.norm((self.numerical + self.gradient)[~self.kinks]))

    @property
    def difference(self) -> float:
        """‖numerical − gradient‖/‖numerical + gradient‖, without the kinks."""
        gaps = (self.numerical - self.gradient)[~self.kinks]
        return float(np.linalg.norm(gaps)) / max(self.size, FLOOR)

    def is_wrong(self, index: int) -> bool:
        """Whether a slope is wrong at two good values of ε. A poor ε can hide or feign a bug."""
        fine, finer = self.secant(index, EPSILON / 10), self.secant(index, EPSILON / 100)
        slope = self.gradient[index]
        allowed = PASS_MARK * max(abs(fine + slope), FLOOR) + 2 * abs(fine - finer)
        return bool(abs(fine - slope) > allowed) and not self.crosses(index, EPSILON / 10)

    @cached_property
    def wrong(self) -> Bools:
        """The parameters that differ by more than a kink, truncation or rounding can explain."""
        allowed = PASS_MARK * np.maximum(abs(self.numerical + self.gradient), FLOOR)
        wrong: Bools = (abs(self.numerical - self.gradient) > allowed) & ~self.kinks
        for index in np.flatnonzero(wrong).tolist():
            checkpoint("Checking the gradient", index / len(wrong))
            wrong[index] = self.is_wrong(index)
        return wrong

    @property
    def faulty_matrices(self) -> list[int]:
        """The l of each Θ⁽ˡ⁾ that holds a wrong slope."""
        return sorted({self.network.locate(i)[0] + 1 for i in np.flatnonzero(self.wrong).tolist()})

    @property
    def worst(self) -> int:
        """The parameter at which the two differ most: a wrong one if there is one, and no kink."""
        among = self.wrong if self.wrong.any() else ~self.kinks
        return int(np.argmax(np.where(among, abs(self.numerical - self.gradient), -1)))

    def most_curved(self) -> int:
        """Of the first hundred parameters, the one whose secant at ε = 1 strays furthest."""

        def gap(index: int) -> float:
            below, at, above = (self.cost(index, shift) for shift in (-1, 0, 1))
            height = max(below, at, above) - min(below, at, above) + FLOOR
            return float(abs((above - below) / 2 - self.gradient[index]) / height)

        return max(range(min(len(self.theta), 100)), key=gap)

    def _sides(self, index: int, shift: float) -> list[bytes]:
        """Which hidden units are on, for each example."""
        z = self._propagation.forward(self._moved(index, shift), self.objective.x).z
        return [(z[layer] > 0).tobytes() for layer in range(2, self._propagation.L)]

    @cached_property
    def _propagation(self) -> Propagation:
        return Propagation(self.network, self.objective.examples)

    def _moved(self, index: int, shift: float) -> Floats:
        moved = self.theta.copy()
        moved[index] += shift
        return moved
