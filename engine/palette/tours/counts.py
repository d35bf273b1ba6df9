"""How many colours? Each doubling of k costs one bit a pixel, and buys less and less."""

import math
from typing import Any

from ...arrays import Bytes
from ...core.history import History
from ...plots.extent import Extent
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..compressed import Bits
from ..pictures import Sample, TradeOff
from .tour import Palettes, Tour

COUNTS = (2, 4, 8, 16, 32, 64, 128, 256)
THUMBNAIL_SIDE = 300


class Counts(Tour):
    stops = tuple(f"k = {k}" for k in COUNTS)

    def find(self, stop: int) -> Bytes:
        return self.fit(self.data.fitted, COUNTS[stop])

    @property
    def pace(self) -> float:
        return 1.0

    def words(self, state: Palettes) -> tuple[str, str, str]:
        result, errors = self.compressed(state), self._errors(state.palettes)
        sentence = f"One bit a pixel can name two colours. The RMS error is {errors[0]:.1f}."
        if state.iteration:
            before, now = errors[-2:]
            sentence = "One more bit a pixel doubles the colours. The RMS error goes from "
            sentence += f"{before:.1f} to {now:.1f}."
        if not errors[-1]:
            sentence = "Every colour of the image is in the palette, so more bits buy nothing."
        formula = (
            rf"{formulas.bit_count(result.bits)} \quad\quad {text('RMS error')}"
            rf" = \sqrt{{{number(result.mean_square_error, 2)}}} = {lit(number(errors[-1], 1))}"
        )
        return count(len(result.palette), "colour"), sentence, formula

    def conclusion(self, palettes: tuple[Bytes, ...]) -> str:
        errors = self._errors(palettes)
        first, last = errors[0] - errors[1], errors[-2] - errors[-1]
        return (
            f"The second bit lowers the RMS error by {number(first, 1)}, "
            f"and the eighth by {number(round(last, 1), 1)}."
        )

    def picture(self, state: Palettes, history: History) -> TradeOff:
        view = self.data.shown.view(self.settings.zoom, THUMBNAIL_SIDE)
        samples: list[Sample] = []
        for palette, error in zip(state.palettes, self._errors(state.palettes), strict=True):
            result = self.applied(palette)
            if not samples or len(palette) > samples[-1].k:
                bits = result.bits.after / result.bits.pixels
                samples.append(Sample(len(palette), bits, error, view.of(result)))
        most = Bits(result.bits.pixels, min(COUNTS[-1], self.data.fitted.histogram.distinct))
        left, right = min(samples[0].bits_per_pixel, 1), max(most.after / most.pixels, 8)
        extent = Extent(left - 0.3, right + (right - left) / 7.3, 0, max(samples[0].error, 1))
        latest = self.tile(count(len(palette), "colour"), palette)
        return TradeOff(tuple(samples), extent, self.original_tile(), latest)

    def report(self, state: Palettes) -> dict[str, Any]:
        results = [self.applied(palette) for palette in state.palettes]
        curve = [{"k": each.bits.k, "bits": each.bits.after, "psnr": each.psnr} for each in results]
        return super().report(state) | {"curve": curve}

    def _errors(self, palettes: tuple[Bytes, ...]) -> list[float]:
        return [math.sqrt(self.applied(palette).mean_square_error) for palette in palettes]
