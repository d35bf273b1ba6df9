"""EM as a run: its start, its half-steps and its stopping rule."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from ..arrays import Floats, Ints
from ..demo import State
from ..errors import LecternError
from ..progress import checkpoint
from ..wording import count, number
from . import starts
from .component import Mixture
from .constraints import LOWEST_FLOOR, constrained, on_floor
from .dataset import Cloud, Dataset, pairs
from .matching import renumbered
from .mathematics import Expectation, Sample, e_step, lower_bound, m_step
from .settings import MOST_COMPONENTS, EMSettings
from .units import FURTHEST

TRIAL_POINTS = 4000  # starts are drawn, and restarts are tried, on at most this many
TRIAL_ITERATIONS = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit(State):
    """Its phase is start, E, M, or edit after a change by hand."""

    mixture: Mixture
    objective: float  # ℓ of that mixture, in the file's units
    assigned_by: Mixture | None = None  # the mixture at the last E-step, which gives w
    revealed: bool = False  # the components are numbered as the revealed classes are


class Fitter:
    def __init__(self, settings: EMSettings, data: Dataset, labels: bool = True) -> None:
        self.settings, self.units = settings, data.units
        self.cloud = data.cloud(settings) if labels else data.cloud(settings).unlabelled
        self._revealed = labels and data.classes_hidden and settings.reveal > 0
        self._shape, self._floor = settings.shape, settings.least_variance
        self.sample, self.expect = _e_steps(self.cloud, settings.alpha, settings.hard)
        self._to_file_units: float = -self.sample.total * data.units.log_area
        self._check()

    def start(self, attempt: int | None = None) -> Fit:
        """The best of the restarts, or one numbered attempt."""
        xy, labels, alpha = self._trial_points()
        tries = 1 if self.settings.start == "drag" else self.settings.restarts
        attempts = range(tries) if attempt is None else [attempt]
        drawn = [self.allowed(self._draw(xy, labels, each)) for each in attempts]
        mixture = drawn[0] if len(drawn) == 1 else self._best(drawn, Sample(xy, labels, alpha))
        return Fit(mixture=mixture, objective=self.objective(mixture), revealed=self._revealed)

    def step(self, fit: Fit) -> Fit:
        return self.maximised(fit) if fit.phase == "E" else self.assigned(fit)

    def assigned(self, fit: Fit) -> Fit:
        """The E-step. Its sums were already taken when ℓ was measured."""
        return Fit(
            iteration=fit.iteration,
            phase="E",
            mixture=fit.mixture,
            objective=fit.objective,
            assigned_by=fit.mixture,
            revealed=fit.revealed,
        )

    def maximised(self, fit: Fit, mixture: Mixture | None = None) -> Fit:
        """The M-step, or a move to another mixture in its place."""
        mixture = mixture or self.allowed(
            m_step(fit.mixture, self.expect(fit.mixture), self.sample)
        )
        objective = self.objective(mixture)
        return Fit(
            iteration=fit.iteration + 1,
            phase="M",
            stop=self._stop(mixture, objective - fit.objective, fit.iteration + 1),
            mixture=mixture,
            objective=objective,
            assigned_by=fit.mixture,
            revealed=fit.revealed,
        )

    def finished(self, fit: Fit) -> Fit:
        while not fit.stop:
            fit = self.maximised(fit)
            checkpoint(f"Fitting K = {self.settings.k}", fit.iteration / self.settings.limit)
        return fit

    def resume(self, fit: Fit) -> Fit:
        mixture, assigned_by = self.allowed(fit.mixture), fit.assigned_by
        if self._revealed and not fit.revealed:
            mixture, colours = renumbered((mixture, assigned_by or mixture), self.cloud)
            assigned_by = assigned_by and colours
        fit = replace(fit, stop="", assigned_by=assigned_by, revealed=self._revealed)
        unchanged = np.isclose(self.objective(mixture), fit.objective, rtol=1e-13, atol=0)
        return replace(fit, mixture=mixture) if unchanged else self.edited(fit, mixture)

    def edited(self, fit: Fit, mixture: Mixture) -> Fit:
        """After any change by hand, EM goes on with an E-step."""
        phase = "start" if fit.phase == "start" else "edit"
        return replace(
            fit, phase=phase, stop="", mixture=mixture, objective=self.objective(mixture)
        )

    def allowed(self, mixture: Mixture) -> Mixture:
        return constrained(mixture, self._shape, self._floor)

    def objective(self, mixture: Mixture) -> float:
        return self.expect(mixture).objective + self._to_file_units

    def bound(self, mixture: Mixture, assigned_by: Mixture) -> float:
        return lower_bound(mixture, self.expect(assigned_by)) + self._to_file_units

    def floored(self, mixture: Mixture) -> list[int]:
        """The components that only the floor keeps from collapsing."""
        return [j for j, each in enumerate(mixture) if on_floor(each, self._floor)]

    def _stop(self, mixture: Mixture, gain: float, iteration: int) -> str:
        settings = self.settings
        if settings.floor < LOWEST_FLOOR and (collapsed := self.floored(mixture)):
            return f"Component {collapsed[0] + 1} has collapsed: |Σ| → 0, so ℓ → ∞. Set a floor."
        if gain < settings.tolerance:
            after = count(iteration, "iteration")
            return f"Converged after {after}: ℓ rose by less than {number(settings.tolerance)}."
        if iteration >= settings.limit:
            return f"Stopped at the limit of {count(iteration, 'iteration')}."
        return ""

    def _check(self) -> None:
        k, needed = self.settings.k, int(self.cloud.labels.max()) + 1
        if needed > k and self.settings.alpha:
            remedy = f"Raise K to {needed}" if needed <= MOST_COMPONENTS else "Merge some classes"
            raise LecternError(
                f"The labels need {needed} components, but K is {k}. "
                f"{remedy}, or do without the labels (α = 0)."
            )
        if self.sample.total < 1e-6:
            raise LecternError("Every point is labelled and α is 0, so nothing counts. Raise α.")

    def _trial_points(self) -> tuple[Floats, Ints, float]:
        """Long tables are thinned, keeping the balance of labelled and unlabelled weight."""
        cloud, sample = self.cloud, self.sample
        if max(sample.m, sample.m_tilde) <= TRIAL_POINTS:
            return cloud.standard, cloud.labels, sample.alpha
        random = np.random.default_rng(self.settings.seed)
        free, given = (
            random.choice(each, min(len(each), TRIAL_POINTS), replace=False)
            for each in (np.flatnonzero(cloud.labels < 0), cloud.labelled)
        )
        alpha = sample.alpha * (sample.m_tilde / len(given) if len(given) else 1)
        alpha *= len(free) / sample.m if len(free) else 1
        # The furthest points come along, since an outlier needs a component of its own.
        furthest = np.argpartition(-abs(cloud.standard).max(axis=0), 8)[:8]
        kept = np.unique(np.concatenate([free, given, furthest]))
        return cloud.standard[:, kept], cloud.labels[kept], alpha

    def _draw(self, xy: Floats, labels: Ints, attempt: int) -> Mixture:
        settings, random = self.settings, np.random.default_rng([self.settings.seed, attempt])
        if settings.start == "split":
            return starts.random_split(xy, settings.k, random)
        if settings.start == "points":
            return starts.random_points(xy, settings.k, random)
        if settings.start == "drag":
            given = self.units.standard(pairs(settings.means, "means").T).T
            if abs(given).max(initial=0) > FURTHEST:
                raise LecternError("A starting mean is too far from the data. Move it nearer.")
            return starts.in_a_ring(settings.k, given)
        counted = labels if settings.alpha else np.full_like(labels, -1)
        return starts.kmeans_plus_plus(xy, counted, settings.k, random)

    def _best(self, drawn: list[Mixture], sample: Sample) -> Mixture:
        outcomes = []
        for done, mixture in enumerate(drawn):
            before = -np.inf
            for _ in range(TRIAL_ITERATIONS):
                expectation = e_step(mixture, sample, self.settings.hard)
                if expectation.objective - before < 1e-5 * sample.total:
                    break
                before = expectation.objective
                mixture = self.allowed(m_step(mixture, expectation, sample))
            # A collapsed component buys any ℓ at all, and says nothing about the data.
            outcomes.append((-len(self.floored(mixture)), round(expectation.objective, 6)))
            checkpoint("Trying starts", done / len(drawn))
        return drawn[outcomes.index(max(outcomes))]


@lru_cache(2)
def _e_steps(
    cloud: Cloud, alpha: float, hard: bool
) -> tuple[Sample, Callable[[Mixture], Expectation]]:
    """One pass over the points gives both an iteration's ℓ and the next one's E-step."""
    sample = Sample(cloud.standard, cloud.labels, alpha)
    return sample, lru_cache(64)(partial(e_step, sample=sample, hard=hard))
