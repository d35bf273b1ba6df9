"""Fit the palette on a small image, and apply it to the large one."""

import math
from dataclasses import replace
from typing import Any

from ...arrays import Bytes
from ...core.caption import Caption
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..base import COFFEE
from ..data.original import Original
from ..formulas import decibels, grouped
from ..palettes import ZOOM_HINT, PalettesLesson, PalettesState
from ..pictures.gallery import Gallery, Tile
from ..pictures.view import view_of
from ..worksheets import assignment

PHASES = "the small image", "fit on it", "apply to the large", "fit on the large"


class SmallToLarge(PalettesLesson):
    title = "Fit small, apply large"
    point = "A palette found on a few pixels can be applied to them all."

    preset = {**COFFEE, "small_side": 32}
    shown, more = ("photo", "k", "small_side"), ("fit_on", "start", "seed", "space")
    worksheet = Topic(assignment)

    phases = {each: each for each in PHASES}

    @property
    def small(self) -> Original:
        settings = self.settings
        return self.data.fitted if settings.fit_on else self.data.shown.thinned(settings.small_side)

    def find(self, step: int) -> Bytes | None:
        if step == 0:
            return self.fit(self.small, self.settings.k)
        return self.fit(self.data.shown, self.settings.k) if step == 3 else None

    def palette(self, state: PalettesState) -> Bytes:
        return state.palettes[0]

    def report(self, state: PalettesState) -> dict[str, Any]:
        own = self.results(state)[1].psnr if state.stop else None
        return super().report(state) | {"psnr_own_palette": own}

    def caption(self, state: PalettesState) -> Caption:
        small, large, palette = self.small, self.data.shown, state.palettes[0]
        if state.iteration == 0:
            many, few = large.histogram.pixels, small.histogram.pixels
            return Caption(
                "A small image",
                "Every iteration visits every pixel, so fewer are quicker. Do they still show "
                "which colours matter?",
                rf"\frac{{n_{{{text('large')}}}}}{{n_{{{text('small')}}}}}"
                rf" = \frac{{{grouped(many)}}}{{{grouped(few)}}} = {lit(number(many / few, 1))}",
            )
        if state.iteration == 1:
            return Caption(
                "Fit",
                "Assign and move run to the end on the small image alone.",
                f"μ_1, …, μ_{{{len(palette)}}} = {lit(formulas.swatches(palette, 24))}",
            )
        if state.iteration == 2:
            return Caption(
                "Apply",
                say(
                    Claim(self.settings.dither, "Those colours dither the large image."),
                    otherwise="One assign step, and no move: each pixel of the large image takes "
                    "the nearest of those colours.",
                ),
                rf"{formulas.NEAREST} \qquad {formulas.psnr(self.applied(palette))}",
            )
        cheap, full = (each.psnr for each in self.results(state))
        return Caption(
            "What did it cost?",
            "For comparison, k-means on every pixel of the large image.",
            lit(text("Both are exact."))
            if cheap == full == math.inf
            else f"{text(decibels(full))} − {text(decibels(cheap))}"
            f" = {lit(text(decibels(formulas.gain(full, cheap))))}",
        )

    def verdict(self, state: PalettesState) -> str:
        cheap, full = (each.psnr for each in self.results(state))
        small, large = self.small.histogram.pixels, self.data.shown.histogram.pixels
        loss = formulas.gain(full, cheap)
        cost = say(Claim(loss > 0, f"costs {decibels(loss)}"), otherwise="costs nothing here")
        return f"Fitting on {count(small, 'pixel')} in place of {large:,} {cost}."

    def draw(self, state: PalettesState, slide: Slide) -> None:
        small, large, palette = self.small, self.data.shown, state.palettes[0]
        view = view_of(small, self.settings.zoom)
        first = Tile("Small", view.original, f"{small.width} × {small.height}")
        if state.iteration >= 1:
            image = view.compressed(small.compressed(palette, self.space))
            first = replace(first, title="Small, fitted", image=image, palette=palette)
        second = replace(self.original_tile("Large"), note=f"{large.width} × {large.height}")
        if state.iteration >= 2:
            second = self.tile("The same palette", palette)
        third = self.tile("Its own palette", (*state.palettes, None)[1])
        slide.panel(large.name, "gallery", hint=ZOOM_HINT).custom(Gallery((first, second, third)))

    def working(self, before: PalettesState | None, state: PalettesState) -> Working:
        image = self.data.shown if self.reached(state, "apply to the large") else self.small
        return self.recoloured(image, state.palettes[-1])
