"""Learning as a walk downhill, on a unit so small that all of its J fits on one map."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from contourpy import contour_generator

from ...arrays import Bytes, Floats, Ints
from ...core.caption import Caption
from ...core.lesson import Lesson
from ...core.schema import ARRAY, state
from ...core.setting_types import Flag, Integer, Number, Numbers, Several
from ...core.settings import Effect, setting
from ...core.slide import Series, Slide
from ...core.state import State, Stop
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.colours import GREY, on_map, rgb_of
from ...plots.extent import Extent
from ...plots.shapes import CIRCLE, DIAMOND, SQUARE, STAR, TRIANGLE, Key
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from ..drawing.curves import from_zero
from ..drawing.shading import NEGATIVE, POSITIVE
from ..maths.activations import sigmoid
from ..maths.losses import logistic_cost
from ..maths.network import Network
from ..maths.objective import Objective
from ..maths.optimisers import descent, momentum
from ..notation import plain
from ..settings import NotationSettings
from ..worksheets.one_unit import gradient

# The classes overlap, so J has a lowest point.
X = np.linspace(0.1, 3.9, 20)
Y = np.array([0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1])
UNIT = Network.of((1, 1), "sigmoid")
MAP, SIDE = Extent(-7.5, 4, -2.5, 4.5), 160  # and the cells across its shading
CONTOURS = 0.47, 0.5, 0.56, 0.66, 0.8, 1, 1.3, 1.7, 2.2, 2.8, 3.5, 4.3, 5.2, 6.2, 7.3  # of J
WALKERS = {
    "full": Key("full batch", "green", CIRCLE),
    "stochastic": Key("stochastic", "red", TRIANGLE),
    "momentum": Key("momentum", "violet", DIAMOND),
}


@dataclass(frozen=True)
class DownhillSettings(NotationSettings):
    walkers: tuple[str, ...] = setting(
        tuple(WALKERS),
        "Show",
        Several({name: key.words.capitalize() for name, key in WALKERS.items()}),
        "All three always walk, from one start and at one rate. Show some, or all.",
        Effect.SUBJECT,
    )
    rate: float = setting(
        0.3, "Learning rate α", Number(0.01, 10, log=True), "The size of an update."
    )
    batch: int = setting(
        1, "Batch size", Integer(1, len(X) // 2), "The examples in one stochastic update."
    )
    standardize: bool = setting(
        False, "Standardise", Flag(), "Give x mean 0 and deviation 1, which rounds the valley."
    )
    updates: int = setting(60, "Updates", Integer(1, 1000), "How many each takes.", Effect.LIVE)
    start: tuple[float, ...] = setting(
        (2.5, 2.5),
        "Start",
        Numbers(-100, 100, shortest=2, longest=2),
        "The bias and the weight to start from. Drag the ring on the map.",
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Walk(State):
    """Where each walker stands. An iteration is one update."""

    thetas: Floats  # walkers × (bias, weight)
    velocity: Floats  # momentum's v

    @property
    def places(self) -> dict[str, Floats]:
        return dict(zip(WALKERS, self.thetas, strict=True))


class Downhill(Lesson[Walk]):
    title = "Walking downhill"
    point = "Each update is a step against the slope of J, or against an estimate of it."

    settings: DownhillSettings
    shown = ("walkers", "rate", "batch", "standardize")
    schema = state(Walk, thetas=ARRAY, velocity=ARRAY)
    worksheet = Topic(gradient)
    curves_along = "update"
    pace = 6

    # The hill

    @cached_property
    def x(self) -> Floats:
        return _x(self.settings.standardize)

    def J(self, theta: Floats) -> float:
        return float(_cost(self.x, theta[0], theta[1]))

    def slope(self, theta: Floats, examples: Ints | slice = slice(None)) -> Floats:
        """The gradient of the mean cost of these examples."""
        return _slope(self.x[examples], Y[examples], theta)

    @cached_property
    def least_J(self) -> float:
        return self.J(_lowest(self.settings.standardize))

    # The walk

    def start(self) -> Walk:
        return Walk(thetas=np.tile(self.settings.start, (len(WALKERS), 1)), velocity=np.zeros(2))

    def batch(self, state: Walk) -> Ints:
        """The examples of the next stochastic update."""
        dice = np.random.default_rng([self.settings.seed, state.iteration])
        return dice.choice(len(X), self.settings.batch, replace=False)

    def step(self, state: Walk) -> Walk:
        (full, stochastic, heavy), rate, t = state.thetas, self.settings.rate, state.iteration + 1
        full, _ = descent(full, self.slope(full), (), rate, t)
        stochastic, _ = descent(stochastic, self.slope(stochastic, self.batch(state)), (), rate, t)
        heavy, (velocity,) = momentum(heavy, self.slope(heavy), (state.velocity,), rate, t)
        thetas = np.array([full, stochastic, heavy])
        return self.resume(Walk(iteration=t, phase="update", thetas=thetas, velocity=velocity))

    def resume(self, state: Walk) -> Walk:
        return replace(state, stop=Stop.LIMIT if state.iteration >= self.steps else None)

    @property
    def steps(self) -> int:
        return self.settings.updates

    def measure(self, state: Walk) -> dict[str, Any]:
        return {f"J {name}": self.J(theta) for name, theta in state.places.items()} | state.places

    def on_show(self, state: Walk) -> dict[str, Floats]:
        """Where each walker that is shown stands."""
        return {name: state.places[name] for name in self.settings.walkers}

    # What is said

    def caption(self, state: Walk) -> Caption:
        remark = self._walking(state) if state.iteration and self.on_show(state) else self._hill()
        costs = (
            f"{WALKERS[k].words} {number(self.J(at))}" for k, at in self.on_show(state).items()
        )
        place = f"update {state.iteration:,}"
        return replace(remark, next="update", place=place, score=", ".join(costs))

    def _hill(self) -> Caption:
        write, start = self.settings.symbols, np.array(self.settings.start)
        return Caption(
            "The hill",
            "One sigmoid unit has a bias and a weight, so each place on the map is one such unit. "
            "Its height is J.",
            rf"h = σ({write.of_unit(0)} + {write.of_unit(1)} x) \qquad "
            rf"J = {number(self.J(start))} \qquad ∇J = {lit(matrix(self.slope(start)))}",
        )

    def _walking(self, state: Walk) -> Caption:
        shown, size = self.on_show(state), self.settings.batch
        costs = r" \quad ".join(
            f"J_{{{text(WALKERS[name].words)}}} = {lit(number(self.J(at)))}"
            for name, at in shown.items()
        )
        some = count(size, "random example")
        sentences = {
            "full": f"Full batch uses all {len(X)} examples.",
            "stochastic": f"Stochastic uses {some}.",
            "momentum": "Momentum adds 0.9 of its last step.",
        }
        rules = {
            "full": "θ ← θ − α ∇J",
            "stochastic": rf"θ ← θ − α ∇J_{{{text('batch')}}}",
            "momentum": r"v ← 0.9 v + ∇J, \quad θ ← θ − α v",
        }
        if self.settings.symbols.apart:
            rules = {name: rf"θ = (b, w_1) \quad {rule}" for name, rule in rules.items()}
        title, rule = "Ways downhill", ""
        if len(shown) == 1:
            (name,) = shown
            title, rule = WALKERS[name].words.capitalize(), rf"{rules[name]} \qquad "
        return Caption(title, " ".join(map(sentences.__getitem__, shown)), rule + costs)

    def verdict(self, state: Walk) -> str:
        least = f"The lowest J is {number(self.least_J)}."
        gaps = {k: self.J(at) - self.least_J for k, at in self.on_show(state).items()}
        if len(gaps) < 2:
            return least
        nearest = WALKERS[min(gaps, key=gaps.__getitem__)].words
        return say(
            Claim(max(gaps.values()) < 0.001, f"{least} Every path has come within 0.001."),
            otherwise=f"{least} Nearest to it is {nearest}.",
        )

    # What is drawn

    def draw(self, state: Walk, slide: Slide) -> None:
        self._draw_map(state, slide)
        self._draw_fits(state, slide)
        names = self.settings.walkers or ("full",)
        curves = (Series(f"J {name}", "", WALKERS[name].colour) for name in names)
        slide.panel("J by update", "cost").curve(*curves, first_span=self.steps, y_range=from_zero)

    def _draw_map(self, state: Walk, slide: Slide) -> None:
        shown, write = self.on_show(state), self.settings.symbols
        panel = slide.panel(
            "J as a map: greyer is higher",
            "hill",
            note=[WALKERS[name] for name in shown],
            hint="Drag the ring to start elsewhere.",
            share=1.6,
        )
        bias, weight = (plain(write.of_unit(column)) for column in (0, 1))
        plot = panel.plot(MAP[:2], MAP[2:], xlabel=f"bias {bias}", ylabel=weight, aspect="equal")
        shading, contours = _relief(self.settings.standardize, plot.view)
        with plot.group():
            plot.image(shading)
            plot.lines(contours, "muted", 2, alpha=0.55)
        x, y = _lowest(self.settings.standardize)
        plot.marker(x, y, "ink", "card", 30, STAR, width=1.5)
        plot.label(x, y, "lowest J", align="right", shift=(-10, 30))
        for name in sorted(shown, reverse=True):  # the smoothest in front
            (_, colour, shape, *_), width = WALKERS[name], 3 if name == "stochastic" else 6
            x, y = slide.history.path(name)
            plot.line(x, y, colour, width, grows=True, key=name)
            plot.marker(x[-1], y[-1], colour, "card", 30, shape or CIRCLE, key=name)
        plot.handle("start", "ink")
        if not state.iteration:
            start = np.array(self.settings.start)
            way = -self.slope(start)
            tip = start + 1.2 * way / (np.hypot(*way) or 1)
            plot.arrow(start, tip, "ink", 5)
            plot.label(tip[0], tip[1], "downhill, −∇J", align="right", shift=(-12, 0), size=24)

    def _draw_fits(self, state: Walk, slide: Slide) -> None:
        """The examples, and the sigmoid that each walker's weights give."""
        ends = self.x[0] - 0.2, self.x[-1] + 0.2
        across = np.linspace(*ends, 60)
        plot = slide.panel("The examples, and h", "fits").plot(
            ends, (-0.15, 1.15), xlabel="x", yticks=((0, "0"), (0.5, "½"), (1, "1"))
        )
        for name, (bias, weight) in self.on_show(state).items():
            plot.line(across, sigmoid(bias + weight * across), WALKERS[name].colour, 4, key=name)
        for y, colour, shape in ((0, NEGATIVE, CIRCLE), (1, POSITIVE, SQUARE)):
            plot.marker(self.x[y == Y], Y[y == Y], on_map(colour), "card", 18, shape, width=1.5)

    # What is printed, and set as homework

    def report(self, state: Walk) -> dict[str, Any]:
        return {
            "iterations": state.iteration,
            "x": self.x,
            "y": Y,
            "weights": state.places,
            "cost": {name: self.J(theta) for name, theta in state.places.items()},
            "lowest_cost": self.least_J,
        }

    def working(self, before: Walk | None, state: Walk) -> Working:
        start, write = before or state, self.settings.symbols
        bias, weight = ("b", "w1") if write.apart else ("theta0", "theta1")
        work = Working().reads("x and y are the examples.", x=self.x, y=Y)
        note = f"{bias} and {weight} have an entry for full batch, stochastic and momentum."
        work.reads(note, **{bias: start.thetas[:, 0], weight: start.thetas[:, 1]})
        rule = (
            f"the mean of −y ln h − (1 − y) ln(1 − h), with h = 1 / (1 + exp(−{bias} − {weight} x))"
        )
        work.finds("J", [*map(self.J, start.thetas)], f"for each walker, {rule}")
        if before:
            batch = self.batch(before)
            work.reads("batch numbers the stochastic walker's examples.", batch=batch + 1)
            work.reads(alpha=self.settings.rate, v=before.velocity)
            full, stochastic, heavy = before.thetas
            slopes = self.slope(full), self.slope(stochastic, batch), self.slope(heavy)
            rule = "a row for each walker: the means of h − y and (h − y) x over its examples"
            work.finds("slopes", slopes, rule)
            rule = f"each ({bias}, {weight}) − alpha slopes; for momentum, − alpha (0.9 v + slopes)"
            work.finds("places", state.thetas, rule)
        return work


