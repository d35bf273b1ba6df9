"""The words for which way to step."""

from typing import ClassVar

from ...core.derivation import written
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from .. import colours
from ..demos.direction import WALK, DirectionDemo
from ..demos.proof import ProofState
from .formulas import KL_OF_SHIFT as KL
from .formulas import NATS, tint
from .proof import ProofCaptions, Wording

GAIN = "ℓ(θ + d) − ℓ(θ)"
G, STAR = tint(colours.PLAIN, "g"), tint(colours.FISHER, "d^*")
QUADRATIC, NORM = tint(colours.FISHER, "½ d^T I d"), "g^T I^{−1} g"
_KL = tint(colours.KL, r"\mathrm{KL}")
LEAST, MOST = (rf"{each}_{{|d| = r}} {_KL}" for each in (r"\min", r"\max"))
SPENT = f"½ d^{{*T}} I d^* = {NORM} / (2λ^2)"


class DirectionCaptions(ProofCaptions[DirectionDemo]):
    decimals = 4
    aim = rf"{STAR} = \arg\max_{{\mathrm{{KL}} = c}} \, ℓ(θ + d)"
    names = (
        *("the problem", "steps of one length", "steps of one KL", "walk round", "walk on"),
        *("walk on", "the best step", "the gain, to first order", "a Lagrange multiplier"),
        *("solve for d", "the constraint", "solve for λ", "the result"),
    )
    wordings: ClassVar = {
        "ruler": Wording("One length, but not one KL", LEAST, MOST, "circle"),
        "ellipse": Wording("KL to second order", KL, f"{QUADRATIC} = c", "ellipse"),
        "linear": Wording("The gain to first order", GAIN, f"{G}^T d", "contour"),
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
    fixed_verdict = "Measured in KL, the steepest way up is I⁻¹g."

    def remark(self, state: ProofState) -> Caption:
        demo, known, result = self.demo, self.demo.numbers(state), self.result(state)
        c, gain = written(demo.settings.c, 4), written(known["gain"], 4)
        norm = written(known["gradient"] @ demo.problem.budget.natural, 4)
        if state.phase in (*WALK, "touch"):
            best, plain = known["best_gain"], demo.problem.gains[0]
            sentence = say(
                Claim(
                    known["gain"] >= best - 1e-9,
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
            title = "The best step" if state.phase == "touch" else "Walk round the ellipse"
            return Caption(title, sentence, formula)
        least, most = demo.problem.circle_kl.min(), demo.problem.circle_kl.max()
        return {
            "problem": Caption(
                "Which way?",
                "Of all the steps that change the model by the same amount, "
                "find the one that gains most likelihood.",
                rf"{STAR} = \arg\max_d \, ℓ(θ + d) \quad {text('subject to')} \quad {KL} = c "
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
                "Measure a step by its KL. To second order, the steps that cost c make an ellipse.",
                f"{KL} = {written(known['kl'], 4)} ≈ {QUADRATIC} = {result}{NATS}",
            ),
            "linear": Caption(
                "Straighten the contours",
                "To first order the gain is gᵀd, "
                "whose contours are straight lines at right angles to g.",
                f"{GAIN} = {gain} ≈ {G}^T d = {result}{NATS}",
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
                rf"= \frac{{1}}{{λ}} {lit(written(demo.problem.budget.natural, 4))}",
            ),
            "constraint": Caption(
                "The length",
                "The step must end on the ellipse, and that fixes λ.",
                rf"c = \frac{{{NORM}}}{{2λ^2}} = \frac{{{norm}}}{{2λ^2}} = {result}",
            ),
            "multiplier": Caption(
                "The multiplier",
                "λ is the rate of exchange: the first-order gain for each further nat of KL.",
                rf"λ = \sqrt{{{norm} / (2 × {c})}} = {result}",
            ),
            "result": Caption(
                "The natural step",
                "It is the best to first order. "
                f"It gains {written(demo.problem.budget.gain(known['d_star']), 4)}, "
                f"the very best {written(known['best_gain'], 4)}, "
                f"and the gradient's direction {written(demo.problem.gains[0], 4)}.",
                rf"{STAR} = \sqrt{{\frac{{2 × {c}}}{{{norm}}}}} "
                f"{written(demo.problem.budget.natural, 4)} = {result}",
            ),
        }[state.phase]

    def score(self, state: ProofState) -> str:
        return f"gain {written(self.demo.numbers(state)['gain'], 4)} nats"
