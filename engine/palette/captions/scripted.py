"""From 24 bits a pixel to 4: what is stored before and after, down to the single pixel."""

from typing import Any

import numpy as np

from ...arrays import Bytes
from ...core.history import History
from ...plots.extent import Extent
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..compressed import Compressed
from ..formulas import swatch, whole
from ..pictures import BitsPicture, Facts, Swatches
from .tour import Palettes, Tour

PATCH_SIDE = 5


class Counting(Tour):
    stops = ("one pixel", "a palette", "indices", "count the bits", "the real file")

    def find(self, stop: int) -> Bytes | None:
        return None if stop else self.fit(self.data.fitted, self.settings.k)

    def words(self, state: Palettes) -> tuple[str, str, str]:
        result = self.compressed(state)
        bits, patch, focus = result.bits, *self._patch()
        colour = self.data.shown.pixels[patch][focus][:3]
        if state.iteration == 0:
            decimal = ", ".join(map(str, colour.tolist()))
            binary = " ".join(f"{channel:08b}" for channel in colour.tolist())
            return (
                "24 bits",
                "A pixel is three numbers from 0 to 255, red, green and blue, of eight bits each.",
                f"x = {swatch(colour)}({decimal}) = {lit(text(binary))}",
            )
        if state.iteration == 1:
            distinct = self.data.shown.histogram.distinct
            return (
                "A palette",
                f"The image has {count(distinct, 'colour')}. k-means picks {bits.k} to stand for "
                "them, and those are stored once, in full.",
                rf"{formulas.swatches(result.palette)} \quad 24k = 24 × {bits.k}"
                f" = {lit(text(f'{24 * bits.k:,} bits'))}",
            )
        if state.iteration == 2:
            index = int(self._indices(result, patch)[focus])
            return (
                count(bits.each, "bit"),
                "Each pixel now keeps only the number of its colour in the palette.",
                rf"{swatch(colour)} → {swatch(result.palette[index])} \quad c = {index}"
                rf" = {lit(text(bits.binary(index)))} \quad\quad ⌈log_2 {bits.k}⌉"
                f" = {text(count(bits.each, 'bit'))}",
            )
        if state.iteration == 3:
            return (
                "The count",
                "An index for every pixel, and the palette once, against 24 bits for every pixel.",
                rf"{formulas.bit_count(bits)} \quad \frac{{{whole(bits.before)}}}"
                rf"{{{whole(bits.after)}}} = {number(bits.before / bits.after, 2)}",
            )
        size = len(result.png)
        return (
            "The real file",
            "This PNG also holds the transparency, which the count leaves out, and zips it all."
            if result.pixels.shape[2] == 4
            else "A PNG adds headers, and zips the indices losslessly: neighbours often share one.",
            f"8 × {text(f'{size:,} bytes')} = {lit(text(f'{8 * size:,} bits'))}"
            rf"\quad {text('against')} \quad {text(f'{bits.after:,} counted')}",
        )

    def conclusion(self, palettes: tuple[Bytes, ...]) -> str:
        bits = self.applied(palettes[0]).bits
        return f"{bits.before:,} bits have become {bits.after:,}, the palette included."

    def picture(self, state: Palettes, history: History) -> BitsPicture:
        shown, result, stop = self.data.shown, self.compressed(state), state.iteration
        view, (patch, focus) = shown.view(self.settings.zoom), self._patch()
        image, colours, chosen = view.original, shown.pixels[patch][..., :3], -1
        words = [[tuple(map(str, pixel)) for pixel in row] for row in colours.tolist()]
        if stop >= 2:
            indices = self._indices(result, patch)
            image, colours, chosen = view.of(result), result.palette[indices], int(indices[focus])
            words = [[(str(i), result.bits.binary(i)) for i in row] for row in indices.tolist()]
        top, left = (each.start for each in patch)
        facts = Facts.of(result, shown.histogram.distinct, weighed=stop >= 4)
        return BitsPicture(
            image,
            Extent(left, left + colours.shape[1], top + colours.shape[0], top),
            colours,
            tuple(map(tuple, words)),
            focus,
            stop >= 2,
            Swatches(result.palette, result.shares, chosen) if stop >= 1 else None,
            facts if stop >= 3 else None,
            result.bits,
        )

    def report(self, state: Palettes) -> dict[str, Any]:
        return super().report(state) | {"png_bytes": len(self.compressed(state).png)}

    def _patch(self) -> tuple[tuple[slice, slice], tuple[int, int]]:
        """The rows and columns around the chosen pixel, and its place among them."""
        shown = self.data.shown
        column, row = shown.place(self.settings.pixel)
        top = max(min(row - PATCH_SIDE // 2, shown.height - PATCH_SIDE), 0)
        left = max(min(column - PATCH_SIDE // 2, shown.width - PATCH_SIDE), 0)
        patch = slice(top, top + PATCH_SIDE), slice(left, left + PATCH_SIDE)
        return patch, (row - top, column - left)

    def _indices(self, result: Compressed, patch: tuple[slice, slice]) -> Bytes:
        indices = result.indices(patch)
        pixels = self.data.shown.pixels[patch]
        return np.where(pixels[..., 3], indices, 0) if pixels.shape[2] == 4 else indices
