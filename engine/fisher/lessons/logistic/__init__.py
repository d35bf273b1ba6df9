"""Logistic regression: I(θ) is minus the Hessian, so the natural gradient is Newton's method."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.schema import ARRAY, NUMBER, WHOLE, Maybe, Record, state
from ....core.setting_types import Integer, Number
from ....core.settings import Changes, Effect, setting
from ....core.slide import Slide
from ....core.state import State, Stop
from ....core.working import Working
from ....files.tables.settings import TableSettings
from ....plots.colours import CLASS_COLOURS, CLASS_RGB, rgb_of
from ....plots.controls import Edit
from ....plots.extent import DATA, Extent
from ....plots.shapes import Key
from ....text.claims import Claim, say
from ....text.formulas import brackets, lit, matrix
from ....text.numbers import count, number, percent
from ... import colours
from ...drawing.axes import axis_end, side_by_side
from ...drawing.race import draw_progress
from ...formulas import tint
from ...homework import NATURAL_RULE
from ...maths.ascent import is_singular, natural_gradient
from ...maths.logistic import Regression, sigmoid
from ...race import Race
from ...settings import most_moves_setting, stride_setting, tolerance_setting
from .data import GRID_SIDE, TwoClasses, generated

MOST_RINGS = 400  # with more points than this, their pulls are not drawn


@dataclass(frozen=True, eq=False)
class Standing:
    """One method's weights on the standardised features, and how well they do."""

    weights: Floats
    cost: float
    accuracy: float


@dataclass(frozen=True, kw_only=True, eq=False)
class LogisticState(State):
    natural: Standing
    plain: Standing
    gradient: Floats  # these two at the natural weights
    fisher: Floats
    hessian: Floats | None = None  # measured only in the step that shows it
    last_step: Floats | None = None
    halvings: int = 0


class Parabolas(NamedTuple):
    """The change in J along the natural step, against η, and two guesses at it."""

    depth: float  # of the guesses
    cost: Floats
    fisher: Floats  # with the curvature of I(θ)
    newton: Floats  # with that of the measured Hessian
    newton_step: Floats | None  # −H⁻¹g, unless H has no inverse


