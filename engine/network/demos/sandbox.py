"""Any network on any data. The lessons add to this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...core.demo import Demo, Edit
from ...core.history import History
from ...core.settings import Changes
from ...core.showing import Caption
from ...text.formulas import lit, text
from ...text.numbers import count, number, percent
from ..captions.walkthrough import Walkthrough, name_of, route
from ..data.examples import Examples
from ..maths.check import Check, affordable
from ..maths.propagation import Propagations
from ..pictures.diagram import Diagram, diagram_of
from ..pictures.plane import Plane, plane_of, switch_lines, tip_lines
from ..pictures.view import View
from ..settings.sandbox import OPTIMISERS, NetworkSettings
from . import gestures
from .training import Training, TrainingState

Words = tuple[str, str, str]  # a caption's title, sentence and formula

RULES = {
    "descent": "Θ ← Θ − {rate} D",
    "momentum": r"v ← 0.9 v + D, \quad Θ ← Θ − {rate} v",
    "adam": r"Θ ← Θ − {rate} \frac{{\hat{{m}}}}{{\sqrt{{\hat{{v}}}}}}",
    "lbfgs": "Θ ← Θ − t H^{{−1}} D",
}


@dataclass(frozen=True, eq=False)
class Picture:
    plane: Plane
    diagram: Diagram


class Sandbox(Demo[NetworkSettings, Examples, TrainingState]):
    settings_type = NetworkSettings

    def __init__(self, settings: NetworkSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.examples = data.painted(settings.painted, settings.erased)
        self.training = Training(settings, self.examples)
        self.network = self.training.network
        self.route = route(len(self.network.sizes), settings.stride) if self.training.m else []

    @classmethod
    def prepare(cls, settings: NetworkSettings) -> Examples:
        return Examples.load(settings)

    def start(self) -> TrainingState:
        return self.training.start()

    def step(self, state: TrainingState) -> TrainingState:
        done = self._progress(state)
        if done == len(self.route) or state.phase == "overflow":
            return self.training.epoch(state)
        phase, layer = self.route[done]
        ends = self.settings.stride == "forward" and done + 1 == len(self.route)
        stop = "The pass is complete. Click another point, or step back." if ends else ""
        return replace(state, phase=phase, layer=layer, stop=stop)

    def resume(self, state: TrainingState) -> TrainingState:
        state = self.training.moved(state)
        stranded = state.layer and not self._progress(state)
        return replace(state, phase="epoch", layer=0) if stranded else state

    def edit(
        self, state: TrainingState, edit: Edit
    ) -> TrainingState | Changes | tuple[TrainingState, Changes]:
        settings, values = self.settings, edit.values
        match edit.name:
            case "pick":
                return {"point": gestures.nearest(self.examples, *values)}
            case "paint":
                return gestures.paint(settings, *values)
            case "erase":
                return gestures.erase(settings, self.data, *values)
            case "reseed":
                return {"seed": settings.next_seed, "weights": ()}
            case "weight":
                theta = gestures.with_weight(self.training, state.theta, *values)
            case "line":
                theta = gestures.with_line(self.training, state.theta, *values)
            case _:
                return super().edit(state, edit)
        return self.training.moved(replace(state, theta=theta))

    @property
    def curves(self) -> tuple[str, ...]:
        return ("epoch", "cost", "accuracy", "test cost", "test accuracy")

    def measure(self, state: TrainingState) -> Sequence[float]:
        if state.test_cost is None or state.test_accuracy is None:
            return state.epoch, state.cost, state.accuracy, math.nan, math.nan
        return state.epoch, state.cost, state.accuracy, state.test_cost, state.test_accuracy

    @property
    def pace(self) -> float:
        if self.route:
            return 0.6
        gradual = self.training.batch == self.training.m and self.settings.optimiser != "lbfgs"
        return 120 if gradual else 30

    @property
    def horizon(self) -> int:
        return 2 * (len(self.route) + 1) if self.route else min(self.settings.epochs, 1000)

    @property
    def notices(self) -> tuple[str, ...]:
        """A table gets settings that nobody chose, and that a hand calculation must know of."""
        settings = self.settings
        tuned = settings.rate != NetworkSettings.rate or settings.batch > 0
        facts = {
            "Inputs are standardised.": settings.standardised,
            f"J includes λ = {settings.l2:g}.": settings.l2 > 0,
            "L-BFGS uses no rate or batch.": tuned and settings.optimiser == "lbfgs",
        }
        return tuple(fact for fact, holds in facts.items() if holds and settings.source is not None)

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        done, place = self._progress(state), f"epoch {state.epoch:,}"
        if done:
            words = self._walkthrough(state).words()
            place += f" · step {done} of {len(self.route)}"
        elif state.phase == "overflow":
            sentence = (
                "Each step overshot by more than the last, so the weights grew without bound."
            )
            words = "Overflow", sentence, self.cost_formula(state)
        else:
            words = self.words(state)
        upcoming = name_of(self.route[done]) if done < len(self.route) else "epoch"
        return Caption(*words, upcoming, place, self.score(state))

    def words(self, state: TrainingState) -> Words:
        """What is said between epochs."""
        training, settings = self.training, self.settings
        right = f"{round(state.accuracy * training.m):,} of {count(training.m, 'training point')}"
        if not training.m:
            return "A blank page", "Choose a class above the plane, and paint its points.", ""
        if state.epoch == 0:
            title = f"A {self.network.name} network"
            sentence = f"At the start, its {self.network.parameters:,} weights get {right} right."
        else:
            title, updates = OPTIMISERS[settings.optimiser], math.ceil(training.m / training.batch)
            steps = "one step" if updates == 1 else f"{updates:,} steps, one for each batch"
            sentence = f"Each epoch takes {steps}. The network now gets {right} right."
        rule = RULES[settings.optimiser].format(rate=f"{settings.rate:g}")
        return title, sentence, rf"{self.cost_formula(state)} \quad\quad {rule}"

    def cost_formula(self, state: TrainingState) -> str:
        sums = "∑_i" if self.network.sizes[-1] == 1 else "∑_i ∑_k"
        formula = rf"J(Θ) = \frac{{1}}{{m}} {sums} \paren{{{self.network.loss.formula}}}"
        formula += r" + \frac{λ}{2m} ∑ Θ^2" if self.settings.l2 else ""
        formula += r" + \frac{λ_1}{m} ∑ |Θ|" if self.settings.l1 else ""
        return f"{formula} = {lit(number(state.cost))}"

    def score(self, state: TrainingState) -> str:
        if state.test_accuracy is None:
            return f"accuracy {percent(state.accuracy)}"
        return f"train {percent(state.accuracy)}, test {percent(state.test_accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        caption = self.caption(state)
        if state.phase not in ("start", "epoch", "overflow"):
            return caption
        sentence = f"Left: {other.score(other_state)}. Right: {self.score(state)}."
        left, right = (f"J_{{{text(side)}}}" for side in ("left", "right"))
        formula = rf"{left} = {number(other_state.cost)} \quad\quad {right} = {number(state.cost)}"
        return replace(caption, title="Two runs", sentence=sentence, formula=formula)

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> Picture:
        examples, settings, theta = self.examples, self.settings, state.theta
        view = View.of(examples, settings.zoom)
        plane = plane_of(examples, view, self.passes, theta, settings.unit)
        diagram = diagram_of(examples, view, self.passes, theta)
        lines = self.network, theta, examples.inputs, view.extent
        plane = replace(
            plane,
            switches=switch_lines(*lines) if settings.lines != "none" else (),
            tips=tip_lines(*lines) if settings.lines == "both" else (),
            circled=examples.points.xy[:, self.point] if self.route else None,
        )
        if self._progress(state):
            diagram = replace(diagram, focus=self._walkthrough(state).focus())
        return Picture(plane, diagram)

    @np.errstate(all="ignore")
    def report(self, state: TrainingState) -> dict[str, Any]:
        settings, examples = self.settings, self.examples
        score, gradient = self.training.exact(self.training.m).evaluate(state.theta)
        few = self.training.exact(affordable(self.network))
        check = Check(few, state.theta, few.evaluate(state.theta)[1])
        return {
            "cost": score.cost,
            "accuracy": score.accuracy,
            "test_cost": state.test_cost,
            "test_accuracy": state.test_accuracy,
            "points": self.training.m,
            "test_points": len(examples.test[1]),
            "iterations": state.iteration,
            "classes": examples.points.classes,
            "layers": self.network.sizes,
            "activation": settings.activation,
            "loss": settings.loss,
            "optimiser": settings.optimiser,
            "l2": settings.l2,
            "batch": self.training.batch,
            "mean": examples.inputs.mean[:, 0],
            "deviation": examples.inputs.spread[:, 0],
            "gradient_check": check.difference,
            "weights": state.theta,
            "gradient": gradient,
        }

    @cached_property
    def passes(self) -> Propagations:
        """For pictures, whose pixels need no more than single precision."""
        return Propagations(self.network, np.float32)

    @property
    def point(self) -> int:
        return self.settings.point % len(self.examples.points.labels)

    def _walkthrough(self, state: TrainingState) -> Walkthrough:
        training, point = self.training, self.point
        return self.examples.keep(
            "walkthrough", (state, point), lambda: Walkthrough(training, state, point)
        )

    def _progress(self, state: TrainingState) -> int:
        """How many steps of the route are done."""
        here = state.phase, state.layer
        return self.route.index(here) + 1 if here in self.route else 0
