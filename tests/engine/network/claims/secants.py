"""The gradient check, done again on the textbook's network."""

import re

import numpy as np

from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import Textbook

SECANTS = r"\\frac\{‖\\text\{secants\}−(?:D|dθ)‖\}"
SECANTS += r"\{(\\max\()?‖\\text\{secants\}\+(?:D|dθ)‖(?:,0\.01\))?\}"


def difference(seen, secants, floored):
    """As the slide writes it. Rounding's share of it differs from one calculation to another."""
    kept = secants.slopes[~secants.kinks], secants.gradient[~secants.kinks]
    size = max(np.linalg.norm(np.add(*kept)), 0.01 * bool(floored))
    found = np.linalg.norm(np.subtract(*kept)) / size
    printed = value_of(re.search(r"\\lit\{(.*?)\}", seen.frame.caption.formula)[1])
    noise = 3e-15 * max(secants.book.cost, 1) / secants.epsilon * len(kept[0]) ** 0.5 / size
    return printed if abs(printed - found) < noise else found


class Secants:
    """Of `gradient`, by default the right one, on the points that the lesson's check uses."""

    def __init__(self, seen, epsilon, gradient=None):
        self.seen, self.used = seen, seen.demo.check(seen.run.state).objective.examples
        self.book = book = self._book(seen.run.state.theta)
        self.right, self.epsilon = book.gradient, epsilon
        self.gradient = self.right if gradient is None else gradient
        pairs = [self._pair(i, epsilon) for i in range(len(book.theta))]
        self.slopes = np.array([(up.cost - down.cost) / (2 * epsilon) for up, down in pairs])
        self.kinks = np.array([self._pattern(up) != self._pattern(down) for up, down in pairs])
        self.gaps = abs(self.slopes - self.gradient)
        slopes, gradient = self.slopes[~self.kinks], self.gradient[~self.kinks]
        size = max(np.linalg.norm(slopes + gradient), 0.01)
        self.difference = np.linalg.norm(slopes - gradient) / size
        # Between the two lie the errors that are too small to matter either way.
        self.wrong = abs(self.gradient - self.right) > 1e-9
        self.plainly_wrong = abs(self.gradient - self.right) > 1e-4

    def slope(self, i, epsilon):
        up, down = self._pair(i, epsilon)
        return (up.cost - down.cost) / (2 * epsilon)

    def gap(self, i, epsilon):
        return abs(self.slope(i, epsilon) - self.gradient[i])

    def _book(self, theta):
        book = Textbook(self.seen, theta)
        book.training, book.m = self.seen.demo.examples.sample(self.used), self.used
        return book

    def _pair(self, i, epsilon):
        shift = epsilon * (np.arange(len(self.book.theta)) == i)
        return self._book(self.book.theta + shift), self._book(self.book.theta - shift)

    @staticmethod
    def _pattern(book):
        """On which side of each corner of J these weights lie."""
        sides = [matrix[:, 1:] for matrix in book.matrices if book.settings.l1]
        if book.settings.activation in ("relu", "leaky_relu", "step"):
            sides += book.sums(book.training[0])[:-1]
        return [(each > 0).tolist() for each in sides]
