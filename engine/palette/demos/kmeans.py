"""k-means, one half-step at a time."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from ..arrays import Bytes
from ..core.demo import Edit
from ..core.history import History
from ..core.settings import Changes
from ..core.showing import Caption
from ..plots.colours import hex_of
from . import captions
from .base import PaletteDemo
from .cloud_picture import cloud_picture
from .compressed import Compressed
from .kmeans import KMeans, KMeansState
from .pictures import Facts, Probe, StepPicture, Swatches
from .view import Print, View

DITHERED_LIVE_UP_TO = 1_000_000  # pixels; a larger image would hold up every step


class Steps(PaletteDemo[KMeansState]):
    @cached_property
    def algorithm(self) -> KMeans:
        return self.kmeans(self.data.fitted)

    def start(self) -> KMeansState:
        centres = self.first_centres(self.algorithm.cloud, self.settings.k)
        return KMeansState(centres=centres, assigned_to=centres)

    def step(self, state: KMeansState) -> KMeansState:
        return self.algorithm.step(state)

    def edit(self, state: KMeansState, edit: Edit) -> Changes:
        """The one edit picks the colour at a place in the image, to start a centre there."""
        pixel = self.data.shown.pixel_at(edit.values)
        if pixel is None:
            return {}
        colour = hex_of(pixel.colour)
        kept = [each for each in self.settings.picks if each != colour]
        return {"start": "picked", "picks": [*kept, colour][-self.settings.k :]}

    def palette(self, state: KMeansState) -> Bytes:
        return self.space.colours(state.centres)

    def compressed(self, state: KMeansState) -> Compressed:
        if self._dithers_late and not state.stop:
            return self.data.shown.compressed(self.palette(state), self.space)
        return super().compressed(state)

    @cached_property
    def curves(self) -> tuple[str, ...]:
        k = min(self.settings.k, self.data.fitted.histogram.distinct)
        return "step", "J", *(f"{axis}{j + 1}" for j in range(k) for axis in self.space.axes)

    def measure(self, state: KMeansState) -> Sequence[float]:
        """Steps count from the first assignment, whose J is also the start's."""
        steps = 2 * state.iteration - (state.phase == "move")
        return steps, self._distortion(state), *state.centres.ravel().tolist()

    @property
    def pace(self) -> float:
        return 2.5

    @property
    def notices(self) -> tuple[str, ...]:
        waits = "An image this large is shown and saved undithered until the run ends."
        return super().notices + (waits,) * self._dithers_late

    def caption(self, state: KMeansState) -> Caption:
        return captions.of_step(
            state, self.settings, self.algorithm, self.compressed(state), self._probe(state)
        )

    def compare(self, state: KMeansState, other: Self, other_state: KMeansState) -> Caption:
        left, right = (
            captions.Run(at, demo._distortion(at), demo.compressed(at).psnr, demo.space.name)
            for demo, at in ((other, other_state), (self, state))
        )
        luck_alone = set(self.settings.differences(other.settings)) <= {"start", "seed", "picks"}
        return captions.of_two(self.caption(state), left, right, same_problem=luck_alone)

    def report(self, state: KMeansState) -> dict[str, Any]:
        own = {"centres": state.centres, "distortion": self._distortion(state)}
        return super().report(state) | own

    def picture(self, state: KMeansState, history: History) -> StepPicture:
        shown, settings = self.data.shown, self.settings
        view = shown.view(settings.zoom)
        lit = settings.pointed_swatch if settings.pointed_swatch < len(state.centres) else -1
        result, swatches = self._painted(state, view, lit)
        maps_errors = settings.view == "error" and swatches.shares is not None
        seen = self.data.fitted.projection(self.space, settings.turn)
        probe = self._probe(state)
        return StepPicture(
            shown.name,
            (shown.width, shown.height),
            view.original,
            result,
            view.errors(self._painted(state, view)[0]) if maps_errors else None,
            swatches,
            probe,
            Facts.of(self.compressed(state), shown.histogram.distinct, weighed=bool(state.stop)),
            cloud_picture(self.algorithm.cloud, seen, state, history, lit, probe),
        )

    @property
    def _dithers_late(self) -> bool:
        shown = self.data.shown
        return self.settings.dither and shown.width * shown.height > DITHERED_LIVE_UP_TO

    def _distortion(self, state: KMeansState) -> float:
        known = self.algorithm.assign(state) if state.distortion is None else state
        return known.distortion or 0

    def _painted(self, state: KMeansState, view: View, lit: int = -1) -> tuple[Print, Swatches]:
        """Pixels keep their last assignment, but are the file's at the end or with dither on."""
        palette, settings = self.palette(state), self.settings
        if state.phase == "start" and not settings.preview:
            return view.uncoloured, Swatches(palette, None, lit)
        if state.stop or settings.dither:
            result = self.compressed(state)
            return view.of(result, lit), Swatches(palette, result.shares, lit)
        clusters = self.data.shown.cloud(self.space).assign(state.assigned_to)
        key = self.space.name, state.assigned_to.tobytes()
        image = view.painted(key, lambda: view.labelled(key, clusters.labels), palette, lit)
        return image, Swatches(palette, clusters.sizes / clusters.sizes.sum(), lit)

    def _probe(self, state: KMeansState) -> Probe | None:
        settings = self.settings
        pixel = self.data.shown.pixel_at(
            settings.pointed_pixel if settings.pointing else settings.pixel
        )
        if pixel is None:
            return None
        point = self.space.points(pixel.colour)
        deciding = self.space.points(self.palette(state)) if state.stop else state.assigned_to
        cluster = int(((deciding - point) ** 2).sum(axis=1).argmin())
        centre = state.centres[cluster]
        return Probe(*pixel, cluster, self.space.colours(centre), math.dist(point, centre))
