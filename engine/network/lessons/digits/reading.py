"""What a network makes of one image, and of many."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....arrays import Floats, Ints

WORST = 15  # how many mistakes are shown


@dataclass(frozen=True, eq=False)
class Reading:
    """One image on its way through the network."""

    image: Floats
    a: list[Floats]  # each layer's activations, from x to h
    label: int | None  # an output, from 0; None for a drawing
    guess: int | None  # likewise; None for an empty pad

    @property
    def colour(self) -> str:
        """The guess's colour, which says whether it is right, if that is known."""
        if self.label is None:
            return "accent"
        return "good" if self.guess == self.label else "bad"


@dataclass(frozen=True, eq=False)
class Results:
    """The network on the test images, or on the training images if none is held out."""

    rows: Ints  # their places among all the images
    labels: Ints
    h: Floats  # outputs × images
    guesses: Ints
    costs: Floats

    @cached_property
    def confusion(self) -> Ints:
        """A row for each true digit, and a column for each guess."""
        return np.bincount(self.labels * 10 + self.guesses, minlength=100).reshape(10, 10)

    @cached_property
    def mistakes(self) -> Ints:
        """The places of the misread images among these, the costliest first."""
        wrong = np.flatnonzero(self.guesses != self.labels)
        return wrong[np.argsort(-self.costs[wrong], kind="stable")]

    @cached_property
    def costliest(self) -> dict[tuple[int, int], int]:
        """For each true digit and guess that occur, the place of the image that costs most."""
        order = np.argsort(self.costs)
        cells = zip(self.labels[order].tolist(), self.guesses[order].tolist(), strict=True)
        return dict(zip(cells, self.rows[order].tolist(), strict=True))
