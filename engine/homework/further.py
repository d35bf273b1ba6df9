"""Further numbers for an exercise, since a step's own may not tell a mistake from the truth.

At λ = 0 a penalty on the bias costs nothing, and at convergence the old μ is the new one. So an
answer is also checked on small runs where nothing is 0, 1, equal or settled. Of the scene's
settings, those runs keep only the ones that choose the formulas. Each lab lists its own in
its `practice.py`.
"""

from importlib import import_module
from itertools import islice

import numpy as np

from ..core.settings import Changes, declarations
from ..core.stage import Stage
from ..core.working import CASES_OF_A_RUN, Working
from .steps import working_of

MOST_RUNS = 2
MOST_STEPS = 80  # of each run, in which to look for the exercise
KEPT = (
    *("notation", "activation", "loss", "optimiser"),
    *("family", "unit", "rule", "shrink"),
    *("method", "covariance", "others"),
    *("space", "dither"),
)


def further_cases(stage: Stage, work: Working) -> list[Working]:
    """Steps of other runs that find the same results by the same rules, from other inputs."""
    if stage.lab.is_own:
        return []
    kept = {key: value for key, value in vars(stage.settings).items() if key in KEPT}
    runs = import_module(f"..{stage.lab.name}.practice", __package__).runs(stage, work)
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
