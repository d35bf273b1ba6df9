"""The words for why KL serves as a loss."""

from typing import ClassVar

from ...core.derivation import written
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from .. import colours
from ..demos.loss import LossDemo
from ..demos.proof import ProofState
from .formulas import NATS, tint
from .proof import ProofCaptions, Wording

KL, ENTROPY = (
    tint(colours.KL, r"\mathrm{KL}(\hat{P} \parallel P_θ)"),
    tint(colours.P, r"H(\hat{P})"),
)
LIKELIHOOD = r"\sum_i \log P_θ(x^{(i)})"
LOSS = tint(colours.CROSS, rf"−\frac{{1}}{{m}} {LIKELIHOOD}")
CROSS = tint(colours.CROSS, r"−\sum_x \hat{P}(x) \log P_θ(x)")
TERMS = r"\sum_x \hat{P}(x) \log \frac{\hat{P}(x)}{P_θ(x)}"


class LossCaptions(ProofCaptions[LossDemo]):
    aim = rf"\arg\min_θ {KL} = \arg\max_θ {LIKELIHOOD}"
    names = ("the data", "KL", "split the log", "count the samples", "the optimum", "the floor")
    wordings: ClassVar = {
        "kl": Wording("The definition", KL, TERMS, "kl"),
        "split": Wording(
            "The log of a ratio is a difference", "", f"{CROSS} − {ENTROPY}", "entropy"
        ),
        "samples": Wording("Each sample weighs 1/m", "", f"{LOSS} − {ENTROPY}", "samples"),
        "optimum": Wording(
            "The entropy has no θ in it",
            rf"\arg\min_θ {KL}",
            rf"\arg\max_θ {LIKELIHOOD}",
            "optimum",
        ),
        "floor": Wording("KL ≥ 0, in line 3", LOSS, ENTROPY, "floor"),
    }
    fixed_verdict = "KL is 0 only for a perfect fit, and to lower it is to raise the likelihood."

    def remark(self, state: ProofState) -> Caption:
        demo, known, result = self.demo, self.demo.numbers(state), self.result(state)
        m, (symbol,) = sum(demo.counts), demo.family.symbols
        loss, entropy = written(-known["log_likelihood"] / m), written(known["entropy"])
        least = demo.sample.judged(demo.sample.least_kl)[0]
        match state.phase:
            case "data":
                return Caption(
                    "Data as a distribution",
                    "The empirical distribution gives each outcome its share of the samples. "
                    "Drag the counts, and θ.",
                    rf"\hat{{P}} = \frac{{1}}{{{m}}} {matrix([demo.counts], 0, columns=8)}",
                )
            case "kl":
                return Caption(
                    "From the data to the model",
                    "Every θ gives a model, and KL says how badly it fits.",
                    rf"{symbol} = {written(demo.theta, 2)}: \quad {KL} = {result}{NATS}",
                )
            case "split":
                return Caption(
                    "A constant apart",
                    "The cross-entropy is KL lifted by the data's entropy, "
                    "which is the same at every θ.",
                    f"{KL} = {tint(colours.CROSS, loss)} − {tint(colours.P, entropy)} "
                    f"= {result}{NATS}",
                )
            case "samples":
                return Caption(
                    "The usual loss",
                    "To weigh outcomes by their counts is to average over samples: "
                    "this is the mean negative log-likelihood.",
                    rf"{LOSS} = \frac{{{written(-known['log_likelihood'])}}}{{{m}}} "
                    f"= {lit(loss)}{NATS}",
                )
            case "optimum":
                return Caption(
                    "The same optimum",
                    "Lifting a curve does not move its lowest point: "
                    "the least KL is the greatest likelihood.",
                    rf"\arg\min_θ {KL} = \arg\max_θ {LIKELIHOOD} = {result}",
                )
        return Caption(
            "Why KL is a loss",
            say(
                Claim(
                    least < 1e-6,
                    "No model's loss is below the data's entropy. This family gets down to it, "
                    "by matching the data.",
                ),
                otherwise="No model's loss is below the data's entropy. This family cannot match "
                f"the data, and its best is {written(least)} nats above.",
            ),
            f"{LOSS} = {ENTROPY} + {KL} = {loss} ≥ {result}{NATS}",
        )
