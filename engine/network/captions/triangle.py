"""Three neurons take the triangle's three edges: by training, or by hand."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit
from ...core.history import History
from ...core.settings import Changes
from ...core.showing import Caption
from ...errors import LecternError
from ...text.formulas import lit, matrix
from ...text.numbers import number, percent
from ..data.shapes import TRIANGLE_EDGES
from ..demos.sandbox import Picture, Sandbox, Words
from ..demos.training import TrainingState
from ..pictures.shading import UNIT_COLOURS

ASTRAY = np.array([[0.6, -1, 0.35], [1.9, -0.3, -1], [-4.4, 1.3, 0.45]])
NEARLY_RIGHT = 0.97
EDGES = ("x₁ < 0.5", "x₂ < 0.5", "x₁ + x₂ > 4")


class ThreeEdges(Sandbox):
    def words(self, state: TrainingState) -> Words:
        if (
            self.settings.activation != "relu"
            or len(self.network.sizes) != 3
            or not self.training.m
        ):
            return super().words(state)
        if state.epoch == 0:
            return self._opening(state)
        bias, *weights = self.network.matrices(state.theta)[1][0].tolist()
        explains = state.accuracy >= NEARLY_RIGHT and len(weights) <= 4 and bias < 0 < min(weights)
        if not explains or self.settings.lines != "both":
            return super().words(state)
        tips = r" \quad ".join(
            rf"\colour{{{UNIT_COLOURS[unit]}}}{{a_{unit + 1} = "
            rf"\frac{{{number(-bias)}}}{{{number(weight)}}} = {lit(number(-bias / weight))}}}"
            for unit, weight in enumerate(weights)
        )
        return (
            "One unit, one edge",
            "A unit switches on at its dashed line, but tips the output only at its solid one, "
            "once it has grown enough to beat the bias.",
            rf"Θ_0 + Θ_j a_j = 0 \quad \text{{at}} \quad {tips}",
        )

    def picture(self, state: TrainingState, history: History) -> Picture:
        """Until the edges have formed, the tipping lines would be three more lines at random."""
        picture = super().picture(state, history)
        if state.accuracy >= NEARLY_RIGHT:
            return picture
        return replace(picture, plane=replace(picture.plane, tips=()))

    def _opening(self, state: TrainingState) -> Words:
        first, second = self.network.matrices(state.theta)
        x = r"\frac{x − μ}{s}" if self.settings.standardised else "x"
        return (
            f"A {self.network.name} network",
            (
                "Each ReLU unit is off on one side of its dashed line. "
                "Where will training move the lines?"
            ),
            rf"h = σ(Θ^{{(2)}} g(Θ^{{(1)}} {x})) \quad Θ^{{(1)}} = {matrix(first, 2)} \quad "
            rf"Θ^{{(2)}} = {matrix(second, 2)} \quad J = {lit(number(state.cost))}",
        )


class ByHand(Sandbox):
    """Steps reveal the exact solution one unit at a time, and then train on from it."""

    def start(self) -> TrainingState:
        settings = self.settings
        if self.network.sizes != (2, 3, 1) or settings.dataset != "triangle":
            raise LecternError(
                "This lesson is a 2-3-1 network on the triangle. Use the sandbox for anything else."
            )
        state = super().start()
        return state if settings.weights else self._placed(state, ASTRAY)

    def step(self, state: TrainingState) -> TrainingState:
        unit = self._revealed(state)
        return super().step(state) if unit == 3 else self._reveal(state, unit + 1)

    def edit(
        self, state: TrainingState, edit: Edit
    ) -> TrainingState | Changes | tuple[TrainingState, Changes]:
        return self._reveal(state, 3) if edit.name == "reveal" else super().edit(state, edit)

    @property
    def pace(self) -> float:
        return 1 if self.settings.activation == "step" else 4

    @property
    def horizon(self) -> int:
        return 3 if self.settings.activation == "step" else super().horizon + 3

    def caption(self, state: TrainingState) -> Caption:
        caption, unit = super().caption(state), self._revealed(state)
        if state.phase != "start" and not state.phase.startswith("edge"):
            return caption
        upcoming = f"reveal edge {unit + 1}" if unit < 3 else "train on"
        return replace(caption, next=upcoming, place=f"{unit} of 3 edges revealed")

    def words(self, state: TrainingState) -> Words:
        unit, activation = self._revealed(state), self.settings.activation
        title, sentence, formula = super().words(state)
        if state.phase != "epoch":
            first, second = self.network.matrices(state.theta)
            title = f"Edge {unit}" if unit else "Build it by hand"
            sentence = (
                (
                    f"Unit {unit} is on where {EDGES[unit - 1]}. "
                    "The output is an OR: any one unit tips it."
                )
                if unit
                else (
                    "Drag each unit's line onto an edge, "
                    "with its arrow pointing out of the triangle."
                )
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
        return title, sentence, formula

    def _revealed(self, state: TrainingState) -> int:
        return {"start": 0, "edge 1": 1, "edge 2": 2}.get(state.phase, 3)

    def _reveal(self, state: TrainingState, units: int) -> TrainingState:
        inputs = self.examples.inputs
        lines = np.array([inputs.line(row) for row in self.network.matrices(state.theta)[0]])
        lines[:units] = TRIANGLE_EDGES[:units]
        state = replace(self._placed(state, lines), phase=f"edge {units}", layer=0)
        if units == 3 and self.settings.activation == "step":
            return replace(
                state, stop="Step units have g′ = 0, so training could not move their lines."
            )
        return state

    def _placed(self, state: TrainingState, lines: Floats) -> TrainingState:
        theta = np.empty(self.network.parameters)
        first, second = self.network.matrices(theta)
        first[:] = [self.examples.inputs.weights(line) for line in lines]
        gentle = self.settings.activation in ("step", "linear")
        second[:] = (-0.5, 1, 1, 1) if gentle else (-1, 20, 20, 20)
        return self.training.moved(replace(state, theta=theta))
