"""The words for logistic regression."""

from ...core.demo import Stop
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from ...text.numbers import count, number, percent
from .. import colours
from ..demos.logistic import LogisticDemo, LogisticState
from ..maths.ascent import is_singular
from .ascent import AscentCaptions
from .formulas import tint


class LogisticCaptions(AscentCaptions[LogisticDemo, LogisticState]):
    names = ("the gradient", "I(θ)", "the Hessian", "move")

    def remark(self, state: LogisticState) -> Caption:
        model = self.demo.data.model
        mean, theta = rf"\frac{{1}}{{{len(model.y)}}} \sum", model.theta(state.natural.weights)
        fisher = tint(colours.FISHER, "I(θ)")
        if state.phase == "start":
            return Caption(
                "Start at θ = 0",
                "The model says 50% everywhere. Two methods will set out from here.",
                rf"h = \frac{{1}}{{1 + e^{{−θ^T x}}}} \quad J = −ℓ = −{mean} "
                rf"[y \ln h + (1 − y) \ln(1 − h)] = {lit(number(state.natural.cost))}",
            )
        if state.phase == "gradient":
            return Caption(
                "The gradient",
                "Each point pulls on θ as hard as the model is wrong about it.",
                rf"g = ∇ℓ = {mean} (y − h) \, x = {lit(matrix(model.raw(state.gradient)))}",
            )
        if state.phase == "fisher":
            covariance = "The score's covariance under the model."
            sentence = say(
                Claim(
                    is_singular(state.fisher),
                    "I(θ) is singular, so the data cannot fix all θ. Its pseudo-inverse is used.",
                ),
                Claim(not state.iteration, f"{covariance} At θ = 0, h(1 − h) = ¼ for all."),
                otherwise=f"{covariance} Points near the boundary weigh most.",
            )
            entries = lit(matrix(model.raw(state.fisher)))
            formula = rf"{fisher} = {mean} h(1 − h) \, x x^T = {entries}"
            return Caption("Fisher information", sentence, formula)
        if state.hessian is not None:
            return Caption(
                "The Hessian",
                "Now measure the curvature of ℓ by nudging θ. The very same matrix appears.",
                rf"−H = −∇^2 ℓ = {lit(matrix(-model.raw(state.hessian)))} \quad "
                f"{fisher} = {matrix(model.raw(state.fisher))}",
            )
        assert state.last_step is not None
        halved = count(state.halvings, "time")
        sentence = say(
            Claim(state.halvings, f"The full step overshot, so it was halved {halved}."),
            otherwise="I(θ) is −H, so the natural step with η = 1 is exactly Newton's step.",
        )
        d = model.theta(state.last_step)
        share = rf"\frac{{1}}{{{2**state.halvings}}}" if state.halvings else ""
        return Caption(
            "Natural step = Newton's step",
            sentence,
            f"θ ← θ + {share} I^{{−1}} g = θ − {share} H^{{−1}} g = "
            f"{matrix(model.theta(state.natural.weights - state.last_step))} + {matrix(d)} = "
            f"{lit(matrix(theta))}",
        )

    def score(self, state: LogisticState) -> str:
        return f"cost {number(state.natural.cost)}, {percent(state.natural.accuracy)} right"

    def verdict(self, state: LogisticState) -> str:
        if state.natural.accuracy == 1:
            return "A line separates the classes, so θ would grow for ever. There is no best fit."
        if state.stop is Stop.CONVERGED:
            return f"Converged in {count(state.iteration, 'move')}."
        return super().verdict(state)

    @property
    def notices(self) -> tuple[str, ...]:
        classes, positive = self.demo.data.class_count, self.demo.data.points.classes[1]
        notice = f"Of {classes} classes, {positive} is fitted against the rest."
        return (notice,) if classes > 2 else ()
