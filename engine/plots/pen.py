"""The plain shapes of a plot: one method for each. `Plot` adds those that are made of them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bytes, Floats
from ..errors import LecternError
from ..text.tex import typeset
from . import shapes
from .colours import checked, class_colour
from .extent import Extent
from .scatter import Dots
from .shapes import CIRCLE, Align, Chart, Shift, Sides

Point = ArrayLike  # x and y
Span = tuple[float, float]
NO_PAD = 0, 0, 0, 0


class Pen:
    """Records shapes in a chart. See `shapes` for their units.

    A colour is a name such as "blue", a role such as "ink", or "#rrggbb". A shape glides from the
    one of the step before that had its kind, its style and its turn. Give it a `key` of its own
    where that could be another shape, or `key=None` to make it jump.
    """

    def __init__(self, chart: Chart, name: str, glides: bool) -> None:
        self.chart = chart
        self.glides = glides  # for the shapes that have no key of their own
        self._name = name
        self._shapes = chart.shapes
        self._turns: dict[str, int] = {}

    @property
    def view(self) -> Extent:
        """The part that is on screen, after any zoom."""
        return self.chart.view

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "",
        width: float = 3.5,
        *,
        dashed: bool = False,
        alpha: float = 1,
        label: str = "",
        grows: bool = False,
        key: str | None = "",
    ) -> None:
        """A line through points. If it `grows` by one at each step, only that one glides."""
        colour = self._colour(colour)
        key = self._key(key, "line", colour, width, dashed)
        style = colour, width, dashed, alpha, str(label), grows
        self._shapes.append(shapes.Line(paired(x, y), key, *style))

    def lines(
        self,
        paths: Iterable[Floats],
        colour: str = "",
        width: float = 3.5,
        *,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """Several n × 2 paths in one style, as contourpy gives them."""
        gap = np.full((1, 2), np.nan)
        x, y = np.concatenate([gap, *(part for path in paths for part in (path, gap))]).T
        self.line(x, y, colour, width, dashed=dashed, alpha=alpha, key=None)

    def ellipse(
        self,
        centre: Point,
        covariance: ArrayLike,
        colour: str = "",
        sigmas: float = 1,
        width: float = 4,
    ) -> None:
        """The points that lie so many standard deviations from a Gaussian's mean."""
        x, y = np.ravel(centre).tolist()
        xx, xy, _, yy = np.ravel(covariance).tolist()
        # The columns of Cholesky's factor, which never twist in a glide, whatever the axes' units
        across = math.sqrt(max(xx, 0))
        slant = xy / across if across else 0
        up = math.sqrt(max(yy - slant * slant, 0))
        tips = paired([x, x + sigmas * across, x], [y, y + sigmas * slant, y + sigmas * up])
        colour = self._colour(colour)
        key = self._key("", "ellipse", colour, width)
        self._shapes.append(shapes.Ellipse(tips, key, colour, width))

    def polygon(
        self, x: ArrayLike, y: ArrayLike, colour: str = "", alpha: float = 0.2, key: str | None = ""
    ) -> None:
        colour = self._colour(colour)
        key = self._key(key, "polygon", colour, alpha)
        self._shapes.append(shapes.Polygon(paired(x, y), key, colour, alpha))

    def box(
        self,
        x: Span,
        y: Span,
        fill: str = "",
        edge: str = "",
        *,
        width: float = 2,
        radius: float = 0,
        alpha: float = 1,
        pad: Sides = NO_PAD,
        key: str | None = "",
    ) -> None:
        fill, edge = self._colour(fill) if fill or not edge else "", checked(edge)
        key = self._key(key, "box", fill, edge, alpha)
        left, top, right, bottom = pad
        style = fill, edge, width, radius, alpha, (left, top, right, bottom)
        self._shapes.append(shapes.Box(paired(x, y), key, *style))

    def arrow(
        self, tail: Point, tip: Point, colour: str = "ink", width: float = 4, key: str | None = ""
    ) -> None:
        key = self._key(key, "arrow", colour, width)
        self._shapes.append(shapes.Arrow(paired(tail, tip).T, key, checked(colour), width))

    def marker(
        self,
        x: ArrayLike,
        y: ArrayLike,
        fill: str = "",
        edge: str = "",
        size: float = 16,
        shape: int = CIRCLE,
        *,
        width: float = 3,
        shift: Shift = (0, 0),
        key: str | None = "",
    ) -> None:
        """A marker at one point, or the same one at a few."""
        fill, edge = self._colour(fill) if fill or not edge else "", checked(edge)
        key = self._key(key, "marker", fill, edge, shape)
        style = fill, edge, float(size), int(shape), width, _pair(shift)
        self._shapes.append(shapes.Markers(paired(x, y), key, *style))

    def badge(
        self,
        x: float,
        y: float,
        words: object,
        colour: str = "",
        size: float = 28,
        shift: Shift = (0, 0),
    ) -> None:
        """A number or a letter on a disc. If it is shifted aside, a line ties it to its place."""
        key, style = self._key("", "badge", words), (self._colour(colour), size, _pair(shift))
        self._shapes.append(shapes.Badge(paired(x, y), key, str(words), *style))

    def pie(
        self, x: float, y: float, shares: ArrayLike, colours: Sequence[str], size: float = 44
    ) -> None:
        """A marker that is divided among these colours. The shares add up to 1."""
        slices = tuple(np.ravel(shares).tolist()), tuple(map(checked, colours))
        self._shapes.append(shapes.Pie(paired(x, y), None, *slices, size))

    def text(
        self,
        x: float,
        y: float,
        words: object,
        colour: str = "",
        size: int = 20,
        align: Align = "left",
        *,
        bold: bool = False,
        shift: Shift = (0, 0),
        room: float = math.inf,
        optional: bool = False,
        plate: str = "",
        pad: float = 0,
        slides: bool = False,
        key: str | None = "",
    ) -> None:
        """Plain text with its middle at y. If `optional`, it shows only where it has `room`."""
        key = self._key(key, "text", colour, size, align, bold)
        style = checked(colour), size, align, bold, _pair(shift), room, optional, checked(plate)
        self._shapes.append(shapes.Text(paired(x, y), key, str(words), *style, pad, slides))

    def label(
        self,
        x: float,
        y: float,
        words: object,
        colour: str = "",
        align: Align = "left",
        *,
        shift: Shift = (10, -18),
        size: int = 20,
        key: str | None = "",
    ) -> None:
        """Names a point. It moves aside for earlier labels, and stays inside the plot."""
        key = self._key(key, "label", colour, size)
        style = checked(colour), size, align, shift
        self._shapes.append(shapes.Label(paired(x, y), key, str(words), *style))

    def paragraph(
        self, x: Span, y: Span, words: str, colour: str = "", size: int = 20, align: Align = "left"
    ) -> None:
        style = checked(colour), size, align
        self._shapes.append(shapes.Paragraph(paired(x, y), None, str(words), *style))

    def formula(
        self,
        x: float | Span,
        y: float | Span,
        tex: str,
        size: float = 28,
        align: Align = "centre",
        pad: Sides = NO_PAD,
        shift: Shift = (0, 0),
    ) -> None:
        """TeX at a point; or, given spans, shrunk to fit between them."""
        formula, (left, top, right, bottom) = typeset(tex), pad
        if not np.ndim(x):
            width = formula.width * size + 2
            left = width * {"left": 0, "centre": 0.5, "right": 1}[align]
            right = width - left
        if not np.ndim(y):
            top = bottom = (formula.above + formula.below) * size
        pad = left - shift[0], top - shift[1], right + shift[0], bottom + shift[1]
        xy = paired(np.resize(x, 2), np.resize(y, 2))
        self._shapes.append(shapes.Formula(xy, None, tex, size, align, pad))

    def image(
        self,
        pixels: Bytes,
        covers: Extent | None = None,
        smooth: bool = True,
        fades: bool = False,
        comes_from: Extent | None = None,
    ) -> None:
        """Rows of RGB or RGBA bytes, from the top. By default it covers just what is in view."""
        if pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or pixels.dtype != np.uint8:
            raise LecternError(
                "An image is rows × columns × 3 or 4 bytes. For numbers, use heatmap."
            )
        style = smooth, self._fade(fades), comes_from
        self._shapes.append(shapes.Image(pixels, covers or self.view, *style))

    def cloud(
        self,
        dots: Dots,
        size: float = 13,
        fades: bool = True,
        colour: str = "",
        look: shapes.Look = "solid",
    ) -> None:
        """Points from a `Scatter`, which may be millions."""
        self._shapes.append(shapes.Cloud(dots, size, self._fade(fades), checked(colour), look))

    def numbered_rows(
        self,
        columns: Iterable[shapes.Column],
        colours: Iterable[str],
        markers: Iterable[int] = (),
        chosen: int = -1,
        setting: str = "",
    ) -> None:
        """A table that fills the plot, and turns pages if it must. See `shapes.Table`."""
        rows = tuple(map(checked, colours)), tuple(markers), chosen, setting
        self._shapes.append(shapes.Table(tuple(columns), *rows))

    @contextmanager
    def group(self, fades: bool = False, margin: float = 3) -> Iterator[None]:
        """Gather costly shapes that seldom change. They are painted once, and never glide."""
        group = shapes.Group([], self._fade(fades), margin)
        self._shapes.append(group)
        outside, self._shapes, self.glides = (self._shapes, self.glides), group.shapes, False
        yield
        self._shapes, self.glides = outside

    def _colour(self, colour: str) -> str:
        """The colour, or as in matplotlib the next one, if a shape names none."""
        return checked(colour) or class_colour(self._turn("colour"))

    def _fade(self, fades: bool) -> str:
        return f"{self._name} fade {self._turn('fade')}" if fades else ""

    def _key(self, given: str | None, kind: str, *style: object) -> str | None:
        if given is None or not (given or self.glides):
            return None
        alike = f"{self._name} {kind} {given or style}"
        return f"{alike} {self._turn(alike)}"

    def _turn(self, what: str) -> int:
        """How many times this has been asked for before."""
        turn = self._turns.get(what, 0)
        self._turns[what] = turn + 1
        return turn


def _pair(shift: Shift) -> Shift:
    """A lesson may give a list or an array, but a shape's style must be hashable."""
    across, down = shift
    return across, down


def paired(x: ArrayLike, y: ArrayLike) -> Floats:
    """Numbers or sequences, as a new 2 × n array."""
    try:
        return np.array([x, y], float).reshape(2, -1)
    except ValueError:
        raise LecternError("x and y must be numbers, and as many of one as of the other.") from None
