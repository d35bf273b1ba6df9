"""k-means is EM with all-or-nothing responsibilities, equal weights and one round Σ."""

from ...core.lesson import Versus
from ...core.slide import Slide
from ...core.worksheet import Topic
from ..fitting import EMState
from ..settings import GENERATED
from ..worksheets import hard_em
from .steps import Steps


class KMeans(Steps):
    title = "k-means as hard EM"
    point = "k-means knows only round clusters, so it cuts across stretched ones."

    preset = {
        "dataset": "stretched",
        "data_seed": 15,
        "k": 3,
        "start": "points",
        "seed": 6,
        "pace": 5,
    }
    versus = Versus({"method": "kmeans"}, ("k-means", "EM"))
    shown = "dataset", "k", "covariance"
    more = *GENERATED, "start", "means", "restarts", "tolerance", "limit", "contours", "trails"
    opens_at = 0
    worksheet = Topic(hard_em)

    def draw(self, state: EMState, slide: Slide) -> None:
        self.draw_mixture(state, slide)