class Logistic(Race[LogisticState]):
    title = "Logistic regression"
    point = "For logistic regression, the natural gradient is Newton's method."

    settings: TableSettings
    points = setting(
        200,
        "Points",
        Integer(4, 100_000),
        "How many are generated.",
        when=lambda settings: settings.source is None,
    )
    separation = setting(
        2.6,
        "Separation",
        Number(0, 12, soft=(0, 8)),
        "The distance between the generated classes, in standard deviations.",
        when=lambda settings: settings.source is None,
    )
    positive = setting(
        1,
        "Class with y = 1",
        Integer(0, 99),
        "Its number from 0, in sorted order. All the other classes have y = 0.",
        tied_to_data=True,
    )
    plain_rate = setting(
        1.0,
        "Plain rate × safe rate",
        Number(0.01, 100, log=True),
        "The safe rate is 1 over the greatest curvature, and never raises the cost.",
        Effect.LIVE,
    )
    stride = stride_setting()
    tolerance = tolerance_setting(1e-10)
    max_iterations = most_moves_setting(50, 200)
    shown = ("points", "separation", "plain_rate", "stride")
    buttons = {"Fit the next class": Edit("next class")}
    takes_file = keeps_file = True

    data: TwoClasses
    schema = state(
        LogisticState,
        natural=Record(Standing, weights=ARRAY, cost=NUMBER, accuracy=NUMBER),
        plain=Record(Standing, weights=ARRAY, cost=NUMBER, accuracy=NUMBER),
        gradient=ARRAY,
        fisher=ARRAY,
        hessian=Maybe(ARRAY),
        last_step=Maybe(ARRAY),
        halvings=WHOLE,
    )
    phases = {
        "gradient": "the gradient",
        "fisher": "I(θ)",
        "hessian": "the Hessian",
        "move": "move",
    }
    steps = 28

    @classmethod
    def prepare(cls, settings: Any) -> TwoClasses:
        if settings.source is None:
            points = generated(settings.points, settings.separation, settings.seed)
        else:
            points = settings.table_points()
        return TwoClasses(points, settings.positive)

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def start(self) -> LogisticState:
        return self._at(np.zeros(3), np.zeros(3))

    def _at(
        self, natural: Floats, plain: Floats, d: Floats | None = None, halvings: int = 0
    ) -> LogisticState:
        here, there = self.data.model.at(natural), self.data.model.at(plain)
        return LogisticState(
            natural=Standing(natural, here.cost, here.accuracy),
            plain=Standing(plain, there.cost, there.accuracy),
            gradient=here.gradient,
            fisher=here.fisher,
            last_step=d,
            halvings=halvings,
        )

    def planned(self, state: LogisticState) -> LogisticState:
        model, weights = self.data.model, state.natural.weights
        return replace(state, hessian=model.hessian(weights) if state.phase == "hessian" else None)

    def moved(self, state: LogisticState) -> LogisticState:
        model, natural, plain = self.data.model, state.natural.weights, state.plain.weights
        d, halvings = model.natural_step(natural)
        return self._at(natural + d, plain + model.plain_step(plain, self.plain_eta), d, halvings)

    def arrival(self, state: LogisticState) -> Stop | None:
        if state.natural.accuracy == 1 and state.natural.cost < 1e-3:
            return Stop.SEPARATED
        model, weights = self.data.model, state.natural.weights
        if state.gradient @ model.at(weights).natural / 2 >= self.tolerance:
            return None
        return Stop.CONVERGED if model.has_best_fit(weights) else Stop.SEPARATED

    def edit(self, state: LogisticState, edit: Edit) -> Changes:
        return {"positive": (self.positive + 1) % self.data.class_count}

    @property
    def plain_eta(self) -> float:
        return self.plain_rate * self.data.model.safe_rate

    def measure(self, state: LogisticState) -> dict[str, float]:
        if state.phase not in ("start", "move"):
            return {"natural": np.nan, "plain": np.nan}
        return {"natural": state.natural.cost, "plain": state.plain.cost}

    def report(self, state: LogisticState) -> dict[str, Any]:
        model, weights = self.data.model, state.natural.weights
        return {
            "theta": model.theta(weights),
            "cost": state.natural.cost,
            "accuracy": state.natural.accuracy,
            "gradient": model.raw(state.gradient),
            "fisher": model.raw(state.fisher),
            "hessian": model.raw(model.hessian(weights)),
            "plain_theta": model.theta(state.plain.weights),
            "plain_cost": state.plain.cost,
            "plain_rate": self.plain_eta,
            "points": len(model.y),
            "iterations": state.iteration,
        }

    def remark(self, state: LogisticState) -> Caption:
        model = self.data.model
        mean, theta = rf"\frac{{1}}{{{len(model.y)}}} \sum", model.theta(state.natural.weights)
        fisher = tint(colours.FISHER, "I(θ)")
        if state.phase == "start":
            return Caption(
                "Start at θ = 0",
                "The model h says 50% everywhere. Two methods set out to lower its cost J.",
                rf"h = \frac{{1}}{{1 + e^{{−θ^T x}}}} \quad J = −ℓ = −{mean} "
                rf"[y \ln h + (1 − y) \ln(1 − h)] = {lit(number(state.natural.cost))}",
            )
        if state.phase == "gradient":
            return Caption(
                "The gradient",
                "Each point pulls on θ as hard as the model is wrong about it.",
                rf"g = ∇ℓ = {mean} (y − h) \, x = {lit(matrix(model.raw(state.gradient)))}",
            )
        if state.phase == "fisher":
            covariance = "The score's covariance under the model."
            sentence = say(
                Claim(
                    is_singular(state.fisher),
                    "I(θ) is singular, so the data cannot fix all θ. Its pseudo-inverse is used.",
                ),
                Claim(not state.iteration, f"{covariance} At θ = 0, h(1 − h) = ¼ for all."),
                otherwise=f"{covariance} Points near the boundary weigh most.",
            )
            entries = lit(_curvature(model.raw(state.fisher)))
            formula = rf"{fisher} = {mean} h(1 − h) \, x x^T = {entries}"
            return Caption("Fisher information", sentence, formula)
        if state.hessian is not None:
            return Caption(
                "The Hessian",
                "Now measure the curvature of ℓ by nudging θ. The very same matrix appears.",
                rf"−H = −∇^2 ℓ = {lit(_curvature(-model.raw(state.hessian)))} \quad "
                f"{fisher} = {_curvature(model.raw(state.fisher))}",
            )
        assert state.last_step is not None
        halved = count(state.halvings, "time")
        sentence = say(
            Claim(state.halvings, f"The full step overshot, so it was halved {halved}."),
            Claim(
                is_singular(model.at(state.natural.weights - state.last_step).fisher),
                "I(θ) is −H, and singular, so both steps use its pseudo-inverse.",
            ),
            otherwise="I(θ) is −H, so the natural step with η = 1 is exactly Newton's step.",
        )
        d = model.theta(state.last_step)
        share = rf"\frac{{1}}{{{2**state.halvings}}}" if state.halvings else ""
        return Caption(
            "Natural step = Newton's step",
            sentence,
            f"θ ← θ + {share} I^{{−1}} g = θ − {share} H^{{−1}} g = "
            f"{matrix(model.theta(state.natural.weights - state.last_step))} + {matrix(d)} = "
            f"{lit(matrix(theta))}",
        )

    def score(self, state: LogisticState) -> str:
        return f"cost {number(state.natural.cost)}, {percent(state.natural.accuracy)} right"

    def verdict(self, state: LogisticState) -> str:
        if state.stop is Stop.SEPARATED or state.natural.accuracy == 1:
            return (
                "Some line has no point on its wrong side, so θ would grow for ever. "
                "There is no best fit."
            )
        if state.stop is Stop.CONVERGED:
            return f"Converged in {count(state.iteration, 'move')}."
        return super().verdict(state)

    @property
    def notices(self) -> tuple[str, ...]:
        classes, positive = self.data.class_count, self.data.points.classes[1]
        notice = f"Of {classes} classes, {positive} is fitted against the rest."
        return (notice,) if classes > 2 else ()

    def draw(self, state: LogisticState, slide: Slide) -> None:
        origin, taken = state.natural.weights, None  # where the step sets out, and its η once made
        if state.phase == "move" and state.last_step is not None:
            origin, taken = origin - state.last_step, 0.5**state.halvings
        parabolas = self._parabolas(origin)
        newton = None
        if taken and parabolas.newton_step is not None:
            newton = origin + taken * parabolas.newton_step
        self._draw_points(state, slide, newton)
        _draw_parabolas(slide, parabolas, state.phase, taken)

        costs = slide.history.rows[np.isfinite(slide.history["natural"])].T
        last, top = axis_end(costs[0, -1] + 2, least=10), axis_end(costs[1:].max(), least=0.8)
        note = f"natural: {percent(state.natural.accuracy)} right"
        draw_progress(slide.panel("Cost J = −ℓ", "costs", note=note), costs, last, (0, top))

    def _draw_points(self, state: LogisticState, slide: Slide, newton: Floats | None) -> None:
        """The points over a map of h, or of each place's weight in I(θ), and the boundaries."""
        points, model, weights = self.data.points, self.data.model, state.natural.weights
        weighted = state.phase in ("fisher", "hessian")
        pulls = state.phase == "gradient" and len(model.y) <= MOST_RINGS
        title = "Weight in I(θ), h(1 − h)" if weighted else "Decision boundary"
        keys = [Key(name, CLASS_COLOURS[i], i) for i, name in enumerate(points.classes)]
        panel = slide.panel(
            "Each point's pull, |y − h|" if pulls else title, "boundary", note=keys, share=1.15
        )
        whole, (xlabel, ylabel) = self.data.extent, points.names
        plot = panel.plot(
            whole[:2], whole[2:], xlabel=xlabel, ylabel=ylabel, zoom=DATA, glides=False
        )

        dots, grid = self.data.seen_in(plot.view)
        h, image = sigmoid(weights @ grid), np.empty((GRID_SIDE * GRID_SIDE, 4), np.uint8)
        if weighted:
            image[:, :3], image[:, 3] = rgb_of(colours.FISHER), 440 * h * (1 - h)
        else:
            image[:, :3], image[:, 3] = CLASS_RGB.take(h >= 0.5, axis=0), 170 * abs(h - 0.5)
        plot.image(image.reshape(GRID_SIDE, GRID_SIDE, 4), fades=True)
        if pulls:
            errors = abs(model.y - sigmoid(weights @ model.x))
            sizes = np.where(errors > 0.1, np.round(12 + 26 * errors), 0)
            for size in np.unique(sizes[sizes > 0]):
                x, y = points.xy[:, sizes == size]
                plot.marker(x, y, "rule", size=size)
        plot.cloud(dots)

        for name, w, colour, width in (
            ("plain", state.plain.weights, colours.PLAIN, 4),
            ("natural", weights, colours.FISHER, 10),
            ("Newton", newton, "ink", 4),
        ):
            if w is None or (ends := _boundary(model, w, plot.view)) is None:
                continue
            x, y = ends
            plot.line(x, y, colour, width, dashed=name != "natural", key=name)
            if name == "Newton":
                plot.label(x[0], y[0], name, colour, "right", shift=(-50, -16), size=22, key=name)
            else:
                plot.label(x[1], y[1], name, colour, shift=(50, 16), size=22, key=name)
        if state.stop is Stop.SEPARATED:  # any points on the boundary must show through it
            plot.cloud(dots, fades=False)

    @cached_property
    def _parabolas_from(self) -> dict[bytes, Parabolas]:
        """A cache, by the weights from which a move sets out, which its four phases share."""
        return {}

    def _parabolas(self, w: Floats) -> Parabolas:
        if (key := w.round(12).tobytes()) not in self._parabolas_from:
            model, zoom = self.data.model, self.settings.zoom_of("parabola")
            here, bend = model.at(w), -model.hessian(w)
            d, slope = here.natural, float(here.gradient @ here.natural)
            rates = np.linspace(*Extent(0, 2.2, 0, 1).zoomed(zoom)[:2], 45)
            few = rates[:: 1 if len(model.y) < 10_000 else 4]
            costs = model.costs_along(w, d, np.append(few, 0))
            fisher, newton = (
                np.stack([rates, (d @ curvature @ d) * rates**2 / 2 - slope * rates])
                for curvature in (here.fisher, bend)
            )
            step = None if is_singular(here.fisher) else natural_gradient(bend, here.gradient)
            cost, depth = np.stack([few, costs[:-1] - costs[-1]]), max(slope / 2, 1e-15)
            self._parabolas_from[key] = Parabolas(depth, cost, fisher, newton, step)
        return self._parabolas_from[key]

    def working(self, before: LogisticState | None, state: LogisticState) -> Working:
        start, model = before if before and state.phase == "move" else state, self.data.model
        weights, plain = start.natural.weights, start.plain.weights
        work = Working().reads(
            "X has a row for each point. Below, x is such a row with a 1 in front.",
            X=self.data.points.xy.T,
            y=model.y,
            theta=model.theta(weights),
        )
        work.shows(columns=self.data.points.names, classes=self.data.points.classes)
        work.finds("h", sigmoid(weights @ model.x), "1 / (1 + exp(−thetaᵀ x))")
        work.finds("J", start.natural.cost, "the mean of −y ln h − (1 − y) ln(1 − h)")
        work.finds("g", model.raw(start.gradient), "the mean of (y − h) x")
        work.finds("I", model.raw(start.fisher), "the mean of h (1 − h) x xᵀ")
        work.finds("natural", model.theta(model.at(weights).natural), NATURAL_RULE)
        if state.phase == "hessian" and state.hessian is not None:
            work.finds("H", model.raw(state.hessian), "∇² of −J, with respect to theta")
        if start is state:
            return work
        work.reads(
            halvings=state.halvings, theta_plain=model.theta(plain), eta_plain=self.plain_eta
        )
        work.finds("theta_new", model.theta(state.natural.weights), "theta + natural / 2^halvings")
        rule = "theta_plain + eta_plain × (g at theta_plain)"
        work.finds("theta_plain_new", model.theta(state.plain.weights), rule)
        return work.shows(J_new=state.natural.cost, J_plain_new=state.plain.cost)


