"""Logic gates made of sigmoid units. Weights are (bias, x₁, x₂), and h ≥ ½ counts as 1."""

from itertools import product

import numpy as np

from ...arrays import Floats

AND, OR, NOR, NOT = (-30, 20, 20), (-10, 20, 20), (10, -20, -20), (10, -20)

# By their outputs, in the order of `truth_inputs`
NAMES = {
    "00": "always 0", "01": "x₁", "10": "NOT x₁", "11": "always 1",
    "0000": "always 0", "0001": "x₁ AND x₂", "0010": "x₁ AND NOT x₂", "0011": "x₁",
    "0100": "x₂ AND NOT x₁", "0101": "x₂", "0110": "x₁ XOR x₂", "0111": "x₁ OR x₂",
    "1000": "x₁ NOR x₂", "1001": "x₁ XNOR x₂", "1010": "NOT x₂", "1011": "x₁ OR NOT x₂",
    "1100": "NOT x₁", "1101": "x₂ OR NOT x₁", "1110": "x₁ NAND x₂", "1111": "always 1",
}  # fmt: skip


def truth_inputs(inputs: int) -> Floats:
    """A column (1, x₁, …) for each row of the truth table, counting up in binary."""
    return np.array([(1, *row) for row in product((0, 1), repeat=inputs)], float).T


def bits(z: Floats) -> str:
    """What one unit answers to each row."""
    return "".join("1" if each >= 0 else "0" for each in z)
