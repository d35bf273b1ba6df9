"""Each kind of step, recomputed in plain numpy from nothing but its inputs."""

import runpy
import shutil
import subprocess
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from lectern.engine import labs
from lectern.engine.assets import ASSETS
from lectern.engine.core.stage import Stage
from lectern.engine.core.working import Working
from lectern.engine.files.images.photo import Photo
from lectern.engine.homework.code import LANGUAGES
from lectern.engine.homework.further import further_cases
from lectern.engine.homework.notebook import NOTEBOOK_NAMES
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
    ("em", "climb", {"reveal": 2}),
    ("em", "sandbox", {"method": "kmeans", "reveal": 2}),
    ("em", "proof", {"reveal": 0}),
    ("network", "gradient-check", {"activation": "relu", "l1": 0.5, "l2": 0}),
    ("network", "sandbox", {"hidden": [2, 2, 2], "stride": "backprop", "classes": 4}),
    *(("fisher", "coordinates", {"family": name}) for name in ("gamma", "beta")),
    *(("fisher", "shift", {"family": name}) for name in fisher.FAMILIES),
    *(("fisher", "natural", {"rule": rule}) for rule in ("rate", "budget", "equal")),
    ("fisher", "entropy", {"p": [0.5, 0.5, 0], "q": [0.3, 0.3, 0.4], "unit": "nats"}),
    ("fisher", "logistic", {"source": PENGUINS}),
    ("palette", "sandbox", {"space": "oklab"}),
    ("palette", "rivals", {"dither": True}),
    ("palette", "bits", {"space": "oklab"}),
    ("palette", "plane", {"k": 3, "start": "drag", "means": [0, 0, 90, 90, 99, 99]}),
]
VARIANTS += [
    (lab, lesson, {"notation": "wb", **(changes[0] if changes else {})})
    for lab, lesson, *changes in (*LESSONS, *VARIANTS)
    if lab == "network"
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
    given["notation"] = getattr(stage.settings, "notation", None)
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
    assert not NOTEBOOK_NAMES & {*work.inputs, *work.rules}  # further cases are not renamed
    return work


def steps_of_each_kind(stage, times):
    seen = Counter()
    for step in range(40):
        if (stage := stage.seek(step)).cursor < step:
            break
        seen[kind := (stage.state.phase, getattr(stage.state, "layer", 0))] += 1
        if seen[kind] <= times:
            yield stage


every_run = pytest.mark.parametrize(
    ("lab", "lesson", "changes"), [(*each, {}) for each in LESSONS] + VARIANTS
)


@every_run
def test_each_result_follows_from_the_inputs(lab, lesson, changes):
    for stage in steps_of_each_kind(opened(lab, lesson, changes), 2):
        assert_follows(stage)


@every_run
def test_each_exercise_has_further_numbers_on_which_its_right_answer_is_right(lab, lesson, changes):
    done = set()
    for stage in steps_of_each_kind(opened(lab, lesson, changes), 1):
        work = working_of(stage)
        if (exercise := (*work.inputs, *work.rules.items())) in done:
            continue
        done.add(exercise)
        told = {name: work.numbers[name] for name in CHOICES if name in work.numbers}
        told["notation"] = changes.get("notation")
        cases = further_cases(stage, work)
        assert cases, stage.cursor
        for case in cases:
            given = told | {name: case.numbers[name] for name in work.inputs}
            with np.errstate(all="ignore"):
                found = ORACLES[lab](given, stage.state)
            for name in work.rules:
                assert not fault(found[name], np.asarray(case.numbers[name])), (stage.cursor, name)


def test_no_octave_variable_of_any_lesson_takes_a_name_that_is_octaves(tmp_path):
    if not shutil.which("octave"):
        pytest.skip("Octave is not installed")
    names = {
        name
        for run in [(*each, {}) for each in LESSONS] + VARIANTS
        for stage in steps_of_each_kind(opened(*run), 1)
        for name in working_of(stage).numbers
    }
    script = LANGUAGES["Octave"].script("", Working().shows(**dict.fromkeys(names, 1)))
    asking = (
        "names_ = who; clear -x names_; for n_ = names_'; if exist(n_{1}) disp(n_{1}); end; end"
    )
    (tmp_path / "pasted.m").write_text(script + asking, "utf-8")
    done = subprocess.run(["octave", "-qf", "pasted.m"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.decode().split() == ["I", "J", "i"]  # √−1, which is still there as 1i
    assert "\nmean_ = 1;" in script and "\ncolumns_ = 1;" in script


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
