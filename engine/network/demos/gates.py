"""From a neuron to AND, OR and NOT; why one unit cannot do XNOR, and three that can."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit
from ...core.scripted import ScriptedDemo
from ...errors import LecternError
from ..maths.gates import AND, NAMES, NOR, NOT, OR, bits, truth_inputs
from ..maths.network import Network
from ..maths.propagation import Propagation
from ..settings.lessons import GatesSettings
from .gestures import with_weight
from .training import WeightsState

HEAVIEST = 999
XNOR = "1001"


class Gate(NamedTuple):
    matrices: tuple[tuple[tuple[int, ...], ...], ...]
    goal: str = ""  # the outputs that it should give
    inherits: bool = False  # its first matrix is the last step's, as the user has left it


GATES = {
    "neuron": Gate((((-3, 2, 2),),)),
    "unit": Gate((((-3, 2, 2),),)),
    "and": Gate(((AND,),), "0001"),
    "or": Gate(((OR,),), "0111"),
    "not": Gate(((NOT,),), "10"),
    "nor": Gate(((NOR,),), "1000"),
    "attempt": Gate(((NOR,),), XNOR, inherits=True),
    "proof": Gate(((NOR,),), XNOR, inherits=True),
    "hidden": Gate(((AND, NOR),)),
    "xnor": Gate(((AND, NOR), (OR,)), XNOR, inherits=True),
}


class GatesDemo(ScriptedDemo[GatesSettings, None, WeightsState]):
    settings_type = GatesSettings
    phases = tuple(GATES)

    @classmethod
    def prepare(cls, settings: GatesSettings) -> None:
        return None

    def start(self) -> WeightsState:
        return WeightsState(phase=self.phases[0], theta=_course_weights(self.phases[0]))

    def arrived(self, state: WeightsState) -> WeightsState:
        theta = _course_weights(state.phase)
        if GATES[state.phase].inherits:
            theta[: len(state.theta)] = state.theta
        return replace(state, theta=theta)

    def edit(self, state: WeightsState, edit: Edit) -> WeightsState:
        if edit.name == "restore":
            return replace(state, theta=_course_weights(state.phase))
        if not abs(edit.values[-1]) <= HEAVIEST:
            raise LecternError(f"A gate's weights run from −{HEAVIEST} to {HEAVIEST}.")
        return replace(state, theta=with_weight(self.network(state), state.theta, *edit.values))

    def report(self, state: WeightsState) -> dict[str, Any]:
        passed = self.passed(state)
        return {
            "layers": self.network(state).sizes,
            "weights": state.theta,
            "X": passed.with_bias[1][1:].T,
            "h": passed.h.T,
            "gates": [NAMES[bits(z)] for z in passed.z[passed.L]],
            "iterations": state.iteration,
        }

    def network(self, state: WeightsState) -> Network:
        matrices = GATES[state.phase].matrices
        return Network.of((len(matrices[0][0]) - 1, *map(len, matrices)), "sigmoid")

    def passed(self, state: WeightsState) -> Propagation:
        """Every row of the truth table at once."""
        network = self.network(state)
        x = truth_inputs(network.sizes[0])
        return Propagation(network, x.shape[1]).forward(state.theta, x)

    def row(self, state: WeightsState) -> int:
        return int(self.settings.inputs[: self.network(state).sizes[0]], 2)


def _course_weights(phase: str) -> Floats:
    return np.concatenate([np.ravel(Theta, "F") for Theta in GATES[phase].matrices], dtype=float)
