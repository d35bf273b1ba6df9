"""An iteration told as a few phases, of which the last is the move."""

from dataclasses import dataclass

from ..core.demo import State


@dataclass(frozen=True)
class Cycle:
    names: dict[str, str]  # the phases in order, each with what the Next button calls it

    def after(self, state: State, stride: str) -> str:
        phases = list(self.names)
        if stride != "phase":
            return phases[-1]
        return phases[phases.index(state.phase) + 1] if state.phase in phases[:-1] else phases[0]

    def place(self, state: State, stride: str) -> str:
        phases = list(self.names)
        move = f"move {state.iteration + (state.phase in phases[:-1])}"
        if state.phase not in phases or stride != "phase":
            return move
        return f"{move} · step {phases.index(state.phase) + 1} of {len(phases)}"
