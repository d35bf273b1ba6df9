"""The words for why KL is a quadratic near θ."""

from typing import ClassVar

from ...core.derivation import written
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit
from .. import colours
from ..demos.proof import ProofState
from ..demos.taylor import TaylorDemo
from .formulas import KL_OF_SHIFT as KL
from .formulas import NATS, tint
from .proof import ProofCaptions, Wording

HALF = r"\frac{1}{2}"
CONSTANT = r"E[\log p_θ]"
LINEAR = tint(colours.PLAIN, r"d^T E[∇ \log p_θ]")
BEND = tint(colours.FISHER, rf"{HALF} d^T E[∇^2 \log p_θ] d")
QUADRATIC = tint(colours.FISHER, f"{HALF} d^T I(θ) d")
LINEAR_AT_X = tint(colours.PLAIN, r"d^T ∇ \log p_θ")
BEND_AT_X = tint(colours.FISHER, rf"{HALF} d^T ∇^2 \log p_θ d")
EXPANDED = rf"{CONSTANT} − E[\log p_θ + {LINEAR_AT_X} + {BEND_AT_X}]"


class TaylorCaptions(ProofCaptions[TaylorDemo]):
    decimals = 4
    aim = f"{KL} ≈ {QUADRATIC}"
    names = (
        *("the surprise", "KL", "expand in d", "the constant term", "the linear term"),
        *("the quadratic term", "the result"),
    )
    wordings: ClassVar = {
        "kl": Wording("The definition", KL, rf"{CONSTANT} − E[\log p_{{θ+d}}]", "rise"),
        "expand": Wording("Taylor's expansion, to second order", "", EXPANDED, "mean"),
        "constant": Wording("The constant cancels", "", f"−{LINEAR} − {BEND}", "origin"),
        "linear": Wording("The score has mean 0", "", f"−{BEND}", "flat"),
        "fisher": Wording("The mean curvature is −I(θ)", "", QUADRATIC, "mean"),
        "result": Wording("Lines 1 to 5", KL, QUADRATIC, "gap"),
    }
    fixed_verdict = "KL has no constant term and no linear term, so near θ it is ½ dᵀI(θ)d."

    def remark(self, state: ProofState) -> Caption:
        demo, known, result = self.demo, self.demo.numbers(state), self.result(state) + NATS
        under, kl, half = demo.under, known["kl"], known["quadratic"]
        entropy, size = -float(under.mean(under.log_p)), written(demo.d[demo.along], 3)
        level, bend = written(entropy, 4), tint(colours.FISHER, written(half, 4))
        # What the outcomes that slope upwards add to the mean, and what the others take
        up, down = (written(under.mean((sign * demo.terms[1]).clip(min=0)), 4) for sign in (-1, 1))
        constants = f"{level} − {level}".replace("− −", "+ ")
        tilts = tint(colours.PLAIN, f"{up} − {down}")
        match state.phase:
            case "surprise":
                return Caption(
                    "Surprise against d",
                    "A thin curve is one outcome's surprise under the shifted model. "
                    "The thick one is the mean over all outcomes.",
                    rf"d = {size}: \quad −E[\log p_{{θ+d}}] = "
                    f"{lit(written(entropy + kl, 4))}{NATS}",
                )
            case "kl":
                rise = f"{written(entropy + kl, 4)} − {level}".replace("− −", "+ ")
                return Caption(
                    "KL is the rise",
                    "KL is how far the mean surprise has risen since d = 0.",
                    f"{KL} = {rise} = {result}",
                )
            case "expand":
                return Caption(
                    "Three terms",
                    "Keep each curve's height, slope and curvature at d = 0, and drop the rest.",
                    f"{KL} ≈ ({constants}) + ({tilts}) + {bend} = {result}",
                )
            case "constant":
                return Caption(
                    "The constant goes",
                    "KL subtracts the height at d = 0, so every curve moves to pass through 0.",
                    rf"{KL} ≈ \cancel{{({constants})}} + ({tilts}) + {bend} = {result}",
                )
            case "linear":
                return Caption(
                    "The linear term goes",
                    "Take away every curve's slope, and the mean does not move: "
                    "the slopes averaged to 0.",
                    rf"{KL} ≈ \cancel{{({constants})}} + \cancel{{({tilts})}} + {bend} = {result}",
                )
            case "fisher":
                fisher = written(known["fisher"][demo.along, demo.along], 4)
                return Caption(
                    "The curvature is left",
                    "A closer look. What is left is a parabola, "
                    "and its curvature is the Fisher information.",
                    f"{QUADRATIC} = {HALF} × {fisher} × ({size})^2 = {result}",
                )
        sentence = say(
            Claim(
                abs(half - kl) <= 1e-9 * kl or kl < 1e-20,
                "At this d the terms that were dropped come to nothing.",
            ),
            otherwise=f"At this d the quadratic is off by {abs(half - kl) / (kl or 1):.1%} of KL. "
            "Drag d towards 0.",
        )
        formula = f"{KL} = {written(kl, 4)} ≈ {QUADRATIC} = {result}"
        return Caption("KL is nearly a quadratic", sentence, formula)
