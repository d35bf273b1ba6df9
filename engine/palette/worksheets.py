"""Questions to do by hand."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Floats
from ..core.worksheet import Part, Question, answer, apart, given
from ..plots.figure import Figure, Scale
from ..plots.shapes import CIRCLE, DIAMOND, SQUARE
from ..text.arithmetic import Term, function, terms, total, written
from .data.compressed import Bits
from .maths.cloud import Cloud
from .maths.histogram import Histogram
from .maths.kmeans import assign, distortion, move
from .maths.spaces import RGB

RED, GREEN = (Scale(0, 255, name, range(0, 256, 50)) for name in ("red", "green"))
FLAT = "Blue is not drawn, but it counts."


def assignment(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    if (colours := _colours(rng, 5)) is None:
        return None
    x, mu = colours[:3], colours[3:]
    c = [_nearest(pixel, mu) for pixel in x]
    d = np.empty((3, 2), object)
    for i, j in np.ndindex(3, 2):
        squares = total(terms(abs(x[i] - mu[j])) ** 2)
        d[i, j] = answer(f"d_{{{i + 1}{j + 1}}}", _distortion(x[[i]], mu[[j]]), squares, 0)
    by_eye = [_nearest(pixel * (1, 1, 0), mu * (1, 1, 0)) for pixel in x]
    if len(set(c)) < 2 or by_eye == c or any(a.value == b.value for a, b in d):
        return None
    nearer = function(r"\arg\min", lambda a, b: 1 if a < b else 2)
    joins = [answer(f"c_{i + 1}", c[i] + 1, nearer(*d[i]), 0) for i in range(3)]
    J = answer("J", _distortion(x, mu), total(d[range(3), c]) / written(3), 1)
    parts = [
        Part("Find each pixel's squared distances.", "d_{ij} = ‖x_i − μ_j‖^2", list(d.flat)),
        Part("Which centre does each pixel join?", r"c_i = \arg\min_j d_{ij}", joins),
        Part("Find the distortion.", r"J = \frac{1}{n} \sum_i ‖x_i − μ_{c_i}‖^2", [J]),
    ]
    figure = Figure(RED, GREEN, FLAT, square=True)
    for j, (r, g, _) in enumerate(mu, 1):
        figure.dot(r, g, f"μ_{j}", DIAMOND, filled=False)
    for i, (r, g, _) in enumerate(x, 1):
        figure.dot(r, g, f"x_{i}")
    with figure.solution("Dashes join each pixel to its centre."):
        for pixel, centre in zip(x, mu[c], strict=True):
            figure.stroke([pixel[0], centre[0]], [pixel[1], centre[1]], dashed=True)
    story = "An image has n = 3 pixels, and its palette two centres. Each is (red, green, blue)."
    return Question("k-means: assign", story, figure, [*_rows("x", x), *_rows("μ", mu)], parts)


def update(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    if (x := _colours(rng, 5)) is None:
        return None
    c, clusters = np.array([_nearest(pixel, x[:2]) for pixel in x]), assign(_cloud(x), x[:2])
    if clusters.sizes.min() < 2:
        return None
    mu, parts = move(clusters), []
    for j, size in enumerate(clusters.sizes):
        sums = terms(x[c == j]).sum(axis=0)
        means = [
            answer(f"μ_{{{j + 1}{name}}}", mu[j, k], sums[k] / written(size), 1)
            for k, name in enumerate("RGB")
        ]
        formula = rf"μ_{j + 1} = \frac{{1}}{{N_{j + 1}}} \sum_{{c_i = {j + 1}}} x_i"
        parts.append(Part(f"Move centre {j + 1} to the mean of its pixels.", formula, means))
    figure = Figure(RED, GREEN, f"Circles have c = 1, and squares c = 2. {FLAT}", square=True)
    for i, (r, g, _) in enumerate(x):
        figure.dot(r, g, f"x_{i + 1}", SQUARE if c[i] else CIRCLE)
    with figure.solution("Diamonds are the means."):
        for r, g, _ in mu:
            figure.dot(r, g, "", DIAMOND, filled=False)
    story = (
        "Five pixels, each (red, green, blue), have joined the centres c. Centre j has Nⱼ of them."
    )
    return Question("k-means: move", story, figure, [*_rows("x", x), given("c", c + 1)], parts)


def bit_count(rng: Generator, _: Mapping[str, Any]) -> Question:
    width, height = (10 * rng.integers((8, 5), (33, 25))).tolist()
    k = int(rng.choice([4, 6, 8, 12, 16, 20, 32, 48, 64]))
    bits, n, deep = Bits(width * height, k), written(width) * written(height), written(24)
    each = answer("b", bits.each, Term(rf"⌈\log_2 {k}⌉", math.ceil(math.log2(k))), 0)
    before = answer("B", bits.before, deep * n, 0)
    after = answer("A", bits.after, n * each + deep * written(k), 0)
    factor = answer("f", bits.before / bits.after, before / after, 2)
    parts = [
        Part("How many bits does the image take as it is?", "B = 24 w h", [before]),
        Part("How many bits name one colour of the palette?", r"b = ⌈\log_2 k⌉", [each]),
        Part("How many does it take with the palette?", "A = w h b + 24 k", [after]),
        Part("By what factor has it shrunk?", "f = B / A", [factor]),
    ]
    legend = "The image, and its palette of k colours."
    figure = Figure(Scale(-10, 330), Scale(-100, 240), legend, square=True)
    figure.block((0, width), (0, height))
    figure.tag(width / 2, height / 2, r"w × h \text{ pixels}" if width > 150 else "w × h")
    for x, y in ((20 * (i % 16), -40 - 20 * (i // 16)) for i in range(k)):
        figure.block((x, x + 20), (y, y + 20), shaded=True)
    story = "A colour takes 24 bits. With a palette, each pixel holds only its colour's number."
    inputs = [given("w", width), given("h", height), given("k", k)]
    return Question("Counting the bits", story, figure, inputs, parts)


def _colours(rng: Generator, count: int) -> Floats | None:
    colours = 10.0 * rng.integers(2, 24, (count, 3))
    return colours if apart(colours[:, :2], 50) else None


def _cloud(pixels: Floats) -> Cloud:
    return Cloud(Histogram.of(pixels.astype(np.uint8)[:, None]), RGB)


def _nearest(pixel: Floats, mu: Floats) -> int:
    return int(assign(_cloud(pixel[None]), mu).sizes.argmax())


def _distortion(pixels: Floats, mu: Floats) -> float:
    return distortion(cloud := _cloud(pixels), mu, assign(cloud, mu))


def _rows(name: str, colours: Floats) -> list[str]:
    return [given(f"{name}_{i}", each) for i, each in enumerate(colours, 1)]
