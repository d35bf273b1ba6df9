"""What the digits' panels draw. Only the picture that is up is computed."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...core.history import History
from ...core.showing import Pictures
from ..data.digits import DIGITS
from ..demos.digits import WORST, DigitsDemo
from ..demos.training import TrainingState
from .shading import signed

SAMPLES = 7  # of each digit


class Sample(NamedTuple):
    row: int  # among all the images
    pixels: Bytes
    label: int  # an output, from 0
    guess: int = 0


@dataclass(frozen=True, eq=False)
class DigitsPicture:
    view: str
    tested: bool  # the results are those of held-out images
    pixels: Bytes  # the chosen image, or the drawing as the network sees it
    row: int
    label: int | None  # None for a drawing
    a: list[Floats]  # each layer's activations for it, from x to h
    guess: int | None  # None for an empty pad
    strokes: list[Floats]
    samples: list[Sample] = field(default_factory=list)
    units: Bytes | None = None  # the first layer's weights, as a stack of images
    confusion: Ints | None = None
    costliest: dict[tuple[int, int], int] = field(default_factory=dict)  # a row for each cell


class DigitsPictures(Pictures[DigitsDemo, TrainingState]):
    def picture(self, state: TrainingState, history: History) -> DigitsPicture:
        demo = self.demo
        view, row, passed = demo.view(state), demo.chosen(state), demo.followed(state)
        a = [passed.with_bias[layer][1:, 0] for layer in range(1, passed.L + 1)]
        label = None if view == "pad" else int(demo.data.points.labels[row])
        guess = None if view == "pad" and not demo.strokes else int(passed.z[passed.L].argmax())
        picture = DigitsPicture(
            view, demo.tested, self._grey(a[0]), row, label, a, guess, demo.strokes
        )
        match view:
            case "images":
                return replace(picture, samples=self._samples)
            case "units":
                return replace(picture, units=self._units(state))
            case "mistakes":
                return replace(picture, samples=self._worst(state))
            case "confusion":
                results = demo.results(state)
                order = np.argsort(results.costs)
                true, read = results.labels[order].tolist(), results.guesses[order].tolist()
                cells = zip(true, read, strict=True)
                costliest = dict(zip(cells, results.rows[order].tolist(), strict=True))
                return replace(picture, confusion=results.confusion, costliest=costliest)
        return picture

    @cached_property
    def _samples(self) -> list[Sample]:
        labels = self.demo.data.points.labels
        return [
            Sample(row, self._grey(self.demo.x_of(row)), label)
            for label in range(len(DIGITS))
            for row in np.flatnonzero(labels == label)[:SAMPLES].tolist()
        ]

    def _worst(self, state: TrainingState) -> list[Sample]:
        results, worst = self.demo.results(state), []
        for i in results.mistakes[:WORST]:
            row, label, guess = int(results.rows[i]), results.labels[i], results.guesses[i]
            pixels = self._grey(self.demo.x_of(row))
            worst.append(Sample(row, pixels, int(label), int(guess)))
        return worst

    def _units(self, state: TrainingState) -> Bytes:
        """Each on a scale of its own, as in the course."""
        weights = self.demo.network.matrices(state.theta)[0][:, 1:]
        shares = weights / np.maximum(abs(weights).max(axis=1, keepdims=True), 1e-300)
        return signed(np.ascontiguousarray(self.demo.as_image(np.tanh(2 * shares))))

    def _grey(self, x: Floats) -> Bytes:
        levels = (255 * self.demo.as_image(x).clip(0, 1)).astype(np.uint8)
        return np.repeat(levels[..., None], 3, axis=2)
