"""What a lesson draws on: shapes, the figures that are made of them, and the pointer's controls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import LecternError
from ..text.numbers import number
from . import controls
from .colours import CLASS_RGB, checked, class_colour, rgb_of
from .controls import Action, Edit
from .extent import Curve, Extent, Zoom, round_span
from .pen import NO_PAD, Pen, Point, Span, paired
from .scatter import Scatter
from .shapes import (
    CIRCLE,
    Axis,
    Chart,
    Cloud,
    Ellipse,
    Group,
    Image,
    Shape,
    Shift,
    Sides,
    Table,
    Ticks,
    Track,
)

Field = Callable[[Floats, Floats], Any]  # takes arrays of x and y, and gives a value for each
GRID = 120  # cells a side, at which a field is sampled
MOST_GLIDING_POINTS = 100


class Options(TypedDict, total=False):
    """How a plot is set up."""

    xlabel: str
    ylabel: str
    xlog: bool
    ylog: bool
    xticks: Ticks  # places with their words
    yticks: Ticks
    xwhole: bool  # only whole numbers get a tick
    grid: bool
    aspect: Literal["free", "equal", "square"]
    style: Literal["axes", "bare", "diagram"]  # with ticks; without; and not even clipped
    zoom: str  # plots of one name zoom together; by default its panel's, if it has ticks
    fit: Sequence[Curve]  # given these, it zooms across, and its height follows them
    area: Sides  # its part of the panel, as fractions: left, top, right, bottom
    margin: Sides  # pixels kept clear inside that; a negative one reaches outside
    glides: bool  # False makes every shape jump, unless it has a key
    view_glides: bool  # where x and y differ from the last step's
    full_size: tuple[float, float]  # in a plot of fewer pixels, markers and text shrink with it
    bare_below: float  # in fewer pixels across, it has a frame in place of ticks
    max_height: float  # in pixels, from the top of its area
    lines_up: bool  # insets with ticks and a free aspect that do so share their side edges


class Context(NamedTuple):
    """What a plot needs to know of its panel and its run."""

    zoom_names: Iterator[str]
    zoom_of: Callable[[str], Zoom]
    point_of: Callable[[str], Floats]  # of the name of a state's field or a setting
    path_of: Callable[[str], Floats]  # the same at every step so far, 2 × n


class Plot(Pen):
    """Axes to draw on. One given no span fits what is drawn; a diagram's may run backwards."""

    def __init__(
        self, context: Context, name: str, x: Span | None, y: Span | None, options: Options
    ) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise LecternError(f"A plot has no option {unknown.pop()!r}. Use x, y, {known}.")
        self._context, self._spans = context, (x, y)
        style = options.get("style", "axes")
        zoom = options.get("zoom", "")
        if zoom or style == "axes":
            usual = next(context.zoom_names)  # counted even if it is not used
            zoom = zoom or usual
        chart = Chart(
            Extent(*map(float, (*(x or (0, 1)), *(y or (0, 1))))),
            Axis(
                options.get("xlabel", ""),
                options.get("xlog", False),
                _ticks(options.get("xticks")),
                options.get("xwhole", False),
            ),
            Axis(
                options.get("ylabel", ""), options.get("ylog", False), _ticks(options.get("yticks"))
            ),
            style,
            options.get("aspect", "free"),
            options.get("grid", False),
            zoom,
            options.get("area", (0, 0, 1, 1)),
            options.get("margin", NO_PAD),
            f"{name} view" if options.get("view_glides") else None,
            full_size=options.get("full_size", (0, 0)),
            bare_below=options.get("bare_below", 0),
            max_height=options.get("max_height", 0),
            lines_up=options.get("lines_up", False),
        )
        super().__init__(chart, name, options.get("glides", True))
        self.whole = chart.view  # before any zoom
        self._zoom_in(options.get("fit", ()))

    @property
    def zoomed(self) -> bool:
        return bool(self.chart.zoom) and self._context.zoom_of(self.chart.zoom)[2] > 1

    def inset(self, x: Span = (0, 1), y: Span = (0, 1), **options: Unpack[Options]) -> "Plot":
        """Another plot, in the `area` of this one that the options give."""
        name = f"{self._name}/{self._turn('inset')}"
        inset = Plot(self._context, name, x, y, {"glides": self.glides, **options})
        self._shapes.append(inset.chart)
        return inset

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "",
        size: float = 15,
        classes: ArrayLike | None = None,
    ) -> None:
        """A scatter plot of any size. `classes`, from 0, gives each point a colour and a shape."""
        xy = paired(x, y)
        labels = np.zeros(xy.shape[1], int) if classes is None else np.asarray(classes, int)
        colour = self._colour(colour) if classes is None else ""
        if xy.shape[1] <= MOST_GLIDING_POINTS:
            for each in np.unique(labels).tolist():
                across, up = xy[:, labels == each]
                self.marker(across, up, colour or class_colour(each), "card", size, each, width=1.5)
            return
        flat = self._flattened(xy)
        known = flat[:, np.isfinite(flat).all(axis=0)]
        if not known.size:
            return
        extent = self._flat_view if all(self._spans) else Extent.around(known)
        scatter = Scatter(flat, extent, not colour)
        shown = labels[scatter.shown]
        colours = CLASS_RGB[shown % len(CLASS_RGB)]
        if colour.startswith("#"):
            colours[:], colour = rgb_of(colour[:7]), ""
        covers = Extent(*self._unflattened(np.reshape(extent, (2, 2))).ravel().tolist())
        dots = replace(scatter.coloured(colours, shown), extent=covers, xy=xy[:, scatter.shown])
        self.cloud(dots, size * 0.8, colour=colour)

    def vertical(
        self, x: float, colour: str = "muted", width: float = 2, *, dashed: bool = True
    ) -> None:
        self.line([x, x], self._spanned("y")[2:], colour, width, dashed=dashed)

    def horizontal(
        self, y: float, colour: str = "muted", width: float = 2, *, dashed: bool = True
    ) -> None:
        self.line(self._spanned("x")[:2], [y, y], colour, width, dashed=dashed)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str = "", alpha: float = 0.2
    ) -> None:
        """Shades between two curves."""
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygon(np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, alpha)

    def bars(
        self,
        x: ArrayLike,
        heights: ArrayLike,
        colour: str = "",
        width: float = 0.8,
        decimals: int | None = None,
    ) -> None:
        """Bars from 0 or a log axis's foot, with their values if `decimals` is given."""
        colour, foot = self._colour(colour), self.whole.bottom if self.chart.y.log else 0
        for at, height in paired(x, heights).T.tolist():
            self.box((at - width / 2, at + width / 2), (foot, height), colour)
            if decimals is not None:
                words, top = number(height, decimals), max(height, foot)
                room = width * 1.25  # a number that was cut short would mislead
                self.text(at, top, words, align="centre", shift=(0, -16), room=room, optional=True)

    def contours(
        self, field: Field, levels: int | Sequence[float] = 9, colour: str = "rule"
    ) -> None:
        """The contours of a function of x and y. A count of levels spreads them evenly."""
        heights = self._sampled(field, edges=True)
        wanted = levels if isinstance(levels, int) else tuple(levels)
        with self.group():
            paths = _contours(heights.tobytes(), self._flat_view, wanted)
            self.lines((self._unflattened(path.T).T for path in paths), colour, 3)

    def regions(self, field: Field) -> None:
        """Tints each place by the class, from 0, that a function of x and y gives it."""
        classes = self._sampled(field).astype(int) % len(CLASS_RGB)
        tints = np.column_stack([CLASS_RGB, np.full(len(CLASS_RGB), 56, np.uint8)])
        self.image(tints[classes], fades=True)

    def heatmap(self, values: Field | ArrayLike, colour: str = "blue") -> None:
        """A function of x and y, or a matrix over the whole plot: the greater, the deeper."""
        sampled = callable(values)
        heights = self._sampled(values) if callable(values) else np.array(values, float, ndmin=2)
        known = heights[np.isfinite(heights)]
        low, high = (known.min(), known.max()) if known.size else (0, 1)
        pixels = np.empty((*heights.shape, 4), np.uint8)
        if not (colour := checked(colour)).startswith("#"):
            raise LecternError('A heatmap needs a fixed colour, such as "blue" or "#0072B2".')
        pixels[..., :3] = rgb_of(colour[:7])
        pixels[..., 3] = 230 * np.nan_to_num((heights - low) / (high - low or 1)).clip(0, 1)
        self.image(pixels, self.view if sampled else self.whole, smooth=sampled, fades=True)

    def trail(self, name: str, colour: str = "accent") -> None:
        """The path so far of a point: a state's field, or a measure, that is a pair of numbers."""
        x, y = self._context.path_of(name)
        self.line(x, y, colour, 4, grows=True)
        if len(x) <= MOST_GLIDING_POINTS:
            self.marker(x[:-1], y[:-1], colour, size=11, key=None)

    def along(self, x: ArrayLike, y: ArrayLike, share: float) -> Floats:
        """The point so far through a path's points. What is then drawn at it glides along it."""
        track = Track(paired(x, y), f"{self._name} track {self._turn('track')}", share)
        self._shapes.append(track)
        return track.point(share)

    def handle(
        self, at: str | Point, colour: str = "accent", shape: int = CIRCLE, edit: Edit | None = None
    ) -> None:
        """A point that can be dragged: the name of a state's field or a setting, or x and y."""
        x, y = self._context.point_of(at) if isinstance(at, str) else np.ravel(at)
        self.marker(x, y, "card", colour, 28, shape)
        self.marker(x, y, colour, "", 17, shape)
        if edit := Edit(at) if isinstance(at, str) and not edit else edit:
            self.grip(x, y, edit)

    def grip(
        self,
        x: float,
        y: float,
        edit: Edit,
        reach: float = 30,
        on_press: Action | None = None,
        shift: Shift = (0, 0),
    ) -> None:
        """This and the next five are described in `controls`."""
        self.chart.controls.append(controls.Grip(paired(x, y), edit, reach, on_press, shift))

    def pad(self, edit: Edit, x: Span = (-np.inf, np.inf), on_click: Edit | None = None) -> None:
        self.chart.controls.append(controls.Pad(edit, x, on_click))

    def brush(
        self,
        edit: Edit,
        alternate: Edit | None = None,
        radius: float = 16,
        paints: bool = False,
        on_press: Edit | None = None,
    ) -> None:
        self.chart.controls.append(controls.Brush(edit, alternate, radius, paints, on_press))

    def button(self, x: Span, y: Span, action: Action) -> None:
        self.chart.controls.append(controls.Button(paired(x, y), action))

    def dial(
        self,
        x: Span,
        y: Span,
        edit: Edit,
        label: str,
        value: float,
        per_pixel: float,
        step: float = 0,
    ) -> None:
        self.chart.controls.append(controls.Dial(paired(x, y), edit, label, value, per_pixel, step))

    def hover(self, x: Span, y: Span, changes: Mapping[str, Any]) -> None:
        self.chart.controls.append(controls.Hover(paired(x, y), changes))

    def fit_axes(self) -> None:
        """Give the axes that have no span a round one that holds all that is drawn."""
        if all(self._spans):
            return
        xy = np.concatenate([np.empty((2, 0)), *_places(self.chart.shapes)], axis=1)
        axes = zip(self._spans, xy, (self.chart.x, self.chart.y), strict=True)
        x, y = (span or _span_around(values, axis.log) for span, values, axis in axes)
        self.chart.view = self.whole = Extent(*x, *y)
        self._zoom_in(())

    def _zoom_in(self, fit: Sequence[Curve]) -> None:
        if self.zoomed:
            chart, zoom = self.chart, self._context.zoom_of(self.chart.zoom)
            chart.view = self.whole.zoomed(zoom, fit, chart.x.log, chart.y.log)

    def _spanned(self, axes: str) -> Extent:
        """The view, for a shape that fills it along these axes."""
        for axis, span in zip("xy", self._spans, strict=True):
            if axis in axes and not span:
                raise LecternError(f"This shape fills its plot, so give that {axis}=(low, high).")
        return self.view

    @property
    def _flat_view(self) -> Extent:
        return Extent(*self._flattened(np.reshape(self.view, (2, 2))).ravel().tolist())

    def _flattened(self, xy: Floats) -> Floats:
        """Rows of x and y, as logarithms on a log axis, so that an even grid is even on screen."""
        with np.errstate(all="ignore"):
            rows = zip(xy, (self.chart.x, self.chart.y), strict=True)
            return np.array([np.log10(row) if axis.log else row for row, axis in rows])

    def _unflattened(self, xy: Floats) -> Floats:
        rows = zip(xy, (self.chart.x, self.chart.y), strict=True)
        return np.array([10**row if axis.log else row for row, axis in rows])

    def _sampled(self, field: Field, edges: bool = False) -> Floats:
        """Rows from the top, at the centres of cells or from edge to edge."""
        self._spanned("xy")
        view = self._flat_view
        sides = np.linspace(*view[:2], GRID), np.linspace(*view[:1:-1], GRID)
        grid = np.array(np.meshgrid(*sides)) if edges else view.grid(GRID)
        x, y = self._unflattened(grid).reshape(2, GRID, GRID)
        with np.errstate(all="ignore"):
            return np.broadcast_to(np.asarray(field(x, y), float), x.shape)


