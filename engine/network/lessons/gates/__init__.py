"""From a neuron to AND, OR and NOT; why one unit cannot do XNOR, and three that can.

The weights can be dragged at any step. The captions name whichever gate they then make.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.scripted import ScriptedLesson
from ....core.setting_types import Choice
from ....core.settings import Effect, setting
from ....core.slide import Panel, Slide
from ....core.working import Working
from ....core.worksheet import Topic
from ....errors import LecternError
from ....plots.controls import Edit
from ....text.claims import Claim, say
from ....text.formulas import lit
from ...edits import with_weight
from ...maths.gates import AND, NAMES, NOR, NOT, OR
from ...maths.network import Network
from ...settings import NotationSettings
from ...training import WEIGHTS_SCHEMA, WeightsState
from ...working import NetworkWorking
from ...worksheets.one_unit import gate
from .drawing import draw_neuron, draw_plane, draw_sigmoid, draw_truth_table, draw_units
from .truth_table import XNOR, TruthTable, short

HEAVIEST = 999
ROWS = {f"{x1}{x2}": f"x₁ = {x1}, x₂ = {x2}" for x1 in "01" for x2 in "01"}
HINT = "Drag a weight up or down, or click it and type. Click a row of the table."


class Gate(NamedTuple):
    """What one step shows. A unit's weights are (bias, x₁, x₂)."""

    layers: list[list[tuple[int, ...]]]  # each layer's units
    goal: str = ""  # the outputs that it should give, down the truth table
    main: str = "units"  # the large picture
    beside: str = "plane"  # and the one under the truth table
    inherits: bool = False  # its first layer is the last step's, as the lecturer has left it

    @property
    def network(self) -> Network:
        inputs = len(self.layers[0][0]) - 1
        return Network.of((inputs, *map(len, self.layers)), "sigmoid")

    @property
    def theta(self) -> Floats:
        return np.concatenate([np.ravel(units, order="F") for units in self.layers], dtype=float)


GATES = {
    "neuron": Gate([[(-3, 2, 2)]], main="neuron", beside="units"),
    "unit": Gate([[(-3, 2, 2)]], beside="sigmoid"),
    "and": Gate([[AND]], "0001"),
    "or": Gate([[OR]], "0111"),
    "not": Gate([[NOT]], "10", beside="sigmoid"),
    "nor": Gate([[NOR]], "1000"),
    "attempt": Gate([[NOR]], XNOR, inherits=True),
    "proof": Gate([[NOR]], XNOR, main="plane", beside="units", inherits=True),
    "hidden": Gate([[AND, NOR]]),
    "xnor": Gate([[AND, NOR], [OR]], XNOR, inherits=True),
}


@dataclass(frozen=True)
class GatesSettings(NotationSettings):
    inputs: str = setting(
        "11",
        "Inputs",
        Choice(ROWS),
        "The row of the truth table that is worked through. Click a row to choose it.",
        Effect.VIEW,
    )


