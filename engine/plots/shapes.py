"""What a lesson has drawn, as plain values. `Plot` records them, and gui/ turns them into marks.

`xy` is 2 × n, in the data's coordinates. Sizes, widths, shifts and pads are in the pixels of a
1920×1080 window, with y downwards. Between two steps, a shape glides from where the last one with
the same `key` was; with no key it jumps.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bytes, Floats
from .controls import Control
from .extent import Extent
from .scatter import Dots

Align = Literal["left", "centre", "right"]
Look = Literal["solid", "on map", "hollow", "ring"]  # the middle two stand out from a pale map
Shift = tuple[float, float]
Sides = tuple[float, float, float, float]  # left, top, right, bottom
Ticks = tuple[tuple[float, str], ...]

CIRCLE, SQUARE, TRIANGLE, DIAMOND, STAR, CROSS = 0, 1, 2, 3, 7, 11  # of the twelve markers


class Line(NamedTuple):
    """A line through points, broken wherever one is NaN."""

    xy: Floats
    key: str | None
    colour: str
    width: float
    dashed: bool
    alpha: float
    label: str  # at its end
    grows: bool  # only its last point glides


class Ellipse(NamedTuple):
    """An ellipse, placed on half pixels, so that one that only creeps is seldom painted again."""

    xy: Floats  # its centre, then the tips of two conjugate radii
    key: str | None
    colour: str
    width: float


class Polygon(NamedTuple):
    xy: Floats
    key: str | None
    colour: str
    alpha: float


class Box(NamedTuple):
    xy: Floats  # two opposite corners
    key: str | None
    fill: str
    edge: str
    width: float
    radius: float
    alpha: float
    pad: Sides  # outwards


class Arrow(NamedTuple):
    xy: Floats  # its tail, then its tip
    key: str | None
    colour: str
    width: float


class Markers(NamedTuple):
    xy: Floats
    key: str | None
    fill: str
    edge: str
    size: float
    shape: int
    width: float
    shift: Shift


class Badge(NamedTuple):
    """A number or a letter on a disc, placed as an ellipse is. Shifted, a line ties it to xy."""

    xy: Floats
    key: str | None
    words: str
    colour: str
    size: float
    shift: Shift


class Pie(NamedTuple):
    """A marker that is divided among colours."""

    xy: Floats
    key: str | None
    shares: tuple[float, ...]  # they add up to 1
    colours: tuple[str, ...]
    size: float


class Text(NamedTuple):
    """One line of words, just where it is put."""

    xy: Floats
    key: str | None
    words: str
    colour: str
    size: int
    align: Align
    bold: bool
    shift: Shift
    room: float  # along x; it shrinks a little to fit, and is then cut short
    optional: bool  # it is left out instead
    plate: str
    pad: float = 0  # pixels of its room that it leaves clear
    slides: bool = False  # sideways, to stay in the plot and after the last text that slides


class Label(NamedTuple):
    """Bold words near a point, kept inside the plot and clear of earlier labels."""

    xy: Floats
    key: str | None
    words: str
    colour: str
    size: int
    align: Align
    shift: Shift


class Paragraph(NamedTuple):
    """Wrapped words, as large as fit in a box."""

    xy: Floats  # two opposite corners
    key: str | None
    words: str
    colour: str
    size: int
    align: Align


class Formula(NamedTuple):
    """TeX, shrunk if it would not fit in its box."""

    xy: Floats  # two opposite corners
    key: str | None
    tex: str
    size: float
    align: Align
    pad: Sides


class Image(NamedTuple):
    pixels: Bytes  # RGB or RGBA rows from the top
    covers: Extent
    smooth: bool
    fade: str  # a key, under which it cross-fades between steps
    comes_from: Extent | None = None  # where it glides from, if the last step did not have it


class Cloud(NamedTuple):
    """Any number of points."""

    dots: Dots
    size: float
    fade: str
    colour: str  # one for them all, in place of their own
    look: Look = "solid"


class Column(NamedTuple):
    """A column of a `Table`."""

    head: str
    cells: tuple[str, ...]
    stressed: tuple[int, ...] = ()  # these rows, from 0
    needs: float = 0  # it is left out of a table that is fewer pixels wide


class Table(NamedTuple):
    """Numbered rows that fill their plot. If they do not fit, it shows the chosen one's page."""

    columns: tuple[Column, ...]
    colours: tuple[str, ...]  # of each row's badge
    markers: tuple[int, ...]  # a shape beside each badge, or none
    chosen: int  # a row, from 0
    setting: str  # which a click on a row sets to its number, from 1


class Track(NamedTuple):
    """An unseen path, and a place on it. The points of later shapes that lie there ride on it."""

    xy: Floats
    key: str
    share: float  # from 0 at its first point to 1 at its last

    def point(self, share: float) -> Floats:
        shares = np.linspace(0, 1, self.xy.shape[1])
        return np.array([np.interp(share, shares, each) for each in self.xy])


class Group(NamedTuple):
    """Shapes that are painted once, and not again until one of them changes."""

    shapes: list["Shape"]
    fade: str
    margin: float  # how far they may reach beyond the plot


class Axis(NamedTuple):
    label: str = ""
    log: bool = False
    ticks: Ticks | None = None  # in place of the usual ones
    whole: bool = False  # only whole numbers get a tick


@dataclass(slots=True, eq=False)
class Chart:
    """A pair of axes with its shapes, from the back. One chart can be a shape in another."""

    view: Extent
    x: Axis
    y: Axis
    style: Literal["axes", "bare", "diagram"]  # with ticks; without; and not even clipped
    aspect: Literal["free", "equal", "square"]
    grid: bool
    zoom: str  # the name under which it zooms, or "" if it does not
    area: Sides  # where it lies in the panel or the chart around it, as fractions
    margin: Sides  # and then inwards, in pixels
    key: str | None  # under which its view glides
    shapes: list["Shape"] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)
    full_size: tuple[float, float] = (0, 0)  # in a plot of fewer pixels, its shapes shrink too
    bare_below: float = 0  # in fewer pixels across, it has a frame in place of ticks
    max_height: float = 0  # in pixels, from the top of its area
    lines_up: bool = False  # its left and right edges, with those of its siblings that do


_Drawn = Line | Ellipse | Polygon | Box | Arrow | Markers | Badge | Pie
Moving = _Drawn | Text | Label | Paragraph | Formula
Shape = Moving | Image | Cloud | Table | Track | Group | Chart


class Key(NamedTuple):
    """An entry of a legend: a marker, or a line if `shape` is None."""

    words: str
    colour: str
    shape: int | None = None
    dashed: bool = False
    on_map: bool = False  # in the shade that points have on a map
    ring: bool = False