def _ticks(given: Ticks | None) -> Ticks | None:
    return None if given is None else tuple((float(at), str(words)) for at, words in given)


@lru_cache(maxsize=8)
def _contours(heights: bytes, view: Extent, levels: int | tuple[float, ...]) -> list[Floats]:
    z = np.frombuffer(heights).reshape(GRID, GRID)
    if not np.isfinite(z).any():
        return []
    if isinstance(levels, int):
        radii = np.arange(1, levels + 1) / (levels + 0.5)
        shares = radii**2  # of the area, as evenly spaced circles enclose
        levels = tuple(np.unique(np.quantile(z[np.isfinite(z)], shares)))
    lines = contour_generator(np.linspace(*view[:2], GRID), np.linspace(*view[:1:-1], GRID), z)
    return [np.asarray(path) for paths in lines.multi_lines(list(levels)) for path in paths]


def _places(shapes: Sequence[Shape]) -> Iterator[Floats]:
    for shape in shapes:
        match shape:
            case Group():
                yield from _places(shape.shapes)
            case Cloud():
                yield shape.dots.xy
            case Ellipse():
                centre = shape.xy[:, :1]
                yield centre + np.outer(np.hypot(*(shape.xy[:, 1:] - centre).T), [-1, 1])
            case Image() | Table() | Chart():
                pass
            case _:
                yield shape.xy


def _span_around(values: Floats, log: bool) -> Span:
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    if not len(values):
        return (1, 10) if log else (0, 1)
    low, high = float(values.min()), float(values.max())
    room = 0 if log else 0.04 * (high - low)  # for markers, and for the values above bars
    return round_span(low - room * (low != 0), high + room, log)
