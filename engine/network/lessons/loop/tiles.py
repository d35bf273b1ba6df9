"""Each example's slopes δaᵀ as a tile, and Δ as the pile that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel
from ....plots.plot import Plot
from ....text.numbers import number
from ...drawing.shading import ERROR, NEGATIVE, POSITIVE
from ...maths.propagation import Propagation
from ...notation import Notation

# The picture is laid out in so many pixels, and scaled to its panel.
WIDTH = 1080
TILE, DOWN = 384, 92  # the widest tile, and a cell's height
HEAD = 136  # above a row of tiles, for their names and the pile
LEFT, RIGHT = 122, 600  # where the tiles begin
BEHIND = 22, -18  # from one tile of the pile to the next


def sheet_in(panel: Panel, units: int) -> Plot:
    height = 2 * HEAD + DOWN * (units + 1) + 44
    return panel.diagram((0, WIDTH), (height, 0), aspect="equal", full_size=(WIDTH, height))


@dataclass(frozen=True, eq=False)
class Tiles:
    """The row of the picture that is about one matrix."""

    plot: Plot
    symbols: Notation
    matrix: int  # from 1
    passes: Sequence[Propagation]  # of every example

    @property
    def top(self) -> float:
        above = len(self.passes[0].Delta[1]) * DOWN + HEAD + 32
        return HEAD + (self.matrix - 1) * above

    @property
    def across(self) -> float:
        """A cell's width."""
        return TILE / max(len(each.T) for each in self.passes[0].Delta[1:])

    def draw_product(self, example: int, known: bool, flies: bool) -> None:
        """a along the top; and once it is known, δ down the side and their products between."""
        plot, write, j, passed = self.plot, self.symbols, self.matrix, self.passes[example]
        slopes = passed.Delta[j]
        name = f"{write.delta(j + 1)} ({write.a(j)})^T"
        self._name(LEFT, f"{write.delta(j + 1)}, \\; {name}" if write.apart else name)
        for column, a in enumerate(passed.with_bias[j][:, 0].tolist()):
            if column or not write.apart:
                at = self._left(LEFT, column) + self.across / 2, self.top - 24
                plot.text(*at, _short(a), "", 28, "centre", bold=True)
        if not known:
            self._tile(LEFT, self.top, 0 * slopes, worded=False)
            return
        for row, delta in enumerate(passed.delta[j + 1][:, 0].tolist()):
            at = self._left(LEFT, 0) - 10, self.top + (row + 0.5) * DOWN
            plot.text(*at, _short(delta), ERROR, 28, "right", bold=True)
        if flies:  # from under the one that stays
            self._tile(LEFT, self.top, slopes, f"example {example}", worded=False)
        self._tile(LEFT, self.top, slopes)

    def draw_pile(self, added: int, left: float = RIGHT) -> None:
        """The tiles so far, with their sum in front."""
        total = 0 * self.passes[0].Delta[self.matrix]
        for example, passed in enumerate(self.passes[:added]):
            x, y = np.add((left, self.top), np.multiply(BEHIND, added - example))
            self._tile(x, y, passed.Delta[self.matrix], f"example {example}", worded=False)
            total += passed.Delta[self.matrix]
        self._tile(left, self.top, total, "sum", edge="ink")
        self._name(left, r", \; ".join(self.symbols.names(self.matrix, "sum")[::-1]))

    def draw_gradient(self, D: Floats) -> None:
        self._tile(RIGHT + 60, self.top, D, edge="ink")
        self._name(RIGHT + 60, r", \; ".join(self.symbols.names(self.matrix, "gradient")[::-1]))

    def draw_arrow(self, words: str, below: str = "", tip: float = RIGHT - 14) -> None:
        y = self.top + len(self.passes[0].Delta[self.matrix]) * DOWN / 2
        self.plot.arrow((tip - 58, y), (tip, y), "ink", 5)
        self.plot.text(tip - 32, y - 28, words, "", 26, "centre", bold=True)
        self.plot.text(tip - 32, y + 28, below, "", 21, "centre")

    def _name(self, left: float, tex: str) -> None:
        self.plot.formula(left, self.top - HEAD + 32, tex, 36, "left")

    def _left(self, left: float, column: int) -> float:
        return left + column * self.across - 10 * (self.symbols.apart and not column)

    def _tile(
        self, x: float, y: float, values: Floats, key: str = "", worded: bool = True, edge: str = ""
    ) -> None:
        """A matrix as shaded cells. It glides from where the last tile with its key was."""
        plot, key = self.plot, key and f"{key} {self.matrix}"
        largest = max(float(abs(each.Delta[self.matrix]).max()) for each in self.passes) or 1
        for row, column in np.ndindex(values.shape):
            value: float = values.item(row, column)
            left, top = self._left(x, column), y + row * DOWN
            cell = (left, left + self.across), (top, top + DOWN)
            plot.box(*cell, "card", edge or "muted", width=4 if edge else 2, key=key)
            alpha = 0.8 * min(abs(value) / largest, 1) ** 0.7
            plot.box(
                *cell, POSITIVE if value > 0 else NEGATIVE, alpha=alpha, pad=(-1.5,) * 4, key=key
            )
            if worded:
                at = left + self.across / 2, top + DOWN / 2
                size = round(self.across / 4.3)
                plot.text(*at, _short(value), "", size, "centre", bold=bool(edge), key=key)


def _short(value: float) -> str:
    return f"{value + 0:g}" if value in (0, 1) else number(round(float(value), 3))
