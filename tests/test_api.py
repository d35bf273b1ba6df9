import io
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from lectern import api
from lectern.engine.network.training import Training
from tests import ROOT
from tests.test_shape import imported

RANDOM = np.random.default_rng(0)
LABELS = np.arange(40) % 2
POINTS = RANDOM.normal(size=(40, 2)) + 4 * LABELS[:, None]


def test_steps_behave_as_a_list():
    steps = api.steps("fisher", "entropy")
    titles = [step.title for step in steps]
    assert len(steps) == len(titles) == 8
    assert steps[-2].title == steps[np.int64(6)].title == titles[6]
    for part in np.s_[2:5, :0, :99, 3:, ::-1, -3:-1, 6:1:-2, 1:7:3, 99:]:
        assert [step.title for step in steps[part]] == titles[part]
    for index in (8, -9):
        with pytest.raises(IndexError, match="no step"):
            steps[index]


def test_no_more_is_computed_than_is_asked_for(monkeypatch):
    epochs, epoch = set(), Training.epoch
    monkeypatch.setattr(Training, "epoch", lambda *a: epochs.add(a[1].epoch) or epoch(*a))
    steps = api.steps("network", "triangle")
    assert steps[3].numbers["J"] < steps[:4][1].numbers["J"] < next(iter(steps)).numbers["J"] + 1
    assert epochs == {0, 1, 2}


def test_data_is_a_path_or_an_array(tmp_path):
    np.savetxt(tmp_path / "points.csv", POINTS, delimiter=",")
    for data in (POINTS, POINTS.tolist(), tmp_path / "points.csv", str(tmp_path / "points.csv")):
        assert np.array_equal(api.steps("em", data=data, k=np.int64(2))[1].numbers["X"], POINTS)
    for data in (np.c_[POINTS, LABELS], (POINTS, LABELS), (POINTS, np.array(["a", "b"])[LABELS])):
        assert np.array_equal(api.steps("network", data=data)[0].numbers["y"][:, 0], LABELS)
    image = RANDOM.integers(0, 3, (9, 7, 3)) * 100
    assert api.steps("palette", data=image, k=4)[1].numbers["n"].sum() == 63


@pytest.mark.parametrize(
    ("lab", "data"),
    [
        ("em", [[1, 2], [3]]),
        ("em", []),
        ("em", {"a": 1}),
        ("em", 3),
        ("palette", POINTS),
        ("em", np.arange(9.0)),
        ("network", (POINTS, LABELS[1:])),
        ("em", np.ones((5, 5, 3))),
    ],
)
def test_bad_data_is_refused(lab, data):
    with pytest.raises(api.LecternError, match=r"^data "):
        api.steps(lab, data=data)


def test_changing_the_numbers_leaves_the_run_alone():
    steps = api.steps("network", "backprop")
    steps[0].numbers["Theta1"][:] = 0
    assert steps[0].numbers["Theta1"].all()


def test_the_manuals_example_runs_and_no_lab_needs_qt():
    example = re.search(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/command-line.md").read_text("utf-8")
    )
    program = f"""import sys, tests, numpy\n{example[1]}
assert numpy.allclose(means, m_step["mu"])
assert all(api.steps(lab)[1].title for lab in ("network", "fisher", "palette"))
assert not [name for name in sys.modules if "PySide" in name or "pyqtgraph" in name]"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_a_step_shows_as_its_slide_with_no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    steps = api.steps("em", data=POINTS, k=2)[:3:2]
    start, later = (np.array(Image.open(io.BytesIO(step._repr_png_()))) for step in steps)
    assert start.shape == (900, 1600, 3)
    assert (start != later).any(axis=2).mean() > 0.01


def test_a_built_in_lesson_uses_no_part_of_the_frame_that_a_lecturers_cannot():
    public = {*api.__all__, "Lab", "lessons_in"}  # an own lesson's lab is made for it
    for file in ROOT.glob("engine/*/lessons/**/*.py"):
        for _, package, *rest in imported(file):
            if package in ("core", "plots", "text", "arrays", "errors", "progress"):
                assert public & set(rest), (file, rest)
