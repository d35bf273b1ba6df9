"""Lessons in which one step is a whole palette, not half an iteration."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from ...arrays import Bytes
from ...core.demo import State
from ...core.scripted import ScriptedDemo
from ..data.compressed import Compressed
from ..data.original import Images, Original
from ..maths.fixed import median_cut, uniform
from ..settings import PaletteSettings
from .base import PaletteDemo

COUNTS = (2, 4, 8, 16, 32, 64, 128, 256)


@dataclass(frozen=True, kw_only=True, eq=False)
class PalettesState(State):
    palettes: tuple[Bytes, ...]  # those found so far


class ScriptedPaletteDemo(
    PaletteDemo[PalettesState], ScriptedDemo[PaletteSettings, Images, PalettesState]
):
    pace = 0.6

    @abstractmethod
    def find(self, step: int) -> Bytes | None:
        """The palette that this step adds, if any. The first step must add one."""

    def start(self) -> PalettesState:
        return self.arrived(PalettesState(phase=self.phases[0], palettes=()))

    def arrived(self, state: PalettesState) -> PalettesState:
        found = self.find(state.iteration)
        return state if found is None else replace(state, palettes=(*state.palettes, found))

    def palette(self, state: PalettesState) -> Bytes:
        return state.palettes[-1]

    def results(self, state: PalettesState) -> list[Compressed]:
        return [self.applied(palette) for palette in state.palettes]


class BitsDemo(ScriptedPaletteDemo):
    """From 24 bits a pixel to 4: what is stored before and after, down to the single pixel."""

    phases = ("one pixel", "a palette", "indices", "count the bits", "the real file")

    def find(self, step: int) -> Bytes | None:
        return None if step else self.fit(self.data.fitted, self.settings.k)

    def report(self, state: PalettesState) -> dict[str, Any]:
        return super().report(state) | {"png_bytes": len(self.compressed(state).png)}


class TransferDemo(ScriptedPaletteDemo):
    """Fit the palette on a small image, and apply it to the large one."""

    phases = ("the small image", "fit on it", "apply to the large", "fit on the large")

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


class TradeOffDemo(ScriptedPaletteDemo):
    """How many colours? Each doubling of k costs one bit a pixel, and buys less and less."""

    phases = tuple(f"k = {k}" for k in COUNTS)
    pace = 1.0

    def find(self, step: int) -> Bytes:
        return self.fit(self.data.fitted, COUNTS[step])

    def report(self, state: PalettesState) -> dict[str, Any]:
        curve = [{"k": r.bits.k, "bits": r.bits.after, "psnr": r.psnr} for r in self.results(state)]
        return super().report(state) | {"curve": curve}


class RivalsDemo(ScriptedPaletteDemo):
    """k-means against a fixed uniform palette and median cut."""

    phases = ("uniform", "median cut", "k-means")

    def find(self, step: int) -> Bytes:
        fitted, k = self.data.fitted, self.settings.k
        if step == 0:
            return uniform(k)
        return median_cut(fitted.histogram, k) if step == 1 else self.fit(fitted, k)

    def report(self, state: PalettesState) -> dict[str, Any]:
        scores = {self.phases[i]: result.psnr for i, result in enumerate(self.results(state))}
        return super().report(state) | {"psnr_by_method": scores}
