"""The words for why KL ≥ 0."""

from typing import ClassVar

import numpy as np

from ...core.derivation import written
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from .. import colours
from ..demos.jensen import JensenDemo
from ..demos.proof import ProofState
from ..settings import OUTCOMES
from .formulas import tint
from .proof import TablesProofCaptions, Wording

KL = tint(colours.KL, r"\mathrm{KL}(P \parallel Q)")
RATIO = r"\frac{Q(x)}{P(x)}"
MEAN_OF_LOG, LOG_OF_MEAN = rf"E_P \left(\log {RATIO}\right)", rf"\log E_P \left({RATIO}\right)"
TOTAL = r"\sum_{P(x) > 0} Q(x)"


class JensenCaptions(TablesProofCaptions[JensenDemo]):
    aim = f"{KL} ≥ 0"
    names = (
        *("the points", "their mean", "Jensen's inequality", "cancel P", "add up Q"),
        *("move Q towards P", "make Q equal P", "the result"),
    )
    wordings: ClassVar = {
        "mean": Wording(
            "The definition, with the ratio turned over", f"−{KL}", MEAN_OF_LOG, "centre"
        ),
        "jensen": Wording("Jensen's inequality: log is concave", "", LOG_OF_MEAN, "gap"),
        "cancel": Wording("P cancels in the mean", "", rf"\log {TOTAL}", "mean ratio"),
        "total": Wording("Q adds up to 1", "", r"\log 1 = 0", "one"),
        "result": Wording("Lines 1 to 4, times −1", KL, "0", "kl"),
    }
    fixed_verdict = "KL is never negative, and it is 0 only where Q equals P."

    def remark(self, state: ProofState) -> Caption:
        (p, q), sides = self.demo.tables(state), self.demo.sides(state)
        happen, ratios = np.flatnonzero(p > 0), self.demo.ratios(state)
        unit, result = rf"\, {text(self.demo.settings.unit)}", self.result(state)
        merged = np.allclose(ratios[happen], ratios[happen[0]], rtol=1e-12, atol=0)
        kl, unused = sides["result"].left, q[p == 0].sum() > 0
        logs, products = (
            " + ".join(f"{written(p[i])} {sign} {written(ratios[i])}" for i in happen)
            for sign in (r"\log", "×")
        )
        match state.phase:
            case "points":
                each = (
                    rf"{text(OUTCOMES[i])}: \frac{{{written(q[i])}}}{{{written(p[i])}}} "
                    f"= {written(ratios[i])}"
                    for i in happen
                )
                return Caption(
                    "Can KL be negative?",
                    "Put each outcome that can happen on the logarithm, at Q/P, "
                    "with a weight of P.",
                    r"\qquad ".join(each),
                )
            case "mean":
                return Caption(
                    "The mean of the logs",
                    say(
                        Claim(
                            kl == np.inf,
                            "Q calls an outcome impossible that happens, "
                            "so its point is infinitely far down.",
                        ),
                        otherwise="The points' centre of mass is at a height of −KL.",
                    ),
                    f"−{KL} = {logs} = {result}{unit}",
                )
            case "jensen":
                return Caption(
                    "Jensen's inequality",
                    "No chord rises above the logarithm, so neither does the centre of mass.",
                    rf"{written(sides['jensen'].left)} ≤ \log({products}) = {result}{unit}",
                )
            case "cancel":
                total = " + ".join(written(q[i]) for i in happen)
                return Caption(
                    "The mean of the ratios",
                    "Each weight P cancels the P beneath its ratio, and leaves Q.",
                    rf"\log \sum P(x) {RATIO} = \log({total}) = {result}{unit}",
                )
            case "total":
                return Caption(
                    "At most 1",
                    say(
                        Claim(
                            unused,
                            "Q spends some probability on what never happens, "
                            "so this sum is below 1.",
                        ),
                        otherwise="All of Q lies on outcomes that happen, "
                        "so this sum is exactly 1.",
                    ),
                    rf"\log {written(q[happen].sum())} ≤ \log 1 = {lit('0')}",
                )
        title = {"closer": "Bring Q towards P", "merge": "When is it 0?"}.get(state.phase, "KL ≥ 0")
        sentence = say(
            Claim(
                merged and not unused,
                "Q equals P: the points have merged at 1, no chord is left, and each ≤ is =.",
            ),
            Claim(
                merged,
                "The points have merged, but Q spends probability elsewhere, so KL is above 0.",
            ),
            otherwise="While the points are apart, their centre of mass is below the curve, "
            "and KL is above 0.",
        )
        return Caption(title, sentence, f"{KL} = {lit(written(kl))}{unit}")
