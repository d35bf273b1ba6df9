"""Each kind of step, recomputed in plain numpy from nothing but its inputs."""

import runpy
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from lectern.engine import labs
from lectern.engine.assets import ASSETS
from lectern.engine.core.stage import Stage
from lectern.engine.files.images.photo import Photo
from lectern.engine.homework.steps import working_of
from lectern.engine.lecture.recording import rebuild, record
from lectern.engine.plots.controls import Edit
from tests.engine.homework import clustering, fisher, network
from tests.engine.homework.derivations import SIDES
from tests.engine.lessons import LESSONS

ORACLES = {
    "network": network.recomputed,
    "fisher": fisher.recomputed,
    "em": clustering.em,
    "palette": clustering.palette,
}
# A student is told these in words.
CHOICES = ("activation", "loss", "covariance", "family", "unit")
PHOTO = Photo("noise", np.random.default_rng(0).integers(60, 200, (40, 40, 3), np.uint8) // 4 * 4)
PENGUINS = ASSETS / "tables" / "penguins.csv"
QUICKER = {"digits": {"hidden": [4], "epochs": 3}, "choosing": {"k": 3}}
VARIANTS = [
    ("network", "backprop", {"hidden": [3, 2], "activation": "tanh", "loss": "squared", "l2": 2}),
    ("network", "backprop", {"batch": 32, "optimiser": "adam", "l1": 0.5, "test": 0.2}),
    ("network", "sandbox", {"batch": 50, "optimiser": "momentum", "activation": "leaky_relu"}),
    ("network", "backprop", {"source": PENGUINS, "loss": "softmax", "features": ["x1x2"]}),
    ("network", "sandbox", {"source": PENGUINS}),
    *(("em", "sandbox", {"covariance": each}) for each in ("diagonal", "spherical", "shared")),
    ("em", "sandbox", {"source": PENGUINS, "reveal": 5, "floor": 0.1}),
    ("em", "climb", {"others": "learnt"}),
    *(("fisher", "shift", {"family": name}) for name in fisher.FAMILIES),
    *(("fisher", "natural", {"rule": rule}) for rule in ("rate", "budget", "shared")),
    ("fisher", "entropy", {"p": [0.5, 0.5, 0], "q": [0.3, 0.3, 0.4], "unit": "nats"}),
    ("fisher", "logistic", {"source": PENGUINS}),
    ("palette", "sandbox", {"space": "oklab"}),
    ("palette", "rivals", {"dither": True}),
    ("palette", "bits", {"space": "oklab"}),
]
fault = runpy.run_path(ASSETS / "notebook_check.py")["fault"]


def opened(lab_name, lesson_name, changes):
    lab = labs.lab(lab_name)
    own = (
        {"source": PHOTO} if lab.lesson(lesson_name).takes(PHOTO) else QUICKER.get(lesson_name, {})
    )
    return Stage.open(lab, lab.lesson(lesson_name), own | changes)


def assert_follows(stage):
    """By the notebook's own check, so a right answer passes there too."""
    work, run = working_of(stage), stage.runs[-1]
    given = {k: each for k, each in work.numbers.items() if k in (*work.inputs, *CHOICES)}
    state = run.state_at(stage.position(run))
    with np.errstate(all="ignore"):
        found = ORACLES[stage.lab.name](given, state)
    faults = {name: fault(found.get(name), np.asarray(work.numbers[name])) for name in work.rules}
    if "left" in work.numbers:
        sides = SIDES[stage.lesson.name](SimpleNamespace(**given | found))[state.phase]
        for name, side in zip(("left", "right"), sides, strict=False):
            faults[name] = fault(side, np.asarray(work.numbers[name]))
    assert faults
    assert not {name: each for name, each in faults.items() if each}, stage.cursor
    assert not work.rules.keys() & set(work.inputs)
    return work


@pytest.mark.parametrize(("lab", "lesson", "changes"), [(*x, {}) for x in LESSONS] + VARIANTS)
def test_each_result_follows_from_the_inputs(lab, lesson, changes):
    stage, seen = opened(lab, lesson, changes), Counter()
    for step in range(40):
        if (stage := stage.seek(step)).cursor < step:
            break
        state = stage.runs[-1].state_at(stage.position(stage.runs[-1]))
        seen[kind := (state.phase, getattr(state, "layer", 0))] += 1
        if seen[kind] <= 2:
            assert_follows(stage)


def test_every_step_of_backpropagation_has_the_lectures_names():
    stage = opened("network", "backprop", {})
    for step in range(20):
        names = working_of(stage.seek(step)).numbers.keys()
        assert names >= {"X", "y", "Theta1", "Theta2", "Delta1", "Delta2", "D1", "D2"}


def test_an_edit_is_not_passed_off_as_an_epoch_and_a_scene_is_not_taken_for_an_edit():
    stage = opened("network", "triangle", {}).seek(3)
    assert "Theta1_new" in assert_follows(rebuild(record(stage))).rules
    edited = assert_follows(stage.edit(Edit("weight", (0, 0, 0, 2.5))))
    assert edited.numbers["Theta1"][0, 0] == 2.5
    assert "Theta1_new" not in edited.numbers
