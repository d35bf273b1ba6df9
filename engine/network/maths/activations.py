"""Each activation g beside its derivative. Both write into a layer's own arrays."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats

LEAK = 0.01


class Layer:
    """One layer's numbers, units × examples. They are reused: allocating costs more than g."""

    def __init__(self, stack: tuple[int, ...], units: int, examples: int, dtype: DTypeLike) -> None:
        self.with_bias: Floats = np.ones((*stack, units + 1, examples), dtype)
        self.a = self.with_bias[..., 1:, :]
        self.z, self.slope, self.delta = (np.empty(self.a.shape, dtype) for _ in range(3))
        # numpy is several times faster with these than with Python's own numbers.
        self.zeros = np.zeros(self.a.shape, dtype)
        self.half, self.one = np.array(0.5, dtype), np.array(1, dtype)


@dataclass(frozen=True)
class Activation:
    label: str
    formula: str
    apply: Callable[[Layer], object]  # a = g(z)
    differentiate: Callable[[Layer], object]  # slope = g′(z), from a
    invert: Callable[[float], float | None]  # the z at which g(z) passes a value, if it does
    bounds: tuple[float, float] | None = None
    kinked: bool = False  # it has no derivative at z = 0


def _sigmoid(u: Layer) -> None:
    """1/(1 + e⁻ᶻ) = ½ + ½ tanh(z/2), which cannot overflow."""
    np.multiply(u.z, u.half, u.a)
    np.tanh(u.a, u.a)
    np.multiply(u.a, u.half, u.a)
    np.add(u.a, u.half, u.a)


ACTIVATIONS = {
    "relu": Activation(
        "ReLU",
        "max(0, z)",
        lambda u: np.maximum(u.z, u.zeros, out=u.a),
        lambda u: np.sign(u.a, u.slope),
        lambda a: a if a > 0 else None,
        kinked=True,
    ),
    "leaky_relu": Activation(
        "Leaky ReLU",
        f"max({LEAK}z, z)",
        lambda u: np.maximum(u.z, np.multiply(u.z, LEAK, u.a), out=u.a),
        lambda u: np.maximum(np.sign(u.a, u.slope), LEAK, out=u.slope),
        lambda a: a if a > 0 else a / LEAK,
        kinked=True,
    ),
    "sigmoid": Activation(
        "Sigmoid",
        r"\frac{1}{1 + e^{−z}}",
        _sigmoid,
        lambda u: np.multiply(np.subtract(u.one, u.a, u.slope), u.a, u.slope),
        lambda a: float(np.log(a / (1 - a))) if 0 < a < 1 else None,
        bounds=(0, 1),
    ),
    "tanh": Activation(
        "tanh",
        r"tanh\,z",
        lambda u: np.tanh(u.z, u.a),
        lambda u: np.subtract(u.one, np.multiply(u.a, u.a, u.slope), u.slope),
        lambda a: float(np.arctanh(a)) if -1 < a < 1 else None,
        bounds=(-1, 1),
    ),
    "linear": Activation(
        "Linear",
        "z",
        lambda u: np.copyto(u.a, u.z),
        lambda u: u.slope.fill(1),
        lambda a: a,
    ),
    "step": Activation(
        "Step",
        "1[z ≥ 0]",
        lambda u: np.greater_equal(u.z, u.zeros, u.a),
        lambda u: u.slope.fill(0),
        lambda a: 0.0 if 0 < a < 1 else None,
        bounds=(0, 1),
        kinked=True,
    ),
}
