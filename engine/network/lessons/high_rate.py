"""A short step and a long one, each seen as a hop over the cost that lies ahead of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.lesson import Versus
from ...core.setting_types import Flag, Integer, Layers
from ...core.settings import setting
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from ..drawing.curves import cost_panel, draw_costs, from_zero
from ..drawing.diagram import dead_units
from ..formulas import compact, update_rule
from ..lesson import TrainingLesson
from ..settings import DATA_KEYS, LARGEST, TEXTBOOK, TRAINABLE
from ..training import RECENT, TrainingState
from ..worksheets.one_unit import gradient

NOTICEABLE = 1e-5  # a change in J, as a share of it
SHARES = np.linspace(0, 1, 11) ** 2  # closest near the start, where a long step's valley lies
LEAST_REACH = 5.0  # so that a short step is seen against the valley ahead of it
EXPLODED = 30  # a cost that calls for a log axis, which would flatten a mere oscillation


@dataclass(frozen=True, eq=False)
class Valley:
    """J on the straight line from θ through the next epoch's θ."""

    costs_at: Callable[[Floats], Floats]  # of multiples of the step
    costs: Floats  # at `SHARES`: from 0, here, to 1, where the step lands

    @property
    def rises(self) -> bool:
        return bool(self.costs[-1] > self.costs[0] * (1 + NOTICEABLE))

    @property
    def falls(self) -> bool:
        return bool(self.costs[-1] < self.costs[0] * (1 - NOTICEABLE))

    @property
    def leaps(self) -> bool:
        """Whether the step passes over ground that is lower than both of its ends."""
        return bool(self.costs.min() < self.costs[[0, -1]].min() * (1 - NOTICEABLE))


