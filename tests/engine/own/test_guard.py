import threading

import numpy as np
import pytest

from lectern import api
from lectern.engine.core import worker
from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.lecture.own_runs import reaching
from lectern.engine.own import running
from lectern.engine.progress import RUNNING_LESSON, Cancelled, CancelledByUser, watching
from tests.engine.own.lessons import (
    DESCENT,
    line_of,
    stage_of,
    theta,
    with_draw,
    with_step,
    written,
)

RETURN = "return State(state.theta - self.rate * slope)"
LISTED = DESCENT.replace("np.ndarray\n", "np.ndarray\n    seen: list = None\n").replace(
    "0.8]))", "0.8]), [])"
)


def replaced(old, new):
    assert old in DESCENT
    return DESCENT.replace(old, new)


MISTAKES = {  # the code, words on the line that is to blame, and words of the explanation
    "syntax": (with_step("x = = 1"), "x = = 1", "SyntaxError"),
    "import": ("import no_such_library\n" + DESCENT, "import no_such", "no_such_library"),
    "in a function": (replaced("x**2 +", "z**2 +"), "z**2", "NameError"),
    "in a library": (with_step("np.linalg.inv(np.zeros((2, 2)))"), "inv", "Singular"),
    "recursion": (with_step("self.step(state)"), "self.step(state)", "RecursionError"),
    "exit": (with_step("import sys; sys.exit(3)"), "sys.exit", "cannot exit"),
    "exit on import": (DESCENT + "raise SystemExit\n", "raise SystemExit", "cannot exit"),
    "interrupt": (with_step("raise KeyboardInterrupt"), "raise Key", "KeyboardInterrupt"),
    "input": (with_step("input()"), "input()", "no terminal"),
    "no step": (replaced("def step", "def stop"), "class Descent", "needs a method `step`"),
    "steps": (replaced("steps = 30", 'steps = "30"'), "class Descent", "whole number"),
    "default": (replaced("0.04, low", "4, low"), "rate =", "from 0 to 0.12"),
    "no state": (replaced(RETURN, "pass"), "def step", "gave nothing"),
    "odd state": (replaced(RETURN, "return State(self.rng)"), "def step", "`theta` holds a Gen"),
    "measure": (replaced('{"J": cost(*state.theta)}', '{"J": "low"}'), "def measure", "'J'"),
    "caption": (replaced('Caption("Downhill",', '("Downhill",'), "def caption", "be a Caption"),
    "title": (replaced('"Downhill"', "3"), "def caption", "`title` must be a string"),
    "TeX": (replaced(r"\nabla", r"\nabler"), "def caption", "cannot be set"),
    "TeX in a plot": (with_draw(r'plot.formula((0, 1), (0, 1), "\\oops")'), "", "cannot be set"),
    "colour": (with_draw('plot.line([0], [0], "puce")'), "puce", "no colour"),
    "size": (with_draw('plot.text(0, 0, "a", size="big")'), "def draw", "`size` must be"),
    "huge size": (with_draw("plot.marker(0, 0, size=1e9)"), "def draw", "from 0 to 2,000"),
    "flat axis": (with_draw("slide.plot(x=(1, 1))"), "def draw", "ends that differ"),
    "shapes": (with_draw("for i in range(6000): plot.marker(0, 0)"), "def draw", "limit is 5,000"),
    "points": (with_draw("plot.line(*np.ones((2, 10**6)))"), "def draw", "limit is 500,000"),
    "custom": (with_draw("slide.panel().custom(3)"), "def draw", "draws with shapes"),
    "history": (with_draw('slide.history["J"][0] = 0'), "history", "changes the old state"),
    "old array": (with_step("state.theta[0] = 1"), "theta[0] =", "changes the old state"),
    "old field": (with_step("state.theta = 1"), "theta = 1", "changes the old state"),
    "old list": (with_step("state.seen.append(1)", LISTED), "def step", "old state's `seen`"),
    "the lesson": (with_step("self.count = 1"), "self.count", "cannot set `self.count`"),
    "a global": ("seen = []\n" + with_step("seen.append(1)"), "def step", "changed `seen`"),
    "numpy's random": (with_step("np.random.rand()"), "def step", "self.rng"),
    "Python's random": (with_draw("import random; random.random()"), "def draw", "self.rng"),
    "a new generator": (
        replaced("* slope)", "* slope + np.random.default_rng().random())"),
        "def step",
        "another result each time",
    ),
    "a shared generator": (
        replaced("def cost", "rng = np.random.default_rng(0)\ndef cost").replace(
            "* slope)", "* slope + rng.random())"
        ),
        "def step",
        "changed `rng`",
    ),
}


