"""Random pixels against k-means++, side by side."""

from ...core.lesson import Versus
from ...core.slide import Slide
from ..kmeans import KMeansLesson
from ..lloyd import KMeansState
from ..pictures.photo import Photograph


class BadStart(KMeansLesson):
    title = "Can a start be bad?"
    point = "k-means only goes downhill, so its start can decide where it ends."

    preset = {"start": "kmeans++", "preview": True, "photo": "balloons", "k": 6, "seed": 4}
    versus = Versus({"start": "random"}, ("Random pixels", "k-means++"))
    shown, more = ("photo", "k", "seed"), ("space", "tolerance")

    def draw(self, state: KMeansState, slide: Slide) -> None:
        photo = self.draw_photo(state, slide)
        slide.panel("Original", "original").custom(Photograph(photo.original))
        self.draw_distortion(slide)
