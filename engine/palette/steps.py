"""k-means, one half-step at a time."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Bytes, Floats, Ints
from ..demo import Caption, Edit
from ..history import History
from ..scatter import Dots
from ..settings import Changes
from . import captions
from .base import PaletteDemo
from .codes import hex_of
from .kmeans import Centres, KMeans
from .pictures import CloudPicture, Facts, Probe, StepPicture, Swatches
from .view import LIT, Print, View

MOST_TRAIL_LINES = 400


class Steps(PaletteDemo[Centres]):
    @cached_property
    def algorithm(self) -> KMeans:
        return self.kmeans(self.data.fitted)

    def start(self) -> Centres:
        centres = self.first_centres(self.algorithm.cloud, self.settings.k)
        return Centres(centres=centres, assigned_to=centres)

    def step(self, state: Centres) -> Centres:
        return self.algorithm.step(state)

    def edit(self, state: Centres, edit: Edit) -> Changes:
        """The one edit picks the colour at a place in the image, to start a centre there."""
        pixel = self.data.shown.pixel_at(edit.values)
        if pixel is None:
            return {}
        colour = hex_of(pixel.colour)
        kept = [each for each in self.settings.picks if each != colour]
        return {"start": "picked", "picks": [*kept, colour][-self.settings.k :]}

    def palette(self, state: Centres) -> Bytes:
        return self.space.colours(state.centres)

    @cached_property
    def curves(self) -> tuple[str, ...]:
        k = min(self.settings.k, self.data.fitted.histogram.distinct)
        return "step", "J", *(f"{axis}{j + 1}" for j in range(k) for axis in self.space.axes)

    def measure(self, state: Centres) -> Sequence[float]:
        """Steps count from the first assignment, whose J is also the start's."""
        steps = 2 * state.iteration - (state.phase == "move")
        return steps, self._distortion(state), *state.centres.ravel().tolist()

    @property
    def pace(self) -> float:
        return 2.5

    def caption(self, state: Centres) -> Caption:
        return captions.of_step(
            state, self.settings, self.algorithm, self.compressed(state), self._probe(state)
        )

    def compare(self, state: Centres, other: Self, other_state: Centres) -> Caption:
        left, right = (
            captions.Run(at, demo._distortion(at), demo.compressed(at).psnr)
            for demo, at in ((other, other_state), (self, state))
        )
        luck_alone = set(self.settings.differences(other.settings)) <= {"start", "seed", "picks"}
        return captions.of_two(self.caption(state), left, right, same_problem=luck_alone)

    def report(self, state: Centres) -> dict[str, Any]:
        own = {"centres": state.centres, "distortion": self._distortion(state)}
        return super().report(state) | own

    def picture(self, state: Centres, history: History) -> StepPicture:
        shown, settings = self.data.shown, self.settings
        view = shown.view(settings.zoom)
        result, swatches = self._painted(state, view)
        probe = self._probe(state)
        return StepPicture(
            shown.name,
            (shown.width, shown.height),
            view.original,
            result,
            view.errors(self._painted(state, view, lights=False)[0])
            if settings.view == "error" and swatches.shares is not None
            else None,
            swatches,
            probe,
            Facts.of(self.compressed(state), shown.histogram.distinct, weighed=bool(state.stop)),
            self._cloud(state, history, swatches, probe),
        )

    def _distortion(self, state: Centres) -> float:
        known = self.algorithm.assign(state) if state.distortion is None else state
        return known.distortion or 0

    def _painted(self, state: Centres, view: View, lights: bool = True) -> tuple[Print, Swatches]:
        """Mid-run, pixels keep their last assignment. At the end they are those of the file."""
        palette, settings = self.palette(state), self.settings
        pointed = settings.pointed_swatch
        lit = pointed if lights and pointed < len(palette) else -1
        if state.phase == "start" and not settings.preview:
            return view.uncoloured, Swatches(palette, None, lit)
        if state.stop or settings.dither:
            result = self.compressed(state)
            return view.of(result, lit), Swatches(palette, result.shares, lit)
        clusters = self.data.shown.cloud(self.space).assign(state.assigned_to)
        key = self.space.name, state.assigned_to.tobytes()
        image = view.painted(key, lambda: view.labelled(key, clusters.labels), palette, lit)
        return image, Swatches(palette, clusters.sizes / clusters.sizes.sum(), lit)

    def _probe(self, state: Centres) -> Probe | None:
        settings = self.settings
        pixel = self.data.shown.pixel_at(
            settings.pointed_pixel if settings.pointing else settings.pixel
        )
        if pixel is None:
            return None
        point = self.space.points(pixel.colour)
        cluster = int(((state.assigned_to - point) ** 2).sum(axis=1).argmin())
        centre = state.centres[cluster]
        return Probe(*pixel, cluster, self.space.colours(centre), math.dist(point, centre))

    def _cloud(
        self, state: Centres, history: History, swatches: Swatches, probe: Probe | None
    ) -> CloudPicture:
        seen = self.data.fitted.projection(self.space, self.settings.turn)
        clusters = self.algorithm.cloud.assign(state.assigned_to)
        colours, assigned = seen.colours, state.phase != "start"
        if assigned:
            # A dot takes its centre's colour when it is assigned, and keeps it through the move.
            labels = clusters.labels[seen.which]
            colours = self.space.colours(state.assigned_to)[labels]
            colours[labels == swatches.lit] = LIT
        stops = history.rows[::2, 2:].reshape(-1, *state.centres.shape)
        extent = seen.extent(stops[0])
        return CloudPicture(
            extent,
            Dots(extent, seen.xy, colours, None, None),
            seen.cube,
            seen.basis,
            self.space.axes,
            state.centres @ seen.basis,
            _thinned(stops[: state.iteration]) @ seen.basis,
            (clusters.sizes == 0) & assigned & ~np.isin(range(len(stops[0])), state.revived),
            None if probe is None else self.space.points(probe.colour) @ seen.basis,
        )


def _thinned(stops: Floats) -> Floats:
    """The early stops, between which the centres move most, and the last."""
    most = max(MOST_TRAIL_LINES // stops.shape[1], 1)
    if len(stops) <= most:
        return stops
    kept: Ints = np.unique(np.geomspace(len(stops), 1, most).round().astype(int)) - 1
    return stops[kept]
