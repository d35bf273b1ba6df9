"""A worksheet's picture. It has no colours: shapes, dashes and labels tell its parts apart."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from numpy.typing import ArrayLike

from ..text.tex import typeset
from .extent import Extent
from .pen import NO_PAD, Pen, Span
from .shapes import CIRCLE, Axis, Chart, Shape

LETTERING = 23


class Scale(NamedTuple):
    low: float
    high: float
    name: str = ""
    ticks: Sequence[float] = ()

    @property
    def axis(self) -> Axis:
        return Axis(self.name, ticks=tuple((at, f"{at:g}".replace("-", "−")) for at in self.ticks))


class Figure(Pen):
    """A plot for a worksheet, with axes if `y` has a name. All its labels are TeX."""

    def __init__(self, x: Scale, y: Scale, legend: str = "", square: bool = False) -> None:
        view, area = Extent(x.low, x.high, y.low, y.high), (0, 0, 1, 1)
        chart = Chart(view, x.axis, y.axis, "axes", "free", True, "", area, NO_PAD, None)
        chart.style, chart.aspect = "axes" if y.name else "diagram", "square" if square else "free"
        super().__init__(chart, "figure", glides=False)
        self._legends, self._solution = [legend], list[Shape]()
        for tick in x.ticks:
            self.line([tick, tick], view[2:], "faint", 1.5)

    @contextmanager
    def solution(self, legend: str) -> Iterator[None]:
        """What is drawn here is only on the key, behind the rest."""
        self._legends.append(legend)
        self._shapes = self._solution
        yield
        self._shapes = self.chart.shapes

    def shown(self, solved: bool) -> tuple[Chart, str]:
        """Its chart and its legend, for the key or for the worksheet."""
        if not solved:
            return self.chart, self._legends[0]
        shapes = [*self._solution, *self.chart.shapes]
        return replace(self.chart, shapes=shapes), " ".join(self._legends).strip()

    def stroke(self, x: ArrayLike, y: ArrayLike, dashed: bool = False) -> None:
        self.line(x, y, "ink", 2.4 if dashed else 1.6, dashed=dashed)

    def block(self, x: Span, y: Span, shaded: bool = False) -> None:
        self.box(x, y, "rule" if shaded else "card", "ink", width=1.5)

    def dot(
        self, x: float, y: float, label: str = "", shape: int = CIRCLE, filled: bool = True
    ) -> None:
        if label:
            pad = -8, 28, typeset(label).width * LETTERING + 9, -2
            self.box((x, x), (y, y), "card", pad=pad)
            self.formula(x, y, label, LETTERING, "left", shift=(8, -15))
        self.marker(x, y, "ink" if filled else "card", "ink", 13, shape, width=2)

    def node(self, x: float, y: float, label: str) -> None:
        """A ring with its label inside."""
        self.marker(x, y, "card", "ink", 56, width=2)
        self.formula(x, y, label, LETTERING)

    def tag(self, x: float, y: float, label: str) -> None:
        """A label that hides what is behind it."""
        half = typeset(label).width * LETTERING / 2 + 8
        self.box((x, x), (y, y), "card", pad=(half, 12, half, 12))
        self.formula(x, y, label, LETTERING)
