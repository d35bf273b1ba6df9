"""A start on a uniform grid, which can leave a centre with no pixels."""

from ..kmeans import KMeansLesson


class EmptyCluster(KMeansLesson):
    title = "An empty cluster"
    point = "A centre with no pixels has no mean. It can stay put, or take the worst-served pixel."

    preset = {"start": "uniform"}
    shown, more = ("empty", "photo", "k", "start"), ("view", "seed", "space", "tolerance")
    photo_share = 0.8
