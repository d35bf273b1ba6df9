"""Three units take the triangle's three edges, dragged there by hand.

Steps reveal the exact solution one unit at a time, and then train on from it.
"""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.slide import Slide
from ...core.state import Stop
from ...errors import LecternError
from ...plots.controls import Edit, Grip
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import percent
from ..data.shapes import TRIANGLE_EDGES
from ..drawing.shading import UNIT_COLOURS
from ..formulas import assigned
from ..lesson import Edited, TrainingLesson
from ..settings import DATA_KEYS, ON_TRIANGLE
from ..training import TrainingState

EDGES = ("x₁ < 0.5", "x₂ < 0.5", "x₁ + x₂ > 4")
FIRST_LINES = np.array([[0.6, -1, 0.35], [1.9, -0.3, -1], [-4.4, 1.3, 0.45]])  # the first lines
# How steep the hidden units are, and the output weights that make an OR of them
SOLUTIONS = {
    "step": (1, (-0.5, 1, 1, 1)),
    "linear": (1, (-0.5, 1, 1, 1)),
    "relu": (1, (-1, 20, 20, 20)),
    "leaky_relu": (1, (-1, 20, 20, 20)),
    "sigmoid": (20, (-10, 20, 20, 20)),
    "tanh": (20, (40, 20, 20, 20)),
}
REACH = 18  # pixels within which a line can be taken hold of


class ByHand(TrainingLesson):
    title = "Build it by hand"
    point = "Three lines and an OR make a triangle, unless the units are linear."

    preset = ON_TRIANGLE | {"activation": "step", "rate": 0.05, "epochs": 200, "goal": 0}
    shown = ("activation", "rate")
    more = (*DATA_KEYS, "optimiser", "l2", "epochs", "notation")
    buttons = {"Reveal the solution": Edit("reveal")}
    takes_file = False

    def start(self) -> TrainingState:
        settings = self.settings
        if self.network.sizes != (2, 3, 1) or settings.dataset != "triangle":
            raise LecternError(
                "This lesson is a 2-3-1 network on the triangle. Use the sandbox for anything else."
            )
        state = super().start()
        return state if settings.weights else self._with_lines(state, FIRST_LINES)

    def step(self, state: TrainingState) -> TrainingState:
        unit = self.revealed(state)
        return super().step(state) if unit == 3 else self._reveal(state, unit + 1)

    def edit(self, state: TrainingState, edit: Edit) -> Edited:
        """Turns each drag into a "line" through two points. The last two values are the pointer."""
        match edit.name, edit.values:
            case "reveal", _:
                return self._reveal(state, 3)
            case "move start", (unit, x2, y2, x1, y1):
                edit = Edit("line", (unit, x1, y1, x2, y2))
            case "slide", (unit, across, up, x, y):
                edit = Edit("line", (unit, x, y, x + across, y + up))
        return super().edit(state, edit)

    @property
    def pace(self) -> float:
        return 1 if self.settings.activation == "step" else 4

    @property
    def steps(self) -> int:
        return 3 if self.settings.activation == "step" else super().steps + 3

    def revealed(self, state: TrainingState) -> int:
        """How many units have been given their edges."""
        return {"start": 0, "edge 1": 1, "edge 2": 2}.get(state.phase, 3)

    def _reveal(self, state: TrainingState, units: int) -> TrainingState:
        lines = self.lines(state) / SOLUTIONS[self.settings.activation][0]
        lines[:units] = TRIANGLE_EDGES[:units]
        state = replace(self._with_lines(state, lines), phase=f"edge {units}", layer=0)
        stuck = units == 3 and self.settings.activation == "step"
        return replace(state, stop=Stop.NO_SLOPE) if stuck else state

    def _with_lines(self, state: TrainingState, lines: Floats) -> TrainingState:
        theta = np.empty(self.network.parameters)
        first, second = self.network.matrices(theta)
        steepness, second[:] = SOLUTIONS[self.settings.activation]
        first[:] = [steepness * self.examples.inputs.weights(line) for line in lines]
        return self.training.rescored(replace(state, theta=theta))

    def caption(self, state: TrainingState) -> Caption:
        caption, unit = super().caption(state), self.revealed(state)
        if state.phase != "start" and not state.phase.startswith("edge"):
            return caption
        upcoming = f"reveal edge {unit + 1}" if unit < 3 else "train on"
        return replace(caption, next=upcoming, place=f"{unit} of 3 edges revealed")

    def remark(self, state: TrainingState) -> Caption:
        unit, activation = self.revealed(state), self.settings.activation
        linear = Claim(
            activation == "linear",
            "A sum of linear units is linear, "
            "so wherever they lie the boundary is one line at most.",
        )
        if state.phase == "epoch" or not self.training.m:
            usual = super().remark(state)
            return replace(usual, sentence=say(linear, otherwise=usual.sentence))
        first, second = self.network.matrices(state.theta)
        placed = self._on_their_edges(state)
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
            rf"{assigned(self.write.parts(1, first.round(2)), 2)} \quad "
            rf"{assigned(self.write.parts(2, second), 1)} \quad "
            rf"\text{{accuracy}} = {lit(text(percent(state.accuracy)))}"
        )
        title = say(
            Claim(exact and all(placed), "The exact solution"),
            Claim(unit, f"Edge {unit}"),
            otherwise="Build it by hand",
        )
        return Caption(title, sentence, formula)

    def _on_their_edges(self, state: TrainingState) -> list[bool]:
        """Whether each unit lies on its own edge, from which it may have been dragged."""
        lines, edges = self.lines(state), TRIANGLE_EDGES
        dots = (lines * edges).sum(axis=1, keepdims=True)
        parallel = np.isclose(lines * np.square(edges).sum(axis=1, keepdims=True), edges * dots)
        placed: list[bool] = (parallel & (dots > 0)).all(axis=1).tolist()
        return placed

    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane = self.plane(state)
        hint = "Drag a line to slide it, or a ring to turn it. Click its arrow to flip it."
        plot = plane.axes(slide.panel(plane.title, "handles", note=plane.legend, hint=hint).plot)
        replace(plane, switches=(), tips=()).draw_on(plot)
        for unit, ends in plane.switches:
            _draw_movable_line(plot, unit, ends)
        self.diagram(state).draw(slide)


