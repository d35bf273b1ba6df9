"""Where EM begins. Each start takes points in standard units."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ...arrays import Floats, Ints
from .component import Component, Covariance, Mixture
from .em import Sample, e_step, m_step

_ROUND = (0.25, 0.0, 0.25)  # σ is half the data's spread
_SWAPS = 10


def placed(means: Floats, covariance: Covariance = _ROUND) -> Mixture:
    """Equal components at these means (K × 2)."""
    return tuple(Component(1 / len(means), (x, y), covariance) for x, y in means.tolist())


def in_a_ring(k: int, given: Floats) -> Mixture:
    """K components in a ring, to be dragged. The first few take the `given` means."""
    angles = 2 * np.pi * np.arange(k) / k
    means = 0.8 * np.column_stack([np.cos(angles), np.sin(angles)])
    means[: len(given)] = given[:k]
    return placed(means)


def random_points(xy: Floats, k: int, random: Generator) -> Mixture:
    """K different points. Components that began alike would stay alike for ever."""
    distinct = np.unique(xy[0] + 1j * xy[1])
    chosen = random.choice(distinct, k, replace=len(distinct) < k)
    return placed(np.column_stack([chosen.real, chosen.imag]))


def random_split(xy: Floats, k: int, random: Generator) -> Mixture:
    """The course's start: deal the points into K groups, and take each one's μ and Σ."""
    groups = Sample(xy, random.permutation(xy.shape[1]) % k, 1.0)
    anywhere = placed(np.zeros((k, 2)))
    return m_step(anywhere, e_step(anywhere, groups), groups)


def kmeans_plus_plus(xy: Floats, labels: Ints, k: int, random: Generator) -> Mixture:
    """Labelled classes begin at their means, and the rest at points far from every mean so far.

    All share the variance of the points about their nearest mean.
    """
    means = {j: xy[:, labels == j].mean(axis=1) for j in range(k) if (labels == j).any()}
    means = means or {0: xy[:, random.integers(xy.shape[1])]}
    nearest = _squared_distances(np.array(list(means.values())), xy).min(axis=0)
    for j in sorted(set(range(k)) - set(means)):
        chances = nearest / nearest.sum() if nearest.any() else None
        candidates = xy[:, random.choice(xy.shape[1], 2 + int(math.log(k)), p=chances)].T
        outcomes = np.minimum(nearest, _squared_distances(candidates, xy))
        best = outcomes.sum(axis=1).argmin()
        means[j], nearest = candidates[best], outcomes[best]
    return _around(np.array([means[j] for j in range(k)]), nearest)


def centred(mixture: Mixture, xy: Floats) -> Mixture:
    """Each mean moves off its one point, to the centre of those nearest it."""
    means = np.array([each.mu for each in mixture])
    means = _centres(means, _squared_distances(means, xy).argmin(axis=0), xy)
    return _around(means, _squared_distances(means, xy).min(axis=0))


def spread_out(mixture: Mixture, xy: Floats, random: Generator) -> Mixture:
    """Among many clusters, k-means++ gives some two means and others none, which EM cannot mend.

    So between rounds of k-means, a mean jumps to a distant point if that brings the points nearer.
    """
    means, points = np.array([each.mu for each in mixture]), np.arange(xy.shape[1])
    for _ in range(_SWAPS):
        distances = _squared_distances(means, xy)
        owners = distances.argmin(axis=0)
        nearest = distances[owners, points]
        if not nearest.any():
            break
        distances[owners, points] = np.inf
        candidates = xy[:, random.choice(points, len(means), p=nearest / nearest.sum())].T
        offers = _squared_distances(candidates, xy)
        joined, orphaned = np.minimum(offers, nearest), np.minimum(offers, distances.min(axis=0))
        losses = np.array([np.bincount(owners, each, len(means)) for each in orphaned - joined])
        costs = joined.sum(axis=1, keepdims=True) + losses  # candidates × means given up
        candidate, spare = divmod(int(costs.argmin()), len(means))
        means = _centres(means, owners, xy)
        if costs.min() < nearest.sum():
            means[spare] = candidates[candidate]
    return centred(placed(means), xy)


def splits(mixture: Mixture) -> list[Mixture]:
    """Every mixture with one component cut in two, along either axis of its ellipse."""
    return [
        (*mixture[:j], first, *mixture[j + 1 :], second)
        for j, component in enumerate(mixture)
        for first, second in _halves(component)
    ]


def without(mixture: Mixture, j: int) -> Mixture:
    """With component j's weight shared among the rest."""
    rest = (*mixture[:j], *mixture[j + 1 :])
    total = sum(each.phi for each in rest) or 1
    return tuple(Component(each.phi / total, each.mu, each.sigma) for each in rest)


def one_split(mixture: Mixture) -> Mixture:
    """Nearly the same density from one component more: the heaviest is cut in two."""
    heaviest = max(mixture, key=lambda each: each.phi)
    (x, y), (xx, xy, _) = heaviest.mu, heaviest.sigma
    halves = (
        Component(heaviest.phi / 2, (x + s * xx**0.5, y + s * xy / xx**0.5), heaviest.sigma)
        for s in (-0.1, 0.1)
    )
    return *(each for each in mixture if each is not heaviest), *halves


def _halves(component: Component) -> Iterator[tuple[Component, Component]]:
    """Pairs that together have its weight, its mean and its covariance."""
    xx, xy, yy = component.sigma
    variances, axes = np.linalg.eigh([[xx, xy], [xy, yy]])
    (x, y), phi = component.mu, component.phi / 2
    for a, b in (0.8 * np.sqrt(variances.clip(0)) * axes).T[::-1].tolist():
        sigma = xx - a * a, xy - a * b, yy - b * b
        yield Component(phi, (x - a, y - b), sigma), Component(phi, (x + a, y + b), sigma)


def _around(means: Floats, nearest: Floats) -> Mixture:
    variance = float(nearest.mean()) / 2
    return placed(means, (variance, 0.0, variance))


def _centres(means: Floats, owners: Ints, xy: Floats) -> Floats:
    """The mean of each one's points. One that has none stays."""
    sizes = np.bincount(owners, minlength=len(means))[:, None]
    sums = np.column_stack([np.bincount(owners, each, len(means)) for each in xy])
    return np.where(sizes, sums / np.maximum(sizes, 1), means)


def _squared_distances(means: Floats, xy: Floats) -> Floats:
    distances: Floats = np.square(xy[0] - means[:, :1]) + np.square(xy[1] - means[:, 1:])
    return distances