class Gates(ScriptedLesson[WeightsState]):
    title = "Logic gates"
    point = "One unit makes AND, OR or NOT, but XNOR takes a hidden layer."
    conclusion = "A layer makes new features, and the next layer combines them."

    settings: GatesSettings
    shown = ("inputs",)
    more = ("notation",)
    buttons = {"Restore the weights": Edit("restore")}
    schema = WEIGHTS_SCHEMA
    worksheet = Topic(gate)

    phases = {
        "neuron": "a neuron",
        "unit": "the logistic unit",
        # Which gate these make is for the class to say.
        "and": "new weights",
        "or": "new weights",
        "not": "new weights",
        "nor": "new weights",
        "attempt": "try XNOR",
        "proof": "why it fails",
        "hidden": "two hidden units",
        "xnor": "join them",
    }

    def start(self) -> WeightsState:
        return WeightsState(phase="neuron", theta=GATES["neuron"].theta)

    def arrived(self, state: WeightsState) -> WeightsState:
        theta = GATES[state.phase].theta
        if GATES[state.phase].inherits:
            theta[: len(state.theta)] = state.theta
        return replace(state, theta=theta)

    def edit(self, state: WeightsState, edit: Edit) -> WeightsState:
        step = GATES[state.phase]
        if edit.name == "restore":
            return replace(state, theta=step.theta)
        if not abs(edit.values[-1]) <= HEAVIEST:
            raise LecternError(f"A gate's weights run from −{HEAVIEST} to {HEAVIEST}.")
        return replace(state, theta=with_weight(step.network, state.theta, *edit.values))

    def table(self, state: WeightsState) -> TruthTable:
        step = GATES[state.phase]
        return TruthTable(step.network, state.theta, step.goal, self.settings.inputs)

    def caption(self, state: WeightsState) -> Caption:
        table = self.table(state)
        return replace(self._remark(state.phase, table), score=", ".join(table.gates(table.L)))

    def _remark(self, phase: str, table: TruthTable) -> Caption:
        match phase:
            case "neuron":
                return Caption(
                    "A neuron",
                    "Dendrites bring signals in. The cell body adds them up, and if that is "
                    "enough, sends a spike down its axon.",
                    r"\text{inputs } x \quad → \quad \text{a weighted sum } z"
                    r" \quad → \quad \text{an output } h",
                )
            case "unit":
                return Caption(
                    "The logistic unit",
                    "It weighs its inputs, adds a bias, and squashes that sum z to between 0 and "
                    "1 with the sigmoid g.",
                    rf"g(z) = \frac{{1}}{{1 + e^{{−z}}}} \qquad {table.output_formula()}",
                )
            case "attempt":
                return Caption(
                    "Can one unit do XNOR?",
                    f"XNOR is 1 where x₁ = x₂. This unit gets {table.rows_right} of its 4 "
                    "rows right. Drag the weights, and try for all 4.",
                    table.output_formula(),
                )
            case "proof":
                weights = " + ".join(self.settings.symbols.entry(1, 1, j) for j in range(3))
                return Caption(
                    "No line can",
                    "On both diagonals, z has the same sum. XNOR needs that sum to be at "
                    "least 0 for its 1s, and below 0 for its 0s.",
                    f"z(0, 0) + z(1, 1) = z(0, 1) + z(1, 0) = 2{weights}"
                    f" = {lit(short(table.diagonal_sum))}",
                )
            case "hidden":
                first, second = table.gates(2)
                split = {first, second} == {"x₁ AND x₂", "x₁ NOR x₂"}
                return Caption(
                    "Two hidden units",
                    f"Unit a₁ is {first}, and a₂ is {second}."
                    + say(Claim(split, " Each finds one of XNOR's two 1s.")),
                    rf"{table.hidden_formula(0)} \qquad {table.hidden_formula(1)}",
                )
        found, goal = table.outputs, table.goal
        name = NAMES[goal].replace("x₁", "").replace("x₂", "").strip()
        missed = f" It matches {name} in {table.rows_right} of {len(goal)} rows."
        joined = f" Three units do what one cannot: h is {table.last_gate}."
        return Caption(
            say(Claim(found == goal, name), otherwise=f"Aiming for {name}"),
            f"The outputs round to {', '.join(found)}, which is {NAMES[found]}."
            + say(Claim(found != goal, missed), Claim(goal == XNOR, joined)),
            table.output_formula(),
        )

    def draw(self, state: WeightsState, slide: Slide) -> None:
        step, table = GATES[state.phase], self.table(state)

        def show(picture: str, panel: Panel) -> None:
            match picture:
                case "neuron":
                    draw_neuron(panel)
                case "units":
                    draw_units(panel, self.settings.symbols, table)
                case "sigmoid":
                    draw_sigmoid(panel, table)
                case "plane":
                    draw_plane(panel, table, diagonals=state.phase == "proof")

        show(step.main, slide.panel(name="gate", hint=HINT, share=1.3))
        draw_truth_table(slide, table)
        show(step.beside, slide.panel(name="gate beside", hint=HINT, share=1.15))

    def report(self, state: WeightsState) -> dict[str, Any]:
        table = self.table(state)
        return {
            "layers": table.network.sizes,
            "weights": state.theta,
            "X": table.a(1).T,
            "h": table.a(table.L).T,
            "gates": table.gates(table.L),
            "iterations": state.iteration,
        }

    def working(self, before: WeightsState | None, state: WeightsState) -> Working:
        table = self.table(state)
        work = NetworkWorking(self.settings.symbols, table.network, state.theta, "sigmoid")
        work.reads("X has the rows of the truth table.", X=table.a(1).T)
        work.forward(table.passed, table.L, "X")
        return work
