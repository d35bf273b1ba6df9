"""Lloyd's algorithm: assign each pixel to its nearest centre, move each centre to their mean."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..core.demo import State
from ..progress import checkpoint
from ..text.numbers import count
from .cloud import Cloud, Clusters

TOLERANCE = 1e-4
MOST_ITERATIONS = 300


@dataclass(frozen=True, kw_only=True, eq=False)
class KMeansState(State):
    """Its phases are start, assign and move."""

    centres: Floats  # k × 3
    assigned_to: Floats  # where the centres stood at the last assignment
    distortion: float | None = None  # J; there is none before the first assignment
    distortion_before: float | None = None  # one step earlier
    revived: tuple[int, ...] = ()  # empty clusters that this move gave a pixel


@dataclass(frozen=True)
class KMeans:
    cloud: Cloud
    tolerance: float = TOLERANCE
    revives: bool = True

    def step(self, state: KMeansState) -> KMeansState:
        return self.move(state) if state.phase == "assign" else self.assign(state)

    def assign(self, state: KMeansState) -> KMeansState:
        return KMeansState(
            iteration=state.iteration,
            phase="assign",
            centres=state.centres,
            assigned_to=state.centres,
            distortion=self.cloud.distortion(state.centres, self.cloud.assign(state.centres)),
            distortion_before=state.distortion,
        )

    def move(self, state: KMeansState) -> KMeansState:
        clusters, revived = self.clusters_to_average(state.centres)
        sizes = clusters.sizes[:, None]
        centres = np.divide(clusters.sums, sizes, out=state.centres.copy(), where=sizes > 0)
        distortion = self.cloud.distortion(centres, clusters)
        return KMeansState(
            iteration=state.iteration + 1,
            phase="move",
            stop=self._stop(state, centres, distortion, bool(revived)),
            centres=centres,
            assigned_to=state.centres,
            distortion=distortion,
            distortion_before=state.distortion,
            revived=revived,
        )

    def converge(self, centres: Floats) -> KMeansState:
        state = KMeansState(centres=centres, assigned_to=centres)
        while not state.stop:
            checkpoint(f"Fitting {len(centres)} colours", state.iteration / (state.iteration + 20))
            state = self.step(state)
        return state

    def clusters_to_average(self, centres: Floats) -> tuple[Clusters, tuple[int, ...]]:
        """An empty cluster has no mean, so it takes one of the pixels that are worst served."""
        cloud, clusters = self.cloud, self.cloud.assign(centres)
        empty = np.flatnonzero(clusters.sizes == 0)
        if not (self.revives and len(empty)):
            return clusters, ()
        errors = cloud.errors(centres, clusters.labels) * (cloud.histogram.counts.ravel() > 0)
        worst = np.argpartition(-errors, len(empty) - 1)[: len(empty)]
        worst = worst[np.lexsort((worst, -errors[worst]))]
        sizes, sums = clusters.sizes.copy(), clusters.sums.copy()
        for taker, giver, x in zip(empty, clusters.labels[worst], cloud.points(worst), strict=True):
            sizes[giver], sums[giver] = sizes[giver] - 1, sums[giver] - x
            sizes[taker], sums[taker] = 1, x
        return replace(clusters, sizes=sizes, sums=sums), tuple(empty.tolist())

    def _stop(
        self, assigned: KMeansState, centres: Floats, distortion: float, revived: bool
    ) -> str:
        after = f"after {count(assigned.iteration + 1, 'iteration')}"
        before = assigned.distortion_before
        if np.array_equal(centres, assigned.centres):
            return f"Converged {after}: no centre moves."
        if before is not None and not revived and before - distortion < self.tolerance * before:
            return f"Converged {after}: the last lowered J by under {100 * self.tolerance:g}%."
        if assigned.iteration + 1 >= MOST_ITERATIONS:
            return f"Stopped {after}, the limit, with J still falling."
        return ""
