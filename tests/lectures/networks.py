"""A network in plain numpy, to check the lectures on networks against."""

from itertools import pairwise

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def cost(h, y):
    return -y * np.log(h) - (1 - y) * np.log(1 - h)


def secant(f, at, epsilon=1e-6):
    return (f(at + epsilon) - f(at - epsilon)) / (2 * epsilon)


def matrices(report):
    sizes = report["layers"]
    ends = np.cumsum([(s + 1) * t for s, t in pairwise(sizes)])
    parts = np.split(report["weights"], ends[:-1])
    return [part.reshape(s, -1, order="F") for part, s in zip(parts, sizes[1:], strict=True)]


def points_of(demo):
    return demo.lesson().data.points


def always_outside(demo):
    """The percentage of the triangle's points that this answer gets right."""
    return 100 * np.mean(points_of(demo).labels == 1)


class Circled:
    """The circled point's way through a ReLU network with one hidden layer."""

    def __init__(self, demo, step=None, index=None):
        points, index = points_of(demo), demo.settings.point if index is None else index
        self.first, self.second = matrices(demo.report(step))
        self.x, self.y = np.r_[1, points.xy[:, index]], points.labels[index]
        self.z = self.first @ self.x
        self.a, self.h = np.maximum(self.z, 0), self.output(self.z)

    def output(self, z, nudge=0):
        """From the hidden layer's z, with `nudge` added to the output's weights."""
        return sigmoid((self.second + nudge) @ np.r_[1, np.maximum(z, 0)]).squeeze()
