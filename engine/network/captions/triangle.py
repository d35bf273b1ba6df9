"""Three neurons take the triangle's three edges: by training, or by hand."""

from dataclasses import replace

from ...core.showing import Caption
from ...text.formulas import lit, matrix
from ...text.numbers import number, percent
from ..demos.training import TrainingState
from ..demos.triangle import ByHandDemo
from ..pictures.sandbox import NEARLY_RIGHT
from ..pictures.shading import UNIT_COLOURS
from .sandbox import SandboxCaptions

EDGES = ("x₁ < 0.5", "x₂ < 0.5", "x₁ + x₂ > 4")


class TriangleCaptions(SandboxCaptions):
    def remark(self, state: TrainingState) -> Caption:
        settings = self.settings
        if settings.activation != "relu" or len(settings.hidden) != 1 or not self.training.m:
            return super().remark(state)
        if state.epoch == 0:
            return self._opening(state)
        bias, *weights = self.network.matrices(state.theta)[1][0].tolist()
        explains = state.accuracy >= NEARLY_RIGHT and len(weights) <= 4 and bias < 0 < min(weights)
        if not explains or settings.lines != "both":
            return super().remark(state)
        tips = r" \quad ".join(
            rf"\colour{{{UNIT_COLOURS[unit]}}}{{a_{unit + 1} = "
            rf"\frac{{{number(-bias)}}}{{{number(weight)}}} = {lit(number(-bias / weight))}}}"
            for unit, weight in enumerate(weights)
        )
        return Caption(
            "One unit, one edge",
            "A unit switches on at its dashed line, but tips the output only at its solid one, "
            "once it has grown enough to beat the bias.",
            rf"Θ_0 + Θ_j a_j = 0 \quad \text{{at}} \quad {tips}",
        )

    def _opening(self, state: TrainingState) -> Caption:
        first, second = self.network.matrices(state.theta)
        x = r"\frac{x − μ}{s}" if self.settings.standardised else "x"
        return Caption(
            f"A {self.network.name} network",
            "Each ReLU unit is off on one side of its dashed line. "
            "Where will training move the lines?",
            rf"h = σ(Θ^{{(2)}} g(Θ^{{(1)}} {x})) \quad Θ^{{(1)}} = {matrix(first, 2)} \quad "
            rf"Θ^{{(2)}} = {matrix(second, 2)} \quad J = {lit(number(state.cost))}",
        )


class ByHandCaptions(SandboxCaptions):
    demo: ByHandDemo

    def caption(self, state: TrainingState) -> Caption:
        caption, unit = super().caption(state), self.demo.revealed(state)
        if state.phase != "start" and not state.phase.startswith("edge"):
            return caption
        upcoming = f"reveal edge {unit + 1}" if unit < 3 else "train on"
        return replace(caption, next=upcoming, place=f"{unit} of 3 edges revealed")

    def remark(self, state: TrainingState) -> Caption:
        unit, activation = self.demo.revealed(state), self.settings.activation
        usual = super().remark(state)
        title, sentence, formula = usual.title, usual.sentence, usual.formula
        if state.phase != "epoch":
            first, second = self.network.matrices(state.theta)
            title = f"Edge {unit}" if unit else "Build it by hand"
            sentence = (
                f"Unit {unit} is on where {EDGES[unit - 1]}. "
                "The output is an OR: any one unit tips it."
                if unit
                else "Drag each unit's line onto an edge, "
                "with its arrow pointing out of the triangle."
            )
            formula = (
                rf"Θ^{{(1)}} = {matrix(first.round(2), 2)} \quad "
                rf"Θ^{{(2)}} = {matrix(second, 1)} \quad "
                rf"\text{{accuracy}} = {lit(percent(state.accuracy))}"
            )
        if activation == "linear":
            sentence = (
                "A sum of linear units is linear, "
                "so wherever they lie the boundary is one line at most."
            )
        elif state.phase == "edge 3" and state.accuracy == 1:
            title = "The exact solution"
            if activation != "step":
                sentence = (
                    "These units grow from zero, "
                    "so the output needs steep weights to tip at the edge."
                )
        return Caption(title, sentence, formula)
