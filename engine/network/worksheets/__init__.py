"""Questions to do by hand. Several lessons ask each."""

from .layers import backward, forward
from .one_unit import cost, gradient

# For each phase of a walkthrough
WALKTHROUGH_QUESTIONS = {
    **dict.fromkeys(("notation", "input", "row", "forward"), forward),
    **dict.fromkeys(("chain", "error", "sum"), backward),
    **dict.fromkeys(("gradient", "update", "moved"), gradient),
    "cost": cost,
}
