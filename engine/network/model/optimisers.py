"""First-order updates of the unrolled vector. Each returns the new θ and what it remembers."""

import math
from collections.abc import Callable

import numpy as np

from ...arrays import Floats

Memory = tuple[Floats, ...]  # empty before the first update
Update = Callable[[Floats, Floats, Memory, float, int], tuple[Floats, Memory]]

MOMENTUM = 0.9
SECOND_MOMENTUM = 0.999


def descent(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    return theta - rate * gradient, ()


def momentum(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    velocity = MOMENTUM * memory[0] + gradient if memory else gradient
    return theta - rate * velocity, (velocity,)


def adam(
    theta: Floats, gradient: Floats, memory: Memory, rate: float, t: int
) -> tuple[Floats, Memory]:
    """Kingma and Ba's update number `t`, from 1, with the bias corrections folded into the rate."""
    mean, square = memory or np.zeros((2, *theta.shape))
    mean = mean + (1 - MOMENTUM) * (gradient - mean)
    square = square + (1 - SECOND_MOMENTUM) * (gradient * gradient - square)
    rate *= math.sqrt(1 - SECOND_MOMENTUM**t) / (1 - MOMENTUM**t)
    return theta - rate * mean / (np.sqrt(square) + 1e-8), (mean, square)


UPDATES: dict[str, Update] = {"descent": descent, "momentum": momentum, "adam": adam}
