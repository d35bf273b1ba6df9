"""The words for the natural gradient."""

from ...core.demo import Stop
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import colours
from ..demos.natural import NaturalDemo, NaturalState
from ..maths.ascent import Move, is_singular
from .ascent import AscentCaptions
from .formulas import NATS, quadratic_form, tint


class NaturalCaptions(AscentCaptions[NaturalDemo, NaturalState]):
    names = ("the gradient", "the ellipse", "the best point on it", "move")

    def remark(self, state: NaturalState) -> Caption:
        if state.phase == "move":
            return _moved(state)
        likelihood, slope = self.demo.data.likelihood, self.demo.slope(state.natural)
        rate = self.demo.natural_rate(slope)
        singular, g = is_singular(slope.fisher), matrix(slope.gradient)
        budgeted = self.demo.settings.rule == "budget"
        shrunk = budgeted and rate < slope.rate_for(self.demo.settings.c)
        if state.phase == "start":
            height = lit(number(likelihood.at(state.natural)))
            return Caption(
                "Two climbers, one start",
                "Both will climb the same likelihood. Click anywhere to start them there instead.",
                rf"θ = {matrix(state.natural)} \quad ℓ(θ) = \frac{{1}}{{{len(likelihood.x)}}} "
                f"∑ ln p_θ(x) = {height} {NATS}",
            )
        if state.phase == "gradient":
            return Caption(
                "The gradient",
                "This way is steepest, if a step's size is its length on these axes. But is it?",
                rf"g = ∇ℓ = \frac{{1}}{{{len(likelihood.x)}}} ∑ ∇ ln p_θ(x) = {lit(g)}",
            )
        if state.phase == "ellipse":
            sentence = "Measure a step by KL instead. Every step to this ellipse costs the same."
            if singular:
                sentence = (
                    "I(θ) is singular: one direction costs nothing, so the ellipse is two lines."
                )
            elif shrunk:
                sentence = (
                    "The top is nearer than the budget would reach, so the ellipse shrinks to fit."
                )
            level = lit(number(rate**2 * slope.promise, 4))
            return Caption(
                "The ellipse", sentence, f"{quadratic_form(slope.fisher)} = {level} {NATS}"
            )
        sentence = (
            "Push a line of equal gain uphill. Where it last touches the ellipse is the best step."
        )
        if singular:
            sentence = "I(θ) has no inverse. Its pseudo-inverse leaves the free direction alone."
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
        if state.stop is Stop.CONVERGED:
            behind = number(self.demo.data.likelihood.shortfall(state.plain))
            return f"Converged in {count(state.iteration, 'move')}; plain is {behind} nats short."
        return super().verdict(state)


def _moved(state: NaturalState) -> Caption:
    natural, plain = state.moves
    sentence = (
        "The natural step is sized in KL. The plain step is not, and spends what it happens to."
    )
    for name, move in (("plain", plain), ("natural", natural)):
        if move.halvings:
            halved = count(move.halvings, "time")
            sentence = f"The {name} step would have left θ's range, so it was halved {halved}."

    def spending(colour: str, name: str, move: Move) -> str:
        spent = lit(number(move.spent, 4))
        return rf"{tint(colour, text(name))} \, d = {matrix(move.d)}, \, KL = {spent}"

    first = spending(colours.FISHER, "natural:", natural)
    second = spending(colours.PLAIN, "plain:", plain)
    return Caption("Move", sentence, rf"θ ← θ + d \quad {first} \quad {second} \, {text('nats')}")
