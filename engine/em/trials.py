"""Runs made out of sight, to see where a start leads."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint
from .data.cloud import Cloud
from .maths.component import Mixture
from .maths.constraints import POOLED, constrained, eigenvalues, on_floor
from .maths.em import Sample, e_step, m_step
from .settings import EMSettings

TRIAL_POINTS = 4000  # starts are drawn, and restarts are tried, on at most this many
TRIAL_ITERATIONS = 100
LONGEST_TRIAL = 1000
HANDFUL = 6  # points


class Ending(NamedTuple):
    mixture: Mixture
    objective: float


class Trials:
    def __init__(
        self, settings: EMSettings, cloud: Cloud, alpha: float, scarce: Collection[int]
    ) -> None:
        """`scarce` are the components that have only a few labels."""
        self._settings, self._scarce = settings, scarce
        self.xy, self.labels, self._alpha = _thinned(cloud, alpha, settings.seed)

    def best(self, starts: Sequence[Mixture]) -> Mixture:
        """The start that climbs highest without collapsing."""
        if len(starts) == 1:
            return starts[0]
        endings = self._endings(starts, self._sample)
        merits = [self._merit(each, self._scarce) for each in endings]
        return starts[merits.index(max(merits))]

    def without_labels(self, starts: Sequence[Mixture]) -> list[Mixture]:
        """Where these starts lead if the labels are ignored, the best first."""
        endings = self._endings(starts, Sample(self.xy, np.full_like(self.labels, -1), 0))
        endings.sort(key=lambda each: self._merit(each, ()), reverse=True)
        return [each.mixture for each in endings]

    def harm(self, start: Mixture) -> tuple[int, int]:
        """How many scarcely labelled components a whole run leaves on the floor, and starved."""
        end = self._climb(start, self._sample, self._settings.tolerance, LONGEST_TRIAL).mixture
        floored = sum(on_floor(end[j], self._settings.least_variance) for j in self._scarce)
        return floored, self._starved(end, self._scarce)

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self.xy, self.labels, self._alpha)

    def _endings(self, starts: Sequence[Mixture], sample: Sample) -> list[Ending]:
        endings = []
        for done, mixture in enumerate(starts):
            endings.append(self._climb(mixture, sample, 1e-5 * sample.total, TRIAL_ITERATIONS))
            checkpoint("Trying starts", done / len(starts))
        return endings

    def _climb(self, mixture: Mixture, sample: Sample, tolerance: float, limit: int) -> Ending:
        settings, before = self._settings, -np.inf
        for done in range(1, limit + 1):
            expectation = e_step(mixture, sample, settings.hard)
            if expectation.objective - before < tolerance:
                break
            before = expectation.objective
            mixture = m_step(mixture, expectation, sample)
            mixture = constrained(mixture, settings.shape, settings.least_variance)
            if done % TRIAL_ITERATIONS == 0:
                checkpoint("Trying starts", done / limit)
        return Ending(mixture, expectation.objective)

    def _merit(self, ending: Ending, scarce: Collection[int]) -> tuple[int, int, float]:
        """A collapsed component buys any ℓ at all, and says nothing about the data."""
        floored = sum(on_floor(each, self._settings.least_variance) for each in ending.mixture)
        return -floored, -self._starved(ending.mixture, scarce), round(ending.objective, 6)

    def _starved(self, mixture: Mixture, scarce: Collection[int]) -> int:
        """Left with a handful of points, or two handfuls in a line, one has all but collapsed."""
        if not scarce or self._settings.shape in POOLED:
            return 0
        sample, starved = self._sample, 0
        for j in scarce:
            labels = int(np.count_nonzero(self.labels == j))
            unlabelled = mixture[j].phi * sample.total - sample.alpha * labels
            across, along = eigenvalues(mixture[j].sigma)
            needle = across < 1e-3 * along and unlabelled < 2 * HANDFUL
            starved += needle or unlabelled < min(HANDFUL - labels, sample.m / len(mixture) / 4)
        return starved


def _thinned(cloud: Cloud, alpha: float, seed: int) -> tuple[Floats, Ints, float]:
    """Long tables are thinned, keeping the balance of labelled and unlabelled weight."""
    m, m_tilde = len(cloud.labels) - len(cloud.labelled), len(cloud.labelled)
    if max(m, m_tilde) <= TRIAL_POINTS:
        return cloud.standard, cloud.labels, alpha
    random = np.random.default_rng(seed)
    free, given = (
        random.choice(each, min(len(each), TRIAL_POINTS), replace=False)
        for each in (np.flatnonzero(cloud.labels < 0), cloud.labelled)
    )
    alpha *= m_tilde / len(given) if len(given) else 1
    alpha *= len(free) / m if len(free) else 1
    # The furthest points come along, since an outlier needs a component of its own.
    furthest = np.argpartition(-abs(cloud.standard).max(axis=0), 8)[:8]
    kept = np.unique(np.concatenate([free, given, furthest]))
    return cloud.standard[:, kept], cloud.labels[kept], alpha
