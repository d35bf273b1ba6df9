"""Small runs on which a student's answer is also checked. See `homework.further`."""

from ..core.settings import Changes
from ..core.stage import Stage
from ..core.working import Runs, Working


def runs(stage: Stage, work: Working) -> Runs:
    small = {
        "points": 40,
        "reveal": 3 if "alpha" in work.inputs else 0,
        "alpha": 2.5,
        "floor": 0.3 if "floor" in work.inputs else 1e-8,
    }
    yield "sandbox", small | {"dataset": "pair", "k": 3, "start": "points", "seed": 1}
    unequal = {"weights": (0.35, 0.65), "covariances": (1.4, 0.5, 0.5, 0.9, 0.8, -0.3, -0.3, 1.2)}
    own: dict[str, Changes] = {"climb": unequal, "choosing": {"k": 3}, "m-step": {}, "proof": {}}
    if (name := stage.lesson.name) in own:
        yield name, {**small, **own[name]}
