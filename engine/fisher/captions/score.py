"""The words for scores, their spread and the curvature."""

from ...arrays import Floats
from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import colours
from ..demos.score import SIZES, ScoreDemo
from ..pictures.score import written
from .formulas import tint

_NAMES = {"spread": "their spread", "curvature": "the curvature"}


class ScoreCaptions(ScriptedCaptions[ScoreDemo, State]):
    names = tuple(_NAMES.get(phase, count(n, "sample")) for phase, n in SIZES.items())
    fixed_verdict = "The scores' covariance and the mean curvature both tend to I(θ)."

    def remark(self, state: State) -> Caption:
        draws, n = self.demo.data, SIZES[state.phase]
        mean, covariance, curvature = map(_entries, draws.at(n))
        fisher = f"{tint(colours.FISHER, 'I(θ)')} = {_entries(draws.fisher)}"
        spread = tint(colours.P, r"\mathrm{Cov}[s]")
        bend = tint(colours.CURVATURE, rf"−{text('mean')} \, ∇^2 \ln p")
        average = rf"\frac{{1}}{{{n}}} \sum"
        if n <= 3:
            x = written(draws.family, draws.x[n - 1])
            symbols = ", ".join(text(symbol) for symbol in draws.family.symbols)
            return Caption(
                "The score",
                f"Draw x = {x}. Its score is the slope of its log-likelihood: its pull on θ.",
                rf"s = ∇_{{{symbols}}} \ln p_θ({x}) = {lit(_entries(draws.scores[:, n - 1]))}",
            )
        if state.phase == "spread":
            return Caption(
                "Their spread",
                "Steep slopes mean that a sample says much about θ. That is Fisher information.",
                rf"{spread} = {average} s s^T = {lit(covariance)} \quad {fisher}",
            )
        if state.phase == "curvature":
            return Caption(
                "The curvature",
                "Now ignore the slopes, and ask how sharply the curves bend on average.",
                rf"{bend} = −{average} ∇^2 \ln p_θ(x) = {lit(curvature)} \quad {fisher}",
            )
        if not self.demo.reached(state, "spread"):
            return Caption(
                "Scores average to 0",
                "Samples pull θ both ways. At the true θ the pulls cancel, more so as n grows.",
                rf"\bar{{s}} = {average} ∇ \ln p_θ(x) = {lit(mean)} \quad E[s] = 0",
            )
        return Caption(
            count(n, "sample"),
            "The mean score tends to 0, while spread and curvature close in on the same I(θ).",
            rf"\bar{{s}} = {mean} \quad {spread} = {lit(covariance)} \quad "
            rf"{bend} = {lit(curvature)} \quad {fisher}",
        )

    def score(self, state: State) -> str:
        return count(SIZES[state.phase], "sample")


def _entries(values: Floats) -> str:
    return number(values.item()) if values.size == 1 else matrix(values)
