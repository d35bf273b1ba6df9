"""First-order updates of the unrolled vector. Each returns the new θ and what it remembers."""

import math

import numpy as np

from ...arrays import Floats
from .activations import constant

Memory = tuple[Floats, ...]  # empty before the first update
Updated = tuple[Floats, Memory]

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8
_BETA_1, _BETA_2, _FLOOR = map(constant, (BETA_1, BETA_2, EPSILON / math.sqrt(1 - BETA_2)))


def descent(theta: Floats, D: Floats, memory: Memory, rate: float, t: int) -> Updated:
    return theta - constant(rate) * D, ()


def momentum(theta: Floats, D: Floats, memory: Memory, rate: float, t: int) -> Updated:
    velocity = _BETA_1 * memory[0] + D if memory else D
    return theta - constant(rate) * velocity, (velocity,)


def adam(theta: Floats, D: Floats, memory: Memory, rate: float, t: int) -> Updated:
    """Kingma and Ba's update number `t`, from 1.

    It keeps decaying sums of D and D². What turns them into unbiased means goes into the rate.
    """
    total, squares = D, D * D
    if memory:
        total = _BETA_1 * memory[0] + D
        squares += _BETA_2 * memory[1]
    rate *= (1 - BETA_1) / (1 - BETA_1**t) * math.sqrt((1 - BETA_2**t) / (1 - BETA_2))
    size = np.sqrt(squares) + _FLOOR
    return theta - rate * total / size, (total, squares)


UPDATES = {"descent": descent, "momentum": momentum, "adam": adam}
