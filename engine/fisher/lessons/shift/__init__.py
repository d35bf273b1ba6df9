"""KL against the shift: d is halved until KL and its quadratic merge, or grows until they part."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.lesson import Lesson
from ....core.schema import NUMBER, WHOLE, state
from ....core.setting_types import Choice, Flag
from ....core.settings import Changes, Effect, setting
from ....core.slide import Slide
from ....core.state import State, Stop
from ....core.working import Working
from ....core.worksheet import Topic
from ....errors import LecternError
from ....plots.controls import Edit
from ....plots.extent import DATA, Extent
from ....plots.shapes import Align, Key
from ....text.claims import Claim, say
from ....text.formulas import lit, matrix, text
from ....text.numbers import number, percent
from ... import colours
from ...drawing.axes import side_by_side
from ...drawing.densities import Densities
from ...drawing.plane import extent_of, plane
from ...formulas import KL_OF_SHIFT, tint
from ...homework import shift_working
from ...maths.approximation import TOLERANCE, Line
from ...maths.families import FAMILIES, Family
from ...maths.geometry import extra_digits, quadratic, theta_at_pointer, view_of
from ...maths.information import NATS_IN
from ...parameters import checked_point, checked_vector, named
from ...settings import family_setting, point_setting, unit_setting
from ...worksheets import gaussian as questions
from .curves import Curves, draw_curves, draw_marks, log_curves, plain_curves, whole_view

NOTCHES = 20
HALVINGS, MOST_HALVINGS = 7, 20  # where the lesson ends, and where rounding would take over
SNAP = math.sin(math.radians(4))  # a dragged d this near an axis or a diagonal lands on it


@dataclass(frozen=True, kw_only=True, eq=False)
class ShiftState(State):
    notch: float = 0.0  # d is notch / NOTCHES of the full shift
    halvings: int = 0  # of the stretch of d on show


class Shift(Lesson[ShiftState]):
    title = "KL against the shift"
    point = "Near θ, KL is nearly a quadratic, and its curvature is the Fisher information."

    family = family_setting()
    theta = point_setting("θ", "Where d starts.", Effect.SUBJECT)
    shift = point_setting("Full shift", "The longest d.", Effect.SUBJECT)
    walk = setting(
        "shrink",
        "Each step",
        Choice({"shrink": "Halves d", "grow": "Lengthens d"}),
        "Halving starts from the full shift and zooms in, at most 20 times. Lengthening walks out "
        "from no shift in 20 notches.",
    )
    reverse = setting(False, "Reverse KL", Flag(), "Also draw KL(p_θ+d ‖ p_θ).", Effect.VIEW)
    log_axes = setting(
        False, "Log–log axes", Flag(), "Show the error's order as a slope.", Effect.VIEW
    )
    unit = unit_setting("nats")
    shown = ("family", "walk", "reverse", "log_axes", "unit")
    more = ("theta", "shift")
    worksheet = Topic(questions.shift)

    schema = state(ShiftState, notch=NUMBER, halvings=WHOLE)

    @property
    def model(self) -> Family:
        return FAMILIES[self.family]

    @cached_property
    def origin(self) -> Floats:
        return checked_point(self.model, "theta", self.theta or self.model.example)

    @cached_property
    def full_shift(self) -> Floats:
        return checked_vector(self.model, "shift", self.shift or self.model.example_shift)

    @cached_property
    def line(self) -> Line:
        # No shift at all has no direction, so the axes borrow the example's.
        is_nil = math.hypot(*self.full_shift) <= 1e-12
        along = np.array(self.model.example_shift) if is_nil else self.full_shift
        span = math.hypot(*along)
        return Line(self.model, self.origin, along / span, span)

    @property
    def shrinks(self) -> bool:
        return self.walk == "shrink"

    def d(self, state: ShiftState) -> Floats:
        return self.full_shift * (state.notch / NOTCHES)

    def start(self) -> ShiftState:
        return ShiftState(notch=float(NOTCHES) if self.shrinks else 0.0)

    def step(self, state: ShiftState) -> ShiftState:
        state = replace(state, iteration=state.iteration + 1)
        if not self.shrinks:
            return self._at(state, math.floor(state.notch) + 1)
        if state.halvings >= MOST_HALVINGS:
            raise LecternError(f"d can be halved {MOST_HALVINGS} times. Ask for no more than that.")
        return self._at(replace(state, halvings=state.halvings + 1), state.notch / 2)

    def edit(
        self, state: ShiftState, edit: Edit
    ) -> ShiftState | Changes | tuple[ShiftState, Changes]:
        pointer, times = np.array(edit.values[: len(self.origin)]), self.settings.zoom[2]
        if edit.name == "move θ":
            theta = theta_at_pointer(self.model, pointer, self.origin, times=times)
            return {"theta": theta} if theta else {}
        if edit.name == "aim d" and len(pointer) == 2:
            return self._aimed(state, pointer - self.origin)
        if edit.name == "aim d":
            notch = self._notch(float((pointer - self.origin) @ self.line.direction), times)
            return self._framed(state, notch)
        times = 2**state.halvings * self.settings.zoom_of("shift")[2]
        return self._at(state, self._notch(edit.values[0], times))

    def _notch(self, size: float, times: float) -> float:
        notch = round(NOTCHES * size / self.line.span, 1 + extra_digits(times))
        return min(max(notch, -NOTCHES), NOTCHES)

    def _at(self, state: ShiftState, notch: float) -> ShiftState:
        ended = state.halvings >= HALVINGS if self.shrinks else notch >= NOTCHES
        stop = Stop.ENDED if ended else None
        return replace(state, phase="shift", notch=float(notch) + 0.0, stop=stop)

    def _framed(self, state: ShiftState, notch: float) -> ShiftState:
        """The state at this notch, with the stretch on show made to suit it."""
        if self.shrinks and notch:
            state = replace(state, halvings=min(int(math.log2(NOTCHES / abs(notch))), HALVINGS))
        return self._at(state, notch)

    def _aimed(self, state: ShiftState, d: Floats) -> ShiftState | tuple[ShiftState, Changes]:
        size, times = math.hypot(*d), self.settings.zoom[2]
        if size < self.line.span / 100 / times:
            return self._at(state, 0)
        angle = math.atan2(d[1], d[0])
        nearest = round(angle / (math.pi / 4)) * math.pi / 4
        angle = nearest if abs(angle - nearest) < SNAP else angle
        span = max(size, math.hypot(*self.model.example_shift))
        shift = np.round([span * math.cos(angle), span * math.sin(angle)], 3) + 0.0
        notch = round(NOTCHES * size / span, 1 + extra_digits(times))
        return self._framed(state, notch), {"shift": shift.tolist()}

    @property
    def pace(self) -> float:
        return 1 if self.shrinks else 4

    @property
    def steps(self) -> int:
        return HALVINGS if self.shrinks else NOTCHES

    def report(self, state: ShiftState) -> dict[str, Any]:
        d = self.full_shift if self.shift else self.d(state)
        # The example's shift was not chosen for this θ, so it gives way.
        while not (self.shift or self.model.contains(self.origin + d)):
            d = d / 2
        kl = float(self.model.kl(self.origin, d))
        if math.isnan(kl):
            raise LecternError(
                f"θ + d is out of range: {named(self.model, self.origin + d)}. "
                f"Use a smaller shift, to keep {self.model.rule}."
            )
        approximate = float(quadratic(self.line.fisher, d))
        return {
            "family": self.family,
            "theta": self.origin,
            "shift": d,
            "kl": kl,
            "quadratic": approximate,
            "gap": kl - approximate,
            "reverse_kl": float(self.model.reverse_kl(self.origin, d)),
            "fisher": self.line.fisher,
            "exact": self.line.exact,
            "error_slope": self.line.slope,
            "within_10_percent": self.line.trusted,
            "iterations": state.iteration,
        }

    def caption(self, state: ShiftState) -> Caption:
        d, unit = self.d(state), self.unit
        kl = float(self.model.kl(self.origin, d))
        approximate = float(quadratic(self.line.fisher, d))
        nats = NATS_IN[unit]
        half = r"\frac{1}{2}" if unit == "nats" else r"\frac{1}{2 \ln 2}"
        more = state.halvings // 2  # decimals, as the numbers shrink
        result = text("undefined") if math.isnan(kl) else number(kl / nats, 6 + more)
        column = matrix(d, 3 + more // 2)
        fisher = self.line.fisher
        if len(d) == 1:
            worked = rf"× {number(fisher[0, 0])} × \left({number(d[0], 3 + more)}\right)^2"
        else:
            worked = f"{column}^T {matrix(fisher)} {column}"
        gap = 0.0 if self.line.exact else abs(kl - approximate) / nats
        formula = (
            rf"{KL_OF_SHIFT} = {lit(result)} \quad "
            rf"{tint(colours.FISHER, half + ' d^T I(θ) d')} = {half} {worked} = "
            f"{lit(number(approximate / nats, 6 + more))}"
        )
        if not math.isnan(gap):
            size = number(gap, 4 if gap > 1e-3 else 2)
            formula += rf"\quad {tint(colours.PLAIN, text('gap'))} = {size}"
        formula += rf"\, {text(unit)}"
        title, sentence = self._words(d, kl, approximate)
        place, following = f"notch {state.notch:g} of {NOTCHES}".replace("-", "−"), "shift further"
        if self.shrinks:
            place, following = f"magnified {2**state.halvings:,}×", "halve d"
        score = "out of range" if math.isnan(kl) else f"KL {number(kl / nats, 4)} {unit}"
        return Caption(title, sentence, formula, following, place, score)

    def _words(self, d: Floats, kl: float, approximate: float) -> tuple[str, str]:
        line = self.line
        if not d.any():
            return "No shift", "KL is 0 and so is its slope, so no term before d² counts."
        if math.isnan(kl):
            rule = line.family.rule
            return "Out of range", f"θ + d is no distribution: this family needs {rule}."
        if math.isinf(kl):
            return "KL is infinite", "θ + d rules out an outcome that can happen under θ."
        if line.flat:
            return "Singular I(θ)", "Fisher sees no change this way. KL starts only like d⁴."
        if line.exact:
            return "Exact", "In this direction KL is the quadratic itself, however far d goes."
        error = abs(approximate - kl) / kl if kl else 0.0
        side = "high" if approximate > kl else "low"
        off, close = f"The quadratic is {percent(error)} too {side}", error <= TOLERANCE
        order = 2 ** (line.slope or 0)
        return "Within 10%" if close else "Beyond 10%", say(
            Claim(
                self.log_axes and line.slope is not None,
                f"{off}. Halve a small d, and the gap is {order:.0f} times smaller.",
            ),
            Claim(
                close and line.holds_up_to(float(d @ line.direction)),
                f"{off}: this close to θ, the Fisher information I(θ) is all you need.",
            ),
            Claim(close, f"{off}, but only by luck: nearer to θ it is more than 10% out."),
            otherwise=f"{off}: it knows only KL's curvature at θ, the Fisher information I(θ).",
        )

    def verdict(self, state: ShiftState) -> str:
        return say(
            Claim(not self.shrinks, "d has reached the full shift."),
            Claim(self.line.flat, "However small d is, the quadratic misses all of KL."),
            otherwise="As d shrinks to 0, KL and ½ dᵀI(θ)d become one curve.",
        )

    def draw(self, state: ShiftState, slide: Slide) -> None:
        self._draw_kl(state, slide)
        members = [(Key("θ", colours.P), self.origin)]
        if self.model.allows(moved := self.origin + self.d(state)):
            members.append((Key("θ + d", colours.Q), moved))
        self._densities.draw(slide, members)
        self._draw_handles(state, slide)

    @cached_property
    def _curves(self) -> Callable[[int], Curves]:
        """Gives the curves for a number of halvings, and keeps them while d slides."""
        line, nats, zoom = self.line, NATS_IN[self.unit], self.settings.zoom_of("shift")
        if self.log_axes:
            curves = log_curves(line, nats, zoom, self.reverse)
            return lambda halvings: curves
        return cache(partial(plain_curves, line, nats, zoom, self.reverse))

    def _draw_kl(self, state: ShiftState, slide: Slide) -> None:
        line, nats, curves = self.line, NATS_IN[self.unit], self._curves(state.halvings)
        keys = [Key("exact KL", colours.KL), Key("½ dᵀI(θ)d", colours.FISHER, dashed=True)]
        panel = slide.panel(
            self.title,
            "shift",
            note=keys + [Key("reverse", colours.REVERSE)] * self.reverse,
            hint="Drag along the plot to set the size of d.",
            share=1.25,
        )
        plot = draw_curves(panel, line, curves, self.unit)
        if self.shrinks and state.halvings < HALVINGS and not (plot.zoomed or self.log_axes):
            closer = whole_view(line, nats, state.halvings + 1)
            plot.box(closer[:2], closer[2:], edge="muted", key=None)
            plot.label(0, closer.top, "next", "muted", "centre", shift=(0, 18), size=19, key=None)
        size = float(self.d(state) @ line.direction)
        draw_marks(plot, line, curves, size, nats)
        plot.pad(Edit("size d"))
        if plot.zoomed:  # a drag elsewhere then pans
            plot.grip(size, np.nan, Edit("size d"), reach=22)

    @property
    def _home(self) -> Floats | None:
        """The corners of a box round the family's example, if θ is in it.

        Axes are then the example's, and so hold still while θ is dragged.
        """
        example, reach = np.array(self.model.example), 2.2 * math.hypot(*self.model.example_shift)
        at_home = abs(self.origin - example).max() <= reach + 0.05
        return np.array([example - reach, example + reach]) if at_home else None

    @cached_property
    def _densities(self) -> Densities:
        family, line, example = self.model, self.line, np.array(self.model.example)
        end = self.origin + line.direction * min(line.span, 0.8 * line.room[1])
        anchors = [self.origin, end] if family.contains(end) else [self.origin]
        usual = [] if self._home is None else [example, example + family.example_shift]
        return Densities(family, anchors + usual)

    @cached_property
    def _information(self) -> tuple[Extent, Floats]:
        """With one parameter: axes for I(θ) against θ, and its curve where that is in view."""
        family, ((low, high),) = self.model, view_of(self.model, self.origin)

        def information(grid: Floats) -> Floats:
            grid = grid[family.contains(grid[None])]
            return np.array([grid, [family.fisher(np.array([each]))[0, 0] for each in grid]])

        curve = information(np.linspace(low, high, 42)[1:-1])
        top = 1.2 * float(max(np.percentile(curve[1], 88), self.line.fisher[0, 0]))
        whole = Extent(low, high, 0.0, top)
        if (view := whole.zoomed(self.settings.zoom)) != whole:
            curve = information(np.linspace(view.left, view.right, 41))
        return whole, np.minimum(curve, [[np.inf], [3 * top]])

    def _draw_handles(self, state: ShiftState, slide: Slide) -> None:
        """θ and θ + d: in the plane, or with one parameter on the curve of I(θ)."""
        family, line, d = self.model, self.line, self.d(state)
        title = "Drag θ, or the tip of d"
        note = named(family, self.origin)
        panel = slide.panel(title, "handles", note=note, hint=f"{title}.", share=1.15)
        if len(d) == 1:
            whole, curve = self._information
            panel.numbers = lambda: side_by_side("θ", {"Fisher information": curve})
            plot = panel.plot(
                whole[:2], whole[2:], xlabel=family.symbols[0], ylabel="I(θ)", zoom=DATA
            )
            plot.line(curve[0], curve[1], colours.FISHER, 4)
            tail, d = np.append(self.origin, line.fisher), np.append(d, 0)
        else:
            whole, tail = extent_of(family, self.origin), self.origin
            if self._home is not None:
                near = np.clip(self._home, *np.reshape(whole, (2, 2)).T)
                whole = Extent(*near.T.ravel().tolist())
            plot = plane(panel, family, whole, aspect="free")
            x, y = tail[:, None] + np.outer(line.direction, [-line.span, line.span])
            plot.line(x, y, "rule", 2.5, dashed=True)
        (x, y), (tip_x, tip_y) = tail, tail + d
        plot.line([x, tip_x], [y, tip_y], "ink", 4)
        way = 1 if tip_x >= x else -1
        sides: dict[int, Align] = {1: "left", -1: "right"}
        plot.label(x, y, "θ", colours.P, sides[-way], shift=(-20 * way, -26))
        plot.label(tip_x, tip_y, "θ + d", colours.Q, sides[way], shift=(20 * way, -26))
        aim = Edit("aim d") if plot.zoomed and d.any() else None
        plot.handle((tip_x, tip_y), colours.Q, edit=aim)
        plot.handle(tail, colours.P)
        plot.grip(x, y, Edit("move θ"), reach=18)
        plot.pad(Edit("aim d"))

    def working(self, before: ShiftState | None, state: ShiftState) -> Working:
        return shift_working(self.family, self.origin, self.d(state))
