"""A run of training: its state, one epoch, and when it stops."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..core.schema import ARRAY, NUMBER, TEXT, WHOLE, Each, Maybe, state
from ..core.state import State, Stop
from ..errors import LecternError
from ..progress import checkpoint
from .data.examples import Examples
from .maths.check import Check, affordable_examples
from .maths.lbfgs import Preconditioner, lbfgs
from .maths.network import Network
from .maths.objective import Objective, Score
from .maths.optimisers import UPDATES, Memory
from .maths.twins import has_twins
from .settings import LARGEST, NetworkSettings

RECENT = 20  # epochs for which a state remembers whether the cost rose
NO_POINTS = "There are no training points. Paint some on the plane."


@dataclass(frozen=True, kw_only=True, eq=False)
class WeightsState(State):
    """A network's weights, unrolled."""

    theta: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class TrainingState(WeightsState):
    """The weights, their scores, and what the optimiser and the stopping rules remember."""

    layer: int = 0  # the l of a phase that has one
    epoch: int = 0  # `iteration`, and the head start
    cost: float = 0.0
    accuracy: float = 0.0
    test_cost: float | None = None  # without the penalty
    test_accuracy: float | None = None

    optimiser: str = ""  # whose memory this is
    memory: Memory = ()
    updates: int = 0

    changed_at: int = 0  # the epoch of the last change by hand, from which the limit counts
    best: float = 0.0  # the cost at the last fall by more than the tolerance
    best_at: int = 0
    peak: float = 0.0  # the highest cost since then
    rises: int = 0  # a bit for each recent epoch, the newest lowest

    @property
    def measures(self) -> dict[str, float]:
        """The numbers for the curves. Without test points, the last two are NaN."""
        return {
            "epoch": self.epoch,
            "cost": self.cost,
            "accuracy": self.accuracy,
            "test cost": math.nan if self.test_cost is None else self.test_cost,
            "test accuracy": math.nan if self.test_accuracy is None else self.test_accuracy,
        }


WEIGHTS_SCHEMA = state(WeightsState, theta=ARRAY)
TRAINING_SCHEMA = state(
    TrainingState,
    theta=ARRAY,
    layer=WHOLE,
    epoch=WHOLE,
    cost=NUMBER,
    accuracy=NUMBER,
    test_cost=Maybe(NUMBER),
    test_accuracy=Maybe(NUMBER),
    optimiser=TEXT,
    memory=Each(ARRAY),
    updates=WHOLE,
    changed_at=WHOLE,
    best=NUMBER,
    best_at=WHOLE,
    peak=NUMBER,
    rises=WHOLE,
)


def overflow_message(state: TrainingState) -> str:
    return f"Stopped before epoch {state.epoch + 1:,}, which overflows. Lower the learning rate."


