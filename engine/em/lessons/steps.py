"""EM for a mixture of Gaussians, half an iteration at each press.

    E-step   Share each point among the components:   wⱼ = p(z = j | x)
    M-step   Refit each component to its share:       φⱼ = Σ wⱼ / m,  μⱼ = Σ wⱼ x / Σ wⱼ,  and Σⱼ

The E-step leaves the log-likelihood ℓ where it is, and the M-step raises it.
"""

from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from ...core.caption import Caption
from ...core.settings import Changes
from ...core.slide import Slide
from ...core.state import Stop
from ...core.working import Working
from ...plots.controls import Edit
from ...text.claims import Claim, say
from ...text.numbers import count, number, percent
from .. import formulas, homework
from ..comparison import compared
from ..drawing import GESTURES, MixturePlot, legend, objective_curve
from ..fitting import FIT_SCHEMA, EMState, Fitter
from ..maths import em
from ..maths.constraints import eigenvalues
from ..mixture import ANOTHER_START, MixtureLesson
from ..tables import draw_parameters
from ..worked import worked_point
from ..worksheets import E_AND_M


class Steps(MixtureLesson[EMState]):
    title = "E and M"
    point = "The E-step colours the points, and the M-step fits an ellipse to each colour."

    preset = {"start": "points", "data_seed": 30, "seed": 7, "pace": 2}
    shown: ClassVar[tuple[str, ...]] = "k", "start", "covariance", "contours"
    buttons = ANOTHER_START
    opens_at = 1
    schema = FIT_SCHEMA
    worksheet = E_AND_M

    # The algorithm

    def start(self) -> EMState:
        return self.fitter.start()

    def step(self, state: EMState) -> EMState:
        return self.m_step(state) if state.phase == "E" else self.e_step(state)

    def e_step(self, state: EMState) -> EMState:
        """There is a w for every point, so the state keeps just the mixture that gives them."""
        return replace(state, phase="E", assigned_by=state.mixture, stop=None)

    def m_step(self, state: EMState) -> EMState:
        sums = self.fitter.expect(state.mixture)  # Σ w, Σ w x and Σ w xxᵀ, for each component
        refitted = em.m_step(state.mixture, sums, self.fitter.sample)
        return self.fitter.maximised(state, self.fitter.allowed(refitted))

    def edit(self, state: EMState, edit: Edit) -> EMState | Changes:
        """A mean can be dragged at any step. EM then goes on from there."""
        if edit.name != "move":
            return super().edit(state, edit)
        component, x, y = edit.values
        return self.fitter.moved(state, int(component), x, y)

    def resume(self, state: EMState) -> EMState:
        return self.fitter.resume(state)

    def shown_fit(self, state: EMState) -> tuple[Fitter, EMState]:
        return self.fitter, state

    def measure(self, state: EMState) -> dict[str, float]:
        bound = state.objective if state.phase == "E" else np.nan
        if state.phase == "M" and state.assigned_by:
            bound = self.fitter.bound(state.mixture, state.assigned_by)
        measures = {
            "iteration": state.iteration + 0.5 * (state.phase == "E"),
            "objective": state.objective,
            "bound": bound,
            "narrowest": min(eigenvalues(each.sigma)[0] for each in state.mixture),
            "revealed": state.revealed + 2 * (state.phase == "rescue"),  # a rise begins new trails
        }
        for j, (x, y) in enumerate(self.data.units.means(state.mixture).tolist(), 1):
            measures[f"mean {j} x"], measures[f"mean {j} y"] = x, y
        return measures

    # The words

    def caption(self, state: EMState) -> Caption:
        e_name, m_name = ("Assign", "Move") if self.settings.hard else ("E-step", "M-step")
        place = f"iteration {state.iteration:,}"
        match state.phase:
            case "E":
                place = f"iteration {state.iteration + 1:,} · part 1 of 2"
                words = e_name, self.explain_e_step(state), formulas.e_step(self.fitter, state)
            case "M":
                place += " · part 2 of 2"
                words = m_name, self.explain_m_step(state), formulas.m_step(self.fitter, state)
            case _:
                words = *self.explain_start(state), formulas.objective(self.fitter, state)
        upcoming = m_name if state.phase == "E" else e_name
        return Caption(*words, upcoming, place, self.with_alpha(self.score(state)))

    def explain_start(self, state: EMState) -> tuple[str, str]:
        """A title and a sentence, for a mixture that EM did not reach by itself."""
        if state.phase == "edit":
            sentence = "The run goes on from here, and ℓ never falls below its new value."
            return "Changed by hand", sentence
        if state.phase == "rescue":
            return "A safer start", (
                "A component would have shrunk onto its few labels, "
                "so EM starts from a fit made without them."
            )
        start, means = self.settings.start, np.array([each.mu for each in state.mixture])
        x, y = self.fitter.cloud.standard
        return "Start", say(
            Claim(
                start == "drag", "Drag each mean to where you think that a cluster is, then step."
            ),
            Claim(start == "search", "A search has tried many starts, and chosen this one."),
            Claim(
                start == "kmeans++" and not self.fitter.guided,
                "k-means++ spreads the first means over the data. No point has a colour yet.",
            ),
            Claim(
                start == "split" and np.ptp(means, axis=0).max() < 0.5,
                "The points are dealt into K random groups, so the means begin close together.",
            ),
            Claim(
                start == "points" and all(((x == a) & (y == b)).any() for a, b in means),
                "Each mean begins on a random point, and all share one φ and one Σ.",
            ),
            otherwise="The run begins with these components. Drag a mean to begin elsewhere.",
        )

    def explain_e_step(self, state: EMState) -> str:
        each = "Each unlabelled point" if self.fitter.guided else "Each point"
        shared = (
            f"{each} is shared among the components by Bayes' rule, and coloured by its shares."
        )
        return say(
            Claim(
                worked_point(self.fitter, state.mixture).label >= 0,
                "The circled point is labelled: it has weight α on its label, whatever the fit.",
            ),
            Claim(
                self.settings.hard,
                f"{each} goes wholly to its nearest mean. The numbers are for the circled one.",
            ),
            Claim(len(state.mixture) > 4, f"{shared} The four largest shares are shown."),
            otherwise=shared,
        )

    def explain_m_step(self, state: EMState) -> str:
        assert state.assigned_by
        fitter, hard = self.fitter, self.settings.hard
        sizes, floored = fitter.sizes(state.assigned_by), fitter.floored(state.mixture)
        smallest, narrowest = sizes.argmin() + 1, min(floored, default=0) + 1
        gain = state.objective - fitter.objective(state.assigned_by)
        change = f"rises by {number(gain)}" if gain > 0 else "rises no further"
        harm = self.harm_of_labels(state)
        return say(
            Claim(
                sizes.min() < em.EMPTY,
                f"Component {smallest} has no points left, so it stays where it is.",
            ),
            Claim(
                fitter.collapsed(state.mixture),
                f"Component {narrowest} has shrunk until it has no area left.",
            ),
            Claim(
                floored and not hard,
                f"Component {narrowest} is as narrow as the variance floor allows.",
            ),
            Claim(harm, harm),
            Claim(fitter.guided, f"Each label counts α = {fitter.alpha:g} times, and ℓ {change}."),
            Claim(
                hard,
                "Each mean moves to the centre of its own points. Size and shape play no part.",
            ),
            otherwise=f"Each component is refitted to its share of the points, and ℓ {change}.",
        )

    def harm_of_labels(self, state: EMState) -> str:
        """A sentence, if the run has ended clearly worse than it would without its labels."""
        fitter, labels = self.fitter, self.fitter.sample.m_tilde
        if not (state.stop and fitter.guided and (aided := fitter.agreement(state))):
            return ""
        unaided = fitter.agreement(replace(state, mixture=fitter.without_labels(state.mixture)))
        if not unaided or unaided.accuracy < aided.accuracy + 0.03:
            return ""
        return (
            f"The labels hurt: at α = {fitter.alpha:g}, {count(labels, 'label')} pull as hard as "
            f"{fitter.alpha * labels:,.6g} points. {percent(aided.accuracy)} are right; "
            f"going on without them, {percent(unaided.accuracy)} would be."
        )

    def score(self, state: EMState) -> str:
        """The run in a few words, which stand above it when two are compared."""
        iterations, agreement = count(state.iteration, "iteration"), self.fitter.agreement(state)
        if self.fitter.collapsed(state.mixture):
            return f"{iterations} · collapsed, ℓ → ∞"
        if agreement is None or self.fitter.floored(state.mixture):
            return f"{iterations} · ℓ = {number(state.objective, 2)}"
        return f"{iterations} · {percent(agreement.accuracy)} right"

    def verdict(self, state: EMState) -> str:
        iterations = count(state.iteration, "iteration")
        if state.stop is Stop.COLLAPSED:
            j = self.fitter.floored(state.mixture)[0]
            return f"Component {j + 1} has collapsed: |Σ| → 0, so ℓ → ∞. Set a floor."
        if state.stop is Stop.CONVERGED:
            tolerance = number(self.settings.tolerance)
            return f"Converged after {iterations}: ℓ rose by less than {tolerance}."
        return f"Stopped at the limit of {count(self.settings.limit, 'iteration')}."

    def compare(self, state: EMState, other: Self, other_state: EMState) -> Caption:
        only_other_goes_on = state.stop and not other_state.stop
        usual = other.caption(other_state) if only_other_goes_on else self.caption(state)
        return compared(usual, (other.fitter, other_state), (self.fitter, state))

    # The picture

    def draw(self, state: EMState, slide: Slide) -> None:
        self.draw_mixture(state, slide)
        draw_parameters(slide, self.fitter, state)
        note = f"ℓ = {number(state.objective, 2)}"
        objective_curve(slide.panel("Objective ℓ by iteration", "objective", note=note))

    def draw_mixture(self, state: EMState, slide: Slide, name: str = "mixture") -> MixturePlot:
        note = legend(self.fitter, state)
        panel = slide.panel("Points and components", name, note=note, hint=GESTURES, share=1.2)
        plot = MixturePlot(panel, self.fitter)
        plot.points(coloured_by=state.assigned_by)  # the E-step changes these
        plot.components(state.mixture, slide.history)  # and the M-step these
        plot.worked_point(state.mixture, always=state.phase == "E")
        return plot

    # The homework

    def working(self, before: EMState | None, state: EMState) -> Working:
        return homework.half_step(self.fitter, state)
