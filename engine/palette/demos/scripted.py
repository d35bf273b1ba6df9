"""What the tours share: a fixed list of steps, each of which may add a palette."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from ...arrays import Bytes
from ...core.demo import State
from ...core.showing import Caption
from ...errors import LecternError
from ...text.numbers import count
from ..base import PaletteDemo
from ..formulas import decibels
from ..pictures import Tile


@dataclass(frozen=True, kw_only=True, eq=False)
class Palettes(State):
    palettes: tuple[Bytes, ...]  # those found so far


class Tour(PaletteDemo[Palettes]):
    """Each of its steps counts as an iteration."""

    stops: ClassVar[tuple[str, ...]]  # the steps' names

    @abstractmethod
    def find(self, stop: int) -> Bytes | None:
        """The palette that this step adds, if any. The first step must add one."""

    @abstractmethod
    def words(self, state: Palettes) -> tuple[str, str, str]:
        """Title, sentence and formula."""

    @abstractmethod
    def conclusion(self, palettes: tuple[Bytes, ...]) -> str: ...

    def start(self) -> Palettes:
        return self._arrive(0, ())

    def step(self, state: Palettes) -> Palettes:
        if state.stop:
            raise LecternError(f"This lesson ends after {count(state.iteration, 'iteration')}.")
        return self._arrive(state.iteration + 1, state.palettes)

    def palette(self, state: Palettes) -> Bytes:
        return state.palettes[-1]

    @property
    def pace(self) -> float:
        return 0.6

    @property
    def horizon(self) -> int:
        return len(self.stops) - 1

    def caption(self, state: Palettes) -> Caption:
        following = self.stops[min(state.iteration + 1, self.horizon)]
        place = f"step {state.iteration + 1} of {len(self.stops)}"
        score = f"PSNR {decibels(self.compressed(state).psnr)}"
        return Caption(*self.words(state), following, place, score)

    def original_tile(self, title: str = "Original") -> Tile:
        shown = self.data.shown
        note = count(shown.histogram.distinct, "colour")
        return Tile(title, shown.view(self.settings.zoom).original, note)

    def tile(self, title: str, palette: Bytes | None) -> Tile:
        """Without a palette, a place held for a later step."""
        view = self.data.shown.view(self.settings.zoom)
        if palette is None:
            return Tile(title, view.original, shown=False)
        result = self.applied(palette)
        return Tile(title, view.of(result), f"PSNR {decibels(result.psnr)}", palette)

    def _arrive(self, stop: int, palettes: tuple[Bytes, ...]) -> Palettes:
        found = self.find(stop)
        palettes = palettes if found is None else (*palettes, found)
        end = self.conclusion(palettes) if stop == self.horizon else ""
        return Palettes(iteration=stop, phase=self.stops[stop], stop=end, palettes=palettes)
