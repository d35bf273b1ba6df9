"""Why EM climbs, seen on a slice of ℓ through one parameter: the x of the first mean.

The E-step makes a lower bound B that touches ℓ, and the M-step goes to the top of B.
"""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from numpy.polynomial import Polynomial

from ...arrays import Floats
from ...core.caption import Caption
from ...core.setting_types import Choice
from ...core.settings import Changes, Effect, setting
from ...core.slide import Slide
from ...core.working import Working
from ...plots.controls import Edit
from ...plots.extent import round_step
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import homework
from ..drawing import (
    BOUND_COLOUR,
    GESTURES,
    MixturePlot,
    chosen_alpha,
    objective_curve,
    sideways_grip,
)
from ..fitting import EMState, Fitter
from ..maths import em
from ..maths.component import Component, Covariance, Mixture
from ..maths.features import LogJoint
from ..maths.slices import objective_with_each
from ..settings import GENERATED
from .steps import Steps

GAP = r"\text{gap} = \sum_i \mathrm{KL}(w^{(i)} \parallel p(z|x^{(i)}))"
BOUND = r"B = \sum_i \sum_j w_j^{(i)} \log \frac{p(x^{(i)}, j)}{w_j^{(i)}}"
LABELLED = r" + α \sum \log p(\tilde{x}, \tilde{z})"
PLACES = 73  # along the slice, at which ℓ is computed


