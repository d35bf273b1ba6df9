"""Semi-supervised EM: ℓ = Σ log p(x) + α Σ log p(x̃, z̃), beside the same run without labels."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from ...core.caption import Caption
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...plots.colours import CLASS_RGB, class_colour
from ...plots.scatter import Dots
from ...text.numbers import count, number, percent
from ..comparison import standings
from ..drawing import GESTURES, UNASSIGNED, MixturePlot
from ..fitting import EMState
from ..maths.matching import agreement
from ..mixture import AS_IN_THE_COURSE, WITHOUT_LABELS
from ..worksheets import expectation, labelled_maximisation
from .steps import Steps

MOST_BARS = 6  # with more components, the page that holds the chosen one


class Labels(Steps):
    title = "A few labels"
    point = "A few labels, each counted α times, can bring EM to a better answer, and sooner."

    preset = {"dataset": "crowded", "data_seed": 6, "points": 1000, "restarts": 1, "reveal": 5}
    preset |= {**AS_IN_THE_COURSE, "trails": False, "pace": 16}
    versus = WITHOUT_LABELS
    shown = "reveal", "alpha", "start"
    opens_at = 0
    takes_file = True
    worksheet = Topic(labelled_maximisation, {"E": expectation})

    def score(self, state: EMState) -> str:
        """Iterations and accuracy. ℓ would not compare, since labels add terms to it."""
        iterations, score = count(state.iteration, "iteration"), self.fitter.agreement(state)
        return f"{iterations} · {percent(score.accuracy)} right" if score else iterations

    def compare(self, state: EMState, other: Self, other_state: EMState) -> Caption:
        """The working is that of the run with labels. After it, the runs are scored."""
        usual = super().compare(state, other, other_state)
        if self.fitter.guided and not state.stop:
            return usual
        return replace(usual, formula=standings((other.fitter, other_state), (self.fitter, state)))

    def draw(self, state: EMState, slide: Slide) -> None:
        hues = self._hues(state)
        panel = slide.panel("Points and components", "judged", hint=GESTURES, share=1.35)
        plot = MixturePlot(panel, self.fitter, hues, bare=True)
        plot.points(state.assigned_by, fades=False)  # at this pace, a fade would double the cost
        if state.assigned_by:
            plot.hollow_mistakes(self.fitter.agreement(state))
        plot.components(state.mixture, slide.history, sigmas=(2,))
        plot.worked_point(state.mixture, always=state.phase == "E")
        self._draw_truth(state, slide)
        self._draw_weights(state, slide, hues)

    def _hues(self, state: EMState) -> tuple[int, ...]:
        """Without labels, each component takes the colour of the class that it best matches."""
        fitter, own = self.fitter, tuple(range(len(state.mixture)))
        if fitter.guided:
            return own
        xy, given = fitter.cloud.standard, fitter.cloud.labels
        found = fitter.agreement(state) or agreement(state.mixture, xy, given, given)
        matched = {j: z % len(CLASS_RGB) for j, z in found.matches} if found else {}
        spare = (hue for hue in own if hue not in matched.values())
        return tuple(matched[j] if j in matched else next(spare) for j in own)

    def _draw_truth(self, state: EMState, slide: Slide) -> None:
        known = self.fitter.agreement(state) is not None
        note = "" if known else f"ℓ = {number(state.objective, 2)}"
        title = "True classes" if known else "Labels given" if self.fitter.guided else "The points"
        panel = slide.panel(title, "truth", note=note, share=1.25)
        plot = MixturePlot(panel, self.fitter, bare=True, small=True, gestures=False)
        plot.plot.cloud(self._true_classes, 8, fades=False)
        if not known:
            plot.labelled_points()

    @cached_property
    def _true_classes(self) -> Dots:
        """Grey where the class is not known."""
        cloud, view = self.fitter.cloud, self.data.extent.zoomed(self.settings.zoom)
        scatter = self.data.scatter(cloud, view, False)
        truth = cloud.truth[scatter.shown]
        colours = np.where(truth[:, None] < 0, UNASSIGNED, CLASS_RGB[truth % len(CLASS_RGB)])
        return scatter.coloured(colours.astype(np.uint8))

    def _draw_weights(self, state: EMState, slide: Slide, hues: tuple[int, ...]) -> None:
        """Each component's N as a bar: its unlabelled share, then its labels, α times over."""
        fitter, k, alpha = self.fitter, len(state.mixture), self.fitter.alpha
        free = fitter.expect(state.assigned_by or state.mixture).unlabelled.sizes
        labels = np.bincount(fitter.cloud.labels[fitter.cloud.labelled], minlength=k)[:k]
        sizes = free + alpha * labels

        card = slide.panel("What α does", "weights", note="∑w + α × labels").diagram()
        share = alpha * labels.sum() / sizes.sum()
        words = f"{count(labels.sum(), 'label')}: {share:.0%} of the weight"
        card.text(0.5, 1, words, size=21, align="centre", bold=True, shift=(0, -16), room=1)
        first = self.settings.focus // MOST_BARS * MOST_BARS
        shown, longest = range(first, min(first + MOST_BARS, k)), max(sizes.sum() / 2, sizes.max())
        rows = (first + max(len(shown), 4) - 0.5, first - 0.5)
        bars = card.inset((0, longest), rows, style="diagram", margin=(44, 0, 156, 36))
        ends = card.inset((0, 1), rows, style="diagram", margin=(20, 0, 4, 36))
        for j in shown:
            colour, thick = class_colour(hues[j]), (0, 11, 0, 11)
            ends.badge(0, j, j + 1, colour)
            bars.box((0, free[j]), (j, j), colour, alpha=0.35, pad=thick)
            bars.box((free[j], sizes[j]), (j, j), colour, "ink", pad=thick)
            ends.text(
                1, j, f"{free[j]:,.0f} + {alpha:g} × {labels[j]:,.0f}", align="right", room=0.42
            )