class Training:
    """Trains the network that the settings describe, on these examples."""

    def __init__(self, settings: NetworkSettings, examples: Examples) -> None:
        self.settings, self.examples = settings, examples
        classes = len(examples.points.classes)
        outputs = 1 if classes == 2 and settings.loss != "softmax" else classes
        sizes = (examples.training[0].shape[1] - 1, *settings.hidden, outputs)
        self.network = Network.of(sizes, settings.activation, settings.loss)
        self.preconditioner: Preconditioner = np.asarray
        self.m = len(examples.training[1])
        whole = settings.optimiser == "lbfgs" or not 0 < settings.batch < self.m
        self.batch = self.m if whole else settings.batch
        # How many epochs the cost may stall before the run counts as converged.
        updates = math.ceil(self.m / max(self.batch, 1)) or 1
        self.patience = 20 if settings.optimiser == "lbfgs" else min(max(5000 // updates, 4), 100)

    @cached_property
    def objective(self) -> Objective:
        settings, penalties = self.settings, (self.settings.l2, self.settings.l1)
        chosen = settings.weights or settings.init == "zeros"  # random units are never twins
        twins = bool(chosen) and has_twins(self.network, self.first_weights())
        return Objective(self.network, *self.examples.training, *penalties, twins=twins)

    @cached_property
    def _test(self) -> Objective | None:
        inputs, labels = self.examples.test
        return Objective(self.network, inputs, labels) if len(labels) else None

    def exact_objective(self, most: int, network: Network | None = None) -> Objective:
        """The objective in double precision, on at most so many of the training points."""
        inputs, labels = self.examples.sample(most)
        l2, l1 = self.settings.l2, self.settings.l1
        return Objective(network or self.network, inputs, labels, l2, l1, exact=True)

    def check(self, theta: Floats) -> Check:
        objective = self.exact_objective(affordable_examples(self.network))
        return Check(objective, theta, objective.evaluate(theta)[1])

    def report(self, state: TrainingState, **more: Any) -> dict[str, Any]:
        score, gradient = self.exact_objective(self.m).evaluate(state.theta)
        return {
            "cost": score.cost,
            "accuracy": score.accuracy,
            "test_cost": state.test_cost,
            "test_accuracy": state.test_accuracy,
            "points": self.m,
            "test_points": len(self.examples.test[1]),
            "iterations": state.iteration,
            "classes": self.examples.points.classes,
            "layers": self.network.sizes,
            **more,
            "weights": state.theta,
            "gradient": gradient,
        }

    def start(self) -> TrainingState:
        settings = self.settings
        state = self.rescored(TrainingState(theta=self.first_weights()))
        head_start = 0 if settings.weights else min(settings.head_start, settings.epochs)
        while state.epoch < head_start and not state.stop:
            checkpoint("Training", state.epoch / head_start)
            state = self.epoch(state)
        return replace(self.rescored(state), iteration=0, phase="start")

    @np.errstate(all="ignore")
    def rescored(self, state: TrainingState) -> TrainingState:
        """The state scored afresh, after a change of its weights, the data or a setting."""
        score, tested = self._scores(state.theta)
        if not _finite(state.theta, score, tested):
            raise LecternError(
                "The cost overflows with these numbers. "
                "Standardise the inputs, or use smaller weights or a smaller λ."
            )
        # L-BFGS remembers curvature, which is no guide once the cost has changed.
        stale = state.optimiser == "lbfgs" and score.cost != state.cost
        remembers = state.optimiser == self.settings.optimiser and not stale
        return replace(
            state,
            phase="epoch" if state.phase == "overflow" else state.phase,
            stop=None if self.m else Stop.NO_POINTS,
            cost=score.cost,
            accuracy=score.accuracy,
            test_cost=tested and tested.cost,
            test_accuracy=tested and tested.accuracy,
            optimiser=self.settings.optimiser,
            memory=state.memory if remembers else (),
            updates=state.updates if remembers else 0,
            changed_at=state.epoch,
            best=score.cost,
            best_at=state.epoch,
            peak=score.cost,
            rises=0,
        )

    @np.errstate(all="ignore")
    def epoch(self, state: TrainingState) -> TrainingState:
        if state.phase == "overflow" or not self.m:
            raise LecternError(overflow_message(state) if self.m else NO_POINTS)
        theta, memory, updates = self.updated(state)
        score, tested = self._scores(theta)
        epoch, cost = state.epoch + 1, score.cost
        if not _finite(theta, score, tested):
            return replace(state, phase="overflow", stop=Stop.OVERFLOW)
        fell = cost < state.best - self.settings.tolerance
        best, best_at = (cost, epoch) if fell else (state.best, state.best_at)
        peak = cost if fell else max(state.peak, cost)
        return TrainingState(
            iteration=state.iteration + 1,
            phase="epoch",
            stop=self._stop(state, theta, score, best_at, peak),
            theta=theta,
            epoch=epoch,
            cost=cost,
            accuracy=score.accuracy,
            test_cost=tested and tested.cost,
            test_accuracy=tested and tested.accuracy,
            optimiser=state.optimiser,
            memory=memory,
            updates=updates,
            changed_at=state.changed_at,
            best=best,
            best_at=best_at,
            peak=peak,
            rises=(state.rises << 1 | (cost > state.cost * (1 + 1e-6))) % (1 << RECENT),
        )

    @property
    def effective_rate(self) -> float:
        """About the rate at which plain descent would take steps as long. L-BFGS finds its own."""
        gains = {"descent": 1, "momentum": 10, "adam": 30, "lbfgs": math.inf}
        return self.settings.rate * gains[self.settings.optimiser]

    def total_rate(self, epochs: int) -> float:
        """The effective rates of all the updates in so many epochs, added up."""
        return self.effective_rate * max(epochs, 1) * math.ceil(self.m / max(self.batch, 1))

    def order(self, state: TrainingState) -> Ints:
        """The training points, in the order in which the next epoch takes them."""
        if self.batch == self.m:
            return np.arange(self.m)
        return np.random.default_rng([self.settings.seed, state.epoch]).permutation(self.m)

    def updated(
        self, state: TrainingState, batches: int | None = None
    ) -> tuple[Floats, Memory, int]:
        """θ, the memory and the count of updates after the next epoch, or its first batches."""
        objective, rate = self.objective, self.settings.rate
        theta, memory, t = state.theta, state.memory, state.updates
        if state.stop is Stop.FIXED_POINT:  # the same search would fail again
            return theta, memory, t + 1
        if state.optimiser == "lbfgs":
            return *lbfgs(objective, theta, memory, self.preconditioner), t + 1
        update = UPDATES[state.optimiser]
        if self.batch == self.m:
            return *update(theta, objective.evaluate(theta)[1], memory, rate, t + 1), t + 1
        order = self.order(state)[: batches and batches * self.batch]
        for x, y in objective.batches(order, self.batch):
            t += 1
            gradient = objective.gradient(theta, objective.sums(theta, x, y), x.shape[1])
            theta, memory = update(theta, gradient, memory, rate, t)
        return theta, memory, t

    def _scores(self, theta: Floats) -> tuple[Score, Score | None]:
        """The training and test scores. A full batch gets its gradient too, for the next epoch."""
        whole = self.batch == self.m
        score = self.objective.evaluate(theta)[0] if whole else self.objective.score(theta)
        return score, self._test.score(theta) if self._test else None

    def _stop(
        self, before: TrainingState, theta: Floats, score: Score, best_at: int, peak: float
    ) -> Stop | None:
        settings, epoch = self.settings, before.epoch + 1
        if theta is before.theta:
            return Stop.FIXED_POINT
        if score.accuracy == 1 and score.cost < settings.goal:
            return Stop.GOAL
        if settings.tolerance and epoch - best_at >= self.patience:
            # A cost that bounces above its best has stalled, but has not converged.
            return Stop.CONVERGED if peak < before.best + settings.tolerance else Stop.STALLED
        return Stop.LIMIT if epoch - before.changed_at >= settings.epochs else None

    def first_weights(self) -> Floats:
        given, network = self.settings.weights, self.network
        if given and len(given) != network.parameters:
            raise LecternError(
                f"A {network.name} network has {network.parameters} weights, but the starting "
                f"weights are {len(given)}. Clear them, or use the network that they came from."
            )
        if given or self.settings.init == "zeros":
            return np.array(given) if given else np.zeros(network.parameters)
        return network.random_start(self.settings.seed)


def _finite(theta: Floats, score: Score, tested: Score | None) -> bool:
    costs = score.cost + (tested.cost if tested else 0.0)
    return bool(costs < LARGEST and theta.dot(theta) < LARGEST**2)
