"""The same grid, points and boundary twice: in the input plane, and in the last hidden layer."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...core.caption import Caption
from ...core.setting_types import Number
from ...core.settings import Effect, setting
from ...core.slide import Slide
from ...errors import LecternError
from ...plots.extent import WHOLE, Extent
from ...plots.plot import Options, Plot
from ...plots.scatter import Dots, Scatter
from ...plots.shapes import Key
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import percent
from ..drawing.lines import zero_curves
from ..drawing.plane import MOST_RINGED, Plane, decision, plane_of
from ..drawing.shading import UNIT_COLOURS
from ..drawing.view import WIDTH_IN_DOTS, View, class_dots, dot_size, draw_rings
from ..formulas import activation_name
from ..lesson import TrainingLesson
from ..maths.objective import predictions
from ..maths.projection import flat_view, least_squares
from ..maths.propagation import Propagation
from ..maths.separation import separable
from ..notation import plain
from ..settings import LAYERED, NEW_START, TEXTBOOK
from ..training import TrainingState

GRID_LINES, GRID_SAMPLES, MOST_POINTS, SIDE = 11, 41, 1500, 96
BENT = 0.05  # the least `bend` that can be seen
DIRECTIONS = Key("x₁ fixed", UNIT_COLOURS[0]), Key("x₂ fixed", UNIT_COLOURS[2])


@dataclass(frozen=True, eq=False)
class Warp:
    """The plane, carried some of the way to the last hidden layer."""

    whole: Extent  # before any zoom
    grid: Floats
    dots: Dots
    wrong: Floats
    shading: Bytes | None  # the output layer's decision, once the warp is complete
    boundary: list[Floats]


class HiddenSpace(TrainingLesson):
    title = "What the hidden layer sees"
    point = "How can an output that cuts straight draw a curved boundary?"

    warp = setting(
        1.0,
        "Warp",
        Number(0, 1),
        "Slide from the input plane, at 0, to the last hidden layer, at 1.",
        Effect.VIEW,
    )
    preset = (
        TEXTBOOK
        | {"dataset": "moons", "points": 200, "hidden": (8,), "rate": 0.3, "goal": 0.05}
        | {"seed": 10, "head_start": 20}
    )
    shown = ("warp", "dataset", "hidden", "activation")
    offers = LAYERED
    buttons = NEW_START

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("This lesson shows the last hidden layer. Add a hidden layer.")
        return super().start()

    def bend(self, state: TrainingState) -> float:
        """The share of the last hidden layer's spread that no straight map of the points gives."""
        inputs, fit, propagation = self.examples.keep("bent", None, self._sample)
        a = propagation.forward(state.theta, inputs.T).a[propagation.L - 1].T
        left = a - inputs[:, :3] @ (fit @ a)
        return float(np.linalg.norm(left) / (np.linalg.norm(a - a.mean(axis=0)) + 1e-9))

    @property
    def is_separable(self) -> bool:
        """Whether one line of the input plane parts the training points' two classes."""
        inputs, labels = self.examples.training
        two = len(self.examples.points.classes) == 2
        return two and self.examples.keep("parted", None, lambda: separable(inputs[:, 1:3], labels))

    def _sample(self) -> tuple[Floats, Floats, Propagation]:
        """Some training inputs, their pseudo-inverse, and room for their forward pass."""
        inputs, _ = self.examples.sample(400)
        return inputs, np.linalg.pinv(inputs[:, :3]), Propagation(self.network, len(inputs))

    def warped_plane(self, theta: Floats, plane: Plane) -> Warp:
        examples, share = self.examples, self.warp
        on_grid, chosen = _in_a_row(grid_lines(examples.extent)), self._chosen
        xy, first_point = np.hstack([on_grid, examples.points.xy[:, chosen]]), on_grid.shape[1]
        a, z = self._last_layers(theta, xy)
        units = len(a) - 1
        view = np.eye(2, units + 1, 1) if units <= 2 else flat_view(a[1:], z, xy)
        hidden = view @ a
        frame = self._frame(hidden, units)

        def warped(xy: Floats, hidden: Floats) -> Floats:
            # The inputs are laid over the same frame, so that the warp needs no change of axes.
            flat = xy if units > 2 else _spread(_shares(xy, examples.extent), frame)
            return share * hidden + (1 - share) * flat

        def carried(xy: Floats) -> Floats:
            return warped(xy, view @ self._last_layers(theta, xy)[0])

        extent = frame.zoomed(self.settings.zoom_of("warp"))
        places, labels = warped(xy, hidden), examples.points.labels[chosen]
        points = places[:, first_point:]
        wrong = Scatter(points[:, predictions(z[:, first_point:]) != labels], extent).xy
        grid = places[:, :first_point]
        if extent != frame:
            grid = carried(_in_a_row(grid_lines(examples.extent, 6 * GRID_SAMPLES)))
        grid = grid.reshape(2, 2, GRID_LINES, -1).transpose(1, 2, 0, 3)
        shading, boundary = _cut(hidden, z, extent) if share == 1 else (None, [])
        if shading is None:
            boundary = [carried(curve) for curve in self._whole_boundary(theta, plane)]
        dots = class_dots(points, labels, extent)
        return Warp(frame, grid, dots, wrong, shading, boundary)

    @cached_property
    def _chosen(self) -> Ints:
        """The training points that are drawn."""
        training = np.flatnonzero(~self.examples.held_out)
        return training[:: len(training) // MOST_POINTS + 1]

    def _last_layers(self, theta: Floats, xy: Floats) -> tuple[Floats, Floats]:
        """The last hidden layer under its bias unit, and the outputs' z."""
        x = self.examples.inputs.of(xy).T
        passed = Propagation(self.network, x.shape[1]).forward(theta, x, with_h=False)
        a, z = passed.with_bias[passed.L - 1], passed.z[passed.L]
        return np.where(np.isfinite(a), a, 0), np.where(np.isfinite(z), z, 0)

    def _whole_boundary(self, theta: Floats, plane: Plane) -> list[Floats]:
        """The boundary over the unzoomed plane, with vertices close enough to bend."""
        if plane.view.extent != self.examples.extent or plane.enlarged:
            examples = self.examples
            view = examples.keep("whole view", None, lambda: View(examples, WHOLE))
            plane = plane_of(examples, view, self.passes, theta)
        return [_subdivided(curve) for curve in plane.boundary]

    def _frame(self, hidden: Floats, units: int) -> Extent:
        """An extent that holds the hidden layer's values, and seldom moves as they change."""
        whole, bounds = self.examples.extent, self.network.activations[-1].bounds
        if units > 2:
            reach = max(abs(_shares(hidden, whole) - 0.5).max(), 0.56)
            return Extent.around(_spread(0.5 + reach * np.array([[-1, 1]] * 2), whole), 0.02)
        if bounds:
            return Extent.around(np.array([bounds, bounds], float))
        step = 2 ** np.ceil(np.log2(np.ptp(hidden, axis=1).max() + 1e-9) - 2)
        low, high = np.floor(hidden.min(axis=1) / step), np.ceil(hidden.max(axis=1) / step)
        return Extent.around(step * np.stack([low, high], axis=1))

    def remark(self, state: TrainingState) -> Caption:
        last = len(self.network.sizes) - 1
        if not self.training.m:
            return super().remark(state)
        bent = self.warp > 0 and self.bend(state) > BENT
        right = percent(state.accuracy)
        sentence = say(
            Claim(
                self.settings.activation == "linear" and not self.settings.features,
                "Linear units cannot bend the plane: the grid stays straight. "
                f"Cutting straight gets {right} right.",
            ),
            Claim(
                self.is_separable,
                "A straight line parts these classes already, so no bending is needed. "
                f"The network gets {right} right.",
            ),
            Claim(
                state.epoch == 0 and state.accuracy < 1,
                f"The output can only cut straight. That gets {right} right. "
                "What could the hidden units do to help?",
            ),
            Claim(
                bent and state.accuracy == 1 and self.network.sizes[-1] == 1,
                "The hidden units have bent the plane so that one "
                "straight cut gets every training point right.",
            ),
            Claim(
                bent,
                "The hidden units bend the plane, and the output can only cut it straight. "
                f"That gets {right} right.",
            ),
            otherwise=f"The output can only cut straight. That gets {right} right.",
        )
        write = self.write
        weights, *biases = write.split(self.network.matrices(state.theta)[-1])
        worked = [rf"{matrix(weights, 2)} \, {write.a(last)}", *(matrix(b, 2) for b in biases)]
        formula = (
            rf"{write.z(last + 1)} = {write.weighted(last)} = {' + '.join(worked)} \qquad "
            rf"\text{{accuracy}} = {lit(text(percent(state.accuracy)))}"
        )
        return Caption("What the hidden layer sees", sentence, formula)

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane = self.plane(state)
        plot = plane.axes(slide.panel("The input plane", "grid", note=plane.legend, share=0.8).plot)
        with plot.group():
            _draw_grid(plot, grid_lines(self.examples.extent, 2))
        replace(plane, switches=(), tips=()).draw_on(plot)
        self._draw_warp(self.warped_plane(state.theta, plane), slide)

    def _draw_warp(self, warp: Warp, slide: Slide) -> None:
        last = f"The last hidden layer: {activation_name(self.settings.activation)}"
        title = {0: "The input plane", 1.0: last}.get(self.warp, "Warping")
        hint = "Slide Warp to 0 and back, to watch the boundary straighten."
        size = dot_size(len(warp.dots.colours))
        options = self._warp_axes()
        options |= {"aspect": "square", "glides": False, "full_size": (WIDTH_IN_DOTS * size, 0)}
        panel = slide.panel(title, "warp", note=DIRECTIONS, hint=hint)
        plot = panel.plot(warp.whole[:2], warp.whole[2:], **options)
        if warp.shading is not None:
            plot.image(warp.shading)
        _draw_grid(plot, warp.grid)
        plot.lines((curve.T for curve in warp.boundary), "ink", 5)
        if warp.wrong.shape[1] <= MOST_RINGED:
            draw_rings(plot, warp.wrong, size)
        plot.cloud(warp.dots, size, look="on map")

    def _warp_axes(self) -> Options:
        """The warped plot's axes, which have ticks only where they are the units' own values."""
        units, layer = self.network.sizes[-2], len(self.network.sizes) - 1
        if self.warp == 1 and units <= 2:
            first, second = (plain(self.write.a(layer, unit)) for unit in (1, 2))
            return {"xlabel": first, "ylabel": second if units == 2 else ""}
        name = (
            f"{self.warp:.0%} of the way" if self.warp < 1 else f"a flat view of its {units} units"
        )
        return {"xlabel": name, "xticks": (), "yticks": ()}


def _draw_grid(plot: Plot, grid: Floats) -> None:
    for lines, key in zip(grid, DIRECTIONS, strict=True):
        plot.lines(lines.swapaxes(1, 2), key.colour, 3)


@lru_cache(maxsize=4)
def grid_lines(extent: Extent, samples: int = GRID_SAMPLES) -> Floats:
    """Straight lines across the plane: upright and level × lines × x and y × samples."""
    at, along = np.meshgrid(
        np.linspace(0, 1, GRID_LINES), np.linspace(0, 1, samples), indexing="ij"
    )
    return _spread(np.stack([np.stack([at, along], axis=1), np.stack([along, at], axis=1)]), extent)


def _in_a_row(lines: Floats) -> Floats:
    return lines.transpose(2, 0, 1, 3).reshape(2, -1)


def _cut(hidden: Floats, z: Floats, extent: Extent) -> tuple[Bytes | None, list[Floats]]:
    """The output's shading and boundary over the flat view, or None if that has lost part of z."""
    z = z - z[0] if len(z) > 1 else z
    places = np.vstack([np.ones(hidden.shape[1]), hidden]).T
    weights = least_squares(places, z.T)
    if abs(places @ weights - z.T).max() > 1e-5 * abs(z).max():
        return None, []
    z = (weights[:1].T + weights[1:].T @ extent.grid(SIDE)).reshape(-1, SIDE, SIDE)
    shading, fields = decision(z)
    return shading, [curve for field in fields for curve in zero_curves(field, extent)]


def _subdivided(curve: Floats) -> Floats:
    vertices = np.arange(curve.shape[1])
    return np.stack(
        [np.interp(np.arange(0, vertices[-1] + 0.1, 0.25), vertices, each) for each in curve]
    )


def _shares(xy: Floats, extent: Extent) -> Floats:
    return (xy - [[extent.left], [extent.bottom]]) / [[extent.width], [extent.height]]


def _spread(shares: Floats, extent: Extent) -> Floats:
    return shares * [[extent.width], [extent.height]] + [[extent.left], [extent.bottom]]
