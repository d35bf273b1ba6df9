"""ℓ has no maximum: as a component shrinks onto one point, its density there grows without end."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.lesson import Versus
from ...core.slide import Run, Slide
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...plots.shapes import CIRCLE, SQUARE
from ...text.numbers import number
from ..drawing import GESTURES, MixturePlot
from ..fitting import EMState
from ..maths.constraints import eigenvalues
from ..maths.slices import while_shrinking
from ..settings import GENERATED
from .steps import Steps

VARIANCES = Extent(1e-16, 1, 0, 1)  # as fractions of the data's squared spread


class Spike(NamedTuple):
    """ℓ against a component's least variance: a hill on many points, and a spike on one."""

    variances: Floats
    heights: Floats
    per_decade: float | None  # what each tenfold fall adds to ℓ, once it has collapsed


class Collapse(Steps):
    title = "Collapse"
    point = "A component that shrinks onto one point sends ℓ to infinity. A floor stops it."

    preset = {"dataset": "stray", "data_seed": 1, "points": 60, "k": 3, "covariance": "spherical"}
    preset |= {"start": "drag", "means": [-1, 1, 0, -1, 1.5, 0.9], "floor": 0.02}
    preset |= {"component": 3, "pace": 1.5}
    versus = Versus(
        {"floor": 0}, lambda run: "No floor" if run.settings.floorless else "With a floor"
    )
    shown = "floor", "covariance"
    more = *GENERATED, "k", "start", "means", "component", "tolerance", "limit", "trails"
    buttons = {}
    opens_at = 0

    def shrinking(self, state: EMState) -> tuple[int, float]:
        """The component on the floor, or else the chosen one, and its least variance."""
        j = next(iter(self.fitter.floored(state.mixture)), self.settings.focus)
        return j, eigenvalues(state.mixture[j].sigma)[0]

    def draw(self, state: EMState, slide: Slide) -> None:
        panel = slide.panel("Points and components", "narrow mixture", hint=GESTURES, share=0.72)
        plot = MixturePlot(panel, self.fitter, bare=True)
        plot.points(state.assigned_by)
        plot.components(state.mixture, slide.history)
        plot.worked_point(state.mixture, always=state.phase == "E")
        self._draw_spike(slide, panel.run)

    def _draw_spike(self, slide: Slide, run: Run) -> None:
        """The left run's, which has no floor, with a marker for each run."""
        free = run.other or run
        spike, (j, _) = spike_of(free.lesson, free.state), free.lesson.shrinking(free.state)
        panel = slide.panel(f"ℓ as component {j + 1} shrinks", "spike", note="all else held")
        panel.numbers = lambda: {"variance": spike.variances, "objective": spike.heights}
        levels = free.state.objective, run.state.objective
        bottom = 10 * math.floor(min(levels) / 10) - 10
        plot = panel.plot(
            VARIANCES[:2],
            (bottom, max(bottom + 50, max(levels) + 10)),
            xlabel="its least variance / spread²",
            xlog=True,
            grid=True,
            fit=[spike[:2]],
            glides=False,
        )
        view, floor = plot.view, self.settings.floor
        if not self.settings.floorless:
            plot.box((view.left, max(floor, view.left)), view[2:], "muted", alpha=0.08)
            plot.vertical(floor, "muted", 3)
            plot.label(floor, view.top, "floor", "muted", "right", shift=(-12, 20), size=22)
        _draw_curve(plot, spike)
        markers = (run.other, "bad", 28, SQUARE), (run, "good", 22, CIRCLE)
        for each, colour, size, shape in markers:
            if each:
                x, y = each.lesson.shrinking(each.state)[1], each.state.objective
                plot.marker(x, y, colour, "card", size, shape)
                plot.label(x, y, each.name, colour, "right", shift=(-20, 26), size=22)


@lru_cache(2)  # both runs draw the left one's
def spike_of(lesson: Collapse, state: EMState) -> Spike:
    (j, variance), fitter, settings = lesson.shrinking(state), lesson.fitter, lesson.settings
    view = VARIANCES.zoomed(settings.zoom_of("spike"), log_x=True)
    across = np.geomspace(view.left, view.right, 161)
    tried = np.append(across, [variance, variance / 10])
    ell = while_shrinking(state.mixture, j, tried, fitter.sample, settings.hard)
    here, beyond = ell[-2:]
    unbounded = fitter.collapsed(state.mixture) and beyond > here
    return Spike(across, ell[:-2] - here + state.objective, beyond - here if unbounded else None)


def _draw_curve(plot: Plot, spike: Spike) -> None:
    view = plot.view
    x, y = spike.variances, spike.heights.clip(min=view.bottom - view.height)
    plot.line(x, y, "accent", 5, key="spike")
    if spike.per_decade is not None:
        tip = next((i for i, height in enumerate(y[:-8]) if height < view.top), 0)
        plot.arrow((x[tip + 8], y[tip + 8]), (x[tip], y[tip]), "accent", 7)
        plot.label(x[tip], y[tip], "ℓ → ∞", "accent", shift=(56, -6), size=32)
        words = f"+{number(spike.per_decade, 2)} for each tenfold fall"
        plot.label(view.left, view.bottom, words, "accent", shift=(16, -28), size=22)
