"""Small runs on which a student's answer is also checked. See `homework.further`."""

import numpy as np

from ..core.stage import Stage
from ..core.working import Runs, Working
from ..files.images.photo import Photo


def runs(stage: Stage, work: Working) -> Runs:
    small, empties = {"k": 5, "seed": 1}, "revived" in work.inputs
    if stage.lesson.name == "plane":
        far = {"k": 3, "start": "drag", "means": (0.5, 0.2, -0.7, 1.1, 90, 90)}
        yield "plane", {**small, "points": 30, **(far if empties else {})}
        return
    rng = np.random.default_rng(0)
    colours = rng.integers(60, 140, (40, 3), np.uint8)  # few, so that they repeat
    photo = Photo("practice", rng.choice(colours, (10, 12)))
    lesson = "bits" if "palette" in work.inputs else "assign-and-move"
    yield lesson, {**small, "source": photo, "start": "uniform" if empties else "random"}
