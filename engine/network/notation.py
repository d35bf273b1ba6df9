"""The two ways in which courses write a network, as one table of symbols.

Andrew Ng's Θ⁽ˡ⁾ has the biases as its first column, and his inputs are layer 1. CS229 keeps W and b
apart, and its inputs are layer 0. The code always counts as the first does, and so do the arguments
here. Symbols are TeX; `plain` writes them for a sentence.
"""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ..arrays import Floats
from ..text.numbers import lowered, raised

Kind = Literal["weights", "sum", "gradient"]  # what a matrix holds for each edge
Layer = int | str  # a number, or "l" or "l+1" in a rule
_SMALL = str.maketrans("ΘW", "θw")
_SPELT = str.maketrans({"Θ": "Theta", "Δ": "Delta"})


class Notation(NamedTuple):
    """One column of the table below."""

    first: int  # the number of the input layer
    raised: str  # a layer's number, as it is raised
    size: str  # how many units a layer has
    parameters: str  # all of them, as J takes them
    slopes: str  # the whole gradient
    weights: tuple[str, ...]  # one matrix; or the weights, and the biases apart
    sum: tuple[str, ...]  # their slopes, added up over the examples
    gradient: tuple[str, ...]
    unit_sum: str  # the z of a lone unit
    bias_node: str  # in a diagram, where the biases' edges begin

    @property
    def apart(self) -> bool:
        """Whether the biases stand apart, so that no layer has a bias unit."""
        return len(self.weights) > 1

    @property
    def W(self) -> str:
        """The letter of the weights."""
        return self.weights[0]

    @property
    def J(self) -> str:
        return f"J({self.parameters})"

    def number(self, layer: Layer) -> Layer:
        """What this course calls a layer."""
        if isinstance(layer, int):
            return layer - 1 + self.first
        return layer if self.first else {"l": "l−1", "l+1": "l"}[layer]

    def of_layer(self, letter: str, layer: Layer, unit: object = "") -> str:
        """Such as a⁽²⁾, or one unit's entry in it."""
        return self._marked(letter, self.number(layer), unit)

    def a(self, layer: Layer, unit: object = "") -> str:
        return self.of_layer("a", layer, unit)

    def z(self, layer: Layer, unit: object = "") -> str:
        return self.of_layer("z", layer, unit)

    def delta(self, layer: Layer, unit: object = "") -> str:
        return self.of_layer("δ", layer, unit)

    def s(self, layer: Layer) -> str:
        return self.size.format(self.number(layer))

    def names(self, matrix: Layer, kind: Kind = "weights") -> list[str]:
        """The name of the matrix that leaves this layer, or those of its weights and its biases."""
        return [self._marked(letter, matrix) for letter in getattr(self, kind)]

    def name(self, matrix: Layer, kind: Kind = "weights") -> str:
        """Its `names`, as one plain text."""
        return plain(", ".join(self.names(matrix, kind)))

    def joined(self, matrix: int) -> str:
        """Its names in plain text, biases first, for a picture that has them as column 0."""
        return plain(", ".join(self.names(matrix)[::-1]))

    def split(self, values: Floats) -> list[Floats]:
        """A matrix with its bias column first, in the parts that `names` names."""
        return [values[..., 1:], values[..., :1]] if self.apart else [values]

    def parts(self, matrix: int, values: Floats, kind: Kind = "weights") -> dict[str, Floats]:
        return dict(zip(self.names(matrix, kind), self.split(values), strict=True))

    def penalised(self, matrix: Layer) -> str:
        """A matrix without its biases."""
        return self._marked(self.W, matrix, "" if self.apart else "j≥1")

    def entry(
        self, matrix: Layer, row: int | str, column: int | str, kind: Kind = "weights"
    ) -> str:
        """One weight's symbol. Rows count from 1, and column 0 is the bias."""
        letters = getattr(self, kind)
        if self.apart and column == 0:
            return self._marked(letters[1], matrix, row)
        comma = "," if len(f"{row}{column}") > 2 else ""
        return self._marked(letters[0], matrix, f"{row}{comma}{column}")

    def of_unit(self, column: int | str, kind: Kind = "weights") -> str:
        """A lone unit's weight, in small letters. Column 0 is its bias."""
        letters = [each.translate(_SMALL) for each in getattr(self, kind)]
        return letters[1] if self.apart and column == 0 else f"{letters[0]}_{column}"

    def weighted(self, matrix: Layer, a: str = "") -> str:
        """The next layer's z, from this one's a."""
        weights, *biases = self.names(matrix)
        return " + ".join([f"{weights} {a or self.a(matrix)}", *biases])

    def unrolled(self, matrix: int) -> str:
        """A matrix's part of the vector θ, in which its biases come first."""
        weights, *biases = self.names(matrix)
        return "; ".join([*biases, f"{weights}(:)"])

    def spelt(self, kind: str) -> tuple[str, ...]:
        """A `Kind`, or what an optimiser remembers, as a student's code would call its parts."""
        if kind not in self._fields:
            return tuple(kind + each for each in self.weights) if self.apart else (kind,)
        return tuple(each.translate(_SPELT) for each in getattr(self, kind))

    def variables(
        self, matrices: Iterable[Floats], kind: str = "weights", suffix: str = ""
    ) -> dict[str, Floats]:
        """The matrices by those names: Theta1, Theta2, …; or W1 and the vector b1, W2, …"""
        return {
            f"{name}{j}{suffix}": part[..., 0] if is_bias else part
            for j, values in enumerate(matrices, 1)
            for is_bias, (name, part) in enumerate(
                zip(self.spelt(kind), self.split(values), strict=True)
            )
        }

    def _marked(self, letter: str, above: Layer, below: object = "") -> str:
        lower = f"_{{{below}}}" if below != "" else ""
        return f"{letter}{lower}^{{{self.raised.format(above)}}}"


# fmt: off
_TABLE: dict[str, tuple[Any, Any]] = {
    "first":      (1,                               0),
    "raised":     ("({})",                          "[{}]"),
    "size":       ("s_{{{}}}",                      "n^{{[{}]}}"),
    "parameters": ("Θ",                             "W, b"),
    "slopes":     ("D",                             "dθ"),
    "weights":    (("Θ",),                          ("W", "b")),
    "sum":        (("Δ",),                          ("ΔW", "Δb")),
    "gradient":   (("D",),                          ("dW", "db")),
    "unit_sum":   ("θ^T x",                         "w^T x + b"),
    "bias_node":  ("+1",                            "b"),
}
# fmt: on
THETA, WB = (Notation(**{key: row[i] for key, row in _TABLE.items()}) for i in (0, 1))
NOTATIONS = {"theta": THETA, "wb": WB}


def plain(tex: str) -> str:
    """Numbered symbols in plain text, which has no raised square brackets: Θ₁₂⁽¹⁾, or W₁₂[1]."""
    tex = re.sub(r"_\{([\d,]+)\}|_(\d)", lambda m: _lowered(m[1] or m[2]), tex)
    tex = re.sub(r"\^\{\((\d+)\)\}", lambda m: f"⁽{raised(int(m[1]))}⁾", tex)
    return re.sub(r"\^\{(\[.+?\])\}", r"\1", tex)


def _lowered(numbers: str) -> str:
    return "".join(lowered(int(each)) if each.isdigit() else each for each in numbers)
