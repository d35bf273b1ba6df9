"""The lessons of the EM tab. Read `steps` first: most of the others extend it."""

from ...core.lab import Lab, lessons_in
from ..data.dataset import points_shown
from ..data.defaults import is_for_clustering, suited_to

LESSONS = lessons_in(
    __name__,
    *("steps", "labels", "climb", "proof", "m-step", "optima"),
    *("collapse", "kmeans", "choosing", "penguins", "sandbox"),
)
LAB = Lab("em", LESSONS, "sandbox", suited_to, is_for_clustering, points_shown)
