"""Handwritten digits: the images and the network, its training, its mistakes, and a pad."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...core.demo import Demo, Edit, Stop
from ...core.setting_types import AUTO
from ...core.settings import Changes
from ...errors import LecternError
from ..data.digits import DIGITS, load_digits
from ..data.examples import Examples
from ..maths.handwriting import as_image
from ..maths.lbfgs import centring
from ..maths.objective import predictions, targets
from ..maths.propagation import Propagation
from ..settings.digits import MOST_DRAWN, DigitsSettings
from .training import CURVES, Training, TrainingState

START = 0.12  # the course's ε
WORST = 15  # so many mistakes are shown
# Each phase, and what it shows. "epoch" repeats, and "trained" is the last of them.
PHASES = {
    "start": "images",
    "unrolled": "unrolled",
    "network": "network",
    "epoch": "units",
    "trained": "units",
    "confusion": "confusion",
    "mistakes": "mistakes",
    "pad": "pad",
}


@dataclass(frozen=True, eq=False)
class Results:
    """The network on the test images, or on the training images if none is held out."""

    rows: Ints  # their places among all the images
    labels: Ints
    h: Floats  # outputs × images
    guesses: Ints
    costs: Floats

    @cached_property
    def confusion(self) -> Ints:
        """A row for each true digit, and a column for each guess."""
        return np.bincount(self.labels * 10 + self.guesses, minlength=100).reshape(10, 10)

    @cached_property
    def mistakes(self) -> Ints:
        """The costliest first."""
        wrong = np.flatnonzero(self.guesses != self.labels)
        return wrong[np.argsort(-self.costs[wrong], kind="stable")]


class DigitsDemo(Demo[DigitsSettings, Examples, TrainingState]):
    settings_type = DigitsSettings
    curves = CURVES

    def __init__(self, settings: DigitsSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.training = Training(settings.training, data)
        self.network = self.training.network
        pixels = data.keep("mean", None, lambda: data.training[0][:, 1:].mean(axis=0))
        means = pixels, *(np.full(units, 0.5) for units in settings.hidden)
        self.training.preconditioner = partial(centring, self.network, means)
        self.side = math.isqrt(self.network.sizes[0])
        self.tested = bool(data.held_out.any())
        self.trains = settings.train_on or not settings.weights
        self._point = settings.point % len(data.held_out)

    @classmethod
    def prepare(cls, settings: DigitsSettings) -> Examples:
        return load_digits(settings)

    def start(self) -> TrainingState:
        given, wanted = self.settings.weights, self.network.parameters
        if given and len(given) != wanted:
            raise LecternError(
                f"A {self.network.name} network, for images of {self.side} × {self.side}, has "
                f"{wanted:,} weights, but {len(given):,} are given. Use the images and the hidden "
                "layers that they came from, or take a random start."
            )
        random = np.random.default_rng(self.settings.seed).uniform(-START, START, wanted)
        return self.training.moved(TrainingState(theta=np.array(given) if given else random))

    def step(self, state: TrainingState) -> TrainingState:
        phase = self.next_phase(state)
        if phase != "epoch":
            return replace(state, phase=phase, stop=Stop.ENDED if phase == "pad" else None)
        state = self.training.epoch(replace(state, stop=None))
        return replace(state, phase="trained", stop=None) if state.stop else state

    def next_phase(self, state: TrainingState) -> str:
        if state.phase == "network" and not self.trains:
            return "trained"
        phases = [*PHASES, "epoch"]  # `--iterations` trains on past the end
        return "epoch" if state.phase == "epoch" else phases[phases.index(state.phase) + 1]

    def resume(self, state: TrainingState) -> TrainingState:
        state = self.training.moved(state)
        if self.trains and state.epoch:
            return replace(state, phase="epoch")
        return replace(state, stop=Stop.ENDED if state.phase == "pad" else None)

    def edit(self, state: TrainingState, edit: Edit) -> Changes:
        match edit.name:
            case "reseed":
                return {"seed": self.settings.next_seed, "weights": ()}
            case "wipe":
                return {"drawing": ()}
            case "draw":
                if len(self.settings.drawing) >= 3 * MOST_DRAWN:
                    raise LecternError("The pad is full. Wipe it first.")
                return {"drawing": (*self.settings.drawing, *edit.values)}
        raise LecternError(f"This lesson has nothing to {edit.name}.")

    def measure(self, state: TrainingState) -> Sequence[float]:
        return state.measures

    @property
    def pace(self) -> float:
        return 20 if self.trains else 0.4

    def pace_at(self, state: TrainingState) -> float:
        return self.pace if state.phase == "epoch" else 0.4

    @property
    def horizon(self) -> int:
        return 5 + (self.settings.epochs if self.trains else 1)

    def is_blank(self, state: TrainingState) -> bool:
        return state.phase == "pad" and not self.strokes

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def report(self, state: TrainingState) -> dict[str, Any]:
        confusion = self.results(state).confusion
        return self.training.report(
            state, l2=self.settings.l2, white=self.white, confusion=confusion
        )

    @property
    def white(self) -> float:
        return float(self.data.inputs.spread[0, 0])

    def view(self, state: TrainingState) -> str:
        return PHASES[state.phase] if self.settings.show == AUTO else self.settings.show

    def x_of(self, row: int) -> Floats:
        return self.data.points.xy[:, row] / self.white

    def as_image(self, x: Floats) -> Floats:
        """Rolled up again. Leading axes stack images."""
        image = x.reshape(*x.shape[:-1], self.side, self.side)
        return image if self.settings.by_rows else image.mT

    @cached_property
    def strokes(self) -> list[Floats]:
        drawing = self.settings.drawing
        points = np.reshape(drawing[: len(drawing) // 3 * 3], (-1, 3))
        return [each for each in np.split(points[:, :2], points[:, 2].nonzero()[0]) if len(each)]

    def chosen(self, state: TrainingState) -> int:
        """The image whose outputs are shown. Beside the mistakes, it is one of them."""
        if self.view(state) != "mistakes":
            return self._point
        results = self.results(state)
        worst: list[int] = results.rows[results.mistakes[:WORST]].tolist()
        return worst[0] if worst and self._point not in worst else self._point

    def followed(self, state: TrainingState) -> Propagation:
        """The forward pass of the chosen image, or of the drawing while the pad is shown."""
        x = self._drawn if self.view(state) == "pad" else self.x_of(self.chosen(state))
        return Propagation(self.network, 1).forward(state.theta, np.r_[1, x][:, None])

    def results(self, state: TrainingState) -> Results:
        def judged() -> Results:
            inputs, labels = self.data.test if self.tested else self.data.training
            passed = Propagation(self.network, len(labels)).forward(state.theta, inputs.T)
            costs = passed.costs(targets(labels, len(DIGITS)).T).sum(axis=0)
            rows = np.flatnonzero(self.data.held_out == self.tested)
            return Results(rows, labels, passed.h, predictions(passed.z[passed.L]), costs)

        return self.data.keep("results", state, judged)

    @cached_property
    def _drawn(self) -> Floats:
        return as_image(self.strokes, self.side).ravel("C" if self.settings.by_rows else "F")