class Climb(Steps):
    title = "Why it climbs"
    point = "The E-step makes a lower bound touch ℓ, and the M-step takes the bound's top."

    others = setting(
        "held",
        "Other parameters",
        Choice({"held": "Held fixed", "learnt": "Learnt too"}),
        "Held, the slice stays still. Learnt, each M-step moves to a higher slice.",
        Effect.LIVE,
    )
    preset = {"dataset": "pair", "points": 300, "k": 2, "pace": 1.5}
    preset |= {"start": "drag", "means": [-3, 0, -1, 0]}
    shown = ("others",)
    more = "dataset", *GENERATED, "k", "covariance", "start", "means", "reveal", "alpha", "trails"
    buttons = {}

    def m_step(self, state: EMState) -> EMState:
        if self.others == "learnt":
            return super().m_step(state)
        first, fitter = state.mixture[0], self.fitter
        x, y = em.m_step(state.mixture, fitter.expect(state.mixture), fitter.sample)[0].mu
        _, xy, yy = first.sigma
        # With μ₁'s y held, the bound's top lies on the regression line through the weighted mean.
        return fitter.maximised(state, _slid(state.mixture, x + xy / yy * (first.mu[1] - y)))

    def edit(self, state: EMState, edit: Edit) -> EMState | Changes:
        if edit.name != "slide":
            return super().edit(state, edit)
        _, y = self.data.units.means(state.mixture)[0]
        return self.fitter.moved(state, 0, edit.values[0], y)

    def bound_along(self, state: EMState, x: Floats) -> Floats:
        """B at these places. It is a parabola in a mean, so three values give all of it."""
        assert state.assigned_by
        units, knots = self.data.units, x[[0, len(x) // 2, -1]]
        slid = (_slid(state.mixture, each) for each in (knots - units.centre[0]) / units.spread[0])
        heights = [self.fitter.bound(each, state.assigned_by) for each in slid]
        return np.asarray(Polynomial.fit(knots, heights, 2)(x))

    def caption(self, state: EMState) -> Caption:
        usual, fitter, ell = super().caption(state), self.fitter, number(state.objective, 2)
        if state.phase not in ("E", "M") or not state.assigned_by or self.settings.hard:
            return usual
        if state.phase == "E":
            bound = BOUND + LABELLED if fitter.sample.m_tilde else BOUND
            return replace(
                usual,
                sentence="The new w lift the bound B until it touches ℓ. "
                "Nowhere does it rise above ℓ.",
                formula=rf"{bound} = {lit(ell)} = ℓ \qquad {GAP} = 0",
            )
        top = fitter.bound(state.mixture, state.assigned_by)
        before = number(fitter.objective(state.assigned_by), 2)
        sentence = "The M-step takes the top of the bound. " + say(
            Claim(number(top, 2) != before, "ℓ lies above the bound, so it rises too."),
            otherwise="That is all but where it stood: the bound has little left to give.",
        )
        formula = (
            rf"ℓ_{text('old')} = {before} ≤ \max B = {lit(number(top, 2))} ≤ "
            rf"ℓ_{text('new')} = {ell} \qquad {GAP} = {number(max(state.objective - top, 0), 2)}"
        )
        return replace(usual, sentence=sentence, formula=formula)

    def draw(self, state: EMState, slide: Slide) -> None:
        self._draw_slice(state, slide)

        note = chosen_alpha(self.fitter)
        panel = slide.panel(
            "Points and components", "beside slice", note=note, hint=GESTURES, share=1.4
        )
        mixture = MixturePlot(panel, self.fitter, small=True)
        mixture.points(state.assigned_by)
        mixture.components(state.mixture, slide.history)
        mixture.worked_point(state.mixture)

        panel = slide.panel("Through the half-steps", "staircase", note="by iteration")
        stairs = objective_curve(panel, with_bound=True)
        half_steps, bounds = slide.history.curve("bound")
        if slide.other is None and len(half_steps) <= 40:
            stairs.marker(half_steps, bounds, BOUND_COLOUR, size=10, key=None)

    def _draw_slice(self, state: EMState, slide: Slide) -> None:
        zoom, whole = self.settings.zoom_of("slice"), self.data.extent
        span, (first, *rest) = whole.zoomed(zoom)[:2], state.mixture
        x, ell = _slice(self.fitter, span, first.phi, first.mu[1], first.sigma, tuple(rest))
        finer = np.linspace(*span, 2 * PLACES - 1)
        bound = self.bound_along(state, finer) if state.assigned_by else None
        here, level = self.data.units.means(state.mixture)[0, 0], state.objective

        note = "the others held fixed" if self.others == "held" else "the others learnt too"
        hint = "Drag sideways to move the mean."
        panel = slide.panel(
            "A slice through one parameter", "slice", note=note, hint=hint, share=1.3
        )
        below = {} if bound is None else {"bound": bound[::2]}
        panel.numbers = lambda: {"mean 1 x": x, "objective": ell, **below}
        levels = [ell.min(), ell.max(), level]
        if zoom[2] > 1:  # the mean may then be out of view, and the bound far below
            levels[2:] = [level] if x[0] <= here <= x[-1] else []
            levels += [each.max() for each in below.values()]
        heights = _room_for(min(levels), max(levels))
        label = f"{self.data.points.names[0]} of the mean μ₁"
        plot = panel.plot(
            whole[:2], heights, xlabel=label, grid=True, fit=[(np.array(span), np.array(heights))]
        )

        foot = plot.view.bottom
        if bound is not None:
            plot.band(finer, foot, bound, BOUND_COLOUR, 0.1)
            plot.line(finer, bound, BOUND_COLOUR, 4.5)
        plot.line(x, ell, "accent", 5)
        visited = (slide.history[name][::2][-20:] for name in ("mean 1 x", "objective"))
        plot.marker(next(visited), next(visited), "card", "accent", 12, key=None)
        plot.line([here, here], [foot, level], "muted", 2, dashed=True)
        plot.label(x[-1], ell[-1], "ℓ", "accent", "right", shift=(-50, 10), size=28)
        if bound is not None:
            peak = finer[bound.argmax()]
            plot.label(
                peak, foot, "bound B", BOUND_COLOUR, "centre", shift=(0, -30), size=24, key=None
            )
            self._draw_gap(state, plot, here)
        plot.marker(here, level, "accent", "card", 22)
        sideways_grip(plot, here, Edit("slide"))

    def _draw_gap(self, state: EMState, plot: Plot, here: float) -> None:
        """Between B and ℓ at the present mean. An M-step opens it, and an E-step shuts it."""
        assert state.assigned_by
        level, top = state.objective, self.fitter.bound(state.mixture, state.assigned_by)
        if state.phase not in ("E", "M"):
            return
        plot.line([here, here], [top, level], "ink", 4)
        plot.marker(here, top, BOUND_COLOUR, "card", 22)
        label = partial(plot.label, size=22, key="B")
        if state.phase == "E":
            label(here, level, "B touches ℓ", "ink", "right", shift=(-18, -26))
        else:
            label(here, top, "top of B", BOUND_COLOUR, "centre", shift=(0, 34))

    def working(self, before: EMState | None, state: EMState) -> Working:
        fitter, old = self.fitter, state.assigned_by
        if state.phase != "M" or not old or self.others == "learnt":
            return super().working(before, state)
        work, held = homework.with_weights(fitter, old), homework.parameters(fitter, old)
        work.reads(phi=held["phi"], mu_old=held["mu"], Sigma=held["Sigma"])
        rule = (
            "mu_old, but mu[1, 1] = x̄ + (mu_old[1, 2] − ȳ) Sigma[1, 1, 2] / Sigma[1, 2, 2], "
            "where (x̄, ȳ) is the mean of X weighted by w[:, 1]"
        )
        rule += ", and by alpha where z = 1" if fitter.sample.m_tilde else ""
        work.finds("mu", fitter.units.means(state.mixture), rule)
        return homework.with_bound(work, fitter, state, old)


def _slid(mixture: Mixture, x: float) -> Mixture:
    """With its first mean moved across to x, in standard units."""
    return replace(mixture[0], mu=(float(x), mixture[0].mu[1])), *mixture[1:]


@lru_cache(4)
def _slice(
    fitter: Fitter,
    span: tuple[float, float],
    phi: float,
    y: float,
    sigma: Covariance,
    rest: Mixture,
) -> tuple[Floats, Floats]:
    """Places along the slice, and ℓ there. The sliced x is no argument, so a drag is cached."""
    places, units = np.linspace(*span, PLACES), fitter.units
    standard = (places - units.centre[0]) / units.spread[0]
    slid = tuple(Component(phi, (x, y), sigma) for x in standard.tolist())
    mixture, hard = (slid[0], *rest), fitter.settings.hard
    ell = objective_with_each(mixture, 0, LogJoint(slid), fitter.sample, hard)
    return places, ell + fitter.to_file_units


def _room_for(low: float, high: float) -> tuple[float, float]:
    step = round_step(max(high - low, abs(high) * 1e-9, 1e-9), 6)
    return np.floor(low / step - 0.5) * step, np.ceil(high / step + 0.2) * step
