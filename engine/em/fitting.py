"""EM as a run: its start, its half-steps and its stopping rule."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from ..arrays import Floats
from ..core.schema import FLAG, NUMBER, Each, Maybe, Record, state
from ..core.state import State, Stop
from ..errors import LecternError
from ..progress import checkpoint
from .data.cloud import Cloud
from .data.dataset import Dataset
from .data.units import FURTHEST
from .given_start import given_start
from .maths import starts
from .maths.component import Component, Mixture
from .maths.constraints import constrained, eigenvalues, on_floor
from .maths.em import Expectation, Sample, e_step, lower_bound, m_step
from .maths.matching import Agreement, agreement, renumbered
from .settings import MANY, MOST_COMPONENTS, SEARCH, EMSettings
from .trials import Trial, Trials

SPARE_STARTS = 8  # tried where labels are scarce, however few restarts are asked for
LEAST_STARTS = 4  # of each kind, in a search
SEARCH_MARGIN = 2  # a fit that beats k-means++ by less ℓ than this is seldom a better clustering
NO_COLLAPSES = 0, 0
LEAST_DRAGGED_PHI = 0.01  # an emptied component would never win a point, wherever it was put


@dataclass(frozen=True, kw_only=True, eq=False)
class EMState(State):
    """Its phase is start, E, M, edit after a change by hand, or rescue from a collapse."""

    mixture: Mixture
    objective: float  # ℓ of that mixture, in the file's units
    assigned_by: Mixture | None = None  # the mixture at the last E-step, which gives w
    revealed: bool = False  # the components are numbered as the labels revealed or clicked are


@dataclass(frozen=True, kw_only=True, eq=False)
class FitsState(State):
    """Several fits of the same points."""

    fits: tuple[EMState, ...]  # one for each start, or for K = 1, 2, …
    redrawn: tuple[bool, ...] = ()  # of each start, whether another has taken its place
    matched: bool = False  # the labels have placed or numbered the components, outside EM
    searched: EMState | None = None  # the best fit of a wide search, to measure the starts against


_MIXTURE = Each(Record(Component, phi=NUMBER, mu=Each(NUMBER), sigma=Each(NUMBER)))
FIT_SCHEMA = state(
    EMState, mixture=_MIXTURE, objective=NUMBER, assigned_by=Maybe(_MIXTURE), revealed=FLAG
)
FITS_SCHEMA = state(
    FitsState, fits=Each(FIT_SCHEMA), redrawn=Each(FLAG), matched=FLAG, searched=Maybe(FIT_SCHEMA)
)


class Fitter:
    """EM on one set of points, under one set of settings."""

    def __init__(self, settings: EMSettings, data: Dataset) -> None:
        self.settings, self.data, self.units = settings, data, data.units
        cloud, labels = data.cloud(settings), settings.uses_labels
        self.cloud = cloud = cloud if labels else cloud.unlabelled
        self._renumbered = partial(renumbered, xy=cloud.standard, labels=cloud.labels)
        self.revealing = labels and data.classes_hidden and settings.reveal > 0
        all_named = settings.marks and len(cloud.labels_by_class) == settings.k
        self._revealed = self.revealing or bool(all_named)
        self._shape, self._floor = settings.shape, settings.least_variance
        given = settings.alpha
        self.alpha = cloud.suitable_alpha if isinstance(given, str) else given
        self._scarce = cloud.scarce if self.alpha else []
        self._named = tuple(cloud.labels_by_class) if self.revealing and self.alpha else ()
        self._agreement = lru_cache(2)(
            partial(agreement, xy=cloud.standard, truth=cloud.truth, labels=cloud.labels)
        )
        self.sample, self.expect = _e_steps(self.cloud, self.alpha, settings.hard)
        self.to_file_units: float = -self.sample.total * data.units.log_area  # added to ℓ
        self._check()

    @property
    def guided(self) -> bool:
        """Whether labels take part in the fit: there are some, and α is not 0."""
        return bool(self.alpha and self.sample.m_tilde)

    @property
    def least_k(self) -> int:
        """The smallest K that gives each label in use its own component."""
        return max(int(self.cloud.labels.max()) + 1, 1) if self.alpha else 1

    def has_objective_of(self, other: "Fitter") -> bool:
        """Whether the two fits' ℓ sum the same terms, and so can be compared."""
        ours, theirs = self.cloud, other.cloud
        return (
            self.settings.hard == other.settings.hard
            and np.array_equal(ours.xy, theirs.xy)
            and np.array_equal(ours.labels, theirs.labels)
            and (self.alpha == other.alpha or not len(ours.labelled))
        )

    def start(self) -> EMState:
        """The first state: the best of the restarts, or the start that a search chose."""
        settings = self.settings
        if settings.start == SEARCH:
            return self._rescued(self._state_at(self._search(margin=SEARCH_MARGIN).start))
        tries = {"drag": 1, "kmeans++": max(settings.restarts, SPARE_STARTS if self._scarce else 1)}
        attempts = range(tries.get(settings.start, settings.restarts))
        drawn = [self.allowed(self._drawn_start(each)) for each in attempts]
        if self._scarce and settings.start in ("points", "split"):
            # So few labels cannot draw a component over from another cluster, so each start is
            # also tried with its components numbered by where they are heading.
            drawn += [self._renumbered((self.without_labels(each), each))[1] for each in drawn]
        return self._rescued(self._state_at(self._trials.best(drawn)))

    def best_found(self, smaller: Mixture | None = None) -> EMState:
        """Where a search ends, whatever the start setting. It may split a fit with K − 1."""
        return self.finished(self._state_at(self._search(smaller).mixture))

    def attempt(self, number: int) -> EMState:
        """The random start with this number, unchecked."""
        return self._state_at(self.allowed(self._drawn_start(number)))

    def redrawn_if_collapsing(self, fit: EMState, number: int) -> EMState:
        """This attempt, or another draw if a component would collapse onto its few labels."""
        if not self._scarce or self.settings.start == "drag":
            return fit
        for again in range(1, SPARE_STARTS + 1):
            if self._trials.collapses(fit.mixture) == NO_COLLAPSES:
                return fit
            fit = replace(self.attempt(number + 1000 * again), phase="rescue")
        return self._rescued(fit)

    def without_labels(self, mixture: Mixture) -> Mixture:
        """Where EM goes from here if it ignores the labels."""
        return _without_labels(self._trials, mixture)

    def iterated(self, fit: EMState) -> EMState:
        """After an E-step and an M-step."""
        refitted = m_step(fit.mixture, self.expect(fit.mixture), self.sample)
        return self.maximised(fit, self.allowed(refitted))

    def maximised(self, fit: EMState, mixture: Mixture) -> EMState:
        """The state after an M-step that gave this mixture: its ℓ, and whether the run stops."""
        objective = self.objective(mixture)
        return EMState(
            iteration=fit.iteration + 1,
            phase="M",
            stop=self._stop(mixture, objective - fit.objective, fit.iteration + 1),
            mixture=mixture,
            objective=objective,
            assigned_by=fit.mixture,
            revealed=fit.revealed,
        )

    def finished(self, fit: EMState) -> EMState:
        """Iterated until it stops."""
        while not fit.stop:
            fit = self.iterated(fit)
            checkpoint(f"Fitting K = {self.settings.k}", fit.iteration / self.settings.limit)
        return fit

    def resume(self, fit: EMState, safely: bool = True) -> EMState:
        """The fit under settings, points or labels that may have changed since."""
        mixture, assigned_by = self.allowed(fit.mixture), fit.assigned_by
        if self._revealed and not fit.revealed:
            mixture, colours = self._renumbered((mixture, assigned_by or mixture))
            assigned_by = assigned_by and colours
        fit = replace(fit, stop=None, assigned_by=assigned_by, revealed=self._revealed)
        same = np.isclose(self.objective(mixture), fit.objective, rtol=1e-13, atol=0)
        if same and not self._on_an_old_floor(fit):
            return replace(fit, mixture=mixture)
        return self._rescued(self.edited(fit, mixture)) if safely else self.edited(fit, mixture)

    def moved(self, fit: EMState, j: int, x: float, y: float) -> EMState:
        """With component j's mean at this place, in the file's units."""
        x, y = self.units.standard(np.array([[x], [y]])).clip(-FURTHEST, FURTHEST).ravel().tolist()
        mixture = list(fit.mixture)
        if j < len(mixture):  # the run beside this one may have more components
            phi = mixture[j].phi
            mixture[j] = Component(max(phi, LEAST_DRAGGED_PHI), (x, y), mixture[j].sigma)
            if phi < LEAST_DRAGGED_PHI:
                total = sum(each.phi for each in mixture)
                mixture = [replace(each, phi=each.phi / total) for each in mixture]
        fit = fit if self.settings.start == "drag" else replace(fit, phase="edit")
        return self.edited(fit, tuple(mixture))

    def edited(self, fit: EMState, mixture: Mixture) -> EMState:
        """After any change by hand, EM goes on with an E-step."""
        phase = "start" if fit.phase == "start" else "edit"
        objective = self.objective(mixture)
        return replace(fit, phase=phase, stop=None, mixture=mixture, objective=objective)

    def agreement(self, fit: EMState) -> Agreement | None:
        """The score against the true classes. Labels name components from the first M-step."""
        return self._agreement(fit.mixture, named=self._named if fit.iteration else ())

    def allowed(self, mixture: Mixture) -> Mixture:
        """With covariances of the chosen shape, and no narrower than the floor."""
        return constrained(mixture, self._shape, self._floor)

    def sizes(self, mixture: Mixture) -> Floats:
        """Each component's Σ w after an E-step, with the labels' weight."""
        return self.expect(mixture).sums.sizes

    def objective(self, mixture: Mixture) -> float:
        return self.expect(mixture).objective + self.to_file_units

    def bound(self, mixture: Mixture, assigned_by: Mixture) -> float:
        return lower_bound(mixture, self.expect(assigned_by)) + self.to_file_units

    def floored(self, mixture: Mixture) -> list[int]:
        """The components that only the floor keeps from collapsing."""
        return [j for j, each in enumerate(mixture) if on_floor(each, self._floor)]

    def collapsed(self, mixture: Mixture) -> bool:
        """Whether a component has no area left, as there is no floor."""
        return self.settings.floorless and bool(self.floored(mixture))

    def _on_an_old_floor(self, fit: EMState) -> bool:
        """Whether the M-step that gave this fit would now give a narrower Σ about the same mean."""
        if fit.phase != "M" or not fit.assigned_by:
            return False
        again = self.iterated(replace(fit, mixture=fit.assigned_by)).mixture
        return any(
            np.allclose(new.mu, old.mu)
            and eigenvalues(new.sigma)[0] < 0.99 * eigenvalues(old.sigma)[0]
            for new, old in zip(again, fit.mixture, strict=True)
        )

    def _state_at(self, mixture: Mixture) -> EMState:
        return EMState(mixture=mixture, objective=self.objective(mixture), revealed=self._revealed)

    def _stop(self, mixture: Mixture, gain: float, iteration: int) -> Stop | None:
        if self.collapsed(mixture):
            return Stop.COLLAPSED
        if gain < self.settings.tolerance:
            return Stop.CONVERGED
        return Stop.LIMIT if iteration >= self.settings.limit else None

    def _check(self) -> None:
        k, needed = self.settings.k, self.least_k
        if needed > k:
            remedy = f"Raise K to {needed}" if needed <= MOST_COMPONENTS else "Merge some classes"
            raise LecternError(
                f"The labels need {needed} components, but K is {k}. "
                f"{remedy}, or do without the labels (α = 0)."
            )
        if self.sample.total < 1e-6:
            raise LecternError("Every point is labelled and α is 0, so nothing counts. Raise α.")

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.settings, self.cloud, self.alpha, self._scarce)

    def _search(self, smaller: Mixture | None = None, margin: float = 0) -> Trial:
        """The best trial from k-means++, random points and splits. Each finds other optima."""
        trials, k = self._trials, self.settings.k
        least = SPARE_STARTS if self._scarce else LEAST_STARTS
        attempts = range(max(self.settings.restarts, least))
        spread = [self.allowed(self._drawn_start(each, "kmeans++")) for each in attempts]
        others = trials.promising(starts.splits(smaller)) if smaller else []
        if k <= MANY:  # among more, luck places none, and growing takes too long
            others += [self.allowed(self._drawn_start(each, "points")) for each in attempts]
            others += [] if smaller else trials.grown(k)
        if self.guided:
            others = [self._as_labelled(each) for each in trials.without_labels(others)[:3]]
        return trials.search(spread, [*map(self.allowed, others)], margin)

    def _drawn_start(self, attempt: int, start: str = "") -> Mixture:
        """The start with this number, of this kind, or of the kind that the settings ask for."""
        settings, random = self.settings, np.random.default_rng([self.settings.seed, attempt])
        xy, labels, k = self._trials.xy, self._trials.labels, settings.k
        match start or settings.start:
            case "split":
                return starts.random_split(xy, k, random)
            case "points":
                return starts.random_points(xy, k, random)
            case "drag":
                return given_start(settings, self.units)
        if not self.guided:
            return self._unguided(attempt)
        if self._scarce and attempt % 4:
            return self._as_labelled(starts.centred(self._unguided(attempt), xy))
        guided = starts.kmeans_plus_plus(xy, labels, k, random)
        return starts.centred(guided, xy) if self._scarce else guided

    def _unguided(self, attempt: int) -> Mixture:
        """k-means++, blind to the labels."""
        xy, k = self._trials.xy, self.settings.k
        random = np.random.default_rng([self.settings.seed, attempt])
        drawn = starts.kmeans_plus_plus(xy, np.full(xy.shape[1], -1), k, random)
        return starts.spread_out(drawn, xy, random) if k > MANY else drawn

    def _as_labelled(self, mixture: Mixture) -> Mixture:
        return self._renumbered((self.allowed(mixture),))[0]

    def _rescued(self, fit: EMState) -> EMState:
        """This fit, or a safer start if a component would collapse onto its few labels."""
        if not self._scarce or (fit.phase == "start" and self.settings.start == "drag"):
            return fit
        if (least := self._trials.collapses(fit.mixture)) == NO_COLLAPSES:
            return fit
        others = (self.allowed(self._unguided(each)) for each in range(SPARE_STARTS))
        for mixture in map(self._as_labelled, self._trials.without_labels([fit.mixture, *others])):
            if (collapses := self._trials.collapses(mixture)) < least:
                least, objective = collapses, self.objective(mixture)
                fit = replace(
                    fit, phase="rescue", mixture=mixture, objective=objective, assigned_by=None
                )
            if least == NO_COLLAPSES:
                break
        return fit


@lru_cache(2)  # a run that has stopped is asked again at every step of the one beside it
def _without_labels(trials: Trials, mixture: Mixture) -> Mixture:
    return trials.without_labels([mixture])[0]


@lru_cache(2)
def _e_steps(
    cloud: Cloud, alpha: float, hard: bool
) -> tuple[Sample, Callable[[Mixture], Expectation]]:
    """The sample, and its cached E-step: one pass gives an iteration's ℓ and the next one's w."""
    sample = Sample(cloud.standard, cloud.labels, alpha)
    return sample, lru_cache(64)(partial(e_step, sample=sample, hard=hard))
