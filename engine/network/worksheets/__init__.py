"""Questions to do by hand, and which of them each lesson asks."""

from ...core.worksheet import Topic
from .layers import backward, forward, unrolling
from .one_unit import check, cost, gate, gradient, unit

_WALK = {
    **dict.fromkeys(("notation", "input", "row", "forward"), forward),
    **dict.fromkeys(("chain", "error", "sum"), backward),
    **dict.fromkeys(("gradient", "update", "moved"), gradient),
    "cost": cost,
}

TOPICS = {
    "triangle": Topic(forward, _WALK),
    "sandbox": Topic(forward, _WALK),
    "unit": Topic(unit),
    "gates": Topic(gate),
    "by-hand": Topic(forward),
    "forward": Topic(forward),
    "cost": Topic(cost),
    "backprop": Topic(backward, _WALK),
    "loop": Topic(
        gradient, {"forward": forward, "output error": backward, "hidden error": backward}
    ),
    "unroll": Topic(unrolling),
    "gradient-check": Topic(check),
    "symmetry": Topic(backward),
    "recipe": Topic(gradient),
    "one-vs-all": Topic(forward),
    "overfitting": Topic(cost),
    "hidden-space": Topic(forward),
    "high-rate": Topic(gradient),
    "digits": Topic(forward),
}
