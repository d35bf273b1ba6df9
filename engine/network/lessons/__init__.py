"""The network tab's lessons, and the settings that suit a table that nobody has seen."""

from ...core.lab import Lab, lessons_in
from ...core.settings import Changes
from ..data.examples import points_shown
from ..settings import NetworkSettings

LESSONS = lessons_in(
    __name__,
    # What a network computes
    "triangle", "sandbox", "unit", "gates", "by-hand", "forward",
    # How it learns
    "cost", "downhill", "backprop", "loop", "unroll", "gradient-check", "symmetry", "recipe",
    # Networks at work
    "one-vs-all", "overfitting", "hidden-space", "luck", "high-rate", "digits",
)  # fmt: skip


def suited_to(given: Changes) -> Changes:
    """For an unknown table: a network with room to spare, a λ to smooth it, and no rate to tune."""
    rows = max(len(given["source"].columns[0].values), 1)
    # λ tames hidden units in training. Given weights and plain logistic regression go without,
    # so that their numbers are the textbook's. A handful of rows cannot outweigh much of it.
    chosen = NetworkSettings().changed({k: given[k] for k in ("hidden", "weights") if k in given})
    return {
        "test": 0,
        "batch": 0,
        "hidden": (10, 10),
        "l2": min(rows / 200, 0.5) if chosen.hidden and not chosen.weights else 0,
        "optimiser": "lbfgs",
        "epochs": min(max(60_000_000 // rows, 150), 1000),
        "tolerance": 1e-5,
        "goal": 0,
        "seed": 4,  # any suits this network; from this one even 2-3-1 finds the course's triangle
    }


LAB = Lab("network", LESSONS, "sandbox", suited_to, points_shown=points_shown)
