"""`python try_out.py PROGRAM` has a built lectern-cli do what freezing is likeliest to break."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pypdfium2

from lectern.engine.assets import ASSETS
from lectern.engine.labs import TITLES

PROGRAM = Path(sys.argv[1]).resolve()
# Lectern itself imports none of these.
LESSON = """
import statistics
from dataclasses import dataclass

from numpy.polynomial import Polynomial
from scipy.stats import norm
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from lectern.api import Lesson


@dataclass(frozen=True)
class State:
    half: float


class Libraries(Lesson):
    steps = 1

    def start(self):
        flowers = load_iris(return_X_y=True)
        assert SVC(random_state=0).fit(*flowers).score(*flowers) > 0.9
        return State(float(norm.cdf(Polynomial([0, 1])(statistics.mean([-1, 1])))))

    def step(self, state):
        return state

    def draw(self, state, slide):
        slide.plot("Nothing", x=(0, 1), y=(0, 1))
"""
# A header, a formula, coloured code, and a filter, which is drawn in a process of its own.
LECTURE = "---\ntitle: Tried\n---\n\n## A\n\n$x^2$\n\n```python\npass\n```\n\n## B\n\n![b](b.svg)\n"
BLURRED = """<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">
<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>
<circle cx="45" cy="45" r="30" filter="url(#f)"/></svg>"""


def lectern(*words: str | Path) -> bytes:
    print("lectern", *words, flush=True)
    done = subprocess.run([PROGRAM, *words], capture_output=True, timeout=600)
    if done.returncode or done.stderr:
        sys.exit(f"It ended with {done.returncode}: {done.stderr.decode(errors='replace')}")
    return done.stdout


def exported_pages(source: str | Path) -> int:
    lectern("export", source, "--out", target := f"{Path(source).stem}.pdf")
    return len(pypdfium2.PdfDocument(Path(target).read_bytes()))


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    os.environ["LECTERN_HOME"] = folder
    for name, text in {"libraries.py": LESSON, "tried.md": LECTURE, "b.svg": BLURRED}.items():
        Path(name).write_text(text, "utf-8")

    assert json.loads(lectern("run", "libraries.py"))["half"] == 0.5
    assert exported_pages("tried.md") == 3
    for suffix in ("html", "gif"):
        lectern("export", "tried.md", "--out", f"tried.{suffix}")
    lectern("export", "em", "--step", "2", "--out", "em.ipynb")
    for lesson in (*TITLES, *(ASSETS / "examples").glob("*.py")):
        lectern("export", lesson, "--step", "1", "--out", f"{Path(lesson).stem}.png")
    for lecture in (ASSETS / "lectures").glob("*.md"):
        assert exported_pages(lecture) > 20
