"""Components have no names, so they are compared with classes under their best matching."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .component import Mixture
from .dataset import Cloud
from .features import Polynomials, blocks, features_of
from .mathematics import one_hot, responsibilities


@dataclass(frozen=True, eq=False)
class Agreement:
    counts: Ints  # components × classes
    matches: tuple[tuple[int, int], ...]  # component and class

    @property
    def right(self) -> int:
        return int(sum(self.counts[match] for match in self.matches))

    @property
    def accuracy(self) -> float:
        return self.right / int(self.counts.sum())


def agreement(mixture: Mixture, cloud: Cloud) -> Agreement | None:
    """Scores the points whose class is hidden from EM, or all of them if none is."""
    known = cloud.truth >= 0
    if not known.any():
        return None
    hidden = known & (cloud.labels < 0)
    scored = hidden if hidden.any() else known
    classes, log_joint = int(cloud.truth.max()) + 1, Polynomials(mixture)
    counts = np.zeros((len(mixture), classes), int)
    for block in blocks(len(known)):
        likeliest = log_joint(features_of(cloud.standard[:, block])).argmax(axis=0)
        cells = (likeliest * classes + cloud.truth[block])[scored[block]]
        counts += np.bincount(cells, minlength=counts.size).reshape(counts.shape)
    return Agreement(counts, _best_matching(counts))


def renumbered(mixtures: tuple[Mixture, ...], cloud: Cloud) -> tuple[Mixture, ...]:
    """The same mixtures, reordered so that the first agrees with the labels as far as it can."""
    w = responsibilities(mixtures[0], cloud.standard[:, cloud.labelled])
    votes = one_hot(cloud.labels[cloud.labelled], len(w)) @ w.T
    return tuple(tuple(each[j] for _, j in _best_matching(votes)) for each in mixtures)


def _best_matching(gains: Floats | Ints) -> tuple[tuple[int, int], ...]:
    from scipy.optimize import linear_sum_assignment  # slow to import

    rows, columns = linear_sum_assignment(gains, maximize=True)
    return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
