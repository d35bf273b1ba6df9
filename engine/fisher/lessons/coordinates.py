"""Change the parametrisation: four climbers, two methods, two sets of coordinates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.schema import ARRAY, FLAG, state
from ...core.slide import Slide
from ...core.state import State, Stop
from ...core.working import Working
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import colours
from ..drawing.axes import axis_end
from ..drawing.bars import is_narrow
from ..drawing.plane import draw_likelihood, extent_of, plane
from ..drawing.race import METHOD_KEYS, METHODS, draw_progress
from ..formulas import tint
from ..homework import family_working
from ..maths.ascent import Slope
from ..maths.families import FAMILIES, Family, Unconstrained
from ..parameters import checked_point
from ..race import Climb, ClimbSettings, Hill
from ..settings import family_setting

STARTS = {"gaussian": (-1.5, 2.8), "gamma": (6.5, 2.5), "beta": (7.0, 4.5)}
IN_LOGS = {name: Unconstrained(FAMILIES[name]) for name in STARTS}
PLACES = tuple(f"climber {i} parameter {j}" for i in range(4) for j in range(2))
KEY_WIDTH = 310  # of each entry under the map, in pixels


@dataclass(frozen=True, kw_only=True, eq=False)
class CoordinatesState(State):
    """Each array has a column for the natural climber and one for the plain."""

    usual: Floats  # in θ
    logged: Floats  # in the other coordinates
    halved: bool = False  # some step was, to stay in range


class Coordinates(Climb[CoordinatesState]):
    title = "Change the parameters"
    point = "Rewrite θ, and the plain path changes. With small steps, the natural one does not."

    family = family_setting(STARTS)
    preset = {"tolerance": 1e-3}
    shown = ("family", "rate")

    schema = state(CoordinatesState, usual=ARRAY, logged=ARRAY, halved=FLAG)
    phases = {"move": "move all four"}
    starts = STARTS
    pace = 10

    @classmethod
    def prepare(cls, settings: ClimbSettings) -> Hill:
        hill, logs = super().prepare(settings), IN_LOGS[settings.family]
        checked_point(logs, "start", tuple(logs.from_base(hill.start)))
        return hill

    @property
    def logs(self) -> Unconstrained:
        """The same distributions, with logs for their positive parameters."""
        return IN_LOGS[self.family]

    def start(self) -> CoordinatesState:
        both = np.transpose([self.data.start] * 2)
        return CoordinatesState(usual=both, logged=self.logs.from_base(both))

    def moved(self, state: CoordinatesState) -> CoordinatesState:
        likelihood, rate = self.likelihood, self.settings.rate
        after, halved = [], False
        for family, thetas in ((likelihood.family, state.usual), (self.logs, state.logged)):
            natural, plain = (Slope(family, theta, likelihood.x) for theta in thetas.T)
            moves = natural.move(rate * natural.natural), plain.move(rate * plain.gradient)
            after.append(thetas + np.transpose([move.d for move in moves]))
            halved |= any(move.halvings for move in moves)
        usual, logged = after
        return CoordinatesState(usual=usual, logged=logged, halved=halved)

    def arrival(self, state: CoordinatesState) -> Stop | None:
        return Stop.CONVERGED if all(map(self.converged, self.climbers(state).T[::-1])) else None

    def climbers(self, state: CoordinatesState) -> Floats:
        """The θ of all four, as columns."""
        return np.hstack([state.usual, self.logs.to_base(state.logged)])

    def apart(self, state: CoordinatesState) -> list[float]:
        """KL between the two natural climbers, and between the two plain ones."""
        usual, logged = np.split(self.climbers(state).T, 2)
        pairs = zip(usual, logged, strict=True)
        kls = [float(self.likelihood.family.kl(one, other - one)) for one, other in pairs]
        return [kl if kl > 1e-20 else 0.0 for kl in kls]

    def measure(self, state: CoordinatesState) -> dict[str, float]:
        natural, plain = self.apart(state)
        places = dict(zip(PLACES, self.climbers(state).T.ravel().tolist(), strict=True))
        return {"natural apart": natural, "plain apart": plain, **places}

    @property
    def steps(self) -> int:
        return min(120, self.settings.max_iterations)

    def report(self, state: CoordinatesState) -> dict[str, Any]:
        names = "natural", "plain", "natural_in_logs", "plain_in_logs"
        natural, plain = self.apart(state)
        return {
            **dict(zip(names, self.climbers(state).T, strict=True)),
            "natural_kl_apart": natural,
            "plain_kl_apart": plain,
            "iterations": state.iteration,
        }

    def remark(self, state: CoordinatesState) -> Caption:
        family, logs = self.likelihood.family, self.logs
        natural, plain = self.apart(state)
        names = _pair(family), _pair(logs)
        if not state.iteration:
            sentence = (
                f"Each method climbs the log-likelihood ℓ twice at the rate η: "
                f"in θ = {names[0]} and in φ = {names[1]}."
            )
            formula = (
                rf"{tint(colours.PLAIN, text('plain:'))} \, θ ← θ + η ∇ℓ \quad "
                rf"{tint(colours.FISHER, text('natural:'))} \, θ ← θ + η I^{{−1}} ∇ℓ \quad "
                f"η = {number(self.settings.rate)}"
            )
            return Caption("Same hill, two maps", sentence, formula)
        sentence = say(
            Claim(state.halved, "A step would have left its range, so it was halved to fit."),
            Claim(
                natural > 0.01,
                "Steps this long part even the natural paths. They agree only as η → 0.",
            ),
            otherwise="Plain paths depend on how θ is written. Natural ones, at small η, do not.",
        )
        ends, symbol = self.climbers(state)[1], family.symbols[1]

        def pair(colour: str, name: str, method: int, kl: float) -> str:
            both = text(" or ").join(map(number, ends[method::2]))
            moved = rf"{tint(colour, text(name))} \, {symbol} = {both}"
            return rf"{moved}, \mathrm{{KL}} = {lit(number(kl, 5))}"

        formula = (
            rf"{pair(colours.PLAIN, 'plain:', 1, plain)} \quad "
            rf"{pair(colours.FISHER, 'natural:', 0, natural)} \, {text('nats')}"
        )
        return Caption("Move all four", sentence, formula)

    def score(self, state: CoordinatesState) -> str:
        return f"natural climbers {number(self.apart(state)[0], 5)} nats apart"

    def verdict(self, state: CoordinatesState) -> str:
        moves = count(state.iteration, "move")
        if state.stop is Stop.CONVERGED:
            return f"All four have converged, after {moves}."
        return f"Stopped after {moves}, the most allowed."

    def draw(self, state: CoordinatesState, slide: Slide) -> None:
        likelihood, logs, history = self.likelihood, self.logs, slide.history
        family, summit = likelihood.family, likelihood.summit
        paths = np.array([history[name] for name in PLACES]).reshape(4, 2, -1)
        whole = extent_of(family, self.data.start, summit)

        title = f"{family.name}, drawn in {_pair(family)}"
        hint = "Click to start all four climbers there."
        panel = slide.panel(title, "usual map", note=METHOD_KEYS, hint=hint, share=1.25)
        stacked = is_narrow(panel)
        plot = plane(panel, family, whole, margin=(0, 0, 0, 66 if stacked else 34), glides=False)
        draw_likelihood(plot, family, likelihood, summit)
        _draw_paths(plot, paths, 11)
        self.start_on_click(plot)
        _draw_key(plot, (family, logs), stacked)

        low, high = np.reshape(whole, (2, 2)).T
        corners = logs.from_base(np.transpose([np.where(low, low, high / 10), high]))
        panel = slide.panel(f"The same paths in {_pair(logs)}", "log map", share=1.25)
        whole = Extent(*corners.ravel().tolist())
        plot = plane(panel, logs, whole, aspect="free", zoom="log map", glides=False)
        draw_likelihood(plot, logs, likelihood, logs.from_base(summit))
        _draw_paths(plot, logs.from_base(paths.swapaxes(0, 1)).swapaxes(0, 1), 8)

        apart = np.array([history[name] for name in ("iteration", "natural apart", "plain apart")])
        last, top = axis_end(apart.shape[1], least=100), axis_end(apart[1:].max(), least=0.2)
        panel = slide.panel("KL between each method's two climbers", "apart")
        draw_progress(panel, apart, last, (0, top))

    def working(self, before: CoordinatesState | None, state: CoordinatesState) -> Working:
        start, x = before or state, self.likelihood.x
        work = family_working(self.family, x=x, eta=self.settings.rate)
        work.reads(f"The other two climbers' coordinates are φ = {_pair(self.logs)}.")
        self.with_slopes(work, *start.usual.T)
        here, there = (Slope(self.logs, phi, x) for phi in start.logged.T)
        work.reads(phi=here.theta, phi_plain=there.theta)
        work.finds("g_phi", here.gradient, "g at phi, with respect to φ")
        work.finds("I_phi", here.fisher, "I at phi, with respect to φ")
        work.finds("g_phi_plain", there.gradient, "g at phi_plain, with respect to φ")
        if before:
            steps = {"theta": "natural", "theta_plain": "g_plain"}
            steps |= {"phi": "I_phi⁻¹ g_phi", "phi_plain": "g_phi_plain"}
            work.reads("A step is halved until it stays in range." if state.halved else "")
            for (name, step), new in zip(
                steps.items(), (*state.usual.T, *state.logged.T), strict=True
            ):
                work.finds(f"{name}_new", new, f"{name} + eta {step}")
        return work.shows(KL_apart=self.apart(state))


def _pair(family: Family) -> str:
    return f"({', '.join(family.symbols)})"


def _draw_key(plot: Plot, families: tuple[Family, Family], stacked: bool) -> None:
    """Under the plot's middle: which style of line was climbed in which coordinates."""
    pixels = plot.inset(
        (0, 1), (1, 0), style="diagram", area=(0.5, 1, 0.5, 1), margin=(0, 0, -1, -1)
    )
    for logged, family in enumerate(families):
        x, y = (-KEY_WIDTH / 2, 50 + 32 * logged) if stacked else (KEY_WIDTH * (logged - 1), 50)
        width, alpha = (3.5, 1) if logged else (11, 0.4)
        pixels.line([x + 3, x + 47], [y, y], "ink", width, dashed=bool(logged), alpha=alpha)
        pixels.text(x + 59, y, f"climbed in {_pair(family)}", size=21, room=KEY_WIDTH - 64)


def _draw_paths(plot: Plot, paths: Floats, broad: float) -> None:
    """Paths climbed in θ are broad and pale, and those climbed in logs are dashed over them."""
    for (x, y), (name, colour, shape) in zip(paths[:2], METHODS, strict=True):
        plot.line(x, y, colour, broad, alpha=0.4, grows=True, key=name)
        plot.marker(x[-1], y[-1], "card", colour, 24, shape, key=name)
    for (x, y), (name, colour, shape) in zip(paths[2:], METHODS, strict=True):
        # Dashes are slow to draw along a path that has flown far out of the plot.
        length = abs(np.diff(x)).sum() / plot.view.width + abs(np.diff(y)).sum() / plot.view.height
        plot.line(x, y, colour, dashed=bool(length < 6), grows=True, key=name)
        plot.marker(x[-1], y[-1], colour, size=13, shape=shape, key=name)
