"""What a step lights up in the network's diagram. Layers and matrices count from 0."""

from dataclasses import dataclass, field, replace

from ...arrays import Floats
from ..maths.propagation import Propagation
from ..notation import Kind
from ..walkthrough import Walkthrough


@dataclass(frozen=True, eq=False)
class Focus:
    """One example on its way through the network. With no arguments, the units' names alone."""

    values: list[Floats] = field(default_factory=list)  # a, for the layers that it has reached
    errors: dict[int, Floats] = field(default_factory=dict)  # δ, likewise
    target: Floats | None = None  # y
    layer: int | None = None  # the lit units
    matrix: int | None = None  # the lit edges
    flow: int = 0  # along them: 1 forwards, −1 backwards
    numbers: Floats | None = None  # what they stand for, if not for Θ
    kind: Kind = "weights"  # of those numbers
    row: int | None = None  # of the lit edges, only those into this unit
    column: int | None = None  # and of those, only the one from this unit
    carried: dict[int, Floats] = field(default_factory=dict)  # Θδ, back along each edge
    gates: dict[int, Floats] = field(default_factory=dict)  # g′, where that reaches a unit
    sizes: bool = False  # the layers' and the matrices' sizes are lit


def forwards(passed: Propagation, layer: int) -> Focus:
    """The pass of one example, as far as this layer."""
    return Focus([passed.with_bias[each + 1][1:, 0] for each in range(layer + 1)])


def backwards(passed: Propagation, y: Floats, layer: int) -> Focus:
    """The whole forward pass, and the error as far back as this layer."""
    errors = {each: passed.delta[each + 1][:, 0] for each in range(layer, passed.L)}
    carried: dict[int, Floats] = {
        matrix: passed.Theta[matrix + 1][:, 1:] * passed.delta[matrix + 2]
        for matrix in range(layer, passed.L - 1)
    }
    gates = {each: passed.slope[each + 1](passed.a[each + 1])[:, 0] for each in carried}
    reached = forwards(passed, passed.L - 1)
    return replace(reached, errors=errors, carried=carried, gates=gates, target=y[:, 0])


def focus_of(walk: Walkthrough) -> Focus:
    passed, lit, last = walk.passed, walk.layer - 1, walk.passed.L - 1
    match walk.state.phase:
        case "notation":
            return Focus(sizes=True)
        case "input":
            return replace(forwards(passed, 0), layer=0)
        case "row":
            return Focus([*forwards(passed, 0).values, passed.a[2][:1, 0]], matrix=0, row=0, flow=1)
        case "forward":
            return replace(forwards(passed, lit), layer=lit, matrix=lit - 1, flow=1)
        case "cost":
            return replace(forwards(passed, last), target=walk.y[:, 0], layer=last)
        case "chain":
            row, column = walk.edge
            reached = backwards(passed, walk.y, lit + 1)
            return replace(reached, carried={}, matrix=lit, row=row, column=column, flow=-1)
        case "error":
            matrix = lit if lit < last else None
            return replace(backwards(passed, walk.y, lit), layer=lit, matrix=matrix, flow=-1)
        case "moved":
            return Focus()
    reached = replace(backwards(passed, walk.y, 1), carried={}, matrix=lit)
    match walk.state.phase:
        case "sum":
            return replace(reached, numbers=walk.Delta, kind="sum")
        case "gradient":
            return replace(reached, numbers=walk.D, kind="gradient")
    return replace(reached, numbers=walk.updated)
