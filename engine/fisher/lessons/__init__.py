"""The lessons of the KL and Fisher tab."""

from ...core.lab import Lab, lessons_in
from .logistic.data import points_shown

LESSONS = lessons_in(
    __name__,
    *("shift", "taylor", "entropy", "codes", "jensen", "chain", "chain-proof"),
    *("likelihood", "loss", "score", "score-proof"),
    *("shape", "direction", "natural", "coordinates", "logistic"),
)
LAB = Lab("fisher", LESSONS, "logistic", points_shown=points_shown)
