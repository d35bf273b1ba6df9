"""Change the parametrisation: four climbers, two methods, two sets of coordinates."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State
from ...core.history import History
from ...core.settings import Changes
from ...core.showing import Caption
from ...plots.extent import Extent
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import choices, colours, geometry
from ..ascent import Slope
from ..colours import tint
from ..families import FAMILIES, Unconstrained
from ..geometry import Plane
from ..landscape import Fit, Landscape, fit_of, landscape_of
from .climb_settings import ClimbSettings

STARTS = {"gaussian": (-1.5, 2.8), "gamma": (6.5, 2.5), "beta": (7.0, 4.5)}
IN_LOGS = {name: Unconstrained(FAMILIES[name]) for name in STARTS}


@dataclass(frozen=True)
class CoordinatesSettings(ClimbSettings):
    family: str = choices.family_setting(STARTS)


@dataclass(frozen=True, kw_only=True, eq=False)
class CoordinatesState(State):
    """Each array has a column for the natural climber and one for the plain."""

    usual: Floats  # in θ
    logged: Floats  # in the other coordinates
    halved: bool = False


@dataclass(frozen=True, eq=False)
class Map:
    """One set of coordinates, with all four paths drawn in it."""

    plane: Plane
    landscape: Landscape
    paths: Floats  # coordinates climbed in × method × parameter × step


@dataclass(frozen=True, eq=False)
class Course:
    fit: Fit
    logs: Unconstrained
    start: Floats
    maps: tuple[tuple[Plane, Landscape], ...]


@dataclass(frozen=True, eq=False)
class CoordinatesPicture:
    usual: Map
    logged: Map
    apart: Floats  # the iteration, and the KL between each method's two climbers


class CoordinatesDemo(Demo[CoordinatesSettings, Course, CoordinatesState]):
    settings_type = CoordinatesSettings

    @classmethod
    def prepare(cls, settings: CoordinatesSettings) -> Course:
        family, logs = FAMILIES[settings.family], IN_LOGS[settings.family]
        fit = fit_of(family, settings.theta or family.example, settings.samples, settings.seed)
        start = choices.point(family, "start", settings.start or STARTS[settings.family])
        choices.point(logs, "start", tuple(logs.from_base(start)))
        plane = geometry.plane_of(family, start, fit.summit)
        low, high = np.reshape(plane.extent, (2, 2)).T
        corners = logs.from_base(np.transpose([np.where(low, low, high / 10), high]))
        log_plane = Plane(Extent(*corners.ravel().tolist()), logs.symbols, ())
        maps = [
            (each, landscape_of(chart, fit, each.extent, tuple(summit)))
            for chart, each, summit in (
                (family, plane, fit.summit),
                (logs, log_plane, logs.from_base(fit.summit)),
            )
        ]
        return Course(fit, logs, start, tuple(maps))

    def start(self) -> CoordinatesState:
        both = np.transpose([self.data.start] * 2)
        return CoordinatesState(usual=both, logged=self.data.logs.from_base(both))

    def step(self, state: CoordinatesState) -> CoordinatesState:
        fit, rate = self.data.fit, self.settings.rate
        after, halved = [], False
        for family, thetas in ((fit.family, state.usual), (self.data.logs, state.logged)):
            natural, plain = (Slope(family, theta, fit.x) for theta in thetas.T)
            moves = natural.move(rate * natural.natural), plain.move(rate * plain.gradient)
            after.append(thetas + np.transpose([move.d for move in moves]))
            halved |= any(move.halvings for move in moves)
        usual, logged = after
        moved = replace(state, phase="move", usual=usual, logged=logged, halved=halved)
        return self.resume(replace(moved, iteration=state.iteration + 1))

    def resume(self, state: CoordinatesState) -> CoordinatesState:
        fit, stop = self.data.fit, ""
        slopes = (Slope(fit.family, theta, fit.x) for theta in self._climbers(state).T[::-1])
        if state.iteration and all(slope.promise < self.settings.tolerance for slope in slopes):
            stop = f"All four have reached the top, after {count(state.iteration, 'move')}."
        elif state.iteration >= self.settings.max_iterations:
            stop = f"Stopped after {count(state.iteration, 'move')}, the most allowed."
        return replace(state, stop=stop)

    def edit(self, state: CoordinatesState, edit: Edit) -> Changes:
        fit = self.data.fit
        start = geometry.grabbed(fit.family, np.array(edit.values), self.data.start, fit.summit)
        return {"start": start} if start else {}

    def _climbers(self, state: CoordinatesState) -> Floats:
        """All four, in θ."""
        return np.hstack([state.usual, self.data.logs.to_base(state.logged)])

    def _apart(self, state: CoordinatesState) -> list[float]:
        usual, logged = np.split(self._climbers(state).T, 2)
        pairs = zip(usual, logged, strict=True)
        kls = [float(self.data.fit.family.kl(one, other - one)) for one, other in pairs]
        return [kl if kl > 1e-20 else 0.0 for kl in kls]

    @property
    def curves(self) -> tuple[str, ...]:
        places = (f"climber {i} parameter {j}" for i in range(4) for j in range(2))
        return "iteration", "natural apart", "plain apart", *places

    def measure(self, state: CoordinatesState) -> list[float]:
        return [state.iteration, *self._apart(state), *self._climbers(state).T.ravel()]

    @property
    def pace(self) -> float:
        return 10

    @property
    def horizon(self) -> int:
        return min(120, self.settings.max_iterations)

    def caption(self, state: CoordinatesState) -> Caption:
        family, logs = self.data.fit.family, self.data.logs
        natural, plain = self._apart(state)
        names = [f"({', '.join(each.symbols)})" for each in (family, logs)]
        place, score = (
            f"move {state.iteration}",
            f"natural climbers {number(natural, 5)} nats apart",
        )
        if not state.iteration:
            sentence = f"Each method climbs twice, in θ = {names[0]} and in φ = {names[1]}."
            formula = (
                rf"{tint(colours.PLAIN, text('plain:'))} \, θ ← θ + η ∇ℓ \quad "
                rf"{tint(colours.FISHER, text('natural:'))} \, θ ← θ + η I^{{−1}} ∇ℓ \quad "
                f"η = {number(self.settings.rate)}"
            )
            return Caption("Same hill, two maps", sentence, formula, "move all four", place, score)
        sentence = "Plain paths depend on how θ is written. Natural ones, at small η, do not."
        if state.halved:
            sentence = "A step would have left its range, so it was halved until it fitted."
        elif natural > 0.01:
            sentence = "Steps this long part even the natural paths. They agree only as η → 0."
        ends, symbol = self._climbers(state)[1], family.symbols[1]

        def pair(colour: str, name: str, method: int, kl: float) -> str:
            both = text(" or ").join(map(number, ends[method::2]))
            return rf"{tint(colour, text(name))} \, {symbol} = {both}, KL = {lit(number(kl, 5))}"

        formula = (
            rf"{pair(colours.PLAIN, 'plain:', 1, plain)} \quad "
            rf"{pair(colours.FISHER, 'natural:', 0, natural)} \, {text('nats')}"
        )
        return Caption("Move all four", sentence, formula, "move all four", place, score)

    def picture(self, state: CoordinatesState, history: History) -> CoordinatesPicture:
        paths = history.rows[:, 3:].T.reshape(2, 2, 2, -1)
        in_logs = np.moveaxis(self.data.logs.from_base(np.moveaxis(paths, 2, 0)), 0, 2)
        usual, logged = self.data.maps
        return CoordinatesPicture(Map(*usual, paths), Map(*logged, in_logs), history.rows[:, :3].T)

    def report(self, state: CoordinatesState) -> dict[str, Any]:
        names = "natural", "plain", "natural_in_logs", "plain_in_logs"
        natural, plain = self._apart(state)
        return {
            **dict(zip(names, self._climbers(state).T, strict=True)),
            "natural_kl_apart": natural,
            "plain_kl_apart": plain,
            "iterations": state.iteration,
        }
