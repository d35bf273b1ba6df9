"""Look-alikes of the standard clustering sets. Each gives its points (2 × n) and their classes."""

import numpy as np


def r15(seed=0):
    """Seven clusters ring a central one closely, and seven more stand far out."""
    turns = np.exp(2j * np.pi * np.arange(7) / 7)
    return _around(np.r_[0, 1.9 * turns, 6.5 * turns * np.exp(0.3j)], 0.3, 40, seed)


def d31(seed=0):
    """Round clusters, whose neighbours touch."""
    return _around(_apart(31, 26, 3.3, seed), 0.75, 100, seed)


def s1(seed=0):
    """Ellipses of different shapes, in units of a million."""
    random = np.random.default_rng(seed)
    spreads = random.uniform(2e4, 4e4, (2, 15))
    return _around(_apart(15, 9e5, 1.7e5, seed), spreads, 333, seed)


def _apart(count, side, gap, seed):
    random, centres = np.random.default_rng(seed), []
    while len(centres) < count:
        new = complex(*random.uniform(0, side, 2))
        centres += [new] if all(abs(new - old) > gap for old in centres) else []
    return np.array(centres)


def _around(centres, spreads, each, seed):
    random, z = np.random.default_rng(seed), np.repeat(np.arange(len(centres)), each)
    along, across = np.broadcast_to(spreads, (2, len(centres)))[:, z] * random.normal(
        size=(2, len(z))
    )
    points = centres[z] + (along + 1j * across) * np.exp(1j * z)
    return np.array([points.real, points.imag]), z
