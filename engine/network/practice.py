"""Small runs on which a student's answer is also checked. See `engine.homework.further`."""

import numpy as np

from ..core.stage import Stage
from ..core.working import CASES_OF_A_RUN, Runs, Working
from .working import NetworkWorking


def runs(stage: Stage, work: Working) -> Runs:
    """Lessons and their settings, with the same layers and outputs: an answer may rely on those."""
    sizes = work.network.sizes if isinstance(work, NetworkWorking) else (2, 1)
    small = {
        "dataset": "blobs",
        "points": 30,
        "noise": 0.5,
        "test": 0,
        "classes": max(sizes[-1], 2),
        "hidden": (5, 4, 6, 5, 4, 6)[: len(sizes) - 2],
        "activation": work.numbers.get("activation", "tanh"),
        "batch": 10 if "batch" in work.inputs else 0,
        "l2": 1.5,
        "l1": 0.4 if "lambda1" in work.inputs else 0,
        "rate": 0.3,
        "epochs": CASES_OF_A_RUN,
    }
    if "epsilon" in work.inputs:
        yield "gradient-check", small | {"seed": 1, "epsilon": 0.05}  # so one side alone is off
        return
    for stride in ("epoch", "backprop"):
        for label in (0, 1):  # the followed point has each target in turn
            run = small | {"stride": stride, "seed": label + 1}
            labels = Stage.open(stage.lab, stage.lab.lesson("sandbox"), run).demo.data.points.labels
            yield "sandbox", run | {"point": int(np.argmax(labels == label))}
    own = ("hidden", "activation", "l2", "l1", "epochs")
    yield stage.lesson.name, {key: small[key] for key in own} | {"seed": 1, "test": 0.01}
