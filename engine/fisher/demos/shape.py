"""The shape of parameter space: the contour KL = c, and the ellipse that it shrinks to."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.history import History
from ...core.setting_types import Number
from ...core.settings import Changes, Effect, Settings, setting
from ...plots.extent import Extent
from ...text.formulas import lit, matrix, text
from ...text.numbers import number
from .. import choices, colours, geometry
from ..ascent import is_singular
from ..colours import tint
from ..densities import Densities, Frame
from ..families import FAMILIES, Family
from ..geometry import ANGLES, CIRCLE, Plane
from ..script import Script

LEVELS = Number(1e-4, 2, log=True, soft=(0.005, 1))
EXTREMES = colours.PINK, colours.Q  # for the least KL and the most
SHRUNK = {"tenth": 10, "hundredth": 100, "field": 100}
ABOUT_THE_ELLIPSE = {
    "ellipse": (
        "The Fisher ellipse",
        "Replace KL by its quadratic, and the contour is an ellipse.",
    ),
    "tenth": ("A tenth of c", "Shrink c and zoom in: the contour draws closer to the ellipse."),
    "hundredth": ("A hundredth of c", "The smaller c is, the better the ellipse fits."),
    "field": ("Ellipses everywhere", "Each holds the same KL. A small one means a sensitive θ."),
}


@dataclass(frozen=True)
class ShapeSettings(Settings):
    family: str = choices.family_setting(choices.PLANAR)
    theta: tuple[float, ...] = choices.point_setting("θ", "The contour's centre.", Effect.SUBJECT)
    c: float = setting(
        0.25, "KL level c", LEVELS, "In nats. Later steps divide it.", Effect.SUBJECT
    )


@dataclass(frozen=True, eq=False)
class ShapePicture:
    plane: Plane
    view: Extent  # the plane magnified about θ, so that a shrinking ellipse keeps its size
    theta: Floats
    c: float
    contour: tuple[Floats, ...]
    ring: Floats
    elliptical: bool  # the ring is the Fisher ellipse, and no longer a circle
    field: tuple[Floats, ...]
    extremes: Floats  # the points of the ring with the least and the most KL
    round_trip: Floats  # KL over c, against the angle round the ring
    extremes_on_trip: Floats
    densities: Densities


class ShapeDemo(Script[ShapeSettings, Family]):
    settings_type = ShapeSettings
    phases: ClassVar = {
        "circle": "equal distance",
        "contour": "equal KL",
        "ellipse": "the Fisher ellipse",
        "tenth": "shrink c",
        "hundredth": "shrink c again",
        "field": "ellipses everywhere",
    }
    moral = "I(θ) is a ruler that changes from place to place."

    @classmethod
    def prepare(cls, settings: ShapeSettings) -> Family:
        return FAMILIES[settings.family]

    @cached_property
    def theta(self) -> Floats:
        return choices.point(self.data, "theta", self.settings.theta or self.data.example)

    @cached_property
    def fisher(self) -> Floats:
        return self.data.fisher(self.theta)

    @cached_property
    def plane(self) -> Plane:
        return geometry.plane_of(self.data, self.theta)

    @property
    def _longest(self) -> float:
        return 2 * (self.plane.extent.width + self.plane.extent.height)

    def _level(self, state: State) -> float:
        return self.settings.c / SHRUNK.get(state.phase, 1)

    def _ring(self, state: State) -> tuple[Floats, Floats]:
        """The shifts round this step's circle or ellipse, and the true KL of each."""
        c = self._level(state)
        if self.reached(state, "ellipse"):
            d = geometry.ellipse(self.fisher, c, self._longest)
        else:
            radius = (2 * c / max(np.linalg.eigvalsh(self.fisher)[-1], 1e-12)) ** 0.5
            d = CIRCLE * min(radius, self._longest)
        return d, self.data.kl(self.theta, d)

    def _contour(self, c: float) -> tuple[Floats, ...]:
        return tuple(geometry.kl_contour(self.data, self.theta, c, self.plane.extent))

    def edit(self, state: State, edit: Edit) -> Changes:
        pointer = np.array(edit.values)
        if edit.name == "move θ":
            theta = geometry.grabbed(self.data, pointer, self.theta)
            return {"theta": theta} if theta else {}
        c = float(self.data.kl(self.theta, pointer - self.theta)) * SHRUNK.get(state.phase, 1)
        return {} if np.isnan(c) else {"c": min(max(float(f"{c:.2g}"), LEVELS.low), LEVELS.high)}

    def remark(self, state: State) -> tuple[str, str, str]:
        d, kls = self._ring(state)
        c, nats = self._level(state), rf"\, {text('nats')}"
        kl = tint(colours.KL, "KL(p_θ ‖ p_{θ+d})")
        least, most = (number(each, 4) for each in _range(kls))
        between = rf"{lit(least)} ≤ {kl} ≤ {lit(most)} {nats}"
        half = tint(colours.FISHER, r"\frac{1}{2} d^T I(θ) d")
        if state.phase == "circle":
            sentence = "Every point on the circle is equally far from θ, but not equally different."
            return "Equal distance", sentence, rf"‖d‖ = {number(d[0, 0])} \quad {between}"
        if state.phase == "contour":
            sentence = "These are the distributions that differ from θ's by the same amount."
            if sum(np.allclose(line[0], line[-1]) for line in self._contour(c)) > 1:
                sentence = "There are two loops, because far-off parameters give the same density."
            formula = rf"{kl} = c = {lit(number(c, 4))} {nats}"
            return "Equal KL", sentence, formula
        title, sentence = ABOUT_THE_ELLIPSE[state.phase]
        if is_singular(self.fisher):
            sentence = "I(θ) is singular here, so the ellipse opens into two lines."
        elif np.isnan(kls).any():
            sentence = "The ellipse runs out of θ's range, which the exact contour never does."
        equation = rf"{half} = \frac{{1}}{{2}} d^T {matrix(self.fisher)} d = {number(c, 4)}"
        return title, sentence, rf"{equation} \quad {text('on it,')} \, {between}"

    def score(self, state: State) -> str:
        return choices.named(self.data, self.theta)

    def picture(self, state: State, history: History) -> ShapePicture:
        family, theta, c = self.data, self.theta, self._level(state)
        d, kls = self._ring(state)
        ring, known = theta[:, None] + d, np.flatnonzero(np.isfinite(kls))
        ends = known[[kls[known].argmin(), kls[known].argmax()]] if len(known) else known
        trip = np.stack([np.degrees(ANGLES), np.minimum(kls / c, 100)])
        members = zip(("least KL", "most KL"), EXTREMES, ring.T[ends], strict=False)
        elliptical, traced = self.reached(state, "ellipse"), self.reached(state, "contour")
        anchors = [theta, *ring.T[ends[kls[ends] < 1]]]
        centre = np.repeat(theta, 2)
        magnification = 1 if state.phase == "field" else SHRUNK.get(state.phase, 1) ** 0.5
        return ShapePicture(
            self.plane,
            Extent(*(centre + (self.plane.extent - centre) / magnification).tolist()),
            theta,
            c,
            self._contour(c) if traced else (),
            ring,
            elliptical,
            _field(family, self.plane.extent, c) if state.phase == "field" else (),
            ring[:, ends],
            trip,
            trip[:, ends],
            Frame(family, anchors).showing(("θ", colours.P, theta), *members),
        )

    def report(self, state: State) -> dict[str, Any]:
        ring = "ellipse" if self.reached(state, "ellipse") else "circle"
        return {
            "theta": self.theta,
            "c": self._level(state),
            "fisher": self.fisher,
            f"kl_on_{ring}": _range(self._ring(state)[1]),
        }


def _range(kls: Floats) -> tuple[float, float]:
    """The least and the greatest, counting a shift out of range as infinitely different."""
    kls = np.where(np.isnan(kls), np.inf, kls)
    return float(kls.min()), float(kls.max())


def _field(family: Family, extent: Extent, c: float) -> tuple[Floats, ...]:
    return tuple(centre + c**0.5 * shape for centre, shape in _unit_field(family, extent))


@lru_cache(maxsize=4)
def _unit_field(family: Family, extent: Extent) -> list[tuple[Floats, Floats]]:
    """Ellipses for c = 1 on a grid. They outlast the demo, which every drag rebuilds."""
    centres = extent.grid(8)
    longest = 2 * (extent.width + extent.height)
    return [
        (theta, geometry.ellipse(fisher, 1.0, longest, CIRCLE[:, ::3]).T)
        for theta in centres.T[family.contains(centres, margin=1e-3)]
        if not is_singular(fisher := family.fisher(theta))
    ]
