"""k-means against a fixed uniform palette and median cut."""

from itertools import zip_longest
from typing import Any

from ...arrays import Bytes
from ...core.caption import Caption
from ...core.slide import Slide
from ...core.worksheet import Topic
from .. import formulas
from ..base import COFFEE
from ..formulas import decibels
from ..maths.fixed import median_cut, uniform, uniform_levels
from ..palettes import ZOOM_HINT, PalettesLesson, PalettesState
from ..pictures.gallery import Gallery
from ..worksheets import assignment

RIVALS = "Uniform", "Median cut", "k-means"


class Rivals(PalettesLesson):
    title = "Against simpler palettes"
    point = "A fixed grid, one round of cuts, or k-means: which palette serves this image best?"

    preset = COFFEE
    shown, more = ("photo", "k"), ("dither", "seed")
    worksheet = Topic(assignment)

    phases = {each: each for each in ("uniform", "median cut", "k-means")}

    def find(self, step: int) -> Bytes:
        fitted, k = self.data.fitted, self.settings.k
        if step == 0:
            return uniform(k)
        return median_cut(fitted.histogram, k) if step == 1 else self.fit(fitted, k)

    def report(self, state: PalettesState) -> dict[str, Any]:
        scores = dict(zip(self.phases, (each.psnr for each in self.results(state)), strict=False))
        return super().report(state) | {"psnr_by_method": scores}

    def caption(self, state: PalettesState) -> Caption:
        result = self.compressed(state)
        grid = " × ".join(map(str, uniform_levels(self.settings.k)))
        unused = (result.shares == 0).sum()
        sentence = (
            f"A {grid} grid of colours, chosen without a look at the image. "
            + (f"No pixel uses {unused} of them." if unused else "Every one of them is used."),
            "Halve the fullest box of pixels across its longest side, again and again. "
            "No cut is ever revised.",
            "Assign and move revise the colours again and again, to lower the squared error.",
        )[state.iteration]
        return Caption(RIVALS[state.iteration], sentence, formulas.psnr(result))

    def verdict(self, state: PalettesState) -> str:
        *rivals, own = (each.psnr for each in self.results(state))
        against = (_margin(formulas.gain(own, psnr)) for psnr in rivals)
        return "k-means is {} the uniform palette and {} median cut.".format(*against)

    def draw(self, state: PalettesState, slide: Slide) -> None:
        tiles = (self.tile(*each) for each in zip_longest(RIVALS, state.palettes))
        panel = slide.panel(self.data.shown.name, "gallery", hint=ZOOM_HINT)
        panel.custom(Gallery((self.original_tile(), *tiles)))


def _margin(gain: float) -> str:
    if not gain:
        return "level with"
    return f"{decibels(abs(gain))} {'above' if gain > 0 else 'below'}"
