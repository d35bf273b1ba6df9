"""The most gain in ℓ at KL = c: found by walking round the ellipse, then by Lagrange's method."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.setting_types import Number
from ...core.settings import Changes, Effect, setting
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...errors import LecternError
from ...plots.controls import Edit
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...plots.shapes import SQUARE, Key
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..caching import once_per_state
from ..drawing.axes import TURNS, axis_end
from ..drawing.light import light_line
from ..formulas import KL_OF_SHIFT as KL
from ..formulas import NATS, tint
from ..homework import FISHER_RULE, KL_RULE, family_working, gradient_rule
from ..maths.budget import DEGREES, Budget
from ..maths.families import FAMILIES
from ..maths.geometry import contours, quadratic
from ..parameters import checked_point, likelihood_of, named
from ..proof import Proof, ProofState, Wording
from ..settings import family_setting, point_setting
from ..worksheets import gaussian as questions

BUDGETS = Number(1e-3, 0.1, log=True)
SAMPLES = 60
STARTS = {"gamma": (1.5, 0.8), "gaussian": (-1.5, 1.0), "beta": (1.0, 1.3)}
WALK = {"third": 120.0, "two thirds": 240.0, "round": 360.0}  # the angle at these phases
WIDE = 1.25  # the plot's width over its height
SIDE = 41  # of the grid on which contours are traced

GAIN = "ℓ(θ + d) − ℓ(θ)"
G, STAR = tint(colours.PLAIN, "g"), tint(colours.FISHER, "d^*")
QUADRATIC, NORM = tint(colours.FISHER, "½ d^T I d"), "g^T I^{−1} g"
_KL = tint(colours.KL, r"\mathrm{KL}")
LEAST, MOST = (rf"{each}_{{|d| = r}} {_KL}" for each in (r"\min", r"\max"))
SPENT = f"½ d^{{*T}} I d^* = {NORM} / (2λ^2)"


class Problem(NamedTuple):
    """All that is known of the steps from θ, wherever d is."""

    budget: Budget
    circle: Floats  # steps of one length
    circle_kl: Floats
    gains: Floats  # round the ellipse
    best: float  # the angle of the most gain


class Direction(Proof):
    title = "Which way to step"
    point = "On an ellipse of equal quadratic KL, the best step is where a contour touches it."
    conclusion = "Measured in KL, the steepest way up is I⁻¹g."

    family = family_setting(STARTS)
    theta = point_setting("θ", "Where the step starts.", Effect.SUBJECT)
    c = setting(0.02, "KL budget c", BUDGETS, "The nats that the step spends.", Effect.SUBJECT)
    shown = ("family", "c")
    more = ("theta", "seed")
    worksheet = Topic(questions.natural_step)

    phases = {
        "problem": "the problem",
        "ruler": "steps of one length",
        "ellipse": "steps of one KL",
        "third": "walk round",
        "two thirds": "walk on",
        "round": "walk on",
        "touch": "the best step",
        "linear": "the gain, to first order",
        "lagrange": "a Lagrange multiplier",
        "solve": "solve for d",
        "constraint": "the constraint",
        "multiplier": "solve for λ",
        "result": "the result",
    }
    decimals = 4
    aim = r"\arg\max_{\mathrm{KL} = c} \, ℓ(θ + d)"
    wordings = {
        "ruler": Wording("One length, but not one KL", LEAST, MOST, "circle"),
        "ellipse": Wording("KL to second order", KL, f"{QUADRATIC} = c", "ellipse"),
        "linear": Wording("The gain, with ℓ linearised", GAIN, f"{G}^T d", "contour"),
        "lagrange": Wording("Lagrange's condition", G, f"λ I {STAR}", "normals"),
        "solve": Wording("Multiply by I⁻¹/λ", STAR, f"I^{{−1}} {G} / λ", "step"),
        "constraint": Wording("Put d* into the constraint", "c", SPENT, "ellipse"),
        "multiplier": Wording(
            "The positive root goes uphill", "λ", rf"\sqrt{{{NORM} / (2c)}}", "normals"
        ),
        "result": Wording(
            "Put λ into d* = I⁻¹g/λ", STAR, rf"\sqrt{{2c / ({NORM})}} \; I^{{−1}} {G}", "step"
        ),
    }

    @cached_property
    def problem(self) -> Problem:
        return _problem(self.family, self.theta or STARTS[self.family], self.c, self.settings.seed)

    def angle(self, state: ProofState) -> float:
        """Where d is on the ellipse, in degrees from the gradient's direction."""
        if state.by_hand is not None:
            return state.by_hand
        if self.reached(state, "lagrange"):
            return self.problem.budget.steepest_angle()
        return self.problem.best if self.reached(state, "touch") else WALK.get(state.phase, 0.0)

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        budget, c, known = self.problem.budget, self.c, self.numbers(state)
        g, fisher, natural = budget.gradient, budget.fisher, budget.natural
        d, star, multiplier = known["d"], known["d_star"], known["multiplier"]
        return {
            "ruler": Sides(self.problem.circle_kl.min(), "≤", self.problem.circle_kl.max()),
            "ellipse": Sides(known["kl"], "≈", float(quadratic(fisher, d))),
            "linear": Sides(known["gain"], "≈", g @ d),
            "lagrange": Sides(g, "=", multiplier * fisher @ star),
            "solve": Sides(star, "=", natural / multiplier),
            "constraint": Sides(c, "=", g @ natural / (2 * multiplier**2)),
            "multiplier": Sides(multiplier, "=", np.sqrt(g @ natural / (2 * c))),
            "result": Sides(star, "=", np.sqrt(2 * c / (g @ natural)) * natural),
        }

    @once_per_state
    def numbers(self, state: ProofState) -> dict[str, Any]:
        """d* and λ are found by geometry, not by the lines, so that their agreement is a result."""
        budget = self.problem.budget
        d, star = budget.step(self.angle(state)), budget.step(budget.steepest_angle())
        return {
            "theta": budget.theta,
            "gradient": budget.gradient,
            "fisher": budget.fisher,
            "d": d,
            "kl": float(budget.family.kl(budget.theta, d)),
            "gain": float(budget.gain(d)),
            "best_gain": float(budget.gain(budget.step(self.problem.best))),
            "d_star": star,
            "multiplier": float(np.hypot(*budget.gradient) / np.hypot(*budget.fisher @ star)),
        }

    def edit(self, state: ProofState, edit: Edit) -> ProofState | Changes:
        budget = self.problem.budget
        if edit.name == "turn":
            return replace(state, by_hand=edit.values[0])
        d = np.array(edit.values) - budget.theta
        if edit.name == "point":
            return replace(state, by_hand=budget.angle_towards(d))
        room = budget.family.room(budget.theta, budget.ellipse).min()
        widest = self.c * (0.9 * room) ** 2
        c = min(float(quadratic(budget.fisher, d)), widest, BUDGETS.high)
        return {"c": max(round(c, 4), BUDGETS.low)}

    def remark(self, state: ProofState) -> Caption:
        known, result = self.numbers(state), self.result(state)
        c, gain = written(self.c, 4), written(known["gain"], 4)
        norm = written(known["gradient"] @ self.problem.budget.natural, 4)
        if state.phase in (*WALK, "touch"):
            is_best, plain = known["gain"] >= known["best_gain"] - 1e-9, self.problem.gains[0]
            sentence = say(
                Claim(
                    is_best,
                    "No step on the ellipse gains more: a contour of ℓ touches it here. "
                    f"Along the gradient, the gain is {written(plain, 4)}.",
                ),
                Claim(
                    state.phase == "round" and state.by_hand is None,
                    "Back at the gradient's own direction. Another step on the ellipse gains more.",
                ),
                otherwise="Another step on the ellipse gains more than this one. Drag d round it.",
            )
            formula = rf"d = {written(known['d'])} \qquad {GAIN} = {lit(gain)}{NATS}"
            title = "The best step" if is_best else "Walk round the ellipse"
            return Caption(title, sentence, formula)
        line = self.sides(state).get(state.phase)
        nearly = r"\quad" if line and line.far else "≈"
        least, most = self.problem.circle_kl.min(), self.problem.circle_kl.max()
        return {
            "problem": Caption(
                "Which way?",
                "Of all the steps that change the model by the same amount, "
                "find the one that gains most mean log-likelihood ℓ.",
                rf"\max_d \, ℓ(θ + d) \quad {text('subject to')} \; {KL} = c, \quad c "
                f"= {c}{NATS}",
            ),
            "ruler": Caption(
                "The wrong ruler",
                "These steps are equally long in θ, "
                f"yet one changes the model {most / least:.1f} times as much as another.",
                rf"{written(least, 4)} ≤ {KL} ≤ {result}{NATS}",
            ),
            "ellipse": Caption(
                "The right ruler",
                "To second order, KL is a quadratic in the Fisher information I, "
                "and the steps that cost c make an ellipse.",
                f"{KL} = {written(known['kl'], 4)} {nearly} {QUADRATIC} = {result}{NATS}",
            ),
            "linear": Caption(
                "Linearise ℓ",
                "To first order the gain is gᵀd, with straight contours at right angles to g. "
                "Call its best step d*.",
                f"{GAIN} = {gain} {nearly} {G}^T d = {result}{NATS}",
            ),
            "lagrange": Caption(
                "A Lagrange multiplier",
                "Where a straight contour touches the ellipse, "
                "their normals g and Id are parallel.",
                rf"∇_d \left(g^T d − λ \left({QUADRATIC} − c\right)\right) = 0 \quad ⇒ \quad {G} "
                f"= λ I {STAR} = {result}",
            ),
            "solve": Caption(
                "The direction",
                "So d* points along I⁻¹g, the natural gradient. Only its length is still unknown.",
                rf"{STAR} = \frac{{1}}{{λ}} I^{{−1}} {G} "
                rf"= \frac{{1}}{{λ}} {lit(written(self.problem.budget.natural, 4))}",
            ),
            "constraint": Caption(
                "The length",
                "The step must end on the ellipse, and that fixes λ.",
                rf"c = \frac{{{NORM}}}{{2λ^2}} = \frac{{{norm}}}{{2λ^2}} = {result}",
            ),
            "multiplier": Caption(
                "The multiplier",
                "λ is the rate of exchange: the first-order gain for each further nat of c.",
                rf"λ = \sqrt{{{norm} / (2 × {c})}} = {result}",
            ),
            "result": Caption(
                "The natural step",
                "It is the best for the linearised ℓ. "
                f"It gains {written(self.problem.budget.gain(known['d_star']), 4)}, "
                f"the very best {written(known['best_gain'], 4)}, "
                f"and the gradient's direction {written(self.problem.gains[0], 4)}.",
                rf"{STAR} = \sqrt{{\frac{{2 × {c}}}{{{norm}}}}} "
                f"{written(self.problem.budget.natural, 4)} = {result}",
            ),
        }[state.phase]

    def score(self, state: ProofState) -> str:
        return f"gain {written(self.numbers(state)['gain'], 4)} nats"

    def draw(self, state: ProofState, slide: Slide) -> None:
        self._draw_steps(state, slide)
        self._draw_gains(state, slide)
        slide.derivation()

    def _draw_steps(self, state: ProofState, slide: Slide) -> None:
        """A close-up of θ among the contours of ℓ."""
        budget, circle, lit = self.problem.budget, self.problem.circle, slide.caption.lit
        theta, (across, up) = budget.theta, abs(np.c_[budget.ellipse, circle]).max(axis=1)
        # By c in coarse steps, so that the ellipse is seen to grow.
        times = 1.12 * (axis_end(self.c, least=0.025 / 32) / self.c) ** 0.5
        half = times * max(across / WIDE, 1.55 * up)  # with room for the arrows at d
        plot = slide.panel(
            f"{budget.family.name}: steps from θ",
            "budget",
            note=[Key("contours of ℓ", colours.NEUTRAL)],
            hint="Drag d round the ellipse. Drag the square to change the budget c.",
        ).plot(
            (theta[0] - WIDE * half, theta[0] + WIDE * half),
            (theta[1] - half, theta[1] + half),
            xlabel=budget.family.symbols[0],
            ylabel=budget.family.symbols[1],
            aspect="equal",
            zoom="close-up",
            glides=False,
        )
        uphill = 0.42 * half * _unit(budget.gradient)
        with plot.group():
            plot.lines(_gain_map(budget, plot.view)[2], "rule", 2)
        if state.phase in ("ruler", "ellipse"):
            x, y = theta[:, None] + circle
            if lit == "circle":
                light_line(plot, x, y)
            plot.line(x, y, colours.KL, 4 if lit == "circle" else 3, dashed=lit != "circle")
        if lit == "circle":
            kls = self.problem.circle_kl
            for end in (kls.argmin(), kls.argmax()):
                _arrow(plot, theta, circle[:, end], f"KL {number(kls[end], 4)}", colours.KL)
        if self.reached(state, "ellipse"):
            self._draw_ellipse(state, plot, "contour" if state.phase == "touch" else lit, uphill)
        if not self.reached(state, "lagrange"):
            _arrow(plot, theta, uphill, "g = ∇ℓ", colours.PLAIN)
        plot.marker(theta[0], theta[1], "ink", "card", 20)
        _name(plot, theta, -uphill, "θ")

    def _draw_ellipse(self, state: ProofState, plot: Plot, lit: str, uphill: Floats) -> None:
        """The ellipse with d on it, and the contour through d: of ℓ, and later of gᵀd."""
        budget, known = self.problem.budget, self.numbers(state)
        theta, g, d, star = budget.theta, budget.gradient, known["d"], known["d_star"]
        (x, y), gains, _ = _gain_map(budget, plot.view)
        if self.reached(state, "linear"):
            own = contours(x, y, g[0] * (x - theta[0]) + g[1] * (y - theta[1]), [g @ d])
        else:
            own = contours(x, y, gains, [known["gain"]])
        outline = theta[:, None] + budget.ellipse
        tip = plot.along(outline[0], outline[1], self.angle(state) / 360)
        lights: dict[str, list[Floats]] = {
            "ellipse": [outline.T],
            "contour": own,
            "normals": [np.array([tip, tip + uphill])],
            "step": [np.array([theta, theta + star])],
        }
        for path in lights[lit]:
            light_line(plot, path[:, 0], path[:, 1])
        plot.polygon(outline[0], outline[1], colours.FISHER, 0.1)
        plot.line(outline[0], outline[1], colours.FISHER, 5)
        if self.reached(state, "third"):
            plot.lines(own, colours.P, 4)
        plot.arrow(theta, tip)
        if self.reached(state, "lagrange"):
            normal = 0.6 * np.hypot(*uphill) * _unit(budget.fisher @ d)
            plot.arrow(theta, theta + star, colours.FISHER, 6)
            plot.arrow(tip, tip + uphill, colours.PLAIN, 5)
            _name(plot, tip + 0.8 * uphill, -_across(uphill), "g", colours.PLAIN)
            plot.arrow(tip, tip + normal, colours.FISHER, 5)
            _name(plot, tip + 0.8 * normal, _across(normal), "I d", colours.FISHER)
            _name(plot, theta + star / 2, _across(star), "d*", colours.FISHER)
        else:
            _name(plot, tip, _across(d), "d")
        aside = budget.step(budget.steepest_angle() + 110)  # out of the way of the arrows
        plot.handle(theta + aside, colours.FISHER, SQUARE, Edit("widen"))
        plot.handle(tip, "ink", edit=Edit("point"))
        _name(plot, theta + aside, aside, "½ dᵀI d = c", colours.FISHER)

    def _draw_gains(self, state: ProofState, slide: Slide) -> None:
        """The gain against d's angle, as far as d has walked."""
        problem, ruler = self.problem, state.phase == "ruler"
        gains, linear = problem.gains, problem.budget.gradient @ problem.budget.ellipse
        panel = slide.panel(
            "KL round the circle" if ruler else "Gain in ℓ round the ellipse",
            "gain",
            note="in nats; 0° is along g",
            hint="Drag d along the curve.",
            share=0.62,
        )
        columns = {"degrees": DEGREES, "gain": gains, "KL on the circle": problem.circle_kl}
        panel.numbers = lambda: columns
        curves = [problem.circle_kl] if ruler else [gains, linear]
        low, high = min(0, np.min(curves)), np.max(curves)
        heights, fit = (1.15 * low, high + 0.1 * (high - low)), [(DEGREES, y) for y in curves]
        plot = panel.plot((0, 360), heights, xticks=TURNS, fit=fit, glides=False)
        if ruler:
            plot.line(DEGREES, problem.circle_kl, colours.KL, 4)
        if not self.reached(state, "ellipse"):
            return
        angle = self.angle(state)
        walked = 360 if self.reached(state, "round") else max(WALK.get(state.phase, 0), angle)
        plot.horizontal(0, "rule", dashed=False)
        x, y = plot.along(DEGREES, gains, angle / 360)
        plot.line(DEGREES[walked >= DEGREES], gains[walked >= DEGREES], colours.P, 4.5)
        if self.reached(state, "linear"):
            plot.line(DEGREES, linear, colours.PLAIN, 3, dashed=True)
            plot.label(DEGREES[90], linear[90], "gᵀd", colours.PLAIN, shift=(-20, -26), size=22)
        plot.handle((x, y), "ink", edit=Edit("turn"))
        words, down = number(self.numbers(state)["gain"], 4), 34 if y > (low + high) / 2 else -34
        plot.label(x, y, words, colours.P, "centre", shift=(0, down), size=22)

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        budget, known = self.problem.budget, self.numbers(state)
        work = family_working(self.family, theta=budget.theta, x=budget.x, d=known["d"])
        work.reads(c=self.c).finds("g", budget.gradient, gradient_rule("theta"))
        work.finds("I", budget.fisher, FISHER_RULE).finds("KL", known["kl"], KL_RULE)
        work.finds("gain", known["gain"], "the mean of ln p(x; theta + d) − ln p(x; theta)")
        work.finds("lambda_", known["multiplier"], "√(gᵀ I⁻¹ g / 2c)")
        return self.with_line(work.finds("d_star", known["d_star"], "I⁻¹ g / lambda_"), state)


