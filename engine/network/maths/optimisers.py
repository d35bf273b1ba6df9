"""First-order updates of the unrolled vector. Each returns the new θ and what it remembers."""

import math
from collections.abc import Callable

import numpy as np

from ...arrays import Floats
from .activations import constant

Memory = tuple[Floats, ...]  # empty before the first update
Update = Callable[[Floats, Floats, Memory, float, int], tuple[Floats, Memory]]

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


_BETA_1, _BETA_2, _FLOOR = map(constant, (BETA_1, BETA_2, EPSILON / math.sqrt(1 - BETA_2)))


def descent(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    return theta - constant(rate) * gradient, ()


def momentum(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    velocity = _BETA_1 * memory[0] + gradient if memory else gradient
    return theta - constant(rate) * velocity, (velocity,)


def adam(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    """Kingma and Ba's update number `t`, from 1.

    It keeps decaying sums of D and D². What turns them into unbiased means goes into the rate.
    """
    total, squares = gradient, gradient * gradient
    if memory:
        total = _BETA_1 * memory[0] + gradient
        squares += _BETA_2 * memory[1]
    rate *= (1 - BETA_1) / (1 - BETA_1**t) * math.sqrt((1 - BETA_2**t) / (1 - BETA_2))
    size = np.sqrt(squares) + _FLOOR
    return theta - rate * total / size, (total, squares)


UPDATES: dict[str, Update] = {"descent": descent, "momentum": momentum, "adam": adam}
