"""The shape of parameter space: the contour KL = c, and the ellipse that it shrinks to."""

import math
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.schema import state
from ...core.scripted import ScriptedLesson
from ...core.setting_types import Number
from ...core.settings import Changes, Effect, setting
from ...core.slide import Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.extent import Extent
from ...plots.plot import Options
from ...plots.shapes import Key
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number, percent
from .. import colours
from ..drawing.axes import TURNS
from ..drawing.densities import Densities
from ..drawing.plane import extent_of, plane
from ..formulas import KL_OF_SHIFT, NATS, quadratic_form
from ..homework import FISHER_RULE, KL_RULE, family_working
from ..maths.ascent import is_singular
from ..maths.families import FAMILIES, Family
from ..maths.geometry import (
    ANGLES,
    CIRCLE,
    contours,
    ellipse,
    extra_digits,
    kl_contour,
    kl_range,
    quadratic,
    theta_at_pointer,
    unit_circle,
)
from ..parameters import checked_point, named
from ..settings import PLANAR, family_setting, point_setting
from ..worksheets import gaussian as questions

LEVELS = Number(1e-4, 2, log=True, soft=(0.005, 1))
SHRUNK = {"tenth": 10, "hundredth": 100, "field": 100}  # what c is divided by
TITLES = {
    "ellipse": "The Fisher ellipse",
    "tenth": "A tenth of c",
    "hundredth": "A hundredth of c",
    "field": "Ellipses everywhere",
}
MOST_MAGNIFIED = 3


