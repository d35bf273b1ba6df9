"""Each loss with its output units and its δ⁽ᴸ⁾. Costs come from z, so that they stay finite."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .activations import relu, sigmoid, sigmoid_slope


@dataclass(frozen=True)
class Loss:
    g: Callable[..., object]  # the output units' activation
    cost: Callable[[Floats, Floats, Floats], Floats]  # of z, h and y: outputs × examples
    delta: Callable[[Floats, Floats], Floats]  # ∂cost/∂z, of h and y


def logistic_cost(z: Floats, h: Floats, y: Floats) -> Floats:
    """−y log h − (1 − y) log(1 − h) = log(1 + eᶻ) − yz, with eᶻ kept from overflowing."""
    cost: Floats = relu(z) - y * z + np.log1p(np.exp(-abs(z)))
    return cost


def softmax(z: Floats, out: Floats) -> None:
    """eᶻ/Σ eᶻ, which is the same for z less its largest entry."""
    e = np.exp(z - z.max(axis=-2, keepdims=True))
    np.divide(e, e.sum(axis=-2, keepdims=True), out=out)


def softmax_cost(z: Floats, h: Floats, y: Floats) -> Floats:
    """−y log h = y (max z − z − log max h), and the largest h is never below 1/K."""
    cost: Floats = y * (z.max(axis=-2, keepdims=True) - z - np.log(h.max(axis=-2, keepdims=True)))
    return cost


LOSSES = {
    "logistic": Loss(sigmoid, logistic_cost, delta=lambda h, y: h - y),
    "softmax": Loss(softmax, softmax_cost, delta=lambda h, y: h - y),
    "squared": Loss(
        sigmoid, lambda z, h, y: (h - y) ** 2, delta=lambda h, y: 2 * (h - y) * sigmoid_slope(h)
    ),
}
