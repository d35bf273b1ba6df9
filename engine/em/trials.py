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
from .maths.matching import renumbered
from .maths.starts import placed, splits, without
from .settings import MANY, EMSettings

TRIAL_POINTS = 4000  # starts are drawn, and restarts are tried, on at most this many
TRIAL_ITERATIONS = 100
LONGEST_TRIAL = 1000
SCREENING_ITERATIONS, FINALISTS = 8, 3  # a search runs all its splits briefly, and keeps a few
MOST_MOVES = 4
HANDFUL = 6  # points
STARVED_PRICE, FLOORED_PRICE = 15, 40  # in ℓ: for such a component, and for each point on the floor


class Trial(NamedTuple):
    """One trial run: its start, and the mixture and ℓ at which it ended."""

    start: Mixture
    mixture: Mixture
    objective: float
    sample: Sample


class Trials:
    """Quick runs, on a few thousand of the points at most."""

    def __init__(
        self, settings: EMSettings, cloud: Cloud, alpha: float, scarce: Collection[int]
    ) -> None:
        """`scarce` are the components that have only a few labels."""
        self._settings, self._scarce = settings, scarce
        self.xy, self.labels, self._alpha = _thinned(cloud, alpha, settings.seed)
        self._guided = bool(alpha and len(cloud.labelled))

    def best(self, starts: Sequence[Mixture]) -> Mixture:
        """The start that climbs highest without collapsing."""
        if len(starts) == 1:
            return starts[0]
        trials = self._run_all(starts, self._sample)
        ranks = [self._rank(each, self._scarce) for each in trials]
        return starts[ranks.index(max(ranks))]

    def search(self, usual: Sequence[Mixture], others: Sequence[Mixture], margin: float) -> Trial:
        """The best of the usual starts, unless another climbs higher by this margin.

        The best of them all then has a component moved elsewhere, for as long as that helps: EM
        cannot take one from a cluster that has two, and give it to two clusters that share one.
        """
        first = self._highest(self._run_all(usual, self._sample))
        best = self._highest([first, *self._run_all(others, self._sample)])
        for _ in range(MOST_MOVES if len(best.mixture) > 2 else 0):
            moves = [start for fewer in self._reduced(best.mixture) for start in splits(fewer)]
            if self._guided:
                allowed = map(self._allowed, moves)
                moves = [renumbered((each,), self.xy, self.labels)[0] for each in allowed]
            trials = self._run_all(self.promising(moves), self._sample)
            if (moved := self._highest([best, *trials])) is best:
                break
            best = moved
        return self._highest([first, best], margin)

    def grown(self, k: int) -> list[Mixture]:
        """Starts that grow from one Gaussian, by splitting a component of each best fit."""
        sample, starts = self._unguided, [placed(np.zeros((1, 2)))]
        for _ in range(k - 1):
            best = self._highest(self._run_all(starts, sample))
            starts = self.promising(splits(best.mixture), sample)
        return starts

    def promising(self, starts: Sequence[Mixture], sample: Sample | None = None) -> list[Mixture]:
        """The few that stand highest after a few iterations."""
        allowed = [*map(self._allowed, starts)]
        trials = self._run_all(allowed, sample or self._sample, SCREENING_ITERATIONS)
        trials.sort(key=self._search_rank, reverse=True)
        return [each.start for each in trials[:FINALISTS]]

    def without_labels(self, starts: Sequence[Mixture]) -> list[Mixture]:
        """Where these starts lead if the labels are ignored, the best first."""
        trials = self._run_all(starts, Sample(self.xy, np.full_like(self.labels, -1), 0))
        trials.sort(key=lambda each: self._rank(each, ()), reverse=True)
        return [each.mixture for each in trials]

    def collapses(self, start: Mixture) -> tuple[int, int]:
        """How many scarcely labelled components a whole run leaves on the floor, and starved."""
        end = self._climb(start, self._sample, self._settings.tolerance, LONGEST_TRIAL)
        floored = sum(on_floor(end.mixture[j], self._settings.least_variance) for j in self._scarce)
        return floored, self._starved(end, self._scarce)

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self.xy, self.labels, self._alpha)

    @cached_property
    def _unguided(self) -> Sample:
        """The sample, with any labelled points in use treated as unlabelled."""
        return Sample(self.xy, np.full_like(self.labels, -1), 0) if self._guided else self._sample

    def _allowed(self, mixture: Mixture) -> Mixture:
        return constrained(mixture, self._settings.shape, self._settings.least_variance)

    def _reduced(self, mixture: Mixture) -> list[Mixture]:
        """The best one or two mixtures that result from dropping a component and refitting."""
        fewer = [self._allowed(without(mixture, j)) for j in range(len(mixture))]
        trials = self._run_all(fewer, self._unguided, SCREENING_ITERATIONS)
        trials.sort(key=self._search_rank)
        return [each.mixture for each in trials[-(1 if len(mixture) > MANY else 2) :]]

    def _highest(self, trials: Sequence[Trial], margin: float = 0) -> Trial:
        """Among the trials that have collapsed least, the first within `margin` of the best ℓ."""
        ranks = [self._search_rank(each) for each in trials]
        *soundest, top = max(ranks)
        enough = (*soundest, top - max(margin, 2e-4 * self._sample.total))
        return next(each for each, rank in zip(trials, ranks, strict=True) if rank >= enough)

    def _search_rank(self, trial: Trial) -> tuple[int, int, float]:
        """As `_rank`, but a component on very few points is charged a price in ℓ. A search finds
        any points that chance has lined up, and only an outlier or a real cluster can pay."""
        mixture, sample, floor = trial.mixture, trial.sample, self._settings.least_variance
        scarce = self._scarce if sample is self._sample else ()
        price = STARVED_PRICE * self._starved(trial, range(len(mixture)), share=1 / 2)
        collapsed = 0
        for j in (j for j, each in enumerate(mixture) if on_floor(each, floor)):
            points = mixture[j].phi * sample.total
            collapsed += points >= HANDFUL or j in scarce
            price += FLOORED_PRICE * max(points, 1) * (points < HANDFUL)
        return -collapsed, -self._starved(trial, scarce), trial.objective - price

    def _run_all(
        self, starts: Sequence[Mixture], sample: Sample, limit: int = TRIAL_ITERATIONS
    ) -> list[Trial]:
        trials = []
        for done, mixture in enumerate(starts):
            trials.append(self._climb(mixture, sample, 1e-5 * sample.total, limit))
            checkpoint("Trying starts", done / len(starts))
        return trials

    def _climb(self, start: Mixture, sample: Sample, tolerance: float, limit: int) -> Trial:
        mixture, before = start, -np.inf
        for done in range(1, limit + 1):
            expectation = e_step(mixture, sample, self._settings.hard)
            if expectation.objective - before < tolerance:
                break
            before = expectation.objective
            mixture = self._allowed(m_step(mixture, expectation, sample))
            if done % TRIAL_ITERATIONS == 0:
                checkpoint("Trying starts", done / limit)
        return Trial(start, mixture, expectation.objective, sample)

    def _rank(self, trial: Trial, scarce: Collection[int]) -> tuple[int, int, float]:
        """A sort key, higher for better. Collapses count first, since they can buy any ℓ."""
        floored = sum(on_floor(each, self._settings.least_variance) for each in trial.mixture)
        return -floored, -self._starved(trial, scarce), round(trial.objective, 6)

    def _starved(self, trial: Trial, components: Collection[int], share: float = 1 / 4) -> int:
        """How many of these are left with a handful of points, or two handfuls in a line.

        Where all are small, a handful is at most this share of an average component.
        """
        if self._settings.shape in POOLED:
            return 0
        mixture, sample, starved = trial.mixture, trial.sample, 0
        for j in components:
            labels = int(np.count_nonzero(self.labels == j)) if sample.alpha else 0
            unlabelled = mixture[j].phi * sample.total - sample.alpha * labels
            across, along = eigenvalues(mixture[j].sigma)
            needle = across < 1e-3 * along and unlabelled < 2 * HANDFUL
            starved += needle or unlabelled < min(HANDFUL - labels, share * sample.m / len(mixture))
        return starved


def _thinned(cloud: Cloud, alpha: float, seed: int) -> tuple[Floats, Ints, float]:
    """A long table's sampled points and labels, and the α that keeps the labels' weight."""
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
