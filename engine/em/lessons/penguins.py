"""EM on real measurements, judged against the species that it was not told."""

from collections.abc import Iterable

from ...core.slide import Slide
from ...plots.shapes import Column
from ...text.numbers import percent
from ..fitting import EMState
from ..maths.matching import Agreement
from ..tables import component_table, draw_parameters
from .steps import Steps

MOST_COLUMNS = 8  # one for each class


class Penguins(Steps):
    title = "Real data: penguins"
    point = "From two measurements and no labels, EM can find the three species."

    preset = {"dataset": "penguins", "k": 3, "start": "points", "seed": 7}
    shown = "k", "covariance", "reveal", "alpha", "worked", "contours"
    more = (
        *("method", "start", "means", "restarts", "floor", "tolerance", "limit", "tool"),
        *("component", "trails", "seed"),
    )
    opens_at = 0

    def draw(self, state: EMState, slide: Slide) -> None:
        plot, score = self.draw_mixture(state, slide, "marked"), self.fitter.agreement(state)
        if state.stop:
            plot.cross_mistakes(score)
        note = f"{percent(score.accuracy)} right" if score else "no classes are known"
        panel = slide.panel("True classes", "agreement", note=note)
        component_table(panel, self.settings, self._columns(score) if score else [])
        draw_parameters(slide, self.fitter, state)

    def _columns(self, score: Agreement) -> list[Column]:
        """Each component's points from each class, or among many, from its own and any other."""
        classes, matched = self.data.points.classes, dict(score.matches)
        if len(classes) <= MOST_COLUMNS:
            return [
                Column(name, _cells(counts), tuple(j for j in matched if matched[j] == z))
                for z, (name, counts) in enumerate(zip(classes, score.counts.T, strict=False))
            ]
        components = range(len(score.counts))
        right = [score.counts[j, matched[j]] if j in matched else 0 for j in components]
        return [
            Column(
                "class", tuple(classes[matched[j]] if j in matched else "none" for j in components)
            ),
            Column("right", _cells(right), tuple(matched)),
            Column("wrong", _cells(score.counts.sum(axis=1) - right)),
        ]


def _cells(counts: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{each:,}" for each in counts)
