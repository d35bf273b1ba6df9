"""One iteration of L-BFGS. Its history is passed in and out, so a run resumes from any state."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ...arrays import Floats
from .network import Network
from .objective import Objective
from .optimisers import Memory

PAIRS = 12
MOST_TRIALS = 40


Preconditioner = Callable[[Floats], Floats]  # a first guess at H⁻¹, up to its scale


def lbfgs(
    objective: Objective, theta: Floats, memory: Memory, guess: Preconditioner = np.asarray
) -> tuple[Floats, Memory]:
    """Returns the very same θ if no step lowers the cost. `memory` is s₁, y₁, s₂, y₂, …"""
    score, gradient = objective.evaluate(theta)
    direction = -_newton_step(gradient, memory, guess)
    moved = _line_search(objective, theta, score.cost, gradient, direction)
    if moved is theta:
        return lbfgs(objective, theta, (), guess) if memory else (theta, ())
    s, y = moved - theta, objective.evaluate(moved)[1] - gradient
    curves_upwards = s @ y > 1e-10 * math.sqrt((s @ s) * (y @ y)) > 0
    return moved, (*memory, s, y)[-2 * PAIRS :] if curves_upwards else memory


def centring(network: Network, means: Sequence[Floats], gradient: Floats) -> Floats:
    """A preconditioner: the step that would be taken if each layer's inputs had mean 0.

    Inputs that are all positive, as pixels and sigmoids are, otherwise tie every weight to its
    unit's bias, which makes a narrow valley. J and the meaning of Θ are untouched.
    """
    step = gradient.copy()
    for Theta, mean in zip(network.matrices(step), means, strict=True):
        Theta[:, 1:] -= np.outer(Theta[:, 0], mean)
        Theta[:, 0] -= Theta[:, 1:] @ mean
    return step


def _newton_step(gradient: Floats, memory: Memory, guess: Preconditioner) -> Floats:
    """H⁻¹∇J by the two-loop recursion."""
    if not memory:
        return guess(gradient) / max(1.0, float(np.linalg.norm(gradient)))
    pairs = [(s, y, s @ y) for s, y in zip(memory[::2], memory[1::2], strict=True)]
    step, shares = gradient.copy(), []
    for s, y, curvature in reversed(pairs):
        shares.append(s @ step / curvature)
        step -= shares[-1] * y
    _, y, curvature = pairs[-1]
    step = guess(step) * (curvature / (y @ guess(y)))
    for s, y, curvature in pairs:
        step += (shares.pop() - y @ step / curvature) * s
    return step


def _line_search(
    objective: Objective, theta: Floats, cost: float, gradient: Floats, direction: Floats
) -> Floats:
    """Bisection for the weak Wolfe conditions, which unlike the strong ones hold at ReLU kinks."""
    slope = gradient @ direction
    best, short, long, length = theta, 0.0, math.inf, 1.0
    for _ in range(MOST_TRIALS if slope < 0 else 0):
        trial = theta + length * direction
        score, trial_gradient = objective.evaluate(trial)
        if not score.cost < cost + 1e-4 * length * slope:
            long = length
        elif trial_gradient @ direction < 0.9 * slope:
            best, short = trial, length
        else:
            return trial
        length = (short + long) / 2 if long < math.inf else 2 * short
    return best
