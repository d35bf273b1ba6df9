"""Each activation g beside its slope g′(z), which is written in terms of a = g(z).

They work in place, since a second array for each step of a formula slows a large layer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats

LEAK = 0.01


@dataclass(frozen=True)
class Activation:
    g: Callable[..., object]  # g(z, out=a) writes into a, which lies under its bias unit
    slope: Callable[[Floats], Floats]
    inverse: Callable[[float], float | None]  # the z at which g(z) passes a value, if it does
    bounds: tuple[float, float] | None = None
    kinked: bool = False  # it has no derivative at z = 0


@lru_cache(maxsize=64)
def constant(value: float, dtype: DTypeLike = float, shape: tuple[int, ...] = ()) -> Floats:
    """Python's own numbers are slow: numpy converts them at every use, and compares them singly."""
    return np.full(shape, value, dtype)


def relu(z: Floats, out: Floats | None = None) -> Floats:
    return np.maximum(z, constant(0, z.dtype, z.shape), out=out)


def sigmoid(z: Floats, out: Floats | None = None) -> Floats:
    """1/(1 + e⁻ᶻ) = ½ + ½ tanh(z/2), which cannot overflow."""
    half = constant(0.5, z.dtype)
    a = np.multiply(half, z, out)
    np.tanh(a, a)
    a *= half
    a += half
    return a


def sigmoid_slope(a: Floats) -> Floats:
    """a(1 − a)"""
    slope = constant(1, a.dtype) - a
    slope *= a
    return slope


def tanh_slope(a: Floats) -> Floats:
    """1 − a²"""
    squares = a * a
    return np.subtract(constant(1, a.dtype), squares, squares)


ACTIVATIONS = {
    "relu": Activation(g=relu, slope=np.sign, inverse=lambda a: a if a > 0 else None, kinked=True),
    "leaky_relu": Activation(
        g=lambda z, out: np.maximum(z, LEAK * z, out=out),
        slope=lambda a: np.maximum(np.sign(a), constant(LEAK, a.dtype, a.shape)),
        inverse=lambda a: a if a > 0 else a / LEAK,
        kinked=True,
    ),
    "sigmoid": Activation(
        g=sigmoid,
        slope=sigmoid_slope,
        inverse=lambda a: float(np.log(a / (1 - a))) if 0 < a < 1 else None,
        bounds=(0, 1),
    ),
    "tanh": Activation(
        g=np.tanh,
        slope=tanh_slope,
        inverse=lambda a: float(np.arctanh(a)) if -1 < a < 1 else None,
        bounds=(-1, 1),
    ),
    "linear": Activation(g=np.positive, slope=np.ones_like, inverse=lambda a: a),
    "step": Activation(
        g=lambda z, out: np.greater_equal(z, 0, out=out),
        slope=np.zeros_like,
        inverse=lambda a: 0.0 if 0 < a < 1 else None,
        bounds=(0, 1),
        kinked=True,
    ),
}
