"""`lectern run --step`, and exercise notebooks as a student runs them."""

import json
import subprocess
import sys

import numpy as np
import pytest
from markdown_it import MarkdownIt

from lectern.engine.homework import code
from lectern.main import main

RIGHT = """
def step(X, w):
    N = w.sum(axis=0)
    phi, mu = N / len(X), w.T @ X / N[:, None]
    Sigma = np.array([np.cov(X.T, aweights=each, bias=True) for each in w.T])
    gaps = X[:, None] - mu
    squares = np.einsum("ija,jab,ijb->ij", gaps, np.linalg.inv(Sigma), gaps)
    log_p = np.log(phi / (2 * np.pi * np.sqrt(np.linalg.det(Sigma)))) - squares / 2
    bound = (w * (log_p - np.log(w + 1e-300))).sum()
    ell = np.log(np.exp(log_p).sum(axis=1)).sum()
    return dict(N=N, phi=phi, mu=mu, Sigma=Sigma, bound=bound, ell=ell)
"""
LECTURE = """
## Only words

## &lt;img src=x onerror=alert(1)> $x$ [a](http://b.invalid)

```lectern
lab = "em"
data = "private-name.csv"
```

::: notes
Ask the back row.
:::

## Entropy

```lectern
lab = "fisher"
lesson = "entropy"
```
"""
OWN_LESSON = """
from dataclasses import dataclass
from lectern.api import Lesson, slider

@dataclass(frozen=True)
class State:
    x: float

class Shrink(Lesson):
    steps = 2
    factor = slider("Factor", 0.5, low=0, high=1)

    def start(self):
        return State(3.0)

    def step(self, state):
        return State(self.factor * state.x)

    def draw(self, state, slide):
        slide.plot("x").points([state.x], [0])
"""


def exported(tmp_path, *words):
    assert main(["export", *map(str, words), "--out", str(tmp_path / "step.ipynb")]) == 0
    return json.loads((tmp_path / "step.ipynb").read_text("utf-8"))["cells"]


def executed(cells, answer=None):
    """What the notebook prints, in a Python of its own that imports nothing else of ours."""
    sources = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    sources = [answer if answer and each.startswith("def step") else each for each in sources]
    program = "\n".join(["import sys; sys.modules.update(lectern=None, scipy=None)", *sources])
    command = [sys.executable, "-I", "-X", "utf8", "-"]
    done = subprocess.run(command, input=program, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_check_passes_a_right_answer_and_says_what_is_off_in_a_wrong_one(tmp_path):
    cells = exported(tmp_path, "em")
    assert "M-step" in cells[2]["source"]
    assert "✗ mu is not filled in" in executed(cells)
    assert executed(cells, RIGHT).endswith("All correct.\n")
    said = executed(cells, RIGHT.replace("bias=True", "bias=False"))
    assert "✓ mu\n✗ Sigma is off" in said
    assert "Begin with Sigma" in said


def test_a_lecture_gives_an_exercise_for_each_demo_and_nothing_private(tmp_path):
    points = np.random.default_rng(0).normal(size=(600, 2))
    np.savetxt(tmp_path / "private-name.csv", points, delimiter=",")
    (tmp_path / "week.md").write_text(LECTURE)
    cells = exported(tmp_path, tmp_path / "week.md")
    assert executed(cells).count("Begin with") == 2
    for secret in ("back row", "private-name", tmp_path.name):
        assert secret not in json.dumps(cells)
    shown = MarkdownIt().render(cells[2]["source"])
    assert "&lt;</span>img" in shown
    assert "<img" not in shown
    assert "<a " not in shown


@pytest.mark.parametrize("setting", ["check", "range", "answers"])
def test_an_own_lessons_setting_does_not_replace_what_the_check_needs(tmp_path, setting):
    (tmp_path / "shrink.py").write_text(OWN_LESSON.replace("factor", setting))
    answer = f"def step({setting}_, x_before):\n    return dict(x={setting}_ * x_before)"
    assert executed(exported(tmp_path, tmp_path / "shrink.py"), answer).endswith("All correct.\n")


def test_a_result_that_is_undefined_is_right_only_as_nan(tmp_path):
    lesson = OWN_LESSON.replace("self.factor * state.x", "float('nan')").replace("[state.x]", "[0]")
    (tmp_path / "shrink.py").write_text(lesson)
    cells = exported(tmp_path, tmp_path / "shrink.py")
    answer = "def step(factor, x_before):\n    return dict(x={})"
    assert executed(cells, answer.format("np.nan")).endswith("All correct.\n")
    assert "✗ x is off" in executed(cells, answer.format(0))


def test_run_adds_the_step_and_changes_nothing_else(capsys):
    printed = []
    for words in ([], ["--step", "2"]):
        assert main(["run", "em", *words]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    step = printed[1].pop("step")
    assert printed[0] == printed[1]
    assert step["title"].startswith("M-step")
    X, w, mu = (np.array(step["numbers"][name]) for name in ("X", "w", "mu"))
    assert np.allclose(mu, w.T @ X / w.sum(axis=0)[:, None])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("run fisher --lesson entropy --step 8", "There is no step 8. Use one from 0 to 7."),
        ("export fisher --lesson entropy --step 8 --out a.ipynb", "Use one from 0 to 7."),
        ("export em --step 1 --out a.pdf", "--step chooses the step of a PNG"),
        ("export em --step 1 --out a.ipynb", "too large to write out"),
        ("run week.md --step 1", "takes a lab"),
    ],
)
def test_refusals(words, reason, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(code, "MOST_WRITTEN", 100)
    assert main(words.split()) == 2
    assert reason in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
