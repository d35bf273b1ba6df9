"""The words for a change of parameters."""

from ...core.demo import Stop
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import colours
from ..demos.coordinates import CoordinatesDemo, CoordinatesState
from .ascent import AscentCaptions
from .formulas import tint


class CoordinatesCaptions(AscentCaptions[CoordinatesDemo, CoordinatesState]):
    names = ("move all four",)

    def remark(self, state: CoordinatesState) -> Caption:
        family, logs = self.demo.data.likelihood.family, self.demo.logs
        natural, plain = self.demo.apart(state)
        names = [f"({', '.join(each.symbols)})" for each in (family, logs)]
        if not state.iteration:
            sentence = f"Each method climbs twice, in θ = {names[0]} and in φ = {names[1]}."
            formula = (
                rf"{tint(colours.PLAIN, text('plain:'))} \, θ ← θ + η ∇ℓ \quad "
                rf"{tint(colours.FISHER, text('natural:'))} \, θ ← θ + η I^{{−1}} ∇ℓ \quad "
                f"η = {number(self.demo.settings.rate)}"
            )
            return Caption("Same hill, two maps", sentence, formula)
        sentence = say(
            Claim(state.halved, "A step would have left its range, so it was halved to fit."),
            Claim(
                natural > 0.01,
                "Steps this long part even the natural paths. They agree only as η → 0.",
            ),
            otherwise="Plain paths depend on how θ is written. Natural ones, at small η, do not.",
        )
        ends, symbol = self.demo.climbers(state)[1], family.symbols[1]

        def pair(colour: str, name: str, method: int, kl: float) -> str:
            both = text(" or ").join(map(number, ends[method::2]))
            moved = rf"{tint(colour, text(name))} \, {symbol} = {both}"
            return rf"{moved}, \mathrm{{KL}} = {lit(number(kl, 5))}"

        formula = (
            rf"{pair(colours.PLAIN, 'plain:', 1, plain)} \quad "
            rf"{pair(colours.FISHER, 'natural:', 0, natural)} \, {text('nats')}"
        )
        return Caption("Move all four", sentence, formula)

    def score(self, state: CoordinatesState) -> str:
        return f"natural climbers {number(self.demo.apart(state)[0], 5)} nats apart"

    def verdict(self, state: CoordinatesState) -> str:
        moves = count(state.iteration, "move")
        if state.stop is Stop.CONVERGED:
            return f"All four have converged, after {moves}."
        return f"Stopped after {moves}, the most allowed."