def _curvature(entries: Floats) -> str:
    """A matrix, with no more digits than differences of the gradient can measure."""
    sizes = np.sqrt(abs(entries.diagonal()))
    kept = np.where(abs(entries) > 1e-7 * np.outer(sizes, sizes), entries, 0.0)
    return brackets([number(each, 3 if abs(each) < 1e3 else 1) for each in row] for row in kept)


def _draw_parabolas(slide: Slide, curves: Parabolas, phase: str, taken: float | None) -> None:
    panel = slide.panel("Change in J along η I⁻¹g", "parabola")
    named_curves = {"J": curves.cost, "Fisher": curves.fisher, "Newton": curves.newton}
    panel.numbers = lambda: side_by_side("η", named_curves)
    heights, fit = (-2 * curves.depth, 0.4 * curves.depth), [curves.cost, curves.fisher]
    plot = panel.plot((0, 2.2), heights, xlabel="η", fit=fit, glides=False)
    if taken:
        plot.vertical(taken)
    if phase in ("fisher", "hessian", "move"):
        x, y = curves.fisher
        plot.line(x, y, colours.FISHER, 9)
        plot.label(x[9], y[9], "parabola of I(θ)", colours.FISHER, shift=(14, -24))
    if phase in ("hessian", "move"):
        x, y = curves.newton
        plot.line(x, y, "ink", dashed=True)
        plot.label(x[36], y[36], "Newton's, of −H", "ink", "right", shift=(-20, -24))
    (x, y), at = curves.cost, curves.cost.shape[1] * 3 // 4
    plot.line(x, y, colours.KL, 4)
    plot.label(x[at], y[at], "J itself", colours.KL, shift=(10, 22))
    if taken:
        plot.marker(taken, np.interp(taken, *curves.fisher), colours.FISHER, "ink", 20)


def _boundary(model: Regression, w: Floats, extent: Extent) -> Floats | None:
    """Where the line h = ½ crosses the picture's edges, if it does."""
    left, right, bottom, top = extent
    corners = np.array([[left, right, right, left, left], [bottom, bottom, top, top, bottom]])
    z = w @ model.features(corners)
    (sides,) = np.nonzero((z[:-1] >= 0) != (z[1:] >= 0))
    if len(sides) != 2:
        return None
    ends = corners[:, sides] + np.diff(corners)[:, sides] * (z[sides] / -np.diff(z)[sides])
    return np.asarray(ends[:, np.argsort(ends[1])])
