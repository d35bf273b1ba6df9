"""k-means, one half-step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...arrays import Bytes, Floats
from ...core.demo import Edit, State, Stop
from ...core.settings import Changes
from ...plots.colours import hex_of
from ..data.compressed import Compressed
from ..maths.kmeans import MOST_ITERATIONS, KMeans, assign, distortion
from .base import PaletteDemo

DITHERED_LIVE_UP_TO = 1_000_000  # pixels; a larger image would hold up every step


@dataclass(frozen=True, kw_only=True, eq=False)
class KMeansState(State):
    """Its phases are start, assign and move."""

    centres: Floats  # k × 3
    assigned_to: Floats  # where the centres stood at the last assignment
    distortion: float | None = None  # J; there is none before the first assignment
    distortion_before: float | None = None  # one step earlier
    revived: tuple[int, ...] = ()  # empty clusters that this move gave a pixel


class KMeansDemo(PaletteDemo[KMeansState]):
    pace = 2.5

    @cached_property
    def algorithm(self) -> KMeans:
        return self.kmeans(self.data.fitted)

    def start(self) -> KMeansState:
        centres = self.first_centres(self.algorithm.cloud, self.settings.k)
        return KMeansState(centres=centres, assigned_to=centres)

    def step(self, state: KMeansState) -> KMeansState:
        if state.phase != "assign":
            mu = state.centres
            new = KMeansState(iteration=state.iteration, phase="assign", centres=mu, assigned_to=mu)
            return replace(new, distortion=self.distortion(new), distortion_before=state.distortion)
        moved = self.algorithm.iterate(state.centres, state.distortion_before)
        limit = Stop.LIMIT if state.iteration + 1 >= MOST_ITERATIONS else None
        return KMeansState(
            iteration=state.iteration + 1,
            phase="move",
            stop=Stop.FIXED_POINT if moved.fixed else Stop.CONVERGED if moved.converged else limit,
            centres=moved.centres,
            assigned_to=state.centres,
            distortion=moved.distortion,
            distortion_before=state.distortion,
            revived=moved.revived,
        )

    def edit(self, state: KMeansState, edit: Edit) -> Changes:
        """The one edit picks the colour at a place in the image, to start a centre there."""
        if (pixel := self.data.shown.colour_at(edit.values)) is None:
            return {}
        colour = hex_of(pixel)
        kept = [each for each in self.settings.picks if each != colour]
        return {"start": "picked", "picks": [*kept, colour][-self.settings.k :]}

    def palette(self, state: KMeansState) -> Bytes:
        return self.space.colours(state.centres)

    def compressed(self, state: KMeansState) -> Compressed:
        if self.dithers_late and not state.stop:
            return self.data.shown.compressed(self.palette(state), self.space)
        return super().compressed(state)

    @cached_property
    def curves(self) -> tuple[str, ...]:
        k = min(self.settings.k, self.data.fitted.histogram.distinct)
        return "step", "J", *(f"{axis}{j + 1}" for j in range(k) for axis in self.space.axes)

    def measure(self, state: KMeansState) -> Sequence[float]:
        """Steps count from the first assignment, whose J is also the start's."""
        steps = 2 * state.iteration - (state.phase == "move")
        return steps, self.distortion(state), *state.centres.ravel().tolist()

    def report(self, state: KMeansState) -> dict[str, Any]:
        own = {"centres": state.centres, "distortion": self.distortion(state)}
        return super().report(state) | own

    @property
    def dithers_late(self) -> bool:
        shown = self.data.shown
        return self.settings.dither and shown.width * shown.height > DITHERED_LIVE_UP_TO

    def distortion(self, state: KMeansState) -> float:
        """A state that has no J yet gets that of assigning to its centres."""
        x, mu = self.algorithm.cloud, state.centres
        return distortion(x, mu, assign(x, mu)) if state.distortion is None else state.distortion
