"""Points and Gaussians, as every lesson of the lab draws them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar, Unpack

import numpy as np
from contourpy import contour_generator

from ..arrays import Bytes, Floats, Ints
from ..core.history import History
from ..core.slide import Panel, Series
from ..plots.colours import CLASS_RGB, RED, class_colour, deepened
from ..plots.controls import Edit
from ..plots.extent import DATA, Extent, round_step
from ..plots.plot import Options, Plot
from ..plots.scatter import MOST_MARKERS, Dots
from ..plots.shapes import CIRCLE, CROSS, Key
from ..text.numbers import number, percent
from .data.dataset import Dataset
from .fitting import EMState, Fitter
from .maths.component import Mixture
from .maths.cuts import cuts
from .maths.em import one_hot, responsibilities
from .maths.features import LogJoint, features_of
from .maths.matching import Agreement
from .settings import MANY, EMSettings
from .worked import worked_point

Labels = TypeVar("Labels", int, Ints)

GESTURES = "Drag a mean. Click a point to work out its E-step; right-click to label it."
BOUND_COLOUR = RED
GLOW = "#F0C000"  # behind what the newest line of a derivation is about
UNASSIGNED = (150, 156, 168)
MOST_MARKED = 300  # labelled points that are drawn large
MOST_CROSSED = 1500
MASSES = (0.2, 0.4, 0.6, 0.8, 0.9, 0.97)  # how much of the density each contour encloses
GRID = 96
WEDGES = (np.arange(8) + 0.5) / 8  # their middles, as shares of a turn


class MixturePlot:
    """A plot of the points, which takes the pointer's gestures, and the layers to draw on it.

    `hues` gives each component another's colour. A `small` one has smaller markers.
    """

    def __init__(
        self,
        within: Panel | Plot,
        fitter: Fitter,
        hues: tuple[int, ...] = (),
        *,
        bare: bool = False,
        small: bool = False,
        gestures: bool = True,
        **options: Unpack[Options],
    ) -> None:
        self.fitter, self.settings, self.units = fitter, fitter.settings, fitter.units
        self.hues, self.small = hues or tuple(range(self.settings.k)), small
        data, make = fitter.data, within.plot if isinstance(within, Panel) else within.inset
        usual: Options = {
            "xlabel": data.points.names[0],
            "ylabel": data.points.names[1],
            "aspect": "equal" if data.equal_aspect else "free",
            "style": "bare" if bare else "axes",
            "zoom": DATA,
            "glides": True,
        }
        self.plot = make(data.extent[:2], data.extent[2:], **usual | options)
        if gestures:
            self._take_gestures()

    def points(self, coloured_by: Mixture | None, fades: bool = True) -> None:
        """The points, as pies of their shares under this mixture, or as grey rings."""
        dots = _dots(self.fitter, self.plot.view, coloured_by, self.hues)
        points = len(dots.colours)
        size = 8 if self.small else 15 if points < 150 else 13 if points < 700 else 11
        self.plot.cloud(dots, size, fades, look="solid" if coloured_by else "hollow")

    def components(
        self,
        mixture: Mixture,
        history: History | None = None,
        sigmas: Sequence[int] = (1, 2),
        movable: bool = True,
    ) -> None:
        """Their outlines and numbered means, the trails in `history`, and the labelled points."""
        if self.settings.contours:
            with self.plot.group():
                self.plot.lines(_contours(self.fitter.data, self.plot.view, mixture), "muted", 2)
        self.outlines(mixture, (1,) if self.settings.contours else sigmas)
        if history and self.settings.trails:
            self._trails(history)
        self.labelled_points()
        self._means(mixture, movable)

    def outlines(self, mixture: Mixture, sigmas: Sequence[int]) -> None:
        """Ellipses at so many σ. k-means has no shapes to draw, but only its cuts."""
        if self.settings.hard:
            self._cuts(mixture)
        else:
            self._ellipses(mixture, sigmas)

    def borders(self, mixture: Mixture) -> None:
        """Where the likeliest component changes."""
        with self.plot.group():
            self.plot.lines(_borders(self.fitter.data, self.plot.view, mixture), "ink", 4)

    def _cuts(self, mixture: Mixture) -> None:
        view, means = self.plot.whole, self.units.means(mixture)
        ends = cuts(means, reach=np.hypot(*(means - view[::2]).T).max() + view.width + view.height)
        x, y = np.hstack([ends, np.full((len(ends), 1, 2), np.nan)]).reshape(-1, 2).T
        self.plot.line(x, y, "ink", 4)

    def _ellipses(self, mixture: Mixture, sigmas: Sequence[int]) -> None:
        """Each component's ellipses at these multiples of σ. The innermost is the boldest."""
        means, covariances = self.units.means(mixture), self.units.covariances(mixture)
        for each in sorted(sigmas, reverse=True):
            width = 4.5 if each == min(sigmas) else 3
            for mean, covariance, hue in zip(means, covariances, self.hues, strict=True):
                self.plot.ellipse(mean, covariance, deepened(class_colour(hue)), each, width)

    def labelled_points(self) -> None:
        cloud = self.fitter.cloud
        if self.fitter.guided:
            some = cloud.labelled[:: len(cloud.labelled) // (MOST_MARKED + 1) + 1]
            draw_labelled(
                self.plot, cloud.xy[:, some], cloud.labels[some], 14 if self.small else 21
            )

    def cross_mistakes(self, score: Agreement | None) -> None:
        """Crosses on the points that are given to the wrong class, and their count."""
        if score:
            self.plot.cloud(self._wrong(score, "×", CROSS), 17, fades=False, colour="ink")

    def hollow_mistakes(self, score: Agreement | None) -> None:
        """The same for many, which crosses would bury: each is a ring in its component's colour."""
        if score:
            self.plot.cloud(self._wrong(score, "○", CIRCLE), 11, fades=False, look="hollow")

    def _wrong(self, score: Agreement, sign: str, shape: int) -> Dots:
        view, wrong, xy = self.plot.view, score.wrong, self.fitter.cloud.xy
        words = f"{sign} {len(wrong):,} wrong"
        self.plot.label(view.left, view.top, words, shift=(14, 18), size=24, key=None)
        wrong = wrong[_in_view(xy.take(wrong, axis=1), view)]
        wrong = wrong[:: len(wrong) // (MOST_CROSSED + 1) + 1]
        colours = CLASS_RGB[list(self.hues)].take(score.likeliest[wrong], axis=0)
        return Dots(view, xy.take(wrong, axis=1), colours, np.full(len(wrong), shape), None)

    def worked_point(self, mixture: Mixture, always: bool = False) -> None:
        """The point of the E-step's formula, if it was clicked, as a pie of its shares."""
        if not always and self.fitter.cloud.find(self.settings.point) is None:
            return
        point = worked_point(self.fitter, mixture)
        x, y = point.xy
        if point.label < 0:
            self.plot.pie(x, y, point.w, [class_colour(hue) for hue in self.hues])
        else:
            self.plot.marker(x, y, "", "card", 34, width=8, key=None)
            self.plot.marker(x, y, "", "ink", 34, width=3.5, key=None)

    def _take_gestures(self) -> None:
        tool = self.settings.tool
        if tool in ("paint", "erase"):
            aimed = Edit("place") if tool == "paint" else None
            self.plot.brush(Edit(tool), Edit("erase"), 30, paints=True, on_press=aimed)
        else:
            self.plot.brush(Edit(tool), Edit("label"))

    def _trails(self, history: History) -> None:
        """The means' paths since they were last renumbered, thinned where they move least."""
        renumbered = np.flatnonzero(np.diff(history["revealed"]) > 0)
        first = renumbered[-1] + 1 if len(renumbered) else 0
        rows = history.rows[first:, history.names.index("mean 1 x") :]
        if len(rows) > 60:
            rows = rows[np.unique(np.geomspace(1, len(rows), 60).round().astype(int)) - 1]
        if len(rows) > 1:
            for x, y in rows.T.reshape(-1, 2, len(rows)):
                self.plot.line(x, y, "ink", 3, grows=True)
            self.plot.marker(rows[0, ::2], rows[0, 1::2], "ink", size=9, key=None)

    def _means(self, mixture: Mixture, movable: bool) -> None:
        """A numbered badge on each mean, or beside it if it would hide a small component."""
        view, floored = self.plot.view, self.fitter.floored(mixture)
        pixel = np.array([view.width, view.height]) / (250 if self.small else 600)  # or about so
        radii = (self.units.covariances(mixture).diagonal(0, 1, 2) ** 0.5 / pixel).max(axis=1)
        least, aside = (28, 26) if len(mixture) > MANY else (24, 48)
        for j, (x, y) in enumerate(self.units.means(mixture).tolist()):
            inwards = -aside if x > view.left + view.width / 2 else aside
            shift = (inwards, -12) if radii[j] < 9 or j in floored else (0, 0)
            size = round(min(max(radii[j] + 6, least), 30))
            self.plot.badge(x, y, j + 1, class_colour(self.hues[j]), size, shift)
            if movable:
                self.plot.grip(x, y, Edit("move", (j,)), 20, {"component": j + 1}, shift)


def shape_of(label: Labels) -> Labels:
    """A label's marker. Never the circle, which is for points that have neither label nor shape."""
    return 1 + label % 11


def draw_labelled(plot: Plot, xy: Floats, labels: Ints, size: float) -> None:
    """Labelled points: large, outlined, and in their label's own shape."""
    size *= 1 if _in_view(xy, plot.view).sum() <= 60 else 0.7
    with plot.group(margin=size):
        for z in np.unique(labels).tolist():
            x, y = xy[:, labels == z]
            plot.marker(x, y, class_colour(z), "ink", size, shape_of(z), width=size / 9)


def sideways_grip(plot: Plot, x: float, edit: Edit) -> None:
    """A grip on x that works all over the plot, unless that is zoomed and a drag should pan it."""
    plot.grip(x, np.nan, edit, reach=22 if plot.zoomed else 2000)


def objective_curve(panel: Panel, with_bound: bool = False) -> Plot:
    """ℓ by iteration. Its axis is tight, because the first M-step gains far more than the rest."""

    def series(name: str, label: str = "", colour: str = "accent") -> Series:
        return Series(name, label, colour, reading=lambda past, step: number(past[name][step], 2))

    def tight(low: float, high: float) -> tuple[float, float]:
        step = round_step(max(high - low or abs(high), abs(high) * 1e-9, 1), 10)
        return math.floor(low / step) * step, (math.floor(high / step) + 1) * step

    if not with_bound:
        return panel.curve(series("objective"), y_range=tight)
    both = series("objective", "ℓ"), series("bound", "bound B", BOUND_COLOUR)
    return panel.curve(*both, first_span=5, y_range=tight)


def legend(fitter: Fitter, fit: EMState) -> str | list[Key]:
    """The note in the title row of a plot of this fit."""
    settings, score, alpha = fitter.settings, fitter.agreement(fit), chosen_alpha(fitter)
    if settings.tool == "label":
        j = settings.focus
        words = " · ".join(filter(None, (f"a click gives label {j + 1}", alpha)))
        return [Key(words, class_colour(j), shape_of(j))]
    accuracy = f"{percent(score.accuracy)} right" if score else ""
    return " · ".join(filter(None, (lines_drawn(settings, brief=bool(alpha)), alpha, accuracy)))


def lines_drawn(settings: EMSettings, brief: bool = False) -> str:
    if settings.hard:
        return "cuts, and contours" if settings.contours else "cuts between means"
    if brief:
        return "1σ, contours" if settings.contours else "1σ and 2σ"
    return "1σ ellipses, contours of p(x)" if settings.contours else "ellipses at 1σ and 2σ"


def chosen_alpha(fitter: Fitter) -> str:
    """α in words, if it counts and the settings do not give the number."""
    chosen = fitter.guided and isinstance(fitter.settings.alpha, str)
    return f"α = {fitter.alpha:g}" if chosen else ""


def _in_view(xy: Floats, view: Extent) -> Ints:
    x, y = xy
    return np.asarray((view.left < x) & (x < view.right) & (view.bottom < y) & (y < view.top))


@lru_cache(4)  # an M-step keeps the colours, and two runs may stand side by side
def _dots(fitter: Fitter, view: Extent, mixture: Mixture | None, hues: tuple[int, ...]) -> Dots:
    """The points as pies of their shares or, among many components, as their likeliest one."""
    cloud, data, many = fitter.cloud, fitter.data, len(hues) > MANY
    scatter, palette = data.scatter(cloud, view, many), CLASS_RGB[list(hues)]
    if mixture is None:
        return scatter.coloured(np.full((len(scatter.shown), 3), UNASSIGNED, np.uint8))
    w = responsibilities(mixture, data.units.standard(scatter.xy), fitter.settings.hard)
    if fitter.guided:
        labels = cloud.labels[scatter.shown]
        w[:, labels >= 0] = one_hot(labels[labels >= 0], len(hues))
    if many:
        return scatter.coloured(palette[w.argmax(axis=0)], shape_of(w.argmax(axis=0)))
    return scatter.coloured(pie_colours(w, palette))


def pie_colours(w: Floats, palette: Bytes) -> Bytes:
    """Each point's wedges, in proportion to its shares. Blended, green and pink would be grey.

    Among so many points that each is a speck, it shows just one of its wedges.
    """
    points = w.shape[1]
    turns = WEDGES if points <= MOST_MARKERS else np.resize(WEDGES, (points, 1))
    owners = sum((edge[:, None] < turns).view(np.uint8) for edge in w.cumsum(axis=0)[:-1])
    return palette.take(np.broadcast_to(owners, (points, turns.shape[-1])), axis=0)


@lru_cache(2)
def _grid(data: Dataset, extent: Extent) -> tuple[Floats, Floats, Floats]:
    """x, y and the features of GRID × GRID places, from edge to edge."""
    x, y = np.meshgrid(np.linspace(*extent[:2], GRID), np.linspace(*extent[2:], GRID))
    return x, y, features_of(data.units.standard(np.array([x.ravel(), y.ravel()])))


@lru_cache(4)  # an E-step keeps the mixture
def _borders(data: Dataset, view: Extent, mixture: Mixture) -> list[Floats]:
    x, y, features = _grid(data, view)
    logs = LogJoint(mixture)(features)
    paths: list[Any] = []
    winners = np.flatnonzero(np.bincount(logs.argmax(axis=0)))
    for j in winners[1:].tolist():  # the first's borders are the others'
        lead = logs[j] - np.delete(logs, j, axis=0).max(axis=0)
        paths += contour_generator(x, y, lead.reshape(GRID, GRID)).lines(0)
    return [np.asarray(path) for path in paths]


@lru_cache(4)  # an E-step keeps the mixture
def _contours(data: Dataset, view: Extent, mixture: Mixture) -> list[Floats]:
    cell_centres = view.zoomed((0.5, 0.5, GRID / (GRID - 1)))
    x, y, features = _grid(data, cell_centres)
    log_joint = LogJoint(mixture)(features)
    density = np.exp(np.maximum(log_joint - log_joint.max(), -300)).sum(axis=0)
    falling = np.sort(density)[::-1]
    levels = falling[np.searchsorted(np.cumsum(falling), np.multiply(MASSES, density.sum()))]
    lines = contour_generator(x, y, np.log(density).reshape(GRID, GRID))
    return [np.asarray(line) for level in levels for line in lines.lines(math.log(level))]
