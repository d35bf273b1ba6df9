"""The base of the lessons in which one step is a whole palette, not half an iteration."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from ..arrays import Bytes
from ..core.schema import ARRAY, Each, state
from ..core.scripted import ScriptedLesson
from ..core.state import State
from ..core.working import Working
from ..text.numbers import count
from .base import ERROR, NEAREST, PaletteLesson, working_with_colours
from .data.compressed import Compressed, Dithered
from .data.original import Original
from .formulas import decibels
from .maths.spaces import RGB
from .pictures.gallery import Tile
from .pictures.view import view_of

ZOOM_HINT = "Scroll over an image to zoom them all, and drag to pan."


@dataclass(frozen=True, kw_only=True, eq=False)
class PalettesState(State):
    palettes: tuple[Bytes, ...]  # those found so far


class PalettesLesson(PaletteLesson[PalettesState], ScriptedLesson[PalettesState]):
    keeps_file = True
    schema = state(PalettesState, palettes=Each(ARRAY))
    pace = 0.6

    @abstractmethod
    def find(self, step: int) -> Bytes | None:
        """The palette that this step adds, if any. The first step must add one."""

    def start(self) -> PalettesState:
        return self.arrived(PalettesState(phase=next(iter(self.phases)), palettes=()))

    def arrived(self, state: PalettesState) -> PalettesState:
        found = self.find(state.iteration)
        return state if found is None else replace(state, palettes=(*state.palettes, found))

    def palette(self, state: PalettesState) -> Bytes:
        return state.palettes[-1]

    def results(self, state: PalettesState) -> list[Compressed]:
        return [self.applied(palette) for palette in state.palettes]

    def score(self, state: PalettesState) -> str:
        return f"PSNR {decibels(self.compressed(state).psnr)}"

    def original_tile(self, title: str = "Original") -> Tile:
        note = count(self.data.shown.histogram.distinct, "colour")
        return Tile(title, view_of(self.data.shown, self.settings.zoom).original, note)

    def tile(self, title: str, palette: Bytes | None) -> Tile:
        """The image in this palette or, without one, a place held for a later step."""
        view = view_of(self.data.shown, self.settings.zoom)
        if palette is None:
            return Tile(title, view.original, shown=False)
        result = self.applied(palette)
        return Tile(title, view.compressed(result), f"PSNR {decibels(result.psnr)}", palette)

    def working(self, before: PalettesState | None, state: PalettesState) -> Working:
        return self.recoloured(self.data.shown, state.palettes[-1])

    def recoloured(self, image: Original, palette: Bytes) -> Working:
        """The homework of applying a palette to an image."""
        result = image.compressed(palette, self.space, self.settings.dither)
        (work, present), bits = working_with_colours(image, RGB), result.bits
        work.reads(palette=palette, pixels=bits.pixels, k=bits.k)
        c = result.clusters.labels.take(present).astype(int) + 1
        if isinstance(result, Dithered):
            work.reads(
                "mse is the dithered image's mean square error.", mse=result.mean_square_error
            )
        else:
            if self.space is RGB:
                work.finds("c", c, NEAREST.format("palette"))
            else:
                work.reads(f"c has each colour's nearest in {self.space.name}, from 1.", c=c)
            work.finds("mse", result.mean_square_error, ERROR.format("palette") + " / 3")
        work.finds("psnr", result.psnr, "10 log₁₀(255² / mse)")
        work.finds("bits_before", bits.before, "24 pixels")
        return work.finds("bits_after", bits.after, "pixels ⌈log₂ k⌉ + 24 k")
