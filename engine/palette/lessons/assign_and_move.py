"""k-means' two steps, from random pixels."""

from ..kmeans import KMeansLesson


class AssignAndMove(KMeansLesson):
    title = "Assign and move"
    point = "Two steps take turns, and neither can raise the distortion."

    preset = {"seed": 70}
    shown = "photo", "k", "start", "view"
    more = "seed", "space", "dither", "empty", "tolerance", "preview"
    opens_at = 1
    photo_share = 0.8
