"""k-means on points in the plane, as everyone first meets it: assign, then move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.lesson import Lesson
from ...core.setting_types import Choice, Integer, Numbers
from ...core.settings import Effect, setting
from ...core.slide import Series, Slide
from ...core.state import Stop
from ...core.working import Working
from ...core.worksheet import Topic
from ...errors import LecternError
from ...files.tables.settings import TableSettings
from ...files.tables.table import Points
from ...plots.colours import CLASS_RGB, GREY, class_colour, rgb_of
from ...plots.controls import Edit
from ...plots.extent import DATA, Extent, round_span
from ...plots.plot import Plot
from ...plots.scatter import Scatter
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from ...text.numbers import count, number
from .. import formulas, lloyd
from ..lloyd import KMeansState
from ..maths.kmeans import KMeans, assign
from ..maths.plane import MOST_CENTRES, Plane, elbow, voronoi_cell
from ..worksheets import assignment, update

BLOBS = (-2.2, 1.2), (1.0, 1.9), (2.4, -1.0), (-1.0, -1.7)  # the means of the generated points
J = rf"J = \frac{{1}}{{n}} \sum\nolimits_i {formulas.OWN_ERROR}"


@dataclass(frozen=True)
class PlaneSettings(TableSettings):
    k: int = setting(4, "Centres k", Integer(1, MOST_CENTRES), "The number of clusters.")
    start: str = setting(
        "random",
        "Start from",
        Choice({"random": "Random points", "drag": "By dragging"}),
        "Where the centres stand before the first step.",
    )
    means: tuple[float, ...] = setting(
        (),
        "Starting centres",
        Numbers(-1e100, 1e100, longest=2 * MOST_CENTRES),
        "x and y of each centre in turn. Any that are left out start on random points.",
        tied_to_data=True,
        when=lambda settings: settings.start == "drag",
    )
    points: int = setting(
        200,
        "Points",
        Integer(4, 100_000),
        "How many are generated, in four round clusters.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )


class Data:
    """The points, with what every run on them shares."""

    def __init__(self, points: Points) -> None:
        self.points, self.plane = points, Plane(points.xy.T.copy())
        self.extent = Extent.around(points.xy, 0.1)

    @cached_property
    def elbow(self) -> Floats:
        return elbow(self.plane.sample)


class PlaneKMeans(Lesson[KMeansState]):
    title = "k-means on points"
    point = "Points join their nearest centre, centres move to their mean, and J cannot rise."

    settings: PlaneSettings
    data: Data
    preset = {"seed": 12}
    shown, more = ("k", "start", "means"), ("points", "seed")
    buttons = {"Another start": Edit("restart")}
    takes_file = True
    steps = 20
    worksheet = Topic(assignment, {"move": update})
    schema, curves_along = lloyd.SCHEMA, "step"

    @classmethod
    def prepare(cls, settings: PlaneSettings) -> Data:
        return _data(settings.selection, settings.points)

    @cached_property
    def algorithm(self) -> KMeans:
        return KMeans(self.data.plane, tolerance=0)

    def start(self) -> KMeansState:
        means = self.settings.means if self.settings.start == "drag" else ()
        if len(means) % 2:
            raise LecternError("means needs an x and a y for each centre.")
        centres = self.data.plane.random_centres(self.settings.k, self.rng)
        given = np.reshape(means, (-1, 2))[: len(centres)]
        centres = np.vstack([given, centres[len(given) :]])
        return KMeansState(centres=centres, assigned_to=centres)

    def step(self, state: KMeansState) -> KMeansState:
        return lloyd.half_step(self.algorithm, state)

    def edit(self, state: KMeansState, edit: Edit) -> KMeansState | dict[str, Any]:
        """A centre that is dragged at the start changes the start; later, the run goes on."""
        if edit.name == "restart":
            return {"start": "random", "seed": self.settings.next_seed}
        centres, (j, *to) = state.centres.copy(), edit.values
        centres[min(int(j), len(centres) - 1)] = to
        if state.phase == "start" and not state.iteration:
            return {"start": "drag", "means": centres.ravel().tolist()}
        return KMeansState(iteration=state.iteration, centres=centres, assigned_to=centres)

    def measure(self, state: KMeansState) -> dict[str, Any]:
        centres = {f"centre {j}": each for j, each in enumerate(state.centres, 1)}
        return lloyd.measures(self.algorithm, state) | centres

    def report(self, state: KMeansState) -> dict[str, Any]:
        distortion, plane = lloyd.distortion_of(self.algorithm, state), self.data.plane
        return {
            "centres": state.centres,
            "sizes": assign(plane, state.assigned_to).sizes.astype(int),
            "distortion": distortion,
            "sum_of_squares": distortion * plane.count,
            "points": plane.count,
            "columns": self.data.points.names,
            "iterations": state.iteration,
        }

    @property
    def notices(self) -> tuple[str, ...]:
        distinct = len(self.data.plane.distinct)
        few = f"There is room for only {count(distinct, 'centre')}: no more points differ."
        return (few,) if distinct < self.settings.k else ()

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def caption(self, state: KMeansState) -> Caption:
        distortion = formulas.distortion(lloyd.distortion_of(self.algorithm, state))
        if state.phase == "start":
            centres = rf"μ = {lit(matrix(state.centres, 2))}"
            words = Caption("Start", "Each row of μ is a centre. Drag one to move it.", centres)
        elif state.phase == "assign":
            sentence = f"Each point joins its nearest centre. {lloyd.describe_change(state)}"
            words = Caption(
                "Assign", sentence, rf"{formulas.NEAREST} \qquad {J} = {lit(distortion)}"
            )
        else:
            words = self._move_caption(state, distortion)
        return replace(lloyd.with_place(words, state), score=f"J = {distortion}")

    def _move_caption(self, state: KMeansState, distortion: str) -> Caption:
        """Works out the centre that moves furthest."""
        clusters = self.algorithm.revive(assign(self.data.plane, state.assigned_to))[0]
        shifts = np.linalg.norm(state.centres - state.assigned_to, axis=1)
        j = int(np.where(clusters.sizes > 0, shifts, -1).argmax())
        moves = say(
            Claim(state.stop is Stop.FIXED_POINT, "Each centre is the mean of its points already."),
            Claim(state.revived, "An empty cluster first takes the worst-served point."),
            otherwise="Each centre moves to the mean of its points.",
        )
        mean = rf"\frac{{1}}{{N_{{{j + 1}}}}} \sum\nolimits_{{c_i = {j + 1}}} x_i"
        worked = rf"\frac{{1}}{{{formulas.grouped(clusters.sizes[j])}}} {matrix(clusters.sums[j])}"
        formula = rf"μ_{{{j + 1}}} ← {mean} = {worked} = {lit(matrix(state.centres[j]))}"
        return Caption(
            "Move",
            f"{moves} {lloyd.describe_change(state)}",
            rf"{formula} \qquad J = {distortion}",
        )

    def verdict(self, state: KMeansState) -> str:
        return lloyd.verdict(self.algorithm, state)

    def draw(self, state: KMeansState, slide: Slide) -> None:
        extent, (across, up) = self.data.extent, self.data.points.names
        note = "" if state.phase == "start" else "a cell is nearest to one centre"
        note = "the cells are from before the move" if state.phase == "move" else note
        panel = slide.panel("Points and centres", DATA, note=note, hint="Drag a centre.", share=1.6)
        equal = 0.3 < extent.width / extent.height < 3.3
        plot = panel.plot(
            extent[:2], extent[2:], xlabel=across, ylabel=up, aspect="equal" if equal else "free"
        )
        self._draw_clusters(state, plot)
        for j, (x, y) in enumerate(state.centres.tolist()):
            path = slide.history.path(f"centre {j + 1}")
            plot.line(path[0], path[1], "ink", 3, grows=True, key=f"path {j}")
            plot.badge(x, y, j + 1, class_colour(j), 38)
            plot.grip(x, y, Edit("move", (j,)))

        now = slide.history["J"][-1]
        falling = slide.panel("Distortion by step", "distortion", note=f"J = {number(now, 2)}")
        falling.curve(Series("J"), y_range=lambda low, high: round_span(0, high))
        self._draw_elbow(state, slide, now)

    def _draw_clusters(self, state: KMeansState, plot: Plot) -> None:
        scatter = _scatter(self.data, plot.view)
        size = 13 if self.data.plane.count < 600 else 8
        if state.phase == "start":
            grey = np.tile(np.array(rgb_of(GREY), np.uint8), (len(scatter.shown), 1))
            return plot.cloud(scatter.coloured(grey), size)
        left, right, bottom, top = plot.view
        corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
        with plot.group(fades=True):
            for j in range(len(state.centres)):
                x, y = voronoi_cell(state.assigned_to, j, corners).T
                plot.polygon(x, y, class_colour(j), 0.14)
                plot.line([*x, *x[:1]], [*y, *y[:1]], "muted", 3)
        labels = assign(self.data.plane, state.assigned_to).labels[scatter.shown]
        plot.cloud(scatter.coloured(CLASS_RGB[labels], labels), size)

    def _draw_elbow(self, state: KMeansState, slide: Slide, now: float) -> None:
        lowest, plane, k = self.data.elbow, self.data.plane, len(state.centres)
        ks = np.arange(1.0, len(lowest) + 1)
        sampled = f"on {len(plane.sample):,} points" if len(plane.sample) < plane.count else ""
        panel = slide.panel("The lowest J found for each k", "elbow", note=sampled)
        panel.numbers = lambda: {"k": ks, "J": lowest}
        y = round_span(0, lowest[0] or 1)
        plot = panel.plot((0.5, len(lowest) + 0.5), y, xlabel="k", xwhole=True, grid=True)
        plot.line(ks, lowest, "muted")
        plot.marker(ks, lowest, "muted", size=11)
        if now <= y[1]:
            plot.marker(k, now, "accent", "card", 20)
            plot.label(k, now, "this run", "accent", shift=(16, -20))

    def working(self, before: KMeansState | None, state: KMeansState) -> Working:
        plane = self.data.plane
        work = Working().reads("X has a row for each point, and n is 1 for each.", X=plane.x)
        rows = np.arange(plane.count)
        return lloyd.working(work.reads(n=np.ones_like(rows)), rows, self.algorithm, state)


@lru_cache(maxsize=2)
def _data(table: TableSettings, generated: int) -> Data:
    """Kept, since every drag at the start begins the run again."""
    if table.source is not None:
        return Data(points_shown([table]))
    rng = np.random.default_rng(3)
    xy = np.resize(BLOBS, (generated, 2)) + 0.62 * rng.standard_normal((generated, 2))
    return Data(Points(xy.T, np.full(generated, -1), ()))


@lru_cache(maxsize=2)
def _scatter(data: Data, view: Extent) -> Scatter:
    return Scatter(data.points.xy, view)


def points_shown(run: Sequence[TableSettings], erased: frozenset[int] = frozenset()) -> Points:
    """The table's points. k-means never reads their labels, so no lecture should hold those."""
    points = run[0].table_points()
    return replace(points, labels=np.full_like(points.labels, -1), classes=())
