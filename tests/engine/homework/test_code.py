"""What is copied runs, and gives back the very same numbers."""

import shutil
import subprocess

import numpy as np
import pytest
from scipy.io import loadmat

from lectern.engine.core.working import Working
from lectern.engine.homework import code

RANDOM = np.random.default_rng(0)
WORDS = ['"); disp(1) %', "it's\n\\n\r\t", "é 高 \u2028"]
TITLE = "A title\nerror('run'); 1/0"
WORK = (
    Working()
    .reads("A note.", X=RANDOM.normal(size=(3, 2)) * 1e-300, row=[[1, 2]], column=[[1.5], [2]])
    .finds("Sigma", RANDOM.normal(size=(4, 2, 3)), "a rule")
    .finds("long", RANDOM.normal(size=50), "another")
    .shows(odd=[np.inf, -np.inf, np.nan, 0.1 + 0.2], KL=np.inf, none=np.zeros((0, 2)), k=3)
    .shows(classes=WORDS, name=WORDS[1])
)


def test_numpy():
    exec(code.LANGUAGES["numpy"].script(TITLE, WORK), names := {})
    for name, value in WORK.numbers.items():
        np.testing.assert_array_equal(names[name], value, strict=True)


@pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")
def test_octave(tmp_path):
    script = code.LANGUAGES["Octave"].script(TITLE, WORK)
    saving = "texts = cellfun(@double, classes, 'UniformOutput', false); save -v6 out.mat"
    (tmp_path / "pasted.m").write_text(script + saving, "utf-8")
    done = subprocess.run(["octave", "-qf", "pasted.m"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b""), done.stderr
    numeric = {k: np.asarray(v) for k, v in WORK.numbers.items() if k not in ("classes", "name")}
    saved = loadmat(tmp_path / "out.mat", variable_names=[*numeric, "texts"])
    for name, value in numeric.items():
        assert np.array_equal(saved[name], value if value.ndim > 1 else value.reshape(-1, 1), True)
    assert [bytes(each[0].astype(np.uint8)).decode() for each in saved["texts"][0]] == WORDS


ODD_NAMES = {"lambda": 1, "np": 2, "θ": 3, "theta": 4, "x₁": 5, "2nd moment": 6, "done": True}


def test_numpy_takes_any_name_that_an_own_lesson_gives():
    work = Working().shows(**ODD_NAMES, after=[0.5])
    exec(code.LANGUAGES["numpy"].script("", work), names := {})
    variables = "lambda_", "np_", "θ", "theta", "x1", "_2nd_moment", "done"
    assert [names[each] for each in variables] == [*ODD_NAMES.values()]


@pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed")
def test_octave_takes_any_name_and_a_flag_and_still_has_its_imaginary_unit(tmp_path):
    script = code.LANGUAGES["Octave"].script("", Working().shows(**ODD_NAMES, i=7, I=8, J=9))
    asking = "printf('%d ', lambda, np, theta_, theta, x1, _2nd_moment, done, i, I, J, 1i^2)"
    (tmp_path / "pasted.m").write_text(script + asking, "utf-8")
    done = subprocess.run(["octave", "-qf", "pasted.m"], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"1 2 3 4 5 6 1 7 8 9 -1 ", done.stderr


def test_an_array_that_is_too_large_is_named_and_left_out(monkeypatch):
    monkeypatch.setattr(code, "MOST_WRITTEN", 60)
    monkeypatch.setattr(code, "MOST_COPIED", 60)
    assert code.for_json(WORK.numbers)["long"] == {"shape": (50,)}
    exec(script := code.LANGUAGES["numpy"].script("", WORK), names := {})
    assert "long is 50, too large" in script
    assert "long" not in names
    assert "Sigma" in names


def test_octave_alone_renames_what_would_hide_a_built_in_and_says_so():
    work = Working().reads(mean=1, mean_=2, end=3).finds("J", 4, "a rule")
    script = code.LANGUAGES["Octave"].script("", work)
    assignments = [line for line in script.splitlines() if line.endswith(";")]
    assert assignments == ["mean__ = 1;", "mean_ = 2;", "end_ = 3;", "J = 4;"]
    assert "% mean is mean__ here" in script
    assert "\nmean = 1\n" in code.LANGUAGES["numpy"].script("", work)
