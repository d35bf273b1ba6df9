"""Each loss with its output units and its δ. Costs come from z, so that they stay finite."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .activations import ACTIVATIONS, Layer

_SIGMOID = ACTIVATIONS["sigmoid"]


@dataclass(frozen=True)
class Loss:
    label: str
    formula: str  # for one example and one output
    output: Callable[[Layer], object]  # h from z
    cost: Callable[[Layer, Floats], Floats]  # outputs × examples, given y
    delta: Callable[[Layer, Floats], object]  # δ = ∂cost/∂z, given y


def _logistic_cost(u: Layer, y: Floats) -> Floats:
    cost: Floats = np.maximum(u.z, u.zeros) - y * u.z + np.log1p(np.exp(-np.abs(u.z)))
    return cost


def _softmax(u: Layer) -> None:
    np.exp(u.z - u.z.max(axis=-2, keepdims=True), u.a)
    u.a /= u.a.sum(axis=-2, keepdims=True)


def _softmax_cost(u: Layer, y: Floats) -> Floats:
    # −log hₖ = (max z − zₖ) − log(max h), and the largest h is never below 1/K.
    largest_z, largest_h = (each.max(axis=-2, keepdims=True) for each in (u.z, u.a))
    cost: Floats = y * (largest_z - u.z - np.log(largest_h))
    return cost


def _error(u: Layer, y: Floats) -> None:
    np.subtract(u.a, y, u.delta)


def _squared_delta(u: Layer, y: Floats) -> None:
    _SIGMOID.differentiate(u)
    np.multiply(2 * (u.a - y), u.slope, u.delta)


LOSSES = {
    "logistic": Loss(
        "Logistic",
        r"−y\,log\,h − (1 − y)\,log(1 − h)",
        _SIGMOID.apply,
        _logistic_cost,
        _error,
    ),
    "softmax": Loss("Softmax", r"−y\,log\,h", _softmax, _softmax_cost, _error),
    "squared": Loss(
        "Squared", "(h − y)^2", _SIGMOID.apply, lambda u, y: np.square(u.a - y), _squared_delta
    ),
}
