"""k-means is EM with all-or-nothing responsibilities, equal weights and one round Σ."""

from ...core.lesson import Versus
from ...core.slide import Slide
from ...core.worksheet import Topic
from ..drawing import GESTURES, MixturePlot
from ..fitting import EMState
from ..settings import GENERATED
from ..worksheets import hard_em
from .steps import Steps


class KMeans(Steps):
    title = "k-means as hard EM"
    point = "k-means knows only round clusters, so it can cut across stretched ones."

    preset = {"dataset": "stretched", "data_seed": 15, "k": 3, "start": "points", "seed": 6}
    preset |= {"trails": False, "pace": 5}
    versus = Versus({"method": "kmeans"}, lambda run: "k-means" if run.settings.hard else "EM")
    shown = "dataset", "k", "covariance"
    more = *GENERATED, "start", "means", "restarts", "tolerance", "limit", "contours", "trails"
    opens_at = 0
    worksheet = Topic(hard_em)

    def draw(self, state: EMState, slide: Slide) -> None:
        panel = slide.panel("Points and components", "mixture", hint=GESTURES)
        plot = MixturePlot(panel, self.fitter)
        plot.points(state.assigned_by)
        if not self.settings.hard:  # the cuts of k-means are all that it has, and always drawn
            plot.borders(state.mixture)
        plot.components(state.mixture, slide.history, sigmas=(2,))
        plot.worked_point(state.mixture, always=state.phase == "E")
