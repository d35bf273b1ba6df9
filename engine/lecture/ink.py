"""What the pen leaves on a slide, and where that lies once the plot under it has moved."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Floats

BOARD = -1  # the step that a scene's blank board counts as
FURTHEST = 1e6  # pixels from the slide, beyond which Qt cannot draw a line


@dataclass(frozen=True)
class PlotView:
    """Where a plot stands on the slide, and which part of its data it shows."""

    key: str  # which of the slide's plots it is
    box: tuple[float, ...]  # left, top, right, bottom, in the slide's pixels
    ends: tuple[float, ...]  # the data at those four edges; on a log axis, its logarithm
    log_x: bool = False
    log_y: bool = False

    def __post_init__(self) -> None:
        if len(self.box) != 4 or len(self.ends) != 4:
            raise ValueError("a plot has four edges")

    def holds(self, xy: Floats) -> bool:
        """Whether most of these points (n × 2) are on it."""
        return bool(((xy >= self.box[:2]) & (xy <= self.box[2:])).all(axis=1).mean() > 0.5)

    @np.errstate(all="ignore")
    def moved(self, xy: Floats, to: "PlotView") -> Floats:
        """Where the data under these points (n × 2) is in another view of the plot."""
        values = _mapped(xy, self.box, self.ends)
        for axis, (was, now) in enumerate(((self.log_x, to.log_x), (self.log_y, to.log_y))):
            if was != now:
                along = values[:, axis]
                values[:, axis] = 10**along if was else np.log10(np.maximum(along, 1e-300))
        return np.fmin(np.fmax(_mapped(values, to.ends, to.box), -FURTHEST), FURTHEST)


PlotViews = dict[str, PlotView]  # those on the slide, by their keys


@dataclass(frozen=True)
class Stroke:
    """One line of the pen. The defaults are what a stroke in a lecture of format 2 means."""

    step: int
    tool: str  # "pen" or "highlighter"
    colour: str
    page: tuple[float, ...]  # the slide's width and height, at which the ink meets what it marks
    points: tuple[float, ...]  # x, y, x, y, …
    compact: bool = True  # a demo under it had the compact heading and caption
    stays: bool = False  # it shows at the later steps too, as through a slide's pauses
    plot: PlotView | None = None  # the plot that it was drawn on, as that then was

    def __post_init__(self) -> None:
        sized = len(self.page) == 2 and all(100 <= side <= 20_000 for side in self.page)
        if not (sized and self.points and len(self.points) % 2 == 0):
            raise ValueError("a stroke needs a page, and pairs of points")

    def __hash__(self) -> int:
        return hash((self.step, len(self.points), self.points[:4]))  # all its points would be slow

    @cached_property
    def xy(self) -> Floats:
        """Its points as they were drawn (n × 2)."""
        return np.array(self.points, float).reshape(-1, 2)

    def shows_at(self, step: int) -> bool:
        return self.step == step or (self.stays and self.step < step)

    def view_in(self, views: PlotViews) -> PlotView | None:
        """Its plot as that is now, or None if it has none or that does not show."""
        return views.get(self.plot.key) if self.plot else None

    def placed(self, view: PlotView | None) -> Floats:
        """Its points (n × 2), given its plot's present view; none while that plot is hidden."""
        if view == self.plot:
            return self.xy
        return self.plot.moved(self.xy, view) if self.plot and view else self.xy[:0]

    def passes(self, x: float, y: float, reach: float, views: PlotViews) -> bool:
        """Whether it is drawn within `reach` of a point of the slide."""
        view = self.view_in(views)
        near = _as_drawn((x - reach, y - reach, x + reach, y + reach), view, self.plot)
        left, top, right, bottom = self.bounds  # the eraser asks every stroke at every move
        if not near or near[0] > right or near[1] > bottom or near[2] < left or near[3] < top:
            return False
        points = self.placed(view) - (x, y)
        along = np.diff(points, axis=0, append=points[-1:])
        lengths = np.maximum((along**2).sum(axis=1), 1e-9)
        shares = np.clip(-(points * along).sum(axis=1) / lengths, 0, 1)
        return bool(np.hypot(*(points + shares[:, None] * along).T).min() <= reach)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, of its points as they were drawn."""
        xs, ys = self.points[::2], self.points[1::2]
        return min(xs), min(ys), max(xs), max(ys)


Ink = tuple[Stroke, ...]


def on_step(ink: Ink, step: int) -> Ink:
    return tuple(stroke for stroke in ink if stroke.shows_at(step))


@lru_cache(maxsize=64)
def _as_drawn(
    box: tuple[float, ...], now: PlotView | None, then: PlotView | None
) -> tuple[float, ...] | None:
    """Where a box on the slide was in an earlier view of a plot. None if it is off the plot."""
    if now == then:
        return box
    if not (now and then):
        return None
    corners = np.array([np.maximum(box[:2], now.box[:2]), np.minimum(box[2:], now.box[2:])])
    is_off = (corners[0] > corners[1]).any()
    return None if is_off else tuple(now.moved(corners, then).ravel().tolist())


def _mapped(xy: Floats, start: tuple[float, ...], end: tuple[float, ...]) -> Floats:
    """By the stretch that takes one rectangle's corners to the other's."""
    (a, b), (c, d) = np.reshape(start, (2, 2)), np.reshape(end, (2, 2))
    mapped: Floats = c + (xy - a) * ((d - c) / (b - a))
    return mapped
