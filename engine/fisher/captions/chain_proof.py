"""The words for why the chain rule holds."""

from typing import ClassVar

from ...core.derivation import written
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from .. import colours
from ..demos.chain_proof import ChainProofDemo
from ..demos.proof import ProofState
from ..maths import information as info
from .formulas import sum_of, tint
from .proof import TablesProofCaptions, Wording

JOINT = tint(colours.KL, r"\mathrm{KL}(P(X,Y) \parallel Q(X,Y))")
CELLS = r"\sum_{x,y} P(x,y)"
OF_X, OF_Y = r"\log \frac{P(x)}{Q(x)}", r"\log \frac{P(y|x)}{Q(y|x)}"
FIRST = tint(colours.MARGINAL, f"{CELLS} {OF_X}")
SECOND = tint(colours.CONDITIONAL, f"{CELLS} {OF_Y}")
MARGINAL = tint(colours.MARGINAL, rf"\sum_x P(x) {OF_X}")
CONDITIONAL = tint(colours.CONDITIONAL, rf"\sum_x P(x) \sum_y P(y|x) {OF_Y}")
KL_OF_X = tint(colours.MARGINAL, r"\mathrm{KL}(P(X) \parallel Q(X))")
KL_OF_Y = tint(colours.CONDITIONAL, r"\mathrm{KL}(P(Y|X) \parallel Q(Y|X))")
OF_CELL, FACTORS = r"\frac{P(x,y)}{Q(x,y)}", r"\frac{P(x) P(y|x)}{Q(x) Q(y|x)}"


class ChainProofCaptions(TablesProofCaptions[ChainProofDemo]):
    aim = f"{JOINT} = {KL_OF_X} + {KL_OF_Y}"
    names = (
        *("the tables", "the joint KL", "the product rule", "split the log", "the first sum"),
        *("the second sum", "the result"),
    )
    wordings: ClassVar = {
        "joint": Wording("The definition", JOINT, rf"{CELLS} \log {OF_CELL}", "whole"),
        "product": Wording("The product rule", "", rf"{CELLS} \log {FACTORS}", "groups"),
        "split": Wording("The log of a product is a sum", "", f"{FIRST} + {SECOND}", "parts"),
        "marginal": Wording("Sum over y", "", f"{MARGINAL} + {SECOND}", "marginal"),
        "conditional": Wording(
            "The product rule again", "", f"{MARGINAL} + {CONDITIONAL}", "conditional"
        ),
        "result": Wording("The definition, twice", "", f"{KL_OF_X} + {KL_OF_Y}", "areas"),
    }
    fixed_verdict = "Neither part is negative, so the joint KL is at least the marginal KL."

    def remark(self, state: ProofState) -> Caption:
        known, logs = self.demo.numbers(state), self.demo.log_ratios(state)
        p, q, unit = known["p"], known["q"], rf"\, {text(self.demo.settings.unit)}"
        marginal, conditional = written(known["marginal"]), written(known["conditional"])
        p_x, result = p.sum(axis=1), self.result(state) + unit
        match state.phase:
            case "tables":
                return Caption(
                    "Two joint tables",
                    "Each pair (x, y) gets a column as wide as P(x, y), "
                    "and as high as the log of P over Q.",
                    rf"{tint(colours.P, 'P')} = {matrix(p)} \qquad {tint(colours.Q, 'Q')} "
                    f"= {matrix(q)}",
                )
            case "joint":
                return Caption(
                    "KL is an area",
                    "Add up width times height. What lies below the line counts against.",
                    f"{JOINT} = {sum_of((p * logs[0]).ravel())} = {result}",
                )
            case "product":
                factors = f"{written(p_x[0])} × {written(info.conditionals(p)[0, 0])}"
                return Caption(
                    "First x, then y",
                    "Each cell is the probability of its x, times its own share of that.",
                    rf"P(0,0) = P(X = 0) P(Y = 0 \mid X = 0) = {factors} = {lit(written(p[0, 0]))}",
                )
            case "split":
                return Caption(
                    "Each column splits",
                    "Its height is a part for x plus a part for y given x. Its width stays.",
                    f"{FIRST} + {SECOND} = {lit(f'{marginal} + {conditional}')}{unit}",
                )
            case "marginal":
                terms = sum_of((p * logs[1]).sum(axis=1))
                return Caption(
                    "The first parts join",
                    "Columns with the same x are equally high, "
                    "so they join into one of width P(x).",
                    f"{MARGINAL} = {terms} = {lit(marginal)}{unit}",
                )
            case "conditional":
                pairs = zip(p_x, known["rows"], strict=True)
                terms = " + ".join(f"{written(w)} × {written(kl)}" for w, kl in pairs if w)
                return Caption(
                    "The second parts group",
                    "Within each x, the mean height is a KL between conditionals, "
                    "and the width is P(x).",
                    f"{CONDITIONAL} = {terms} = {lit(conditional)}{unit}",
                )
        return Caption(
            "The chain rule",
            "The whole area is the sum of the two below it, and each of those is a KL.",
            f"{JOINT} = {tint(colours.MARGINAL, marginal)} + "
            f"{tint(colours.CONDITIONAL, conditional)} = {result}",
        )
