"""Accuracy: components are matched with the true classes, and the points then counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from .component import Mixture
from .em import one_hot, responsibilities
from .features import LogJoint, blocks, features_of


@dataclass(frozen=True, eq=False)
class Agreement:
    counts: Ints  # components × classes
    matches: tuple[tuple[int, int], ...]  # component and class
    likeliest: Ints  # each point's component
    truth: Ints  # its class, or −1 if it is not scored

    @property
    def wrong(self) -> Ints:
        """Which points are given to another class than their own."""
        stands_for = np.full(len(self.counts), -1)
        for j, z in self.matches:
            stands_for[j] = z
        return np.flatnonzero((self.truth >= 0) & (stands_for[self.likeliest] != self.truth))

    @property
    def right(self) -> int:
        return int(sum(self.counts[match] for match in self.matches))

    @property
    def accuracy(self) -> float:
        return self.right / int(self.counts.sum())


def agreement(
    mixture: Mixture, xy: Floats, truth: Ints, labels: Ints, named: Sequence[int] = ()
) -> Agreement | None:
    """Scores the points whose class is hidden from EM, or all of them if none is.

    A component that labels have `named` stands for that class, however badly it fits.
    """
    known = truth >= 0
    if not known.any():
        return None
    hidden = known & (labels < 0)
    scored = hidden if hidden.any() else known
    classes, log_joint = int(truth.max()) + 1, LogJoint(mixture)
    counts = np.zeros((len(mixture), classes), int)
    likeliest = np.empty_like(truth)
    for block in blocks(len(known)):
        likeliest[block] = log_joint(features_of(xy[:, block])).argmax(axis=0)
        cells = (likeliest[block] * classes + truth[block])[scored[block]]
        counts += np.bincount(cells, minlength=counts.size).reshape(counts.shape)
    gains = counts.copy()
    for j in named:
        gains[j : j + 1, j : j + 1] += len(truth)  # a label given by hand may have no class
    return Agreement(counts, best_matching(gains), likeliest, np.where(scored, truth, -1))


def renumbered(mixtures: tuple[Mixture, ...], xy: Floats, labels: Ints) -> tuple[Mixture, ...]:
    """The same mixtures, reordered so that the first agrees with the labels as far as it can."""
    w = responsibilities(mixtures[0], xy[:, labels >= 0])
    votes = one_hot(labels[labels >= 0], len(w)) @ w.T
    order = [j for _, j in best_matching(votes + 1e-9 * np.eye(len(w)))]  # ties stay as they are
    return tuple(tuple(each[j] for j in order) for each in mixtures)


def best_matching(gains: Floats | Ints) -> tuple[tuple[int, int], ...]:
    """The pairs of a row and a column, each used once, whose gains (≥ 0) sum highest.

    With few rows, trying every set of them is quicker than importing SciPy's solver.
    """
    if len(gains) > 12:
        from scipy.optimize import linear_sum_assignment

        rows, columns = linear_sum_assignment(gains, maximize=True)
        return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
    gains = gains + 1  # so that any pair is better than none
    sets, bits = np.arange(1 << len(gains)), 1 << np.arange(len(gains))[:, None]
    best, choices = np.zeros(len(sets)), []  # for each set of rows, over the columns so far
    for column in gains.T:
        paired = np.where(sets & bits, best[sets ^ bits] + column[:, None], -1)
        options = np.vstack([paired, best])  # the last leaves this column out
        best = options.max(axis=0)
        choices.append(options)
    free, pairs = len(sets) - 1, []
    for index in reversed(range(len(choices))):
        if (row := int(choices[index][:, free].argmax())) < len(gains):
            pairs.append((row, index))
            free ^= 1 << row
    return tuple(sorted(pairs))
