"""The shape of parameter space: the contour KL = c, and the ellipse that it shrinks to."""

from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.scripted import ScriptedDemo
from ...core.settings import Changes
from ...plots.extent import Extent
from ..data import extent_of, point
from ..maths.families import FAMILIES, Family
from ..maths.geometry import CIRCLE, ellipse, extra_digits, grabbed, kl_contour, kl_range
from ..settings import LEVELS, ShapeSettings

SHRUNK = {"tenth": 10, "hundredth": 100, "field": 100}


class ShapeDemo(ScriptedDemo[ShapeSettings, Family, State]):
    settings_type = ShapeSettings
    phases = ("circle", "contour", "ellipse", "tenth", "hundredth", "field")

    @classmethod
    def prepare(cls, settings: ShapeSettings) -> Family:
        return FAMILIES[settings.family]

    @cached_property
    def theta(self) -> Floats:
        return point(self.data, "theta", self.settings.theta or self.data.example)

    @cached_property
    def fisher(self) -> Floats:
        return self.data.fisher(self.theta)

    @cached_property
    def extent(self) -> Extent:
        return extent_of(self.data, self.theta)

    def level(self, state: State) -> float:
        return self.settings.c / SHRUNK.get(state.phase, 1)

    def ring(self, state: State, around: Floats = CIRCLE) -> tuple[Floats, Floats]:
        """The shifts round this step's circle or ellipse, and the true KL of each."""
        c, longest = self.level(state), 2 * (self.extent.width + self.extent.height)
        if self.reached(state, "ellipse"):
            d = ellipse(self.fisher, c, longest, around)
        else:
            radius = (2 * c / max(np.linalg.eigvalsh(self.fisher)[-1], 1e-12)) ** 0.5
            d = around * min(radius, longest)
        return d, self.data.kl(self.theta, d)

    def contour(self, c: float) -> tuple[Floats, ...]:
        return tuple(kl_contour(self.data, self.theta, c, np.array(self.extent)))

    def edit(self, state: State, edit: Edit) -> Changes:
        pointer, times = np.array(edit.values), self.settings.zoom[2]
        if edit.name == "move θ":
            theta = grabbed(self.data, pointer, self.theta, times=times)
            return {"theta": theta} if theta else {}
        c = float(self.data.kl(self.theta, pointer - self.theta)) * SHRUNK.get(state.phase, 1)
        c = float(f"{c:.{2 + extra_digits(times)}g}")
        return {} if np.isnan(c) else {"c": min(max(c, LEVELS.low), LEVELS.high)}

    def report(self, state: State) -> dict[str, Any]:
        ring = "ellipse" if self.reached(state, "ellipse") else "circle"
        return {
            "theta": self.theta,
            "c": self.level(state),
            "fisher": self.fisher,
            f"kl_on_{ring}": kl_range(self.ring(state)[1]),
        }
