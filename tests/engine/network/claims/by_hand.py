"""The course's network in plain numpy, with a row for each example."""

from itertools import pairwise

import numpy as np
from scipy.special import expit

G = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
    "leaky_relu": lambda z: np.maximum(z, 0.01 * z),
    "linear": lambda z: z,
    "step": lambda z: 1.0 * (z >= 0),
}
SLOPES = {
    "relu": lambda z: 1.0 * (z > 0),
    "leaky_relu": lambda z: np.where(z > 0, 1, 0.01),
    "sigmoid": lambda z: expit(z) * expit(-z),
    "tanh": lambda z: 1 - np.tanh(z) ** 2,
    "linear": np.ones_like,
    "step": np.zeros_like,
}


def rolled(theta, sizes):
    ends = np.cumsum([(before + 1) * after for before, after in pairwise(sizes)])
    parts = zip(np.split(theta, ends[:-1]), sizes[1:], strict=True)
    return [part.reshape(units, -1, order="F") for part, units in parts]


def last_z(thetas, X, activation="sigmoid"):
    for Theta in thetas:
        z = Theta[:, 0] + X @ Theta[:, 1:].T
        X = G[activation](z)
    return z


def losses(z, Y):
    return np.logaddexp(0, np.where(Y, -z, z))


def squares(thetas):
    return sum((Theta[:, 1:] ** 2).sum() for Theta in thetas)
