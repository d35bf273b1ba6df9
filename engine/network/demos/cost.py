"""The cost, term by term: one output, K outputs, m examples, and the penalty."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...core.demo import Edit
from ...core.scripted import ScriptedDemo
from ...errors import LecternError
from ..data.examples import Examples
from ..maths.objective import Objective, targets
from ..maths.propagation import Propagation
from ..settings.lessons import CostSettings
from .gestures import with_weight
from .sandbox import NetworkDemo
from .training import TrainingState, WeightsState

LISTED = 6  # examples


@dataclass(frozen=True, eq=False)
class Terms:
    """All that goes into J. The first four are of the listed examples, with a row for each."""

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

    def first(self, y: int, example: int) -> tuple[int, int]:
        """An example and an output with this target: of this example if it has one."""
        places = np.argwhere(self.y == y).tolist()
        i, k = min(places, key=lambda place: (place[0] != example, -self.costs[tuple(place)]))
        return i, k


class CostDemo(
    ScriptedDemo[CostSettings, Examples, WeightsState], NetworkDemo[CostSettings, WeightsState]
):
    settings_type = CostSettings
    phases = ("one", "zero", "recode", "outputs", "mean", "biases", "penalty", "total")

    def __init__(self, settings: CostSettings, data: Examples) -> None:
        super().__init__(settings, data)
        classes = self.examples.points.classes
        # Generated classes count from 0, but the course's labels count from 1.
        counted = classes == tuple(map(str, range(len(classes)))) and settings.source is None
        if self.network.sizes[-1] == 1:
            self.classes: tuple[str, ...] = ("0", "1")
        else:
            self.classes = tuple(str(k + 1) for k in range(len(classes))) if counted else classes

    def start(self) -> WeightsState:
        if self.settings.loss != "logistic" or self.settings.l1:
            raise LecternError(
                "This lesson builds the logistic cost, with no L1 penalty. "
                "Use the sandbox for others."
            )
        if len(np.unique(targets(self.examples.training[1], self.network.sizes[-1]))) < 2:
            raise LecternError(
                "The cost needs training points of two classes to show. Use more points."
            )
        return WeightsState(phase=self.phases[0], theta=self.training.start().theta)

    def edit(self, state: WeightsState, edit: Edit) -> WeightsState:
        theta = with_weight(self.network, state.theta, *edit.values)
        self.training.moved(TrainingState(theta=theta))  # which refuses an overflow
        return replace(state, theta=theta)

    def report(self, state: WeightsState) -> dict[str, Any]:
        terms = self.terms(state)
        return {
            "cost": terms.J,
            "mean_loss": terms.mean,
            "penalty": sum(terms.penalties),
            "points": terms.m,
            "iterations": state.iteration,
            "classes": self.classes,
            "layers": self.network.sizes,
            "activation": self.settings.activation,
            "l2": terms.l2,
            "weights": state.theta,
        }

    def example(self, state: WeightsState) -> int:
        return self.settings.point % len(self.terms(state).labels)

    def terms(self, state: WeightsState) -> Terms:
        key = state.theta.tobytes(), self.settings.l2
        return self.examples.keep("terms", key, lambda: self._terms(state.theta))

    def _terms(self, theta: Floats) -> Terms:
        (inputs, labels), m = self.examples.training, self.training.m
        # A table is often sorted by class, so each class's first example is listed, then the rest.
        firsts = np.unique(labels, return_index=True)[1][:LISTED].tolist()
        listed = sorted([*dict.fromkeys([*firsts, *range(min(m, LISTED))])][:LISTED])
        if self.settings.source is None:  # or example i would have label i
            listed.reverse()
        y = targets(labels[listed], self.network.sizes[-1])
        passed = Propagation(self.network, len(y)).forward(theta, inputs[listed].T)
        thetas = self.network.matrices(theta)
        return Terms(
            labels[listed],
            y,
            passed.h.T,
            passed.costs(y.T).T,
            m,
            Objective(self.network, inputs, labels, exact=True).score(theta).cost,
            thetas,
            [float(np.square(Theta[:, 1:]).sum()) for Theta in thetas],
            self.settings.l2,
        )
