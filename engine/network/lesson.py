"""The bases of this lab's lessons: a network with its points, and one that trains step by step."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from ..arrays import Floats
from ..core.caption import Caption
from ..core.lesson import Lesson, T
from ..core.settings import Changes
from ..core.slide import Slide
from ..core.state import Stop
from ..core.working import Working
from ..core.worksheet import Topic
from ..plots.controls import Edit
from ..text.claims import Claim, say, say_all
from ..text.formulas import lit
from ..text.numbers import count, number, percent
from . import edits
from .data.examples import Examples
from .drawing.diagram import Diagram, diagram_of
from .drawing.focus import focus_of
from .drawing.plane import PICKING_HINT, Plane, has_unit, plane_of, tipping_levels, unit_lines
from .drawing.shading import UNIT_COLOURS
from .drawing.view import View
from .formulas import (
    LOSS_FORMULAS,
    at_limit,
    compact,
    layers_named,
    penalty_terms,
    two_runs,
    units_named,
    update_rule,
)
from .homework import batch_working, epoch_working, point_working
from .maths.propagation import Propagations
from .notation import Notation
from .settings import OPTIMISERS, WITH_POINTS, NetworkSettings
from .training import NO_POINTS, RECENT, TRAINING_SCHEMA, Training, TrainingState, overflow_message
from .walkthrough import Walkthrough, route_of
from .walkthrough.captions import caption_of, step_name
from .weight_files import LOAD, SAVE
from .worksheets.layers import forward

LEVEL = 0.01  # the largest ‖∇J‖ at which a run is said to have converged
P = TypeVar("P")
Edited = TrainingState | Changes | tuple[TrainingState, Changes]


class NetworkLesson(Lesson[T]):
    """One network and its points."""

    settings: NetworkSettings
    data: Examples
    inputs = (LOAD,)
    takes_file = True

    def __init__(self, settings: NetworkSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.examples = data.painted(settings.painted, settings.erased)
        self.training = Training(settings, self.examples)
        self.network = self.training.network

    @classmethod
    def prepare(cls, settings: NetworkSettings) -> Examples:
        return Examples.load(settings)

    @property
    def write(self) -> Notation:
        return self.settings.symbols

    @property
    def units_named(self) -> str:
        return units_named(self.network.sizes, self.settings.activation, self.settings.loss)

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices


class TrainingLesson(NetworkLesson[TrainingState]):
    """A step is an epoch, or one part of a walkthrough, which opens the next epoch up.

    A lesson adds its `draw`, and perhaps its own `remark` and a `prelude`.
    """

    outputs = (SAVE,)
    schema = TRAINING_SCHEMA
    worksheet = Topic(forward)
    curves_along = "epoch"
    # Phases before training, a step each, with what the Next button calls them
    prelude: ClassVar[Mapping[str, str]] = {}
    always_circles: ClassVar[bool] = False  # a point is circled even between walkthroughs
    tips_from: ClassVar[float] = 0  # the accuracy from which the units' tipping lines are drawn

    @cached_property
    def route(self) -> list[tuple[str, int]]:
        """The walkthrough's steps between two epochs, if there are any."""
        stride = self.settings.stride if self.training.m else "epoch"
        return route_of(len(self.network.sizes), stride, self.settings.working)

    def start(self) -> TrainingState:
        return self.training.start()

    def step(self, state: TrainingState) -> TrainingState:
        if coming := self._next_in_prelude(state):
            return replace(state, phase=coming)
        done = self.progress(state)
        if done == len(self.route) or state.phase == "overflow":
            return self.training.epoch(state)
        phase, layer = self.route[done]
        ends = self.settings.stride == "forward" and done + 1 == len(self.route)
        return replace(state, phase=phase, layer=layer, stop=Stop.ENDED if ends else None)

    def resume(self, state: TrainingState) -> TrainingState:
        state = self.training.rescored(state)
        stranded = state.layer and not self.progress(state)
        return replace(state, phase="epoch", layer=0) if stranded else state

    def progress(self, state: TrainingState) -> int:
        """How many steps of the route are done."""
        here = state.phase, state.layer
        return self.route.index(here) + 1 if here in self.route else 0

    def walkthrough(self, state: TrainingState) -> Walkthrough:
        """The circled point on its way through the network."""
        point = self.settings.point % len(self.examples.points.labels)
        key = state, point, self.settings.notation
        return self.examples.keep(
            "walkthrough", key, lambda: Walkthrough(self.training, state, point)
        )

    def lines(self, state: TrainingState) -> Floats:
        """A row (bias, x₁, x₂) for each unit of the first hidden layer, in the data's own units."""
        first = self.network.matrices(state.theta)[0]
        return np.array([self.examples.inputs.line(row) for row in first])

    def _next_in_prelude(self, state: TrainingState) -> str:
        return dict(pairwise(self.prelude)).get(state.phase, "")

    def edit(self, state: TrainingState, edit: Edit) -> Edited:
        settings, values = self.settings, edit.values
        match edit.name:
            case "pick":
                return {"point": edits.nearest_point(self.examples, *values)}
            case "paint":
                return edits.with_point(settings, *values)
            case "erase":
                return edits.without_points(settings, self.data, *values)
            case "reseed":
                return {"seed": settings.next_seed, "weights": ()}
            case "weight":
                theta = edits.with_weight(self.network, state.theta, *values)
            case "line":
                theta = edits.with_line(self.training, state.theta, *values)
            case _:
                return super().edit(state, edit)
        return self.training.rescored(replace(state, theta=theta))

    @property
    def pace(self) -> float:
        if self.route:
            return 0.6
        gradual = self.training.batch == self.training.m and self.settings.optimiser != "lbfgs"
        return 120 if gradual else 30

    @property
    def steps(self) -> int:
        return 2 * (len(self.route) + 1) if self.route else min(self.settings.epochs, 1000)

    @np.errstate(all="ignore")
    def report(self, state: TrainingState) -> dict[str, Any]:
        settings, inputs = self.settings, self.examples.inputs
        return self.training.report(
            state,
            activation=settings.activation,
            loss=settings.loss,
            optimiser=settings.optimiser,
            l2=settings.l2,
            batch=self.training.batch,
            mean=inputs.mean[:, 0],
            deviation=inputs.spread[:, 0],
            gradient_check=self.training.check(state.theta).difference,
        )

    def measure(self, state: TrainingState) -> dict[str, float]:
        return state.measures

    # What is said

    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        route, done, place = self.route, self.progress(state), f"epoch {state.epoch:,}"
        if done:
            remark = caption_of(self.walkthrough(state))
            place += f" · part {done} of {len(route)}"
        elif state.phase == "overflow":
            why = "The next epoch would take the cost or the weights past 10³⁰, so the run stops."
            remark = Caption("Overflow", why, self.cost_formula(state))
        else:
            remark = self.remark(state)
        usual = step_name(self.write, *route[done]) if done < len(route) else "epoch"
        upcoming = self.prelude.get(self._next_in_prelude(state), usual)
        return replace(remark, next=upcoming, place=place, score=self.score(state))

    def remark(self, state: TrainingState) -> Caption:
        """The caption between epochs, without its place, score and next step."""
        training, settings = self.training, self.settings
        right = f"{round(state.accuracy * training.m):,} of {count(training.m, 'training point')}"
        if not training.m:
            how = "In the sandbox, choose a class above the plane, and paint its points."
            return Caption("A blank page", how, "")
        if state.epoch == 0:
            title = f"A {self.network.name} network"
            sentence = (
                f"It has {self.units_named}. "
                f"At the start, its {self.network.parameters:,} parameters get {right} right."
            )
        else:
            title, updates = OPTIMISERS[settings.optimiser], math.ceil(training.m / training.batch)
            steps = "one step" if updates == 1 else f"{updates:,} steps, one for each batch"
            sentence = f"Each epoch takes {steps}. The network now gets {right} right."
        rule = update_rule(self.write, settings.optimiser, f"{compact(settings.rate)} ×")
        return Caption(title, sentence, rf"{self.cost_formula(state)} \qquad {rule}")

    def score(self, state: TrainingState) -> str:
        """The run in a few words."""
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
        if state.stop is Stop.CONVERGED:
            return f"{self._why_still(state)}: J has moved by less than {tolerance} in {epochs}."
        goal = f"every training point is right, and J ≤ {self.settings.goal:g}."
        climbs = state.rises.bit_count() >= min(self.training.patience, RECENT)
        unrest = "climbs" if climbs else "bounces"
        verdicts: dict[object, str] = {
            Stop.GOAL: f"Goal reached: {goal}",
            Stop.FIXED_POINT: "Converged: no step along the gradient lowers J.",
            Stop.STALLED: f"Stalled: J {unrest}, with no gain of {tolerance} in {epochs}.",
            Stop.LIMIT: at_limit(self.settings.epochs),
            Stop.OVERFLOW: overflow_message(state),
            Stop.NO_POINTS: NO_POINTS,
            Stop.NO_SLOPE: "Step units have g′ = 0, so training could not move their lines.",
        }
        return verdicts.get(state.stop, "The pass is complete. Click another point, or step back.")

    def _why_still(self, state: TrainingState) -> str:
        """J also stays within the tolerance where the steps are short, or the tolerance loose."""
        is_level = np.linalg.norm(self.training.objective.evaluate(state.theta)[1]) < LEVEL
        return say(
            Claim(is_level and self.settings.tolerance <= NetworkSettings.tolerance, "Converged"),
            Claim(not is_level and self.training.total_rate(state.epoch) < 1, "Too small a rate"),
            otherwise="Stopped",
        )

    @property
    def notices(self) -> tuple[str, ...]:
        """With a table, the settings that were chosen for it and that change its numbers."""
        settings = self.settings
        tuned = settings.rate != NetworkSettings.rate or settings.batch > 0
        facts = say_all(
            Claim(settings.standardised, "Inputs are standardised."),
            Claim(settings.l2 > 0, f"J includes λ = {settings.l2:g}."),
            Claim(tuned and settings.optimiser == "lbfgs", "L-BFGS uses no rate or batch."),
        )
        return facts if settings.source is not None else ()

    def cost_formula(self, state: TrainingState) -> str:
        sums = r"\sum_i" if self.network.sizes[-1] == 1 else r"\sum_i \sum_k"
        loss = LOSS_FORMULAS[self.settings.loss]
        formula = rf"{self.write.J} = \frac{{1}}{{m}} {sums} \left({loss}\right)"
        formula += penalty_terms(self.write, self.settings.l2 > 0, self.settings.l1 > 0)
        return f"{formula} = {lit(number(state.cost))}"

    # What is drawn

    @cached_property
    def passes(self) -> Propagations:
        """For maps, whose pixels need no more than single precision."""
        return Propagations(self.network, np.float32)

    @property
    def view(self) -> View:
        return View.of(self.examples, self.settings.zoom)

    @property
    def circles(self) -> bool:
        """Whether a point is circled on the plane."""
        return bool(self.training.m and (self.route or self.always_circles))

    def _picture(self, name: str, theta: Floats, make: Callable[[], P]) -> P:
        """A picture of these weights. It is kept while the circle moves from point to point."""
        settings = self.settings
        key = theta.tobytes(), self.view, settings.unit, settings.notation
        return self.examples.keep(name, key, make) if self.circles else make()

    @np.errstate(all="ignore")
    def plane(self, state: TrainingState) -> Plane:
        """The decision boundary, with the units' lines and the circled point."""
        settings, view, theta = self.settings, self.view, state.theta

        def plane_at(name: str, theta: Floats) -> Plane:
            parts = self.examples, view, self.passes, theta, settings.unit, self.write
            return self._picture(name, theta, lambda: plane_of(*parts))

        plane = plane_at("plane", theta)
        if self.circles:
            plane = replace(plane, circled=self.walkthrough(state).xy[:, 0])
        if state.phase == "moved":
            after = plane_at("moved plane", self.walkthrough(state).new_theta)
            return replace(after, former=plane.boundary, circled=plane.circled)
        lines = partial(unit_lines, self.network, theta, self.examples.inputs, view.extent)
        if settings.lines != "none":
            plane = replace(plane, switches=lines([0.0] * self.network.sizes[1]))
        if settings.lines == "both" and state.accuracy >= self.tips_from:
            plane = replace(plane, tips=lines(tipping_levels(self.network, theta)))
        return plane

    @np.errstate(all="ignore")
    def diagram(self, state: TrainingState) -> Diagram:
        """The network, with whatever a walkthrough lights up in it."""
        theta = self.walkthrough(state).new_theta if state.phase == "moved" else state.theta
        make = partial(diagram_of, self.examples, self.view, self.passes, theta)
        return replace(
            self._picture("diagram", theta, make),
            focus=focus_of(self.walkthrough(state)) if self.progress(state) else None,
            enlarged=self.settings.unit if has_unit(self.network, self.settings.unit) else (),
            tinted=self.settings.lines != "none" and self.network.sizes[1] <= len(UNIT_COLOURS),
            editable=True,
            symbols=self.write,
            units=layers_named(self.network.sizes, self.settings.activation, self.settings.loss),
        )

    # What is set as homework

    def working(self, before: TrainingState | None, state: TrainingState) -> Working:
        if not self.progress(state):
            return epoch_working(self.training, before, state)
        if state.phase in ("sum", "gradient", "update", "moved"):
            return batch_working(self.walkthrough(state))
        return point_working(self.walkthrough(state))


class WalkthroughLesson(TrainingLesson):
    """Follows the circled point through the network, a layer at each step."""

    offers = WITH_POINTS
    opens_at = 1

    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane = self.plane(state)
        # The diagram has the room, until the boundary moves.
        share, note = (1.2, "dashed: before; solid: after") if state.phase == "moved" else (0.4, "")
        panel = slide.panel(plane.title, "following", note=note, hint=PICKING_HINT, share=share)
        plane.draw_on(plane.axes(panel.plot))
        self.diagram(state).draw(slide)
