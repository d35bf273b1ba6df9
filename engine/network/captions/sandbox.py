"""What is said of any network, between epochs. The lessons add to this."""

import math
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from ...core.demo import Stop
from ...core.showing import Caption, Captions
from ...text.claims import Claim, say_all
from ...text.formulas import lit
from ...text.numbers import count, number, percent
from ..demos.sandbox import SandboxDemo
from ..demos.training import NO_POINTS, RECENT, TrainingState, overflow_message
from ..settings.sandbox import OPTIMISERS, NetworkSettings
from . import walkthrough

RULES = {
    "descent": "Θ ← Θ − {rate} D",
    "momentum": r"v ← 0.9 v + D, \quad Θ ← Θ − {rate} v",
    "adam": r"Θ ← Θ − {rate} \frac{{\hat{{m}}}}{{\sqrt{{\hat{{v}}}}}}",
    "lbfgs": "Θ ← Θ − t H^{{−1}} D",
}


class SandboxCaptions(Captions[SandboxDemo, TrainingState]):
    upcoming: ClassVar[tuple[str, ...]] = ()  # what the Next button says in the demo's prelude

    def __init__(self, demo: SandboxDemo) -> None:
        super().__init__(demo)
        self.settings, self.training, self.network = demo.settings, demo.training, demo.network

    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        route, done, place = self.demo.route, self.demo.progress(state), f"epoch {state.epoch:,}"
        if done:
            remark = walkthrough.remark(self.demo.walkthrough(state))
            place += f" · part {done} of {len(route)}"
        elif state.phase == "overflow":
            why = "The next epoch would take the cost or the weights past 10³⁰, so the run stops."
            remark = Caption("Overflow", why, self._cost(state))
        else:
            remark = self.remark(state)
        usual = walkthrough.name_of(*route[done]) if done < len(route) else "epoch"
        upcoming = dict(zip(self.demo.prelude, self.upcoming, strict=False)).get(state.phase, usual)
        return replace(remark, next=upcoming, place=place, score=self.score(state))

    def remark(self, state: TrainingState) -> Caption:
        """What is said between epochs."""
        training, settings = self.training, self.settings
        right = f"{round(state.accuracy * training.m):,} of {count(training.m, 'training point')}"
        if not training.m:
            how = "In the sandbox, choose a class above the plane, and paint its points."
            return Caption("A blank page", how, "")
        if state.epoch == 0:
            title = f"A {self.network.name} network"
            sentence = f"At the start, its {self.network.parameters:,} weights get {right} right."
        else:
            title, updates = OPTIMISERS[settings.optimiser], math.ceil(training.m / training.batch)
            steps = "one step" if updates == 1 else f"{updates:,} steps, one for each batch"
            sentence = f"Each epoch takes {steps}. The network now gets {right} right."
        rule = RULES[settings.optimiser].format(rate=f"{settings.rate:g} ×")
        return Caption(title, sentence, rf"{self._cost(state)} \qquad {rule}")

    def score(self, state: TrainingState) -> str:
        if state.test_accuracy is None:
            return f"accuracy {percent(state.accuracy)}"
        return f"train {percent(state.accuracy)}, test {percent(state.test_accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        caption = self.caption(state)
        if state.phase not in ("start", "epoch", "overflow"):
            return caption
        return two_runs(caption, (other.score(other_state), self.score(state)), other_state, state)

    def verdict(self, state: TrainingState) -> str:
        tolerance = np.format_float_positional(self.settings.tolerance, 12, trim="-")
        epochs = count(self.training.patience, "epoch")
        goal = f"every training point is right, and J ≤ {self.settings.goal:g}."
        climbs = state.rises.bit_count() >= min(self.training.patience, RECENT)
        unrest = "climbs" if climbs else "bounces"
        verdicts: dict[object, str] = {
            Stop.GOAL: f"Goal reached: {goal}",
            Stop.FIXED_POINT: "Converged: no step along the gradient lowers J.",
            Stop.CONVERGED: f"Converged: J has moved by less than {tolerance} in {epochs}.",
            Stop.STALLED: f"Stalled: J {unrest}, with no gain of {tolerance} in {epochs}.",
            Stop.LIMIT: at_limit(self.settings.epochs),
            Stop.OVERFLOW: overflow_message(state),
            Stop.NO_POINTS: NO_POINTS,
            Stop.NO_SLOPE: "Step units have g′ = 0, so training could not move their lines.",
        }
        return verdicts.get(state.stop, "The pass is complete. Click another point, or step back.")

    @property
    def notices(self) -> tuple[str, ...]:
        """A table gets settings that nobody chose, and that a hand calculation must know of."""
        settings = self.settings
        tuned = settings.rate != NetworkSettings.rate or settings.batch > 0
        facts = say_all(
            Claim(settings.standardised, "Inputs are standardised."),
            Claim(settings.l2 > 0, f"J includes λ = {settings.l2:g}."),
            Claim(tuned and settings.optimiser == "lbfgs", "L-BFGS uses no rate or batch."),
        )
        return facts if settings.source is not None else ()

    def _cost(self, state: TrainingState) -> str:
        sums = r"\sum_i" if self.network.sizes[-1] == 1 else r"\sum_i \sum_k"
        loss = walkthrough.LOSS_FORMULAS[self.settings.loss]
        formula = rf"J(Θ) = \frac{{1}}{{m}} {sums} \left({loss}\right)"
        formula += r" + \frac{λ}{2m} \sum Θ^2" if self.settings.l2 else ""
        formula += r" + \frac{λ_1}{m} \sum |Θ|" if self.settings.l1 else ""
        return f"{formula} = {lit(number(state.cost))}"


def two_runs(
    caption: Caption, scores: tuple[str, str], left: TrainingState, right: TrainingState
) -> Caption:
    formula = (
        rf"J_{{\text{{left}}}} = {number(left.cost)} \qquad "
        rf"J_{{\text{{right}}}} = {number(right.cost)}"
    )
    sentence = f"Left: {scores[0]}. Right: {scores[1]}."
    return replace(caption, title="Two runs", sentence=sentence, formula=formula)


def at_limit(epochs: int) -> str:
    return f"Stopped at the limit of {count(epochs, 'epoch')}."