class HighRate(TrainingLesson):
    title = "A high learning rate"
    point = "Both steps set off downhill. Does the longer one get lower?"

    ask = setting(
        True,
        "Ask first",
        Flag(),
        "Open with the ground ahead hidden, for the class to guess.",
        in_form=False,
    )
    preset = (
        TEXTBOOK
        | {"points": 200, "noise": 0.1, "standardize": "true", "hidden": (4,), "seed": 1}
        | {"rate": 15, "epochs": 120, "tolerance": 0}
    )
    versus = Versus({"rate": 1})
    shown = ("rate", "activation", "hidden", "dataset", "l2")
    more = (*DATA_KEYS, "epochs", "notation", "seed")
    offers = TRAINABLE | {
        "points": Integer(10, 1000),
        "hidden": Layers(1, 8, shortest=1, longest=2),
    }
    takes_file = False
    worksheet = Topic(gradient)

    prelude = {"question": "the question", "start": "where it lands"}

    def start(self) -> TrainingState:
        return replace(super().start(), phase="question" if self.ask else "start")

    @property
    def steps(self) -> int:
        return super().steps + self.ask

    @property
    def pace(self) -> float:
        return 0.6 if self.route else 4

    def valley(self, state: TrainingState) -> Valley:
        settings = self.settings
        rule = settings.rate, settings.batch, settings.l2, settings.l1
        return self.examples.keep("valley", (state, rule), lambda: self._valley(state))

    @np.errstate(all="ignore")
    def _valley(self, state: TrainingState) -> Valley:
        theta, objective = state.theta, self.training.objective
        moves = self.training.m and state.phase != "overflow"
        step = self.training.updated(state)[0] - theta if moves else 0 * theta

        def costs_at(shares: Floats) -> Floats:
            thetas = theta + np.outer(shares, step)
            thetas[shares == 0] = theta  # even if the step has overflowed
            return np.fmin(objective.costs(thetas), LARGEST)

        return Valley(costs_at, costs_at(SHARES))

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if state.layer or not self.training.m:
            return self.caption(state)
        runs = (other, other_state), (self, state)
        if any(run.settings.optimiser == "lbfgs" for run, _ in runs):
            return super().compare(state, other, other_state)
        costs = r" \qquad ".join(run._next_cost(each) for run, each in runs)
        formula = rf"{update_rule(self.write, self.settings.optimiser, 'α')} \qquad {costs}"
        caption = replace(self.caption(state), title="The length of a step", formula=formula)
        if state.phase == "question":
            rates = " and ".join(f"α = {run.settings.rate:g}" for run, _ in runs)
            asked = f"Each run is about to take one step, with {rates}. Where will each land?"
            return replace(caption, sentence=asked)
        sentence = " ".join(
            f"At α = {run.settings.rate:g}, {run._diagnosis(each)}." for run, each in runs
        )
        troubled = any(run._troubled(each) for run, each in runs)
        title = "Too long a step" if troubled else caption.title
        return replace(caption, title=title, sentence=sentence)

    def _diagnosis(self, state: TrainingState) -> str:
        valley, dead = self.valley(state), self._dead(state)
        rises, recent = state.rises.bit_count(), min(state.epoch - state.changed_at, RECENT)
        return say(
            Claim(self._overflows(state), "the next step overflows"),
            Claim(
                dead,
                f"{dead} of {sum(self.settings.hidden)} ReLU units are dead, off at every point",
            ),
            Claim(valley.leaps and valley.rises, "the step leaps the valley, and lands higher up"),
            Claim(
                rises >= max(recent / 5, 2), f"J has risen in {rises} of the last {recent} epochs"
            ),
            Claim(valley.rises, "the step goes uphill"),
            Claim(valley.leaps and valley.falls, "the step crosses the valley, but lands lower"),
            Claim(valley.falls, "the step goes downhill"),
            otherwise="J hardly moves",
        )

    def _troubled(self, state: TrainingState) -> bool:
        valley = self.valley(state)
        overshoots = state.rises or valley.rises or valley.leaps
        return bool(overshoots or self._overflows(state) or (state.epoch and self._dead(state)))

    def _overflows(self, state: TrainingState) -> bool:
        return state.phase == "overflow" or bool(self.valley(state).costs[-1] == LARGEST)

    @np.errstate(all="ignore")
    def _dead(self, state: TrainingState) -> int:
        """How many units are dead, if that is most of them or a whole layer."""
        layers = dead_units(self.examples, self.passes, state.theta)
        dead = sum(int(each.sum()) for each in layers)
        return dead if 2 * dead > sum(self.settings.hidden) or any(map(all, layers)) else 0

    def _next_cost(self, state: TrainingState) -> str:
        after = self.valley(state).costs[-1]
        result = text("overflow") if self._overflows(state) else number(after)
        result = "?" if state.phase == "question" else result
        return rf"α = {compact(self.settings.rate)}: \, J = {number(state.cost)} → {lit(result)}"

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        hint = "The curve is J along the next step. Below are the plane and the hidden units."
        panel = slide.panel("J along the next step", "valley", hint=hint, share=1.25)
        card, plane = panel.diagram(), self.plane(state)
        length, J = self._draw_valley(state, card)
        panel.numbers = lambda: {"length": length, "J": J}
        plane.draw_on(plane.axes(card.inset, area=(0.06, 0.65, 0.5, 1)))
        self.diagram(state).draw_first_layer(card, (0.5, 0.65, 0.94, 1), (4, 2, 4, 2), rows=2)
        _draw_costs(slide)

    def _draw_valley(self, state: TrainingState, card: Plot) -> Floats:
        """Draws J along the step, and returns that curve: each length of step, and its J."""
        valley, has_rate = self.valley(state), self.settings.optimiser != "lbfgs"
        rate, (before, after) = self.settings.rate if has_rate else 1.0, valley.costs[[0, -1]]
        # Room for the hop above the ground, and for the labels below it
        low, reach = float(valley.costs.min()), max(1.25 * rate, LEAST_REACH)
        depth = max(max(before, after) - low, 0.08 * low, 1e-9)
        whole = Extent(-0.2 * reach, reach, max(low - 0.7 * depth, 0), low + 1.7 * depth)
        more = np.linspace(*whole.zoomed(self.settings.zoom_of("valley"))[:2], 25) / rate
        shares, costs = np.append(SHARES, more), np.append(valley.costs, valley.costs_at(more))
        curve: Floats = np.stack([rate * shares, costs])[:, shares.argsort()]
        colour, words = "bad" if valley.leaps or valley.rises else "good", "next"
        if state.phase == "question":
            curve = curve[:, curve[0] <= 0]
            after, colour, words = before, "muted", "higher or lower?"

        plot = card.inset(
            whole[:2],
            whole[2:],
            xlabel="length of the step, α" if has_rate else "times the step",
            ylabel="J",
            fit=[curve],
            area=(0, 0, 1, 0.635),
        )
        plot.band(curve[0], plot.view.bottom, curve[1], "rule", 0.3)
        plot.line(curve[0], curve[1], "ink", 4)
        plot.horizontal(before)
        _draw_hop(plot, rate, before, after, colour)
        plot.marker(0, before, "ink", "card", 22)
        plot.marker(rate, after, colour, "card", 22)
        plot.label(0, before, "now", align="right", shift=(-12, 26))
        plot.label(rate, after, words, colour, shift=(4, 30))
        return curve


def _draw_hop(plot: Plot, length: float, before: float, after: float, colour: str) -> None:
    """An arc from just above one ball to just above the other."""
    view, along = plot.view, np.linspace(0, 1, 49)
    straight = before + along * (after - before) + 0.048 * view.height
    height = min((0.08 + 0.3 * length / view.width) * view.height, view.top - straight.mean())
    x, y = along * length, straight + 4 * height * along * (1 - along)
    from_tip = np.hypot(1.5 * (x - x[-1]) / view.width, (y - y[-1]) / view.height)
    head = np.flatnonzero(from_tip > 0.07).max(initial=0)
    plot.line(x[: head + 1], y[: head + 1], colour, 5)
    plot.arrow((x[head], y[head]), (x[-1], y[-1]), colour, 5)


def _draw_costs(slide: Slide) -> None:
    """The cost by epoch. Its axis fits the recent costs, so that an old spike hides nothing."""
    runs = [slide.history["cost"], *([slide.other.history["cost"]] if slide.other else [])]
    exploded = any(costs.max() > EXPLODED for costs in runs)
    recent = float(max(max(costs[0], costs[-RECENT:].max()) for costs in runs))
    draw_costs(
        cost_panel(slide, name="wild cost"),
        log=exploded,
        y_range=lambda low, high: from_zero(low, high if exploded else recent),
    )
