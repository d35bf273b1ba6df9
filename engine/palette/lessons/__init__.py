"""The k-means palette tab."""

from ...core.lab import Lab, lessons_in
from ..base import FINISHED

LESSONS = lessons_in(
    __name__,
    "assign-and-move",
    "bits",
    "small-to-large",
    "how-many",
    "bad-start",
    "rivals",
    "empty-cluster",
    "sandbox",
)
LAB = Lab("palette", LESSONS, "sandbox", suited_to=lambda given: {**FINISHED, "preview": True})
