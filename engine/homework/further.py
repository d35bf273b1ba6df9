"""Further numbers for an exercise, since a step's own may not tell a mistake from the truth.

At λ = 0 a penalty on the bias costs nothing, and at convergence the old μ is the new one. So an
answer is also checked on small runs where nothing is 0, 1, equal or settled. Of the scene's
settings, those runs keep only the ones that choose the formulas.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from ..core.settings import Changes, declarations
from ..core.stage import Stage
from ..core.working import Working
from ..files.images.photo import Photo
from ..network.working import NetworkWorking
from .steps import working_of

MOST_RUNS = 2
MOST_STEPS = 80  # of each run, in which to look for the exercise
CASES_OF_A_RUN = 2  # since at its start much is still 0 or equal
KEPT = (
    *("notation", "activation", "loss", "optimiser"),
    *("family", "unit", "rule", "shrink"),
    *("method", "covariance", "others"),
    *("space", "dither"),
)
# Lessons, each with settings of which it takes those that it has. The best come first.
Runs = Iterator[tuple[str, Changes]]


def further_cases(stage: Stage, work: Working) -> list[Working]:
    """Steps of other runs that find the same results by the same rules, from other inputs."""
    if stage.lab.is_own:
        return []
    kept = {key: value for key, value in vars(stage.settings).items() if key in KEPT}
    runs = RUNS[stage.lab.name](stage, work)
    found = (_cases_in(_opened(stage, name, {**kept, **changes}), work) for name, changes in runs)
    return [case for cases in islice(filter(None, found), MOST_RUNS) for case in cases]


def _opened(stage: Stage, name: str, changes: Changes) -> Stage:
    lesson = stage.lab.lesson(name)
    declared = declarations(lesson.settings_type)
    return Stage.open(stage.lab, lesson, {k: each for k, each in changes.items() if k in declared})


def _cases_in(run: Stage, work: Working) -> list[Working]:
    found: dict[bytes, Working] = {}  # by their inputs, which several phases may share
    for step in range(MOST_STEPS):
        other = working_of(run := run.seek(step))
        if work.rules.items() <= other.rules.items() and other.numbers.keys() >= set(work.inputs):
            found[b"".join(np.array(other.numbers[x]).tobytes() for x in work.inputs)] = other
        if run.finished or len(found) == CASES_OF_A_RUN:
            break
    return list(found.values())


def _network(stage: Stage, work: Working) -> Runs:
    """With as many layers and outputs, since an answer may rely on those."""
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
        "epsilon": 0.05,  # so that a one-sided difference shows
    }
    if "epsilon" in work.inputs:
        yield "gradient-check", small | {"seed": 1}
        return
    for stride in ("epoch", "backprop"):
        for label in (0, 1):  # the followed point has each target in turn
            run = small | {"stride": stride, "seed": label + 1}
            labels = _opened(stage, "sandbox", run).demo.data.points.labels
            yield "sandbox", run | {"point": int(np.argmax(labels == label))}
    own = ("hidden", "activation", "l2", "l1", "epochs")
    yield stage.lesson.name, {key: small[key] for key in own} | {"seed": 1, "test": 0.01}


def _fisher(stage: Stage, _: Working) -> Runs:
    # The other families' usual examples have no 0 or 1.
    thetas = {"gaussian": (0.4, 1.3), "gaussian-log": (0.4, 0.3), "exponential": (1.7,)}
    small = {
        "p": (0.35, 0.05, 0.2, 0.1, 0.18, 0.12),
        "q": (0.04, 0.3, 0.1, 0.15, 0.08, 0.33),
        "theta": thetas.get(getattr(stage.settings, "family", ""), ()),
        "samples": 12,
        "points": 20,
        "separation": 1,
        "rate": 0.02,
        "plain_rate": 0.3,
        "seed": 1,
    }
    yield stage.lesson.name, small


def _em(stage: Stage, work: Working) -> Runs:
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


def _palette(stage: Stage, work: Working) -> Runs:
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


RUNS: dict[str, Callable[[Stage, Working], Runs]] = {
    "network": _network,
    "fisher": _fisher,
    "em": _em,
    "palette": _palette,
}
