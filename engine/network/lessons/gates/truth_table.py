"""What a small network answers to every row of a truth table, in numbers and in formulas."""

from ....arrays import Floats
from ....text.formulas import lit
from ....text.numbers import number
from ...formulas import compact
from ...maths.gates import NAMES, bits, truth_inputs
from ...maths.network import Network
from ...maths.propagation import Propagation

XNOR = "1001"


class TruthTable:
    """Every row goes through the network at once. Layers count from 1, and the last is L."""

    def __init__(self, network: Network, theta: Floats, goal: str, chosen: str) -> None:
        self.network, self.theta, self.L = network, theta, len(network.sizes)
        self.goal = goal  # the outputs that are wanted, such as "0001", if any are
        self.chosen = chosen  # x₁ and x₂ of the row that is worked through, such as "10"
        self.row = int(chosen[: network.sizes[0]], 2)
        x = truth_inputs(network.sizes[0])
        self.passed = Propagation(network, x.shape[1]).forward(theta, x)
        self.z = self.passed.z[self.L]  # the last layer's units × the rows

    def a(self, layer: int) -> Floats:
        """A layer's values: its units × the rows."""
        return self.passed.with_bias[layer][1:]

    def gates(self, layer: int) -> list[str]:
        """What each unit of a layer computes of x, such as "x₁ AND x₂"."""
        return [NAMES[bits(z)] for z in self.passed.z[layer]]

    @property
    def outputs(self) -> str:
        """h, rounded, down the table."""
        return bits(self.z[0])

    @property
    def rows_right(self) -> int:
        return sum(found == wanted for found, wanted in zip(self.outputs, self.goal, strict=True))

    @property
    def diagonal_sum(self) -> float:
        """z(0, 0) + z(1, 1), which for one unit is also z(0, 1) + z(1, 0)."""
        return float(self.z[0, 0] + self.z[0, 3])

    @property
    def last_gate(self) -> str:
        """The gate that the output unit makes of its own inputs, such as "a₁ OR a₂"."""
        weights = self.passed.Theta[self.L - 1][0]
        return NAMES[bits(weights @ truth_inputs(len(weights) - 1))].replace("x", "a")

    def hidden_formula(self, unit: int) -> str:
        """A unit of layer 2, worked out for the chosen row."""
        symbols = _weighted_sum(self.passed.Theta[1][unit], ["x_1", "x_2"])
        return f"a_{unit + 1} = g({symbols}) = {self._squashed(2, unit)}"

    def output_formula(self) -> str:
        """h, worked out for the chosen row, with its inputs put in."""
        weights, inputs = self.passed.Theta[self.L - 1][0], self.a(self.L - 1)[:, self.row]
        if self.L == 2:
            letter, equals, values = "x", "=", [short(x) for x in inputs]
        else:
            letter, equals, values = "a", "≈", [number(round(a, 3)) for a in inputs]
        symbols = _weighted_sum(weights, [f"{letter}_{j + 1}" for j in range(len(inputs))])
        numbers = _weighted_sum(weights, [f" · {value}" for value in values])
        return f"h = g({symbols}) {equals} g({numbers}) {equals} {self._squashed(self.L, 0)}"

    def _squashed(self, layer: int, unit: int) -> str:
        z, a = self.passed.z[layer][unit, self.row], self.a(layer)[unit, self.row]
        return f"g({short(z)}) ≈ {lit(f'{a:.3f}')}"


def short(value: float) -> str:
    """A number with no needless zeros, since weights are mostly whole."""
    return compact(float(f"{value + 0:.4g}")).replace("-", "−")


def _weighted_sum(weights: Floats, inputs: list[str]) -> str:
    """Such as −30 + 20x₁ + 20x₂."""
    terms = zip(weights[1:], inputs, strict=True)
    signed = (f" {'+' if weight >= 0 else '−'} {short(abs(weight))}{x}" for weight, x in terms)
    return short(weights[0]) + "".join(signed)
