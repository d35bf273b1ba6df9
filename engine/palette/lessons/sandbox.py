"""k-means on the lecturer's own image."""

from ..base import COFFEE
from ..kmeans import KMeansLesson


class Sandbox(KMeansLesson):
    title = "Sandbox"
    point = "Your own image, with every setting."

    preset = {**COFFEE, "preview": True}
    shown = "photo", "k", "start", "space", "view", "dither"
    more = "seed", "fit_on", "empty", "tolerance", "preview"
    keeps_file = True
