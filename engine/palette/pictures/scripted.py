"""What the panels draw of the lessons in which one step is a whole palette."""

from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from ...arrays import Bytes
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ...text.numbers import count
from ..data.compressed import Bits, Compressed
from ..demos.scripted import (
    COUNTS,
    BitsDemo,
    PalettesState,
    RivalsDemo,
    ScriptedPaletteDemo,
    TradeOffDemo,
    TransferDemo,
)
from .kmeans import Swatches, decibels
from .view import Print, view_of

PATCH_SIDE = 5
THUMBNAIL_SIDE = 300
RIVALS = ("Uniform", "Median cut", "k-means")


@dataclass(frozen=True, eq=False)
class Tile:
    title: str
    image: Print
    note: str = ""
    palette: Bytes | None = None
    shown: bool = True  # a later step's tile keeps its place, so that nothing jumps


@dataclass(frozen=True, eq=False)
class GalleryPicture:
    name: str
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, eq=False)
class Sample:
    """One k, on the curve of error against bits."""

    k: int
    bits_per_pixel: float
    error: float  # root mean square, for each channel
    thumbnail: Print


@dataclass(frozen=True, eq=False)
class TradeOffPicture:
    samples: tuple[Sample, ...]
    extent: Extent
    original: Tile
    latest: Tile


@dataclass(frozen=True, eq=False)
class BitsPicture:
    image: Print
    patch: Extent  # in the photograph's pixels
    colours: Bytes  # the patch's rows × columns × 3
    words: list[list[tuple[str, ...]]]  # the lines to write in each of its cells
    focus: tuple[int, int]  # the row and column of the pixel in the formula
    indexed: bool  # whether pixels store indices by now
    swatches: Swatches | None
    sizes: dict[str, int]  # in bits, by their bars' labels
    bits: Bits


class Patch:
    """The pixels around the chosen one."""

    def __init__(self, demo: BitsDemo) -> None:
        shown = demo.data.shown
        column, row = shown.place(demo.settings.pixel)
        top = max(min(row - PATCH_SIDE // 2, shown.height - PATCH_SIDE), 0)
        left = max(min(column - PATCH_SIDE // 2, shown.width - PATCH_SIDE), 0)
        self._part = slice(top, top + PATCH_SIDE), slice(left, left + PATCH_SIDE)
        self._pixels = pixels = shown.pixels[self._part]
        self.extent = Extent(left, left + pixels.shape[1], top + pixels.shape[0], top)
        self.colours, self.focus = pixels[..., :3], (row - top, column - left)

    def indices(self, result: Compressed) -> Bytes:
        return np.where(self._pixels[..., 3:].all(axis=2), result.indices(self._part), 0)


class BitsPictures(Pictures[BitsDemo, PalettesState]):
    def picture(self, state: PalettesState, history: History) -> BitsPicture:
        demo, patch = self.demo, Patch(self.demo)
        result, view = demo.compressed(state), view_of(demo.data.shown, demo.settings.zoom)
        image, colours, chosen, bits = view.original, patch.colours, -1, result.bits
        words = [[tuple(map(str, pixel)) for pixel in row] for row in colours.tolist()]
        if indexed := demo.reached(state, "indices"):
            indices = patch.indices(result)
            image, colours = view.of(result), result.palette[indices]
            words = [[(str(i), bits.binary(i)) for i in row] for row in indices.tolist()]
            chosen = int(indices[patch.focus])
        sizes = {"24 a pixel": bits.before}
        if demo.reached(state, "count the bits"):
            sizes[f"{bits.each} a pixel + palette"] = bits.after
        if demo.reached(state, "the real file"):
            sizes["The saved PNG"] = 8 * len(result.png)
        swatches = Swatches(result.palette, result.shares, chosen) if state.iteration else None
        return BitsPicture(
            image, patch.extent, colours, words, patch.focus, indexed, swatches, sizes, bits
        )


class TransferPictures(Pictures[TransferDemo, PalettesState]):
    def picture(self, state: PalettesState, history: History) -> GalleryPicture:
        small, large, palette = self.demo.small, self.demo.data.shown, state.palettes[0]
        view = view_of(small, self.demo.settings.zoom)
        first = Tile("Small", view.original, f"{small.width} × {small.height}")
        if state.iteration >= 1:
            image = view.of(small.compressed(palette, self.demo.space))
            first = replace(first, title="Small, fitted", image=image, palette=palette)
        second = replace(_original_tile(self.demo, "Large"), note=f"{large.width} × {large.height}")
        if state.iteration >= 2:
            second = _tile(self.demo, "The same palette", palette)
        third = _tile(self.demo, "Its own palette", (*state.palettes, None)[1])
        return GalleryPicture(large.name, (first, second, third))


class TradeOffPictures(Pictures[TradeOffDemo, PalettesState]):
    def picture(self, state: PalettesState, history: History) -> TradeOffPicture:
        view = view_of(self.demo.data.shown, self.demo.settings.zoom, THUMBNAIL_SIDE)
        samples: list[Sample] = []
        for result in self.demo.results(state):
            k, each = result.bits.k, result.bits.after / result.bits.pixels
            if not samples or k > samples[-1].k:
                samples.append(Sample(k, each, result.rms_error, view.of(result)))
        most = Bits(result.bits.pixels, min(COUNTS[-1], self.demo.data.fitted.histogram.distinct))
        left, right = min(samples[0].bits_per_pixel, 1), max(most.after / most.pixels, 8)
        extent = Extent(left - 0.3, right + (right - left) / 7.3, 0, max(samples[0].error, 1))
        latest = _tile(self.demo, count(k, "colour"), result.palette)
        return TradeOffPicture(tuple(samples), extent, _original_tile(self.demo), latest)


class RivalsPictures(Pictures[RivalsDemo, PalettesState]):
    def picture(self, state: PalettesState, history: History) -> GalleryPicture:
        tiles = (_tile(self.demo, *each) for each in zip_longest(RIVALS, state.palettes))
        return GalleryPicture(self.demo.data.shown.name, (_original_tile(self.demo), *tiles))


def _original_tile(demo: ScriptedPaletteDemo, title: str = "Original") -> Tile:
    note = count(demo.data.shown.histogram.distinct, "colour")
    return Tile(title, view_of(demo.data.shown, demo.settings.zoom).original, note)


def _tile(demo: ScriptedPaletteDemo, title: str, palette: Bytes | None) -> Tile:
    """Without a palette, a place held for a later step."""
    view = view_of(demo.data.shown, demo.settings.zoom)
    if palette is None:
        return Tile(title, view.original, shown=False)
    result = demo.applied(palette)
    return Tile(title, view.of(result), f"PSNR {decibels(result.psnr)}", palette)
