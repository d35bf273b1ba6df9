"""The words for the natural gradient."""

from itertools import permutations

import numpy as np

from ...core.demo import Stop
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import colours
from ..demos.natural import NaturalDemo, NaturalState
from ..maths.ascent import Move, is_singular
from ..maths.geometry import ellipse, kl_range
from .ascent import AscentCaptions
from .formulas import NATS, quadratic_form, tint


class NaturalCaptions(AscentCaptions[NaturalDemo, NaturalState]):
    names = ("the gradient", "the ellipse", "the best point on it", "move")

    def remark(self, state: NaturalState) -> Caption:
        if state.phase == "move":
            return self._moved(state)
        likelihood, slope = self.demo.data.likelihood, self.demo.slope(state.natural)
        rate = self.demo.natural_rate(slope)
        singular, g = is_singular(slope.fisher), matrix(slope.gradient)
        budgeted = self.demo.settings.rule != "rate"
        shrunk = budgeted and rate < slope.rate_for(self.demo.settings.c)
        if state.phase == "start":
            height = lit(number(likelihood.at(state.natural)))
            return Caption(
                "Two climbers, one start",
                "Both will climb the same likelihood. Click anywhere to start them there instead.",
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
            return Caption("The ellipse", sentence, formula)
        sentence = say(
            Claim(singular, "I(θ) has no inverse. Its pseudo-inverse ignores the free direction."),
            otherwise="Push a line of equal gain uphill. Where it last touches the ellipse, "
            "gᵀd is greatest.",
        )
        factor = r"\sqrt{\frac{2c}{g^T I^{−1} g}}" if budgeted and not shrunk else "η"
        return Caption(
            "The best point on it",
            sentence,
            rf"{tint(colours.FISHER, 'd^*')} = {factor} \, I^{{−1}} g = {number(rate)} × "
            f"{matrix(slope.natural)} = {lit(matrix(rate * slope.natural))}",
        )

    def score(self, state: NaturalState) -> str:
        return f"ℓ = {number(self.demo.data.likelihood.at(state.natural))}"

    def verdict(self, state: NaturalState) -> str:
        if state.stop is Stop.SINGULAR:
            return "Stopped where I(θ) is singular: no step can tell the parameters apart."
        demo, moves = self.demo, count(state.iteration, "move")
        natural, plain = (count(made, "move") for made in state.made)
        if demo.fair and demo.arrived(state.natural):
            return say(
                Claim(
                    demo.arrived(state.plain),
                    f"On the same KL budget, natural converged in {natural} and plain in {plain}.",
                ),
                otherwise=f"Natural converged in {natural}; plain has not, after {moves}.",
            )
        if state.stop is not Stop.CONVERGED:
            return super().verdict(state)
        lead = demo.data.likelihood.at(state.natural) - demo.data.likelihood.at(state.plain)
        return say(
            Claim(demo.arrived(state.plain), f"Both have converged, after {moves}."),
            otherwise=f"Natural converged in {moves}. With η = {demo.settings.rate:g}, plain is "
            f"{number(abs(lead))} nats {'lower' if lead > 0 else 'higher'}.",
        )

    def _moved(self, state: NaturalState) -> Caption:
        (natural, plain), rule = state.moves, self.demo.settings.rule
        moves = {"natural": natural, "plain": plain}
        c = self.demo.settings.c
        short = [
            name
            for (name, move), now in zip(moves.items(), (state.natural, state.plain), strict=True)
            if move.d @ self.demo.slope(now - move.d).fisher @ move.d / 2 < c * (1 - 1e-6)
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


def _spending(colour: str, name: str, move: Move) -> str:
    spent = lit(number(move.spent, 4))
    return rf"{tint(colour, text(name))} \, d = {matrix(move.d)}, \, \mathrm{{KL}} = {spent}"