@pytest.mark.parametrize(("code", "blamed", "explanation"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_explained_with_its_file_and_line(tmp_path, code, blamed, explanation):
    with pytest.raises(LecternError) as mistake:
        frame_of(reaching(frame_of(stage_of(written(tmp_path, code))).stage, 3))
    line = f"{line_of(blamed, code)}: " if blamed else ""
    assert str(mistake.value).startswith(f"descent.py, line {line}")
    assert explanation in str(mistake.value)


def test_a_failed_step_is_not_among_the_words_on_the_slide(tmp_path):
    path = written(tmp_path, with_step("assert state.theta[0] < -2.2, 'secret'"))
    frame = frame_of(stage_of(path).seek(9))
    assert (frame.cursor, frame.failure, frame.verdict) == (2, "", "")
    assert "secret" in frame.mistake


def test_a_recomputed_step_that_differs_is_refused(tmp_path):
    """It reads what no check can see, and that changes only later."""
    noise = written(tmp_path, "0", "noise.txt")
    stage = stage_of(
        written(tmp_path, replaced("* slope)", f"* slope + np.loadtxt({str(noise)!r}))"))
    )
    stage = stage.seek(5)
    stage.runs[0].forget()
    noise.write_text("1")
    with pytest.raises(LecternError, match="another result each time"):
        frame_of(stage.seek(3))


def test_its_generator_repeats_whatever_the_order_of_the_steps(tmp_path):
    code = replaced("* slope)", "* slope + self.rng.normal(size=2) + self.offset)") + (
        "\n    @__import__('functools').cached_property\n"
        "    def offset(self):\n        return self.rng.normal(size=2)\n"
    )
    path = written(tmp_path, code)
    stage = stage_of(path)
    forwards = [stage.seek(n).state.theta for n in range(6)]
    stage.runs[0].forget()
    late = stage.seek(4).change({"log_curves": True})  # a new instance, first asked at step 5
    assert np.array_equal(late.seek(5).state.theta, forwards[5])
    assert np.array_equal([late.seek(n).state.theta for n in range(5, -1, -1)], forwards[::-1])
    assert not np.array_equal(stage_of(path, seed=1).seek(1).state.theta, forwards[1])


def test_randomness_that_the_lesson_seeds_is_allowed(tmp_path):
    stage = stage_of(written(tmp_path, with_step("np.random.seed(1); np.random.rand()")))
    assert stage.seek(4).state.theta == pytest.approx(theta(4))


@pytest.mark.parametrize("endless", ["while True: pass", "__import__('time').sleep(600)"])
def test_an_endless_step_is_abandoned_and_not_begun_again(tmp_path, monkeypatch, endless):
    monkeypatch.setattr(running, "STUCK_AFTER", 0)
    code = with_step(f"if state.theta[0] > -2.2:\n    {endless}")
    stage = stage_of(written(tmp_path, code)).seek(2)
    twin, waits = stage.twin(), []

    def escape(doing, fraction):
        waits.append(doing)
        if waits.count(RUNNING_LESSON) == 8:
            raise CancelledByUser

    with watching(escape):
        mistake = frame_of(stage.seek(3)).mistake
    assert mistake.startswith(f"descent.py, line {line_of(endless, code)}: It was abandoned")
    assert frame_of(twin.seek(3)).mistake == mistake


def test_a_loop_that_gives_way_to_newer_work_stops_running(tmp_path):
    code = with_step("__import__('threading').current_thread().name = 'busy'\nwhile True: pass")
    stage, busy = stage_of(written(tmp_path, code)), []

    def oust(*_):
        busy.extend(each for each in threading.enumerate() if each.name == "busy")
        if busy:
            raise Cancelled

    with watching(oust), pytest.raises(Cancelled):
        stage.seek(1)
    busy[0].join(30)
    assert not busy[0].is_alive() and not stage.runs[0].failure


def test_an_endless_step_that_nobody_has_asked_for_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "LONGEST_UNSEEN", 0.1)
    stage, ended = stage_of(written(tmp_path, with_step("while True: pass"))), threading.Event()
    engine = worker.Worker(ended.set)
    engine.submit(worker.Job(lambda: stage.seek(1), bool, bool, idle_only=True))
    assert ended.wait(30) and engine.close()
    assert not stage.runs[0].failure


def test_each_folder_has_its_own_helpers_and_their_mistakes_name_them(tmp_path):
    code = "from helpers import BY\n" + replaced("* slope)", "* slope * BY(1))")
    for name, helper in (("a", "BY = lambda x: 2"), ("b", "\nBY = lambda x: x / 0")):
        written(tmp_path / name, helper, "helpers.py")
        written(tmp_path / name, code)
    assert stage_of(tmp_path / "a/descent.py").seek(1).state.theta == pytest.approx(theta(1, 0.08))
    assert stage_of(tmp_path / "b/descent.py").seek(1).runs[0].frontier == 0
    with pytest.raises(LecternError, match=r"helpers\.py, line 2: ZeroDivisionError"):
        list(api.steps(tmp_path / "b/descent.py"))


def test_steps_takes_the_class_itself():
    exec(DESCENT, names := {"__name__": "builtins"})
    steps = api.steps(names["Descent"], RATE=0.02)
    assert len(steps) == 31
    assert steps[7].title == "Downhill"
    assert steps[7].numbers["theta"] == pytest.approx(theta(7, 0.02))
    assert steps[7].numbers["theta_before"] == pytest.approx(theta(6, 0.02))
    assert steps[7]._repr_png_().startswith(b"\x89PNG")
