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


def affordable(network: Network) -> int:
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
        return float(self.objective.score(self._moved(index, shift)).cost)

    def secant(self, index: int, epsilon: float) -> float:
        return (self.cost(index, epsilon) - self.cost(index, -epsilon)) / (2 * epsilon)

    @cached_property
    def numerical(self) -> Floats:
        secants = np.empty(len(self.theta))
        for index in range(len(secants)):
            checkpoint("Checking the gradient", index / len(secants))
            secants[index] = self.secant(index, self.epsilon)
        return secants

    @cached_property
    def kinks(self) -> Bools:
        """The parameters for which ±ε crosses a corner of J, where the two may differ."""
        network = self.network
        kinks = (self.objective.l1 * network.regularised > 0) & (abs(self.theta) < self.epsilon)
        if any(activation.kinked for activation in network.activations):
            propagation = Propagation(network, self.objective.examples)

            def sides(index: int, shift: float) -> list[bytes]:
                z = propagation.forward(self._moved(index, shift), self.objective.x).z
                return [(z[layer] > 0).tobytes() for layer in range(2, propagation.L)]

            for index in range(network.offsets[-2]):
                checkpoint("Looking for kinks", index / len(kinks))
                kinks[index] |= sides(index, self.epsilon) != sides(index, -self.epsilon)
        return kinks

    @property
    def difference(self) -> float:
        """‖numerical − gradient‖/‖numerical + gradient‖, without the kinks."""
        numerical, gradient = self.numerical[~self.kinks], self.gradient[~self.kinks]
        size = max(float(np.linalg.norm(numerical + gradient)), FLOOR)
        return float(np.linalg.norm(numerical - gradient)) / size

    @cached_property
    def wrong(self) -> Bools:
        """The parameters that differ by more than a kink, truncation or rounding can explain."""
        gaps = abs(self.numerical - self.gradient)
        rounding = 1e-14 * max(self.cost(0, 0.0), 1.0) / self.epsilon
        allowed = PASS_MARK * np.maximum(abs(self.numerical + self.gradient), FLOOR) + rounding
        wrong: Bools = (gaps > allowed) & ~self.kinks
        for index in np.flatnonzero(wrong).tolist():
            checkpoint("Checking the gradient", index / len(wrong))
            # Truncation shrinks with ε, and a bug does not.
            finer = self.secant(index, min(self.epsilon, EPSILON) / 10)
            wrong[index] = abs(finer - self.gradient[index]) > gaps[index] / 2
        return wrong

    @property
    def faulty_matrices(self) -> list[int]:
        """The l of each Θ⁽ˡ⁾ that holds a wrong slope."""
        return sorted({self.network.locate(i)[0] + 1 for i in np.flatnonzero(self.wrong).tolist()})

    @property
    def worst(self) -> int:
        """The parameter at which the two differ most, kinks aside."""
        return int(np.argmax(abs(self.numerical - self.gradient) * ~self.kinks))

    def _moved(self, index: int, shift: float) -> Floats:
        moved = self.theta.copy()
        moved[index] += shift
        return moved