def _draw_movable_line(plot: Plot, unit: int, ends: Floats) -> None:
    """A unit's line, with two rings to turn it by, and an arrow to the side where it is on."""
    colour, key, along = UNIT_COLOURS[unit], f"unit {unit}", ends[:, 1] - ends[:, 0]
    first, middle, last = ends[:, 0] + np.outer([0.2, 0.5, 0.8], along)
    length = float(np.hypot(*along)) / plot.view.width or 1  # in widths of the plot
    tip = middle + 0.08 * np.array([-along[1], along[0]]) / length
    plot.line(ends[0], ends[1], colour, 5, dashed=True, key=key)
    plot.arrow(middle, tip, colour, 5, key=key)
    for (x, y), edit in (
        (first, Edit("move start", (unit, *last))),
        (last, Edit("line", (unit, *first))),
    ):
        plot.marker(x, y, "card", colour, 24, width=5, key=key)
        plot.grip(x, y, edit, REACH)

    shares = np.linspace(0, 1, int(40 * length) + 2)
    clear_of_rings = abs(abs(shares - 0.5) - 0.3) * length > 0.04
    places, slide = (
        ends[:, 0] + np.outer(shares[clear_of_rings], along),
        Edit("slide", (unit, *along)),
    )
    plot.chart.controls += [Grip(xy, slide, REACH, None) for xy in places[..., None]]
    x, y = np.add.outer((middle + 3 * tip) / 4, plot.view.width * np.array([-0.04, 0.04]))
    plot.button(x, y, Edit("line", (unit, *last, *first)))
