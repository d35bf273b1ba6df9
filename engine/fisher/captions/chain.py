"""The words for the chain rule."""

from ...core.demo import State
from ...core.showing import Caption
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..demos.chain import ChainDemo
from ..maths import information as info
from ..pictures.chain import pair_of
from .formulas import sum_of, tint
from .tables import TablesCaptions


class ChainCaptions(TablesCaptions[ChainDemo]):
    names = ("the whole", "X alone", "Y given X = 0", "Y given X = 1", "average the rows", "add up")
    fixed_verdict = "The two parts add up to the whole."

    def remark(self, state: State) -> Caption:
        amounts, pair = self.demo.amounts, pair_of(self.demo.joints, state.phase)
        weights, q_weights = self.demo.joints.sum(axis=2)
        whole = tint(colours.KL, r"\mathrm{KL}(P(X, Y) \parallel Q(X, Y))")
        first = tint(colours.MARGINAL, r"\mathrm{KL}(P(X) \parallel Q(X))")
        second = tint(colours.CONDITIONAL, r"\mathrm{KL}(P(Y \mid X) \parallel Q(Y \mid X))")
        added = sum_of(info.kl_terms(pair.p, pair.q) / self.demo.nats)

        def equals(amount: float) -> str:
            return rf"= {lit(number(amount))} \, {text(self.demo.settings.unit)}"

        match state.phase:
            case "joint":
                return Caption(
                    "The whole",
                    "Treat the six cells as six outcomes, and add up P log (P / Q) over them.",
                    f"{whole} = {added} {equals(amounts['joint'])}",
                )
            case "marginal":
                sentence = "Add up each row, forgetting Y. How wrong is Q about X alone?"
                formula = f"{first} = {added} {equals(amounts['marginal'])}"
                return Caption("First part", sentence, formula)
            case "average":
                pairs = zip(weights, amounts["rows"], strict=True)
                average = " + ".join(f"{number(w, 2)} × {number(kl)}" for w, kl in pairs)
                sentence = "Average the rows' divergences, each as often as P visits that row."
                formula = f"{second} = {average} {equals(amounts['conditional'])}"
                return Caption("Second part", sentence, formula)
            case "sum":
                parts = f"{number(amounts['marginal'])} + {number(amounts['conditional'])}"
                total = amounts["marginal"] + amounts["conditional"]
                return Caption(
                    "The chain rule",
                    "The error about X, plus the error about Y once X is known, is the whole.",
                    f"{first} + {second} = {parts} {equals(total)}",
                )
        x = int(state.phase[-1])
        sentence = f"Scale the row X = {x} to add up to 1. How wrong is Q about Y there?"
        if weights[x] == 0:
            sentence = f"P never visits the row X = {x}, so it counts for nothing."
        elif q_weights[x] == 0:
            sentence = f"Q rules out the whole row X = {x}, so whatever Y turns up costs ∞."
        row = rf"\mathrm{{KL}}(P(Y \mid X = {x}) \parallel Q(Y \mid X = {x}))"
        formula = f"{row} = {added} {equals(amounts['rows'][x])}"
        return Caption(f"Given X = {x}", sentence, formula)
