"""Entropy, cross-entropy and KL of tables of probabilities, term by term and in nats.

H(P) = −Σ P log P, H(P, Q) = −Σ P log Q, and KL(P ‖ Q) = H(P, Q) − H(P).
"""

import math

import numpy as np

from ...arrays import Floats
from ...errors import LecternError

NATS_IN = {"bits": math.log(2), "nats": 1.0}


def information(p: Floats) -> Floats:
    """−log p, which is ∞ for what cannot happen."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log(p)


def weighted(p: Floats, values: Floats) -> Floats:
    """p × values, with 0 × ∞ = 0: what never happens costs nothing."""
    return p * np.where(p > 0, values, 0.0)


def cross_entropy_terms(p: Floats, q: Floats) -> Floats:
    return weighted(p, information(q))


def entropy_terms(p: Floats) -> Floats:
    return cross_entropy_terms(p, p)


def kl_terms(p: Floats, q: Floats) -> Floats:
    alike = abs(p - q) <= 1e-14 * p  # they differ only by rounding
    return np.where(alike, 0.0, cross_entropy_terms(p, q) - entropy_terms(p))


def kl(p: Floats, q: Floats) -> float:
    total = float(kl_terms(p, q).sum())
    return total if total > 1e-15 else 0.0  # anything less is rounding, of either sign


def conditionals(joint: Floats) -> Floats:
    """Each row over its sum. A row that never happens stays all zeros."""
    sums = joint.sum(axis=1, keepdims=True)
    return np.asarray(joint / np.where(sums > 0, sums, 1.0))


def distribution(key: str, values: tuple[float, ...], length: int) -> Floats:
    """These weights over their sum, with zeros for the outcomes that they leave out."""
    if not any(values):
        raise LecternError(f"{key} is all zeros. Give some outcome a probability.")
    return np.pad(np.array(values) / sum(values), (0, length - len(values)))


def with_bar(p: Floats, index: int, height: float) -> tuple[float, ...]:
    """One probability set, and the others sharing what is left, all in whole hundredths."""
    own = round(100 * min(max(height, 0.0), 1.0))
    others = np.delete(p, index)
    others = others if others.any() else np.ones_like(others)
    shares = np.diff(np.round(np.cumsum(others) / others.sum() * (100 - own)), prepend=0)
    return tuple((np.insert(shares, index, own) / 100).tolist())


def log_ratios(p: Floats, q: Floats) -> Floats:
    """log(p/q): ∞ where only q is 0, and 0 where p is, since that never happens."""
    return np.asarray(information(np.where(p > 0, q, 1.0)) - information(np.where(p > 0, p, 1.0)))


def with_divider(p: Floats, index: int, place: float) -> tuple[float, ...]:
    """With the probabilities laid end to end, the border after one of them moved."""
    borders = np.r_[0, np.cumsum(p)]
    borders[index + 1] = np.clip(round(place * 200) / 200, borders[index], borders[index + 2])
    return tuple(np.diff(borders).round(12).tolist())
