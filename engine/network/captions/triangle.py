"""Three neurons take the triangle's three edges: by training, or by hand."""

from dataclasses import replace

import numpy as np

from ...arrays import Ints
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, percent
from ..data.shapes import TRIANGLE_EDGES
from ..demos.training import TrainingState
from ..demos.triangle import ByHandDemo, edges_along
from ..pictures.sandbox import NEARLY_RIGHT
from ..pictures.shading import UNIT_COLOURS
from .sandbox import SandboxCaptions

EDGES = ("x₁ < 0.5", "x₂ < 0.5", "x₁ + x₂ > 4")
SIDES = ("left", "bottom", "long")
SETTLED = 500  # epochs, by which the lines have mostly found their places


class TriangleCaptions(SandboxCaptions):
    def remark(self, state: TrainingState) -> Caption:
        settings, usual = self.settings, super().remark(state)
        shallow = settings.activation == "relu" and len(settings.hidden) == 1
        if not shallow or settings.features or self.network.sizes[-1] > 1 or not self.training.m:
            return usual
        if state.epoch == 0:
            return self._opening(state)
        if settings.dataset != "triangle":
            return usual
        first, second = self.network.matrices(state.theta)
        edges = edges_along(np.array([self.demo.examples.inputs.line(row) for row in first]))
        if state.accuracy < NEARLY_RIGHT:
            why = self._setback(state, edges)
            title = say(Claim(why and state.stop, "No triangle this time"), otherwise=usual.title)
            return Caption(title, why or usual.sentence, usual.formula)
        bias, *weights = second[0].tolist()
        one_each = len(edges) == 3 and set(edges) == {0, 1, 2}
        if not (one_each and bias < 0 < min(weights) and settings.lines == "both"):
            return usual
        tips = r" \quad ".join(
            rf"\textcolor{{{UNIT_COLOURS[unit]}}}{{a_{unit + 1} = "
            rf"\frac{{{number(-bias)}}}{{{number(weight)}}} = {lit(number(-bias / weight))}}}"
            for unit, weight in enumerate(weights)
        )
        return Caption(
            "One unit, one edge",
            "A unit switches on at its dashed line, "
            "but alone it tips the output only at its solid one, where it beats the bias.",
            rf"Θ_0 + Θ_j a_j = 0 \quad \text{{at}} \quad {tips}",
        )

    def _setback(self, state: TrainingState, edges: list[int | None]) -> str:
        """Why this start has not found the triangle."""
        first = self.network.matrices(state.theta)[0]
        on = self.demo.examples.training[0] @ first.T > 0
        dead, flat = (np.flatnonzero(each.all(axis=0)) + 1 for each in (~on, on))
        units, late = len(first), state.stop or state.epoch >= SETTLED
        missed = next((name for edge, name in enumerate(SIDES) if edge not in edges), "")
        again = "Try a new start, or a spare unit."
        return say(
            Claim(units < 3, f"{count(units, 'unit')} cannot take three edges one each. Add more."),
            Claim(
                len(dead) and units - len(dead) < 3,
                f"{_units(dead)} off at every point, so no error gets through: "
                f"too few are left for three edges. {again}",
            ),
            Claim(
                late and len(flat) and units - len(dead) - len(flat) < 3,
                f"{_units(flat)} on at every point, which makes no corner: "
                f"too few are left for three edges. {again}",
            ),
            Claim(late and missed, f"No unit's line runs along the {missed} edge. {again}"),
        )

    def _opening(self, state: TrainingState) -> Caption:
        first, second = self.network.matrices(state.theta)
        on = self.demo.examples.training[0] @ first.T > 0
        in_view = (on.any(axis=0) & ~on.all(axis=0)).any()
        drawn = in_view and self.settings.lines != "none" and len(first) <= len(UNIT_COLOURS)
        line = "its dashed line" if drawn else "a line"
        x = r"\frac{x − μ}{s}" if self.settings.standardised else "x"
        return Caption(
            f"A {self.network.name} network",
            f"Each ReLU unit is off on one side of {line}. Where will training move the lines?",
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
        linear = Claim(
            activation == "linear",
            "A sum of linear units is linear, "
            "so wherever they lie the boundary is one line at most.",
        )
        if state.phase == "epoch" or not self.training.m:
            usual = super().remark(state)
            return replace(usual, sentence=say(linear, otherwise=usual.sentence))
        first, second = self.network.matrices(state.theta)
        placed = self._placed(state)
        exact = unit == 3 and state.accuracy == 1
        # With its unit on and the others off, the output must be on; with all of them off, off.
        off, (bias, *weights) = -float(activation == "tanh"), second[0].tolist()
        rest = bias + off * sum(weights)
        is_or = rest < 0 < rest + (1 - off) * min(weights)
        on = f"Unit {unit} is on where {EDGES[unit - 1]}."
        sentence = say(
            linear,
            Claim(
                exact and all(placed) and is_or and activation in ("relu", "leaky_relu"),
                "These units grow from zero, so the output needs steep weights to tip at the edge.",
            ),
            Claim(
                exact and all(placed) and is_or and activation in ("sigmoid", "tanh"),
                "Steep weights make these smooth units switch like steps, "
                "and the output is their OR.",
            ),
            Claim(
                unit and placed[unit - 1] and is_or,
                f"{on} The output is an OR: any one unit can tip it.",
            ),
            Claim(unit and placed[unit - 1], on),
            otherwise="Drag each unit's line onto an edge, "
            "with its arrow pointing out of the triangle.",
        )
        formula = (
            rf"Θ^{{(1)}} = {matrix(first.round(2), 2)} \quad "
            rf"Θ^{{(2)}} = {matrix(second, 1)} \quad "
            rf"\text{{accuracy}} = {lit(text(percent(state.accuracy)))}"
        )
        title = say(
            Claim(exact, "The exact solution"),
            Claim(unit, f"Edge {unit}"),
            otherwise="Build it by hand",
        )
        return Caption(title, sentence, formula)

    def _placed(self, state: TrainingState) -> list[bool]:
        """Whether each unit lies on its own edge, from which it may have been dragged."""
        lines = map(self.demo.examples.inputs.line, self.network.matrices(state.theta)[0])
        return [
            line @ edge > 0 and np.allclose(line * (edge @ edge), edge * (line @ edge))
            for line, edge in zip(lines, TRIANGLE_EDGES, strict=True)
        ]


def _units(numbers: Ints) -> str:
    """The start of a sentence about them."""
    return f"Unit {numbers[0]} is" if len(numbers) == 1 else f"{len(numbers)} units are"