def _x(standardised: bool) -> Floats:
    return (X - X.mean()) / X.std() if standardised else X


def _cost(x: Floats, bias: Any, weight: Any) -> Floats:
    z = np.multiply.outer(weight, x) + np.expand_dims(bias, -1)
    costs: Floats = logistic_cost(z, sigmoid(z), Y.astype(float)).mean(axis=-1)
    return costs


def _slope(x: Floats, y: Ints, theta: Floats) -> Floats:
    return Objective(UNIT, np.column_stack([np.ones(len(x)), x]), y).evaluate(theta)[1]


@cache
def _lowest(standardised: bool) -> Floats:
    """The bottom of the valley, by Newton's method."""
    x = _x(standardised)
    rows, theta = np.column_stack([np.ones(len(x)), x]), np.zeros(2)
    for _ in range(10):
        h = sigmoid(rows @ theta)
        curvature = rows.T * h * (1 - h) @ rows / len(x)
        theta -= np.linalg.solve(curvature, _slope(x, Y, theta))
    return theta


@lru_cache(maxsize=4)
def _relief(standardised: bool, view: Extent) -> tuple[Bytes, list[Floats]]:
    """J over the part of the map that is in view, as shading and as contours."""
    bias, weight = view.grid(SIDE).reshape(2, SIDE, SIDE)
    J = _cost(_x(standardised), bias, weight)
    shading = np.empty((SIDE, SIDE, 4), np.uint8)
    shading[..., :3] = rgb_of(GREY)
    shading[..., 3] = np.interp(J, CONTOURS, np.linspace(0, 150, len(CONTOURS)))
    lines = contour_generator(bias, weight, J).multi_lines(list(CONTOURS))
    return shading, [np.asarray(path) for paths in lines for path in paths]
