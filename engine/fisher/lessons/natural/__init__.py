"""Natural against plain gradient: gradient, ellipse, the best point on it, and the move."""

import math
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.schema import ARRAY, NUMBER, WHOLE, Each, Record, state
from ....core.setting_types import Choice, Flag, Number
from ....core.settings import Effect, setting
from ....core.slide import Slide
from ....core.state import State, Stop
from ....core.working import Working
from ....text.claims import Claim, say
from ....text.formulas import lit, matrix, text
from ....text.numbers import count, number
from ... import colours
from ...drawing.axes import axis_end
from ...drawing.plane import draw_likelihood, extent_of, plane
from ...drawing.race import METHOD_KEYS, draw_progress
from ...formulas import NATS, quadratic_form, tint
from ...homework import KL_RULE, family_working
from ...maths.ascent import Move, Slope, is_singular
from ...maths.geometry import ellipse, kl_range
from ...race import Climb
from ...settings import PLANAR, family_setting, stride_setting
from .drawing import Plan, draw_gains, draw_paths

PLACES = "n₁", "n₂", "p₁", "p₂"  # the natural climber's θ and the plain one's, as measures
RULES = {
    "shared": "One KL budget",
    "equal": "Equal exact KL",
    "rate": "One rate η",
    "budget": "Natural c, plain η",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class NaturalState(State):
    natural: Floats
    plain: Floats
    moves: tuple[Move, ...] = ()  # the natural and the plain one, when they have just been made
    made: tuple[int, ...] = (0, 0)  # how many each has needed, under one budget


class Natural(Climb[NaturalState]):
    title = "Natural gradient"
    point = "Among small steps of equal KL, the natural one gains the most likelihood."

    family = family_setting(PLANAR, "beta")
    rule = setting(
        "shared",
        "Steps are set by",
        Choice(RULES),
        "What sets the two steps. One budget c of quadratic KL (shared) gives d = √(2c / gᵀI⁻¹g) "
        "I⁻¹g and √(2c / gᵀIg) g, and runs until both have converged. For a fair race, let the "
        "plain step spend the natural one's exact KL (equal). One rate η (rate) gives ηI⁻¹g and "
        "ηg. Or the natural step has c, and the plain one η (budget). These three stop when the "
        "natural climber has converged.",
        Effect.LIVE,
    )
    c = setting(
        0.1,
        "KL budget c",
        Number(1e-5, 2, log=True, soft=(0.005, 0.5)),
        "The nats that a step may spend.",
        Effect.LIVE,
        when=lambda settings: settings.rule != "rate",
    )
    shrink = setting(
        True,
        "Shrink near the top",
        Flag(),
        "Spend less where the whole budget would overshoot. Otherwise it bounces round the top.",
        Effect.LIVE,
        when=lambda settings: settings.rule != "rate",
    )
    stride = stride_setting()
    shown = ("family", "rule", "c", "shrink", "rate", "stride")

    schema = state(
        NaturalState,
        natural=ARRAY,
        plain=ARRAY,
        moves=Each(Record(Move, d=ARRAY, spent=NUMBER, halvings=WHOLE)),
        made=Each(WHOLE),
    )
    phases = {
        "gradient": "the gradient",
        "ellipse": "the ellipse",
        "best": "the best point on it",
        "move": "move",
    }

    def natural_rate(self, slope: Slope) -> float:
        if self.rule == "rate":
            return self.settings.rate
        rate = slope.rate_for(self.c)
        return min(rate, 1.0) if self.shrink else rate

    def plain_step(self, slope: Slope, natural: Move) -> Floats:
        if self.rule == "equal":
            return slope.costing(slope.gradient, natural.spent)
        if self.shares_budget:
            return slope.along(slope.gradient, self.c, not self.shrink)
        return self.settings.rate * slope.gradient

    @property
    def shares_budget(self) -> bool:
        """Whether both have one budget, so that the race goes on until both have arrived."""
        return self.rule == "shared"

    def following(self, state: NaturalState) -> str:
        only_plain_moves = self.shares_budget and self.converged(state.natural)
        return "move" if only_plain_moves else super().following(state)

    def start(self) -> NaturalState:
        return NaturalState(natural=self.data.start, plain=self.data.start)

    def planned(self, state: NaturalState) -> NaturalState:
        return replace(state, moves=())

    def moved(self, state: NaturalState) -> NaturalState:
        here, there = self.slope(state.natural), self.slope(state.plain)
        going = [
            not self.shares_budget or each.promise >= self.settings.tolerance
            for each in (here, there)
        ]
        natural = here.move(going[0] * self.natural_rate(here) * here.natural)
        plain = there.move(going[1] * self.plain_step(there, natural))
        return NaturalState(
            natural=state.natural + natural.d,
            plain=state.plain + plain.d,
            moves=(natural, plain),
            made=tuple(made + goes for made, goes in zip(state.made, going, strict=True)),
        )

    def arrival(self, state: NaturalState) -> Stop | None:
        climbers = (state.natural, state.plain) if self.shares_budget else (state.natural,)
        if not all(map(self.converged, climbers)):
            return None
        return Stop.SINGULAR if is_singular(self.slope(state.natural).fisher) else Stop.CONVERGED

    def measure(self, state: NaturalState) -> dict[str, float]:
        natural, plain = [move.spent for move in state.moves] or [np.nan, np.nan]
        return {
            "natural spent": natural,
            "plain spent": plain,
            **dict(zip(PLACES, [*state.natural, *state.plain], strict=True)),
            "natural short": self.likelihood.shortfall(state.natural),
            "plain short": self.likelihood.shortfall(state.plain),
        }

    @property
    def pace(self) -> float:
        return 2 if self.stride == "phase" else 4

    @property
    def steps(self) -> int:
        return 64 if self.shares_budget else 32

    def report(self, state: NaturalState) -> dict[str, Any]:
        likelihood = self.likelihood
        return {
            "natural": state.natural,
            "plain": state.plain,
            "optimum": likelihood.summit,
            "natural_likelihood": likelihood.at(state.natural),
            "plain_likelihood": likelihood.at(state.plain),
            "kl_spent": [move.spent for move in state.moves],
            "iterations": state.iteration,
        }

    def remark(self, state: NaturalState) -> Caption:
        if state.phase == "move":
            return self._move_caption(state)
        likelihood, slope = self.likelihood, self.slope(state.natural)
        rate = self.natural_rate(slope)
        singular, g = is_singular(slope.fisher), matrix(slope.gradient)
        budgeted = self.rule != "rate"
        shrunk = budgeted and rate < slope.rate_for(self.c)
        if state.phase == "start":
            height = lit(number(likelihood.at(state.natural)))
            return Caption(
                "Two climbers, one start",
                "Both will climb the mean log-likelihood ℓ. Click to start them elsewhere.",
                rf"θ = {matrix(state.natural)} \quad ℓ(θ) = \frac{{1}}{{{len(likelihood.x)}}} "
                rf"\sum \ln p_θ(x) = {height} {NATS}",
            )
        if state.phase == "gradient":
            return Caption(
                "The gradient",
                "This way is steepest, if a step's size is its length on these axes. But is it?",
                rf"g = ∇ℓ = \frac{{1}}{{{len(likelihood.x)}}} \sum ∇ \ln p_θ(x) = {lit(g)}",
            )
        if state.phase == "ellipse":
            c = rate**2 * slope.promise
            kls = slope.family.kl(slope.theta, ellipse(slope.fisher, c, 1e9 * (not singular)))
            least, most = (number(each) for each in kl_range(kls))
            sentence = say(
                Claim(
                    singular,
                    "I(θ) is singular: one direction costs nothing, so the ellipse is two lines.",
                ),
                Claim(
                    shrunk,
                    "By the quadratic, the whole budget would overshoot, so the ellipse shrinks.",
                ),
                Claim(
                    not np.isfinite(kls).all(),
                    "Measure a step by quadratic KL instead. Part of this ellipse is out of range.",
                ),
                otherwise="Measure a step by KL instead. The quadratic prices these steps alike; "
                f"really they cost {least} to {most}.",
            )
            formula = f"{quadratic_form(slope.fisher)} = {lit(number(c, 4))} {NATS}"
            return Caption("The Fisher ellipse", sentence, formula)
        sentence = say(
            Claim(singular, "I(θ) has no inverse. Its pseudo-inverse ignores the free direction."),
            Claim(
                not slope.family.contains(slope.theta + rate * slope.natural),
                "With ℓ linearised, this point gains most. But it is out of θ's range.",
            ),
            Claim(
                self._loss(slope.theta, rate * slope.natural),
                "With ℓ linearised, this point gains most. But ℓ bends, and really it loses.",
            ),
            otherwise="Linearise ℓ, and the gain is gᵀd. It is greatest where a line of equal gain "
            "last touches the ellipse.",
        )
        factor = r"\sqrt{\frac{2c}{g^T I^{−1} g}}" if budgeted and not shrunk else "η"
        return Caption(
            "The best point, to first order",
            sentence,
            rf"{tint(colours.FISHER, 'd^*')} = {factor} \, I^{{−1}} g = {number(rate)} × "
            f"{matrix(slope.natural)} = {lit(matrix(rate * slope.natural))}",
        )

    def _loss(self, theta: Floats, d: Floats) -> float:
        """How far ℓ falls in a step, or 0 if it does not, or leaves the range."""
        if not self.likelihood.family.contains(theta + d):
            return 0.0
        return max(round(self.likelihood.at(theta) - self.likelihood.at(theta + d), 10), 0.0)

    def score(self, state: NaturalState) -> str:
        return f"ℓ = {number(self.likelihood.at(state.natural))}"

    def verdict(self, state: NaturalState) -> str:
        if state.stop is Stop.SINGULAR:
            return "Stopped where I(θ) is singular: no step can tell the parameters apart."
        moves = count(state.iteration, "move")
        natural, plain = (count(made, "move") for made in state.made)
        if self.shares_budget and self.converged(state.natural):
            return say(
                Claim(
                    self.converged(state.plain) and state.made[0] > state.made[1],
                    f"Plain converged first, in {plain} against {natural}: "
                    "natural is best only for one small step.",
                ),
                Claim(
                    self.converged(state.plain),
                    f"On one budget of quadratic KL, natural converged in {natural} "
                    f"and plain in {plain}.",
                ),
                otherwise=f"Natural converged in {natural}; plain has not, after {moves}.",
            )
        if state.stop is not Stop.CONVERGED:
            return super().verdict(state)
        lead = self.likelihood.at(state.natural) - self.likelihood.at(state.plain)
        rate = f"η = {self.settings.rate:g}"
        terms = "the same budget of exact KL" if self.rule == "equal" else rate
        return say(
            Claim(self.converged(state.plain), f"Both have converged, after {moves}."),
            otherwise=f"Natural converged in {moves}. With {terms}, plain is "
            f"{number(abs(lead))} nats {'lower' if lead > 0 else 'higher'}.",
        )

    def _move_caption(self, state: NaturalState) -> Caption:
        (natural, plain), rule = state.moves, self.rule
        moves = {"natural": natural, "plain": plain}
        c = self.c
        short = [
            name
            for (name, move), now in zip(moves.items(), (state.natural, state.plain), strict=True)
            if move.d @ self.slope(now - move.d).fisher @ move.d / 2 < c * (1 - 1e-6)
        ]
        spender = "each" if len(short) > 1 else f"the {''.join(short)} step"
        sentence = say(
            *(
                Claim(
                    move.halvings,
                    f"The {name} step would have left θ's range, so it was halved "
                    f"{count(move.halvings, 'time')}.",
                )
                for name, move in moves.items()
            ),
            Claim(
                loss := self._loss(state.natural - natural.d, natural.d),
                f"The natural step lost {number(loss, 4)} nats of ℓ: "
                "it was too long for ℓ to be taken as linear.",
            ),
            Claim(
                rule == "equal"
                and math.isclose(natural.spent, plain.spent, rel_tol=1e-6, abs_tol=1e-14),
                "Both steps spend the same exact KL. Each chooses only its direction.",
            ),
            Claim(rule == "equal", "No step along the plain gradient could spend as much KL."),
            *(
                Claim(
                    rule == "shared" and moves[other].d.any() and not moves[name].d.any(),
                    f"The {name} climber has converged. Only the {other} one moves.",
                )
                for name, other in permutations(moves)
            ),
            Claim(
                rule == "shared" and short,
                f"Both may spend {c:g} of quadratic KL, but {spender} spends less, "
                "lest it overshoot.",
            ),
            Claim(
                rule == "shared",
                f"The quadratic prices both steps at {c:g}. Below is the exact KL of each.",
            ),
            Claim(rule == "rate", "Each step is η times its gradient. Neither is sized in KL."),
            otherwise="Only the natural step is sized in KL, so step size counts here too.",
        )
        first = _spending(colours.FISHER, "natural:", natural)
        second = _spending(colours.PLAIN, "plain:", plain)
        formula = rf"θ ← θ + d \quad {first} \quad {second} \, {text('nats')}"
        return Caption("Move", sentence, formula)

    def draw(self, state: NaturalState, slide: Slide) -> None:
        likelihood, history = self.likelihood, slide.history
        moved = np.isfinite(history["natural spent"])  # the steps that have a new θ
        moved[0] = True

        def measures(*names: str) -> Floats:
            return np.array([history[name][moved] for name in names])

        title = f"{likelihood.family.name}: mean log-likelihood ℓ"
        hint = "Click to start both climbers there."
        panel = slide.panel(title, "climb", note=METHOD_KEYS, hint=hint, share=1.15)
        whole = extent_of(likelihood.family, self.data.start, likelihood.summit)
        plot = plane(panel, likelihood.family, whole, glides=False)
        draw_likelihood(plot, likelihood.family, likelihood, likelihood.summit)
        plan = None
        if state.phase not in ("start", "move"):
            slope = self.slope(state.natural)
            plan = Plan(slope, self.natural_rate(slope), state.phase, whole)
        draw_paths(plot, measures(*PLACES).reshape(2, 2, -1), plan, likelihood.summit)
        self.start_on_click(plot)

        climber = "plain" if self.shares_budget and self.converged(state.natural) else "natural"
        slope = self.slope(getattr(state, climber))
        note = f"both from the {climber} climber's θ"
        panel = slide.panel("Gain in ℓ for KL spent", "payoff", note=note)
        spent = max(slope.move(self.natural_rate(slope) * slope.natural).spent, 1e-14)
        draw_gains(panel, likelihood, slope, spent, self.settings.zoom_of(panel.name))

        short = measures("iteration", "natural short", "plain short")
        last, top = axis_end(short[0, -1] + 1, least=10), max(10.0, short[1:].max())
        panel = slide.panel("How far below the top", "race", note="in nats")
        draw_progress(panel, short, last, (1e-6, top), log=True)

    def working(self, before: NaturalState | None, state: NaturalState) -> Working:
        start, rate = before if before and state.moves else state, self.settings.rate
        work = family_working(self.family, x=self.likelihood.x)
        self.with_slopes(work, start.natural, start.plain)
        if self.rule == "rate":
            work.reads(eta=rate)
        else:
            work.reads(c=self.c, most_eta=1.0 if self.shrink else math.inf)
            eta = self.natural_rate(self.slope(start.natural))
            work.finds("eta", eta, "√(2c / gᵀ I⁻¹ g), but at most most_eta")
        if start is state:
            return work
        move, plain = state.moves
        if move.d.any():
            work.reads(halvings=move.halvings).finds("d", move.d, "eta natural / 2^halvings")
        else:
            work.reads("The natural climber has arrived, and stays.", d=move.d)
        work.finds("theta_new", state.natural, "theta + d").finds("KL", move.spent, KL_RULE)
        if self.rule == "equal":
            work.reads("d_plain goes along g_plain, as far as has the same KL.", d_plain=plain.d)
        elif self.shares_budget:
            work.reads("d_plain goes along g_plain, within the same budget.", d_plain=plain.d)
        else:
            work.reads(eta_plain=rate, halvings_plain=plain.halvings)
            work.finds("d_plain", plain.d, "eta_plain g_plain / 2^halvings_plain")
        work.finds("theta_plain_new", state.plain, "theta_plain + d_plain")
        return work.shows(KL_plain=plain.spent)


def _spending(colour: str, name: str, move: Move) -> str:
    spent = lit(number(move.spent, 4))
    return rf"{tint(colour, text(name))} \, d = {matrix(move.d)}, \, \mathrm{{KL}} = {spent}"
