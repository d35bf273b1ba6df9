"""The k-means palette tab."""

from ...core.lab import Lab, lessons_in
from ...core.settings import Changes
from ...files.images.photo import Photo
from ..base import FINISHED
from .plane import points_shown

LESSONS = lessons_in(
    __name__,
    *("assign-and-move", "bits", "small-to-large", "how-many", "bad-start"),
    *("rivals", "empty-cluster", "sandbox", "plane"),
)


def _suited_to(given: Changes) -> Changes:
    return {**FINISHED, "preview": True} if isinstance(given["source"], Photo) else {"k": 3}


LAB = Lab("palette", LESSONS, "sandbox", _suited_to, points_shown=points_shown)