class Shape(ScriptedLesson[State]):
    title = "The shape of θ-space"
    point = "Close to θ, equal KL is nearly an ellipse, which changes from place to place."
    conclusion = "I(θ) is a ruler that changes from place to place."

    family = family_setting(PLANAR)
    theta = point_setting("θ", "The contour's centre.", Effect.SUBJECT)
    c = setting(0.04, "KL level c", LEVELS, "In nats. Later steps divide it.", Effect.SUBJECT)
    shown = ("family", "c")
    more = ("theta",)
    worksheet = Topic(questions.shift)

    schema = state(State)
    phases = {
        "circle": "equal distance",
        "contour": "equal KL",
        "ellipse": "the Fisher ellipse",
        "tenth": "shrink c",
        "hundredth": "shrink c again",
        "field": "ellipses everywhere",
    }

    @property
    def model(self) -> Family:
        return FAMILIES[self.family]

    @cached_property
    def centre(self) -> Floats:
        return checked_point(self.model, "theta", self.theta or self.model.example)

    @cached_property
    def fisher(self) -> Floats:
        return self.model.fisher(self.centre)

    @cached_property
    def extent(self) -> Extent:
        return extent_of(self.model, self.centre)

    def level(self, state: State) -> float:
        return self.c / SHRUNK.get(state.phase, 1)

    def ring(self, state: State, around: Floats = CIRCLE) -> tuple[Floats, Floats]:
        """The shifts round this step's circle or ellipse, and the true KL of each."""
        c, longest = self.level(state), 2 * (self.extent.width + self.extent.height)
        if self.reached(state, "ellipse"):
            # A very long ellipse would have few of its points near θ. So they take the directions
            # of a shorter one's, and go out from there until ½ dᵀI d = c.
            d = ellipse(self.fisher, c, longest, around)
            d = d / np.sqrt(np.maximum(quadratic(self.fisher, d) / c, 1e-10))
        else:
            radius = (2 * c / max(np.linalg.eigvalsh(self.fisher)[-1], 1e-12)) ** 0.5
            d = around * min(radius, longest)
        return d, self.model.kl(self.centre, d)

    def contour(self, c: float) -> tuple[Floats, ...]:
        return tuple(kl_contour(self.model, self.centre, c, np.array(self.extent)))

    def edit(self, state: State, edit: Edit) -> Changes:
        pointer, zoomed = np.array(edit.values[-2:]), self.settings.zoom[2]
        if edit.name == "move θ":
            if len(edit.values) > 2:  # On a magnified plot, θ still lands under the pointer.
                times, *about = edit.values[:3]
                pointer = about + times * (pointer - about)
            theta = theta_at_pointer(self.model, pointer, self.centre, times=zoomed)
            return {"theta": theta} if theta else {}
        c = float(self.model.kl(self.centre, pointer - self.centre)) * SHRUNK.get(state.phase, 1)
        c = float(f"{c:.{2 + extra_digits(zoomed)}g}")
        return {} if np.isnan(c) else {"c": min(max(c, LEVELS.low), LEVELS.high)}

    def report(self, state: State) -> dict[str, Any]:
        ring = "ellipse" if self.reached(state, "ellipse") else "circle"
        return {
            "theta": self.centre,
            "c": self.level(state),
            "fisher": self.fisher,
            f"kl_on_{ring}": kl_range(self.ring(state)[1]),
        }

    def score(self, state: State) -> str:
        return named(self.model, self.centre)

    def caption(self, state: State) -> Caption:
        d, kls = self.ring(state)
        c = self.level(state)
        decimals = max(4, 2 - math.floor(math.log10(c)))
        least, most = (number(each, decimals) for each in kl_range(kls))
        between = rf"{lit(least)} ≤ {KL_OF_SHIFT} ≤ {lit(most)} {NATS}"
        if state.phase == "circle":
            sentence = "Every point on the circle is equally far from θ" + say(
                Claim(least != most, ", but not equally different."),
                otherwise=". Here KL is alike all round too.",
            )
            return Caption("Equal distance", sentence, rf"‖d‖ = {number(d[0, 0])} \quad {between}")
        if state.phase == "contour":
            loops = sum(np.allclose(line[0], line[-1]) for line in self.contour(c))
            sentence = say(
                Claim(
                    loops > 1 and self.model.swappable,
                    "The contour has a second loop, where the two means are swapped.",
                ),
                otherwise="These are the distributions that differ from θ's by the same KL, c.",
            )
            formula = rf"{KL_OF_SHIFT} = c = {lit(number(c, 4))} {NATS}"
            return Caption("Equal KL", sentence, formula)
        error = max(abs(each / c - 1) for each in kl_range(kls))
        sentence = say(
            Claim(
                is_singular(self.fisher),
                "I(θ) is singular here, so the ellipse opens into two lines.",
            ),
            Claim(
                np.isnan(kls).any(),
                "The ellipse runs out of θ's range, where there is no KL to compare it with.",
            ),
            Claim(
                state.phase == "ellipse",
                "Replace KL by its quadratic in the Fisher information I(θ), "
                "and the contour is an ellipse.",
            ),
            Claim(
                state.phase == "field",
                "Each holds the same quadratic KL. A small one means a sensitive θ.",
            ),
            otherwise=f"Shrink c and zoom in: on the ellipse, KL is within {percent(error)} of c.",
        )
        equation = f"{quadratic_form(self.fisher)} = {number(c, decimals)}"
        formula = rf"{equation} \quad {text('on it,')} \, {between}"
        return Caption(TITLES[state.phase], sentence, formula)

    def draw(self, state: State, slide: Slide) -> None:
        d, kls = self.ring(state)
        known = np.flatnonzero(np.isfinite(kls))
        ends = known[[kls[known].argmin(), kls[known].argmax()]] if len(known) else known
        extremes = self.centre + d.T[ends]  # the points of the ring with the least and the most KL
        self._draw_plane(state, slide, extremes)
        self._draw_round_trip(state, slide, np.degrees(ANGLES[ends]), kls[ends])
        keys = map(Key, ("θ", "least KL", "most KL"), (colours.P, *colours.EXTREMES))
        members = [*zip(keys, [self.centre, *extremes], strict=False)]
        Densities(self.model, [self.centre, *extremes[kls[ends] < 1]]).draw(slide, members)

    def _magnification(self, state: State) -> int:
        """As much as leaves the circle, or else the first ellipse, well in view."""
        ring = self.ring(state)[0] if state.phase == "circle" else ellipse(self.fisher, self.c, 1e9)
        room = abs(np.reshape(self.extent, (2, 2)) - self.centre[:, None]).min(axis=1)
        return int(np.clip((0.8 * room / abs(ring).max(axis=1)).min(), 1, MOST_MAGNIFIED))

    def _legend(self, state: State) -> list[Key]:
        contour, ring = (
            Key(f"KL = {self.level(state):.3g}", colours.KL),
            Key("ellipse", colours.FISHER, dashed=True),
        )
        if state.phase == "field":
            times = self._magnification(state)
            return [
                Key(f"ellipses, drawn {times}× too large", colours.FISHER) if times > 1 else ring
            ]
        circle = Key("circle", colours.NEUTRAL, dashed=True)
        return {"circle": [circle], "contour": [circle, contour]}.get(state.phase, [contour, ring])

    def _draw_plane(self, state: State, slide: Slide, extremes: Floats) -> None:
        """Magnified about θ, so that a shrinking ellipse keeps its size."""
        theta, c, enlarged = self.centre, self.level(state), self._magnification(state)
        mirrored = state.phase == "contour" and self.model.swappable  # both loops should show
        whole = mirrored or state.phase == "field"
        times = 1 if whole else enlarged * SHRUNK.get(state.phase, 1) ** 0.5
        about = np.repeat(theta, 2)
        panel = slide.panel(
            "Parameter space",
            "shape",
            note=self._legend(state),
            hint="Click or drag θ. Drag elsewhere to pull the contour there, which sets c.",
            share=1.15,
        )
        magnified = Extent(*(about + (self.extent - about) / times).tolist())
        plot = plane(panel, self.model, magnified, view_glides=True)
        move = Edit("move θ", (times, *theta))
        plot.pad(Edit("set c"), on_click=move)
        plot.grip(theta[0], theta[1], move, reach=18)

        if state.phase == "field":
            outlines = [
                at + c**0.5 * enlarged * each for at, each in _unit_field(self.model, self.extent)
            ]
            with plot.group():
                for outline in outlines:
                    plot.polygon(outline[:, 0], outline[:, 1], colours.FISHER, 0.14)
                plot.lines(outlines, colours.FISHER, 2.5)
            plot.marker(theta[0], theta[1], colours.P, size=12)
            return
        contour = self._contour_in(plot.view, c) if self.reached(state, "contour") else ()
        plot.lines(contour, colours.KL, 5)
        # A polygon's flat sides show as the square of their length.
        angles = np.linspace(0, 2 * np.pi, 72 * math.ceil(self.settings.zoom[2] ** 0.5) + 1)
        ring = theta[:, None] + self.ring(state, unit_circle(angles))[0]
        colour = colours.FISHER if self.reached(state, "ellipse") else colours.NEUTRAL
        plot.polygon(ring[0], ring[1], colour, 0.1, key="ring")
        plot.line(ring[0], ring[1], colour, 4, dashed=True, key="ring")
        for (x, y), colour in zip(extremes, colours.EXTREMES, strict=False):
            plot.marker(x, y, colour, "card", 20)
        plot.handle(theta, colours.P)
        if plot.zoomed:  # a drag off the curves then pans
            left, right, bottom, top = plot.view
            for x, y in np.vstack([ring.T, *contour]).tolist():
                if left < x < right and bottom < y < top:
                    plot.grip(x, y, Edit("set c"), reach=22)

    def _contour_in(self, view: Extent, c: float) -> tuple[Floats, ...]:
        """Close up, or where the ellipse is no guide to it, it is traced on a grid in view."""
        least, most = np.linalg.eigvalsh(self.fisher)
        if self.settings.zoom[2] < 4 and not (self.model.swappable and least < most / 30):
            return self.contour(c)
        grid = np.array(np.meshgrid(np.linspace(*view[:2], 49), np.linspace(*view[2:], 49)))
        kls = self.model.kl(self.centre, grid - self.centre[:, None, None])
        return tuple(contours(grid[0], grid[1], np.sqrt(kls), [c**0.5]))

    def _draw_round_trip(self, state: State, slide: Slide, angles: Floats, kls: Floats) -> None:
        """KL over c against the angle round the ring, with its extremes marked."""
        c, ring = self.level(state), "ellipse" if self.reached(state, "ellipse") else "circle"
        panel = slide.panel(f"Exact KL round the {ring}", "round trip", note="as a multiple of c")
        view = Extent(0, 360, 0, 3).zoomed(self.settings.zoom_of(panel.name))
        x = np.linspace(*view[:2], len(ANGLES))
        y = np.minimum(self.ring(state, unit_circle(np.radians(x)))[1] / c, 100)
        panel.numbers = lambda: {"degrees": x, "KL / c": y}
        ticks: Options = {"xticks": TURNS, "yticks": tuple(enumerate(("0", "c", "2c", "3c")))}
        fit: Options = {"fit": [(x, y), (x, np.ones_like(x))]}
        plot = panel.plot((0, 360), (0, 3), **ticks if view.width == 360 else fit)
        plot.horizontal(1, colours.FISHER, 3.5)
        plot.line(x, y, colours.KL, 4.5)
        for angle, kl, colour in zip(angles, kls, colours.EXTREMES, strict=False):
            plot.marker(angle, min(kl / c, 3), colour, "card", 20)

    def working(self, before: State | None, state: State) -> Working:
        d, kl = self.ring(state)
        inside = ~np.isnan(kl)
        work = family_working(self.family, theta=self.centre).shows(c=self.level(state))
        work.reads("d has a row for each shift on the ring that stays in range.", d=d.T[inside])
        work.finds("I", self.fisher, FISHER_RULE)
        work.finds("KL", kl[inside], f"for each shift, {KL_RULE}")
        return work.finds(
            "quadratic", quadratic(self.fisher, d)[inside], "for each shift, ½ dᵀ I d"
        )


@lru_cache(maxsize=4)
def _unit_field(family: Family, extent: Extent) -> list[tuple[Floats, Floats]]:
    """Ellipses for c = 1 on a grid. They outlast the lesson, which every drag makes anew."""
    centres = extent.grid(8)
    return [
        (theta, ellipse(fisher, 1.0, np.inf, CIRCLE[:, ::3]).T)
        for theta in centres.T[family.contains(centres, margin=1e-3)]
        if not is_singular(fisher := family.fisher(theta))
    ]
