"""Fit the palette on a small image, and apply it to the large one."""

from dataclasses import replace
from typing import Any

from ...arrays import Bytes
from ...core.history import History
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..formulas import decibels, whole
from ..original import Original
from ..pictures import Gallery, Tile
from .tour import Palettes, Tour


class Transfer(Tour):
    stops = ("the small image", "fit on it", "apply to the large", "fit on the large")

    @property
    def small(self) -> Original:
        settings = self.settings
        return self.data.fitted if settings.fit_on else self.data.shown.thinned(settings.small_side)

    def find(self, stop: int) -> Bytes | None:
        if stop == 0:
            return self.fit(self.small, self.settings.k)
        return self.fit(self.data.shown, self.settings.k) if stop == 3 else None

    def palette(self, state: Palettes) -> Bytes:
        return state.palettes[0]

    def words(self, state: Palettes) -> tuple[str, str, str]:
        small, large, palette = self.small, self.data.shown, state.palettes[0]
        if state.iteration == 0:
            ratio = large.histogram.pixels / small.histogram.pixels
            return (
                "A small image",
                "Every iteration visits every pixel, so fewer are quicker. Do they still show "
                "which colours matter?",
                rf"\frac{{n_{{{text('large')}}}}}{{n_{{{text('small')}}}}}"
                rf" = \frac{{{whole(large.histogram.pixels)}}}{{{whole(small.histogram.pixels)}}}"
                f" = {lit(number(ratio, 1))}",
            )
        if state.iteration == 1:
            return (
                "Fit",
                "Assign and move run to the end on the small image alone.",
                f"μ_1, …, μ_{{{len(palette)}}} = {lit(formulas.swatches(palette, 24))}",
            )
        if state.iteration == 2:
            return (
                "Apply",
                "One assign step, and no move: each pixel of the large image takes the nearest "
                "of those colours.",
                rf"{formulas.NEAREST} \quad\quad {formulas.psnr(self.applied(palette))}",
            )
        cheap, full = (self.applied(each).psnr for each in state.palettes)
        return (
            "What did it cost?",
            "For comparison, k-means on every pixel of the large image.",
            f"{text(decibels(full))} − {text(decibels(cheap))}"
            f" = {lit(text(decibels(formulas.gain(full, cheap))))}",
        )

    def conclusion(self, palettes: tuple[Bytes, ...]) -> str:
        cheap, full = (self.applied(each).psnr for each in palettes)
        small, large = self.small.histogram.pixels, self.data.shown.histogram.pixels
        loss = formulas.gain(full, cheap)
        cost = f"costs {decibels(loss)}" if loss > 0 else "costs nothing here"
        return f"Fitting on {count(small, 'pixel')} in place of {large:,} {cost}."

    def picture(self, state: Palettes, history: History) -> Gallery:
        small, large, palette = self.small, self.data.shown, state.palettes[0]
        view = small.view(self.settings.zoom)
        first = Tile("Small", view.original, f"{small.width} × {small.height}")
        if state.iteration >= 1:
            image = view.of(small.compressed(palette, self.space))
            first = replace(first, title="Small, fitted", image=image, palette=palette)
        second = replace(self.original_tile("Large"), note=f"{large.width} × {large.height}")
        if state.iteration >= 2:
            second = self.tile("The same palette", palette)
        third = self.tile("Its own palette", (*state.palettes, None)[1])
        return Gallery(large.name, (first, second, third))

    def report(self, state: Palettes) -> dict[str, Any]:
        own = [self.applied(palette).psnr for palette in state.palettes[1:]]
        return super().report(state) | {"psnr_own_palette": own[0] if own else None}
