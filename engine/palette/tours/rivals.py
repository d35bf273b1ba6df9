"""k-means against a fixed uniform palette and median cut."""

from typing import Any

from ...arrays import Bytes
from ...core.history import History
from .. import formulas
from ..fixed import median_cut, uniform, uniform_levels
from ..pictures import Gallery
from .tour import Palettes, Tour

TITLES = ("Uniform", "Median cut", "k-means")


class Rivals(Tour):
    stops = ("uniform", "median cut", "k-means")

    def find(self, stop: int) -> Bytes:
        fitted, k = self.data.fitted, self.settings.k
        if stop == 0:
            return uniform(k)
        return median_cut(fitted.histogram, k) if stop == 1 else self.fit(fitted, k)

    def words(self, state: Palettes) -> tuple[str, str, str]:
        result = self.compressed(state)
        grid = " × ".join(map(str, uniform_levels(self.settings.k)))
        sentence = (
            f"A {grid} grid of colours, chosen without a look at the image. "
            f"Nearly unused, with under 1% of the pixels: {(result.shares < 0.01).sum()} of them.",
            "Halve the fullest box of pixels across its longest side, again and again. "
            "No cut is ever revised.",
            "Assign and move revise every colour until neither lowers the squared error.",
        )[state.iteration]
        return TITLES[state.iteration], sentence, formulas.psnr(result)

    def conclusion(self, palettes: tuple[Bytes, ...]) -> str:
        *rivals, own = (self.applied(palette).psnr for palette in palettes)
        against = (_margin(formulas.gain(own, psnr)) for psnr in rivals)
        return "k-means is {} the uniform palette and {} median cut.".format(*against)

    def picture(self, state: Palettes, history: History) -> Gallery:
        palettes = (*state.palettes, None, None)
        tiles = (
            self.tile(title, palette) for title, palette in zip(TITLES, palettes, strict=False)
        )
        return Gallery(self.data.shown.name, (self.original_tile(), *tiles))

    def report(self, state: Palettes) -> dict[str, Any]:
        scores = (self.applied(palette).psnr for palette in state.palettes)
        return super().report(state) | {
            "psnr_by_method": dict(zip(self.stops, scores, strict=False))
        }


def _margin(gain: float) -> str:
    if not gain:
        return "level with"
    return f"{formulas.decibels(abs(gain))} {'above' if gain > 0 else 'below'}"
