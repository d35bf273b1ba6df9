"""How many colours? Each doubling of k costs one bit a pixel."""

from typing import Any, NamedTuple

import numpy as np

from ...arrays import Bytes
from ...core.caption import Caption
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...plots.extent import Extent
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..data.compressed import Bits
from ..palettes import ZOOM_HINT, PalettesLesson, PalettesState
from ..pictures.gallery import Tile
from ..pictures.view import ScreenImage, view_of
from ..worksheets import bit_count

COUNTS = 2, 4, 8, 16, 32, 64, 128, 256
THUMBNAIL_SIDE = 300


class Sample(NamedTuple):
    """One k, on the curve of error against bits."""

    k: int
    bits_per_pixel: float
    error: float  # root mean square, for each channel
    thumbnail: ScreenImage


class TradeOff(NamedTuple):
    """That curve, with each k's thumbnail standing on its point."""

    samples: tuple[Sample, ...]
    extent: Extent
    original: Tile
    latest: Tile


class HowMany(PalettesLesson):
    title = "How many colours?"
    point = "Each doubling of k costs one more bit a pixel. What does that buy?"

    preset = {"start": "best", "photo": "coffee"}
    shown, more = ("photo",), ("start", "seed", "space")
    worksheet = Topic(bit_count)

    phases = {f"k = {k}": f"k = {k}" for k in COUNTS}
    pace = 1.0

    def find(self, step: int) -> Bytes:
        return self.fit(self.data.fitted, COUNTS[step])

    def report(self, state: PalettesState) -> dict[str, Any]:
        curve = [{"k": r.bits.k, "bits": r.bits.after, "psnr": r.psnr} for r in self.results(state)]
        return super().report(state) | {"curve": curve}

    def caption(self, state: PalettesState) -> Caption:
        result = self.compressed(state)
        errors = [each.rms_error for each in self.results(state)]
        sentence = f"One bit a pixel can name two colours. The RMS error is {errors[0]:.1f}."
        if state.iteration:
            before, now = errors[-2:]
            sentence = "One more bit a pixel doubles the colours. The RMS error goes from "
            sentence += f"{before:.1f} to {now:.1f}."
        if not errors[-1]:
            sentence = "Every colour of the image is in the palette, so more bits buy nothing."
        formula = (
            rf"{formulas.bit_count(result.bits)} \qquad {text('RMS error')}"
            rf" = \sqrt{{{number(result.mean_square_error, 2)}}} = {lit(number(errors[-1], 1))}"
        )
        return Caption(count(len(result.palette), "colour"), sentence, formula)

    def verdict(self, state: PalettesState) -> str:
        errors = [each.rms_error for each in self.results(state)]
        first, last = errors[0] - errors[1], errors[-2] - errors[-1]
        gains = -np.diff(errors)
        return (
            f"The second bit lowers the RMS error by {number(round(first, 1), 1)}, "
            f"and the eighth by {number(round(last, 1), 1)}."
        ) + say(Claim((np.diff(gains) < 0).all(), " Each bit buys less than the last."))

    def draw(self, state: PalettesState, slide: Slide) -> None:
        view = view_of(self.data.shown, self.settings.zoom, THUMBNAIL_SIDE)
        samples: list[Sample] = []
        for result in self.results(state):
            k, each = result.bits.k, result.bits.after / result.bits.pixels
            if not samples or k > samples[-1].k:
                samples.append(Sample(k, each, result.rms_error, view.compressed(result)))
        most = Bits(result.bits.pixels, min(COUNTS[-1], self.data.fitted.histogram.distinct))
        left, right = min(samples[0].bits_per_pixel, 1), max(most.after / most.pixels, 8)
        extent = Extent(left - 0.3, right + (right - left) / 7.3, 0, max(samples[0].error, 1))
        latest = self.tile(count(k, "colour"), result.palette)
        panel = slide.panel("RMS error against size", "trade-off", hint=ZOOM_HINT)
        panel.custom(TradeOff(tuple(samples), extent, self.original_tile(), latest))
        columns = np.array([sample[:3] for sample in samples]).T
        panel.numbers = lambda: dict(zip(("k", "bits a pixel", "RMS error"), columns, strict=True))
