"""The pictures of the proof. What the newest line is about is lit."""

from abc import abstractmethod
from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.proof import BOUND, ProofPicture
from lectern.engine.em.settings import REACH, ProofSettings
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.em.curves import BOUND_COLOUR
from lectern.gui.em.sketch import bare_axes, colour_of, draw_badge, draw_marks, draw_pie
from lectern.gui.slide.panel import Panel, Pointer, Response

ProofRun = RunFrame[ProofSettings, ProofPicture]

GLOW = "#F0C000"
_TURN = np.linspace(0, 2 * np.pi, 97)


class Handles(Panel[ProofSettings, ProofPicture]):
    """Each handle is a setting that is dragged sideways."""

    axes: Axes
    _held: str | None = None

    @abstractmethod
    def handles(self, run: ProofRun) -> tuple[str, ...]: ...

    def press(self, pointer: Pointer, run: ProofRun) -> Response:
        self._held = self._nearest(pointer.at, run)
        return None

    def drag(self, pointer: Pointer, run: ProofRun) -> Response:
        to = min(max(self.axes.data(pointer.at)[0], REACH[0]), REACH[1])
        return {self._held: to} if self._held else None

    def grabs(self, at: QPointF, run: ProofRun) -> bool:
        return self._nearest(at, run) is not None

    def _nearest(self, at: QPointF, run: ProofRun) -> str | None:
        places = {key: self.axes.point(getattr(run.settings, key), 0) for key in self.handles(run)}
        gap, key = min((abs(place.x() - at.x()), key) for key, place in places.items())
        return key if gap <= 22 or not self.axes.zoomed else None


class BoundPanel(Handles):
    fixed_title = "ℓ and its bound, along θ"
    hint = "Drag θ or the old θ sideways."
    share = 1.7

    def handles(self, run: ProofRun) -> tuple[str, ...]:
        shown = {"theta": run.picture.probe, "old": run.picture.old}
        return tuple(key for key, place in shown.items() if place)

    def numbers(self, run: ProofRun) -> Mapping[str, Floats]:
        picture = run.picture
        below = {} if picture.bound is None else {"bound": picture.bound}
        return {"theta": picture.across, "objective": picture.likelihood, **below}

    def paint(self, canvas: Canvas, area: QRectF, run: ProofRun) -> None:
        picture, theme, x = run.picture, canvas.theme, run.picture.across
        self.axes = axes = Axes(canvas, area, picture.view, "θ", grid=True, plot=BOUND)
        self._light(picture, run.caption.lit)
        if picture.bound is not None:
            axes.line(x, picture.bound, BOUND_COLOUR, 4.5)
        axes.line(x, picture.likelihood, theme.accent, 5)
        places = {"θ": picture.probe, "old θ": picture.old, "new θ": picture.new}
        for name, place in places.items():
            if not place:
                continue
            foot = axes.extent.bottom
            above_name = axes.data(axes.rect.bottomLeft() - QPointF(0, 34))[1]
            ends = above_name, max(place.objective, above_name)
            axes.line([place.theta] * 2, ends, theme.muted, 2, dashed=True)
            axes.label(place.theta, foot, name, theme.ink, "centre", shift=(0, -18), size=22)
            if picture.bound is not None:
                axes.marker(place.theta, place.bound, BOUND_COLOUR, theme.card, 22)
            axes.marker(place.theta, place.objective, theme.accent, theme.card, 22)
        axes.label(x[-4], picture.likelihood[-4], "ℓ", theme.accent, shift=(0, -34), size=28)
        if picture.bound is not None:
            seen = np.flatnonzero(picture.bound > axes.extent.bottom + 0.2 * axes.extent.height)
            end = seen[-1] if len(seen) else 0
            axes.label(x[end], picture.bound[end], "B", BOUND_COLOUR, shift=(20, -14), size=28)

    def _light(self, picture: ProofPicture, lit: str) -> None:
        axes, probe, old, new = self.axes, picture.probe, picture.old, picture.new
        x, bound = picture.across, picture.bound
        if lit == "objective":
            axes.line(x, picture.likelihood, GLOW, 16)
        elif lit == "bound" and bound is not None:
            axes.line(x, bound, GLOW, 16)
        elif lit == "gap" and probe and bound is not None:
            axes.band(x, bound, picture.likelihood, GLOW, 0.15)
            self._measure(probe.theta, probe.bound, probe.objective)
        elif lit in ("posterior", "touch") and old:
            axes.marker(old.theta, old.objective, GLOW, size=48)
        elif lit == "top" and new:
            axes.line([new.theta - 0.8, new.theta + 0.8], [new.bound] * 2, GLOW, 12)
        elif lit == "above" and new:
            self._measure(new.theta, new.bound, new.objective)
        elif lit in ("higher", "rise") and old and new:
            ink = axes.canvas.theme.ink
            axes.line([old.theta, new.theta], [old.bound] * 2, ink, 2, dashed=True)
            self._measure(new.theta, old.bound, new.bound if lit == "higher" else new.objective)

    def _measure(self, theta: float, low: float, high: float) -> None:
        self.axes.line([theta, theta], [low, high], GLOW, 14)
        middle = (max(low, self.axes.extent.bottom) + high) / 2
        self.axes.label(theta, middle, number(round(high - low, 9), 2), shift=(22, 0), size=24)


class SummedPanel(Handles):
    fixed_title = "The points"
    hint = "Drag a mean sideways."

    def note(self, run: ProofRun) -> str:
        return "coloured by w, from the old θ" if run.picture.old else "large ones are labelled"

    def handles(self, run: ProofRun) -> tuple[str, ...]:
        first = ("theta",) if run.picture.probe else () if run.picture.new else ("old",)
        return *first, "other"

    def paint(self, canvas: Canvas, area: QRectF, run: ProofRun) -> None:
        picture = run.picture
        self.axes = axes = bare_axes(canvas, area, picture)
        axes.dots(picture.dots, 11)
        for j, mean in enumerate(picture.means):
            ring = mean + picture.radius * np.cos(_TURN), picture.radius * np.sin(_TURN)
            axes.line(*ring, colour_of(j))
        draw_marks(axes, picture, 18)
        for j, mean in enumerate(picture.means):
            if axes.shows(mean, 0):
                draw_badge(canvas, axes.point(mean, 0), j)
        if run.caption.lit in ("weights", "posterior") and axes.shows(*picture.example):
            at = axes.point(*picture.example)
            canvas.marker(at, GLOW, size=62)
            draw_pie(canvas, at, picture.shares, (0, 1), 38)