# Dragging d rebuilds nothing of this.
@lru_cache(maxsize=4)
def _problem(name: str, start: tuple[float, ...], c: float, seed: int) -> Problem:
    family = FAMILIES[name]
    theta = checked_point(family, "theta", start)
    budget = Budget(likelihood_of(family, family.example, SAMPLES, seed), theta, c)
    if family.room(theta, budget.ellipse).min() < 1.02:
        raise LecternError(
            f"At {named(family, theta)}, the ellipse of c = {c:g} leaves θ's range. "
            "Use a smaller c."
        )
    if not budget.gradient.any():
        raise LecternError("θ is at the top of ℓ, where no direction gains. Start elsewhere.")
    circle, gains = budget.circle(), budget.gain(budget.ellipse)
    return Problem(budget, circle, family.kl(theta, circle), gains, budget.best_angle())


@lru_cache(maxsize=4)
def _gain_map(budget: Budget, view: Extent) -> tuple[Floats, Floats, list[Floats]]:
    """A grid over the view, the gain on it, and its contours."""
    grid = np.array(np.meshgrid(np.linspace(*view[:2], SIDE), np.linspace(*view[2:], SIDE)))
    inside, gains = budget.family.contains(grid, 0.01), np.full((SIDE, SIDE), np.nan)
    gains[inside] = budget.gain(grid[:, inside] - budget.theta[:, None])
    levels = np.ptp(budget.gain(budget.ellipse)) / 3 * np.arange(-9, 10)
    return grid, gains, contours(grid[0], grid[1], gains, levels.tolist())


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.hypot(*vector))


def _across(vector: Floats) -> Floats:
    return np.array([vector[1], -vector[0]])


def _arrow(plot: Plot, tail: Floats, along: Floats, words: str, colour: str) -> None:
    plot.arrow(tail, tail + along, colour, 5)
    _name(plot, tail + along, along, words, colour)


def _name(plot: Plot, at: Floats, towards: Floats, words: str, colour: str = "") -> None:
    """A label just clear of a point, in this direction."""
    right, up = _unit(towards).tolist()
    shift = right * (28 + 6.5 * len(words)), -34 * up
    plot.label(at[0], at[1], words, colour, "centre", shift=shift, size=24)
