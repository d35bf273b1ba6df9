"""Questions to do by hand, and which of them each lesson asks."""

from ...core.worksheet import Topic
from .gaussian import natural_step, scores, shift
from .tables import chain_rule, entropy, likelihood

TOPICS = {
    **dict.fromkeys(("shift", "taylor", "shape"), Topic(shift)),
    **dict.fromkeys(("entropy", "codes", "jensen"), Topic(entropy)),
    **dict.fromkeys(("chain", "chain-proof"), Topic(chain_rule)),
    **dict.fromkeys(("likelihood", "loss"), Topic(likelihood)),
    **dict.fromkeys(("score", "score-proof"), Topic(scores)),
    **dict.fromkeys(("direction", "natural", "coordinates", "logistic"), Topic(natural_step)),
}
