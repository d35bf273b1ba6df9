"""From 24 bits a pixel to 4: what is stored before and after, down to the single pixel."""

from typing import Any, NamedTuple

import numpy as np

from ...arrays import Bytes
from ...core.caption import Caption
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...plots.extent import Extent
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import formulas
from ..base import COFFEE
from ..data.compressed import Bits, Compressed
from ..data.original import Original
from ..formulas import grouped, swatch
from ..palettes import PalettesLesson, PalettesState
from ..pictures.photo import Swatches
from ..pictures.view import ScreenImage, view_of
from ..worksheets import bit_count

PATCH_SIDE = 5
PHASES = "one pixel", "a palette", "indices", "count the bits", "the real file"


class Patch:
    """The pixels around the chosen one."""

    def __init__(self, shown: Original, pixel: tuple[float, ...]) -> None:
        column, row = shown.position(pixel)
        top = max(min(row - PATCH_SIDE // 2, shown.height - PATCH_SIDE), 0)
        left = max(min(column - PATCH_SIDE // 2, shown.width - PATCH_SIDE), 0)
        self._part = slice(top, top + PATCH_SIDE), slice(left, left + PATCH_SIDE)
        self._pixels = pixels = shown.pixels[self._part]
        self.extent = Extent(left, left + pixels.shape[1], top + pixels.shape[0], top)
        self.colours, self.focus = pixels[..., :3], (row - top, column - left)

    def indices(self, result: Compressed) -> Bytes:
        return np.where(self._pixels[..., 3:].all(axis=2), result.indices(self._part), 0)


class Pixels(NamedTuple):
    """The photograph, with a patch of it magnified."""

    image: ScreenImage
    patch: Patch
    colours: Bytes  # the patch's rows × columns × 3
    words: list[list[tuple[str, ...]]]  # the lines to write in each of its cells
    indexed: bool  # whether pixels store indices by now


class IndexedPalette(NamedTuple):
    swatches: Swatches
    bits: Bits


class BitCount(PalettesLesson):
    title = "Counting the bits"
    point = "With k colours a pixel needs ⌈log₂ k⌉ bits, and the palette is sent once."

    preset = {**COFFEE, "pixel": (0.681, 0.329)}
    shown, more = ("photo", "k"), ("seed", "space")
    worksheet = Topic(bit_count)

    phases = {each: each for each in PHASES}

    @property
    def patch(self) -> Patch:
        return Patch(self.data.shown, self.settings.pixel)

    def find(self, step: int) -> Bytes | None:
        return None if step else self.fit(self.data.fitted, self.settings.k)

    def report(self, state: PalettesState) -> dict[str, Any]:
        return super().report(state) | {"png_bytes": len(self.compressed(state).png)}

    def caption(self, state: PalettesState) -> Caption:
        result, patch = self.compressed(state), self.patch
        bits, colour = result.bits, patch.colours[patch.focus]
        if state.iteration == 0:
            decimal = ", ".join(map(str, colour.tolist()))
            binary = " ".join(f"{channel:08b}" for channel in colour.tolist())
            return Caption(
                "24 bits",
                "A pixel is three numbers from 0 to 255, red, green and blue, of eight bits each.",
                f"x = {swatch(colour)}({decimal}) → {lit(text(binary))}",
            )
        if state.iteration == 1:
            distinct = self.data.shown.histogram.distinct
            return Caption(
                "A palette",
                f"The image has {count(distinct, 'colour')}. k-means picks {bits.k} to stand for "
                "them, and those are stored once, in full.",
                rf"{formulas.swatches(result.palette)} \quad 24k = 24 × {bits.k}"
                f" = {lit(text(f'{24 * bits.k:,} bits'))}",
            )
        if state.iteration == 2:
            index = int(patch.indices(result)[patch.focus])
            return Caption(
                count(bits.each, "bit"),
                "Each pixel now keeps only the number of its colour in the palette.",
                rf"{swatch(colour)} → {swatch(result.palette[index])} \quad c = {index}"
                rf" → {lit(text(bits.binary(index)))} \qquad ⌈\log_2 {bits.k}⌉"
                f" = {text(count(bits.each, 'bit'))}",
            )
        if state.iteration == 3:
            return Caption(
                "The count",
                "An index for every pixel, and the palette once, against 24 bits for every pixel.",
                rf"{formulas.bit_count(bits)} \quad \frac{{{grouped(bits.before)}}}"
                rf"{{{grouped(bits.after)}}} = {number(bits.before / bits.after, 2)}",
            )
        size = len(result.png)
        return Caption(
            "The real file",
            "This PNG also holds the transparency, which the count leaves out, and zips it all."
            if result.pixels.shape[2] == 4
            else "A PNG adds headers, and zips the indices losslessly: neighbours often share one.",
            f"8 × {grouped(size)} = {lit(text(f'{8 * size:,} bits'))}"
            rf"\quad {text('against the count of')} \quad {text(f'{bits.after:,} bits')}",
        )

    def verdict(self, state: PalettesState) -> str:
        bits = self.compressed(state).bits
        return f"{bits.before:,} bits have become {bits.after:,}, the palette included."

    def draw(self, state: PalettesState, slide: Slide) -> None:
        result, view = self.compressed(state), view_of(self.data.shown, self.settings.zoom)
        patch, bits, chosen = self.patch, result.bits, -1
        hint = "Click the image to look at other pixels."
        pixels = slide.panel("What each pixel stores", "pixels", hint=hint, share=1.7)
        if self.reached(state, "indices"):
            indices = patch.indices(result)
            words: Any = [[(str(i), bits.binary(i)) for i in row] for row in indices.tolist()]
            pixels.custom(
                Pixels(view.compressed(result), patch, result.palette[indices], words, True)
            )
            pixels.note, chosen = f"an index: {count(bits.each, 'bit')}", int(indices[patch.focus])
        else:
            words = [[tuple(map(str, pixel)) for pixel in row] for row in patch.colours.tolist()]
            pixels.custom(Pixels(view.original, patch, patch.colours, words, False))
            pixels.note = "R, G, B: 24 bits"

        table = slide.panel("The palette", "table", note="none yet", share=1.2)
        if self.reached(state, "a palette"):
            table.custom(IndexedPalette(Swatches(result.palette, result.shares, chosen), bits))
            table.note = f"{bits.k} × 24 bits"

        sizes = {"24 a pixel": bits.before}
        if self.reached(state, "count the bits"):
            sizes[f"{bits.each} a pixel + palette"] = bits.after
        if self.reached(state, "the real file"):
            sizes["The saved PNG"] = 8 * len(result.png)
        _draw_sizes(slide, sizes)


def _draw_sizes(slide: Slide, sizes: dict[str, int]) -> None:
    panel, longest = slide.panel("Bits in all", "sizes"), max(sizes.values())
    panel.numbers = lambda: {words: np.array([size], float) for words, size in sizes.items()}
    bars = panel.diagram(y=(3, 0), margin=(6, 0, 6, 0))
    for row, (words, size) in enumerate(sizes.items()):
        bars.text(0, row, words, shift=(0, 14), room=0.66)
        bars.text(1, row, f"{size:,}", align="right", bold=True, shift=(0, 14))
        x, colour = (0, max(size / longest, 0.006)), ("muted", "accent", "good")[row]
        bars.box(x, (row, row + 1), colour, radius=3, pad=(0, -31, 0, -11))
