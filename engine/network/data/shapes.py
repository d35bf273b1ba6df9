"""The built-in data. Each shape is drawn from a seed, and noise then moves its points."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats, Ints
from ...files.tables.table import Points
from ...plots.extent import Extent

Generator = np.random.Generator
# (bias, x₁, x₂) of the triangle's edges, each positive outside.
TRIANGLE_EDGES = np.array([[0.5, -1, 0], [0.5, 0, -1], [-4, 1, 1]])


def _triangle(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    xy = rng.uniform(0.05, 3.95, (2, 2 * n + 100))
    normals = TRIANGLE_EDGES[:, 1:]
    distances = (normals @ xy + TRIANGLE_EDGES[:, :1]) / np.hypot(*normals.T)[:, None]
    outside = distances.max(axis=0)
    clear = np.flatnonzero(abs(outside) > 0.1)[:n]
    return xy[:, clear], (outside[clear] > 0).astype(int)


def _circle(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    labels = np.arange(n) % classes
    rings = np.where(labels, labels + rng.uniform(0.1, 0.6, n), 0.65 * np.sqrt(rng.random(n)))
    return _polar(3.6 * rings / (classes - 0.4), rng.uniform(0, 2 * np.pi, n)), labels


def _xor(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    xy = rng.uniform(0.2, 3.6, (2, n)) * rng.choice([-1, 1], (2, n))
    return xy, (xy[0] * xy[1] < 0).astype(int)


def _moons(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    labels = np.arange(n) % 2
    arc = _polar(rng.uniform(2.0, 2.4, n), rng.uniform(0, np.pi, n)) - [[1.1], [0.5]]
    return arc * (1 - 2 * labels), labels


def _spiral(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    labels, along = np.arange(n) % classes, np.linspace(0.08, 1, n)
    radius = 3.6 * along + rng.uniform(-0.15, 0.15, n)
    return _polar(radius, 2 * np.pi * (3 * along + labels) / classes), labels


def _blobs(rng: Generator, n: int, classes: int) -> tuple[Floats, Ints]:
    labels = np.arange(n) % classes
    centres = _polar(np.full(n, 1.5 + 0.15 * classes), np.pi * (1.25 - 2 * labels / classes))
    return centres + rng.normal(0, min(0.6, 2.4 / classes), (2, n)), labels


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)])


# Each is given a number of points, and of classes.
SHAPES: dict[str, Callable[[Generator, int, int], tuple[Floats, Ints]]] = {
    "triangle": _triangle,
    "circle": _circle,
    "xor": _xor,
    "moons": _moons,
    "spiral": _spiral,
    "blobs": _blobs,
    "blank": lambda *_: (np.empty((2, 0)), np.empty(0, int)),
}


def generate(name: str, n: int, classes: int, noise: float, seed: int) -> tuple[Points, Extent]:
    """The points, and a square that holds them. Noise 1 has σ of a quarter of the shape's side."""
    rng, low, high = np.random.default_rng(seed), 0 if name == "triangle" else -4, 4
    xy, labels = SHAPES[name](rng, n, classes)
    xy = xy + rng.normal(0, noise * (high - low) / 4, xy.shape)
    start, end = float(xy.min(initial=low + 0.05)) - 0.05, float(xy.max(initial=high - 0.05)) + 0.05
    return Points(xy, labels, tuple(map(str, range(classes)))), Extent(start, end, start, end)
