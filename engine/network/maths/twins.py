"""Hidden units with the same weights in and out get the same gradient, and so stay alike.

A matrix product may round equal rows differently, by the processor, and training would blow that
difference up. So each twin is given the gradient of the first.
"""

from itertools import pairwise

import numpy as np

from ...arrays import Floats, Ints
from .network import Network


def first_twins(network: Network, theta: Floats) -> list[Ints]:
    """For each unit of each hidden layer, the first unit there with just the same weights."""
    layers = (np.hstack([into, out[:, 1:].T]) for into, out in pairwise(network.matrices(theta)))
    return [(units[:, None] == units).all(axis=2).argmax(axis=1) for units in layers]


def has_twins(network: Network, theta: Floats) -> bool:
    return any((first != np.arange(len(first))).any() for first in first_twins(network, theta))


def tied(network: Network, theta: Floats, D: Floats) -> Floats:
    """The gradient D, with each unit given the slopes of its first twin."""
    D = D.copy()
    layers = zip(first_twins(network, theta), pairwise(network.matrices(D)), strict=True)
    for first, (into, out) in layers:
        into[:] = into[first]
        out[:, 1:] = out[:, 1 + first]
    return D
