"""The words for why the score has mean 0, and why its covariance is the mean curvature."""

from ...core.derivation import written
from ...core.showing import Caption
from ...text.formulas import lit
from .. import colours
from ..demos.proof import ProofState
from ..demos.score_proof import ScoreProofDemo
from .formulas import tint
from .proof import ProofCaptions, Wording

COVARIANCE, SQUARE = tint(colours.FISHER, r"\mathrm{Cov}[s]"), tint(colours.FISHER, "E[s s^T]")
HESSIAN = tint(colours.CURVATURE, r"E[∇^2 \log p]")


class ScoreProofCaptions(ProofCaptions[ScoreProofDemo]):
    aim = rf"E[s] = 0, \quad {COVARIANCE} = −{HESSIAN}"
    names = (
        *("the score", "its mean", "swap the order", "the total", "its covariance"),
        *("differentiate again", "swap again", "the result"),
    )
    fixed_verdict = "Both results come from one fact: probabilities add up to 1 at every θ."

    def total(self, of: str) -> str:
        return rf"\sum_x {of}" if self.demo.under.family.discrete else rf"\int {of} \, dx"

    @property
    def wordings(self) -> dict[str, Wording]:
        total = self.total
        slope = total(r"p \frac{∇p}{p}") + " = " + total("∇p")
        swap = "Swap ∇ and " + ("∑" if self.demo.under.family.discrete else "∫")
        return {
            "slope": Wording("The chain rule: ∇ log p = ∇p / p", "E[s]", slope, "slope"),
            "swap": Wording(f"{swap}: θ does not move the support", "", f"∇ {total('p')}", "moved"),
            "zero": Wording("Probabilities add up to 1", "", "∇1 = 0", "balance"),
            "spread": Wording("The mean is 0", COVARIANCE, SQUARE, "square"),
            "quotient": Wording(
                "The quotient rule", HESSIAN, f"{total('∇^2 p')} − {SQUARE}", "curvature"
            ),
            "again": Wording(
                f"{swap}; line 4", "", f"∇^2 {total('p')} − {COVARIANCE}", "difference"
            ),
            "result": Wording("∇²1 = 0", COVARIANCE, f"−{HESSIAN}", "both"),
        }

    def remark(self, state: ProofState) -> Caption:
        total, result = self.total, self.result(state)
        fisher = written(self.demo.numbers(state)["fisher"])
        return {
            "score": Caption(
                "The score",
                "The score says how fast the log of each outcome's probability grows with θ.",
                rf"s = ∇_θ \log p_θ(x) \qquad θ = {written(self.demo.under.theta, 2)}",
            ),
            "slope": Caption(
                "The mean score",
                "Weighted by p, the score is the slope of p itself. Its mean is this signed area.",
                f"E[s] = {total('∇p')} = {result}",
            ),
            "swap": Caption(
                "The change in the total",
                "Nudge θ. The sum of all the changes in p is the change in the sum.",
                f"{total('∇p')} = ∇ {total('p')} = {result}",
            ),
            "zero": Caption(
                "The mean is 0",
                "The total is 1 at every θ, so what some outcomes gain, the others lose.",
                f"E[s] = ∇1 = {result}",
            ),
            "spread": Caption(
                "The covariance",
                "With a mean of 0, the covariance is the mean square, in which nothing cancels.",
                rf"{COVARIANCE} = {SQUARE} − \cancel{{E[s] E[s]^T}} = {result}",
            ),
            "quotient": Caption(
                "The mean curvature",
                "Differentiate the score once more, and average. The same square appears.",
                f"{HESSIAN} = E "
                rf"\left(\frac{{∇^2 p}}{{p}} − \frac{{∇p ∇p^T}}{{p^2}}\right) = {result}",
            ),
            "again": Caption(
                "The difference cancels",
                "The two shapes differ by ∇²p. Its gains and losses cancel too, "
                "since the total stays 1.",
                rf"{HESSIAN} = \cancel{{∇^2 1}} − {COVARIANCE} = {result}",
            ),
            "result": Caption(
                "Fisher information",
                "Two shapes have one area: the score's covariance is the mean curvature of −log p.",
                f"I(θ) = {COVARIANCE} = −{HESSIAN} = {lit(fisher)}",
            ),
        }[state.phase]

    def score(self, state: ProofState) -> str:
        along = self.demo.along
        return f"I {written(self.demo.numbers(state)['fisher'][along, along])}"
