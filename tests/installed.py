"""Run by an installed copy's Python: opens its window, every lesson and the sample lecture.

It also runs the lesson in the manual, as it is written there.
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pypdfium2
from scipy.special import xlogy
from scipy.stats import multivariate_normal

from lectern import api
from lectern.engine.em import lessons  # as a notebook would
from lectern.main import main

# The window must be the first to start Qt in this process.
APART = sys.executable, "-c", "from lectern.main import main; raise SystemExit(main())"

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LECTERN_HOME"] = tempfile.mkdtemp()
assert lessons.LAB.name == "em"
assert distribution("ml-lectern").read_text("top_level.txt").split() == ["lectern"]
assert main(["run", "fisher"]) == 0


def m_step(X, w):
    """The exercise, as a student would solve it."""
    N = w.sum(0)
    phi, mu = N / N.sum(), w.T @ X / N[:, None]
    Sigma = np.array([np.cov(X.T, aweights=column, bias=True) for column in w.T])
    p = (
        phi
        * np.array([multivariate_normal.pdf(X, *each) for each in zip(mu, Sigma, strict=True)]).T
    )
    bound = (xlogy(w, p) - xlogy(w, w)).sum()
    return {
        "N": N,
        "phi": phi,
        "mu": mu,
        "Sigma": Sigma,
        "bound": bound,
        "ell": np.log(p.sum(1)).sum(),
    }


def homework():
    """A student reads a step in Python, sees its slide, and does its exercise."""
    step = api.steps("em")[2]
    assert step._repr_png_().startswith(b"\x89PNG")
    exercise = Path(os.environ["LECTERN_HOME"]) / "step.ipynb"
    assert main(["export", "em", "--step", "2", "--out", str(exercise)]) == 0
    names, said = {}, io.StringIO()
    with redirect_stdout(said):
        for cell in json.loads(exercise.read_text("utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                exec(cell["source"], names)
        names["check"](m_step, names["answers"], X=names["X"], w=names["w"])
    assert "mu is not filled in" in said.getvalue()
    assert said.getvalue().endswith("All correct.\n")


def own_lesson():
    """The manual's example runs and exports from a folder of its own."""
    manual = (Path(__file__).parents[1] / "docs" / "own-lessons.md").read_text("utf-8")
    path = Path(tempfile.mkdtemp()) / "descent.py"
    path.write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
    here = {"cwd": path.parent, "check": True, "stdout": subprocess.PIPE}
    report = json.loads(subprocess.run([*APART, "run", path.name], **here).stdout)
    assert abs(report["theta"][0] + 2.5 * 0.92**30) < 1e-12
    subprocess.run([*APART, "export", path.name, "--out", "descent.pdf"], **here)
    assert len(pypdfium2.PdfDocument(path.with_suffix(".pdf"))) == 31
    return path


def worksheets():
    """Each lab prints a sheet with blanks, and a key that fills them."""
    for name in ("network", "fisher", "em", "palette"):
        digits = []
        for what in ("worksheet", "key"):
            path = Path(os.environ["LECTERN_HOME"]) / f"{name}-{what}.pdf"
            subprocess.run([*APART, "export", name, f"--{what}", "--out", path], check=True)
            text = pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range()
            digits.append(sum(map(str.isdigit, text.partition("Given")[2])))
        assert 0 < digits[0] < digits[1], name


homework()
worksheets()
descent = own_lesson()


def tour():
    from PySide6.QtWidgets import QApplication

    from lectern.engine.core.tab import OpenLesson
    from lectern.engine.labs import TITLES, lab
    from lectern.gui.lecture.files import SAMPLE
    from lectern.gui.preview import dialog  # noqa: F401
    from lectern.gui.shell.own_lessons import EXAMPLES
    from lectern.gui.shell.window import Window

    def settle():
        while not all(link.worker.idle for link in window.links):
            QApplication.processEvents()
            time.sleep(0.002)
        window.view.repaint()
        assert not window.banner.property("error"), window.banner.words.text()

    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
    assert not window.windowIcon().pixmap(32).isNull()
    for name in TITLES:
        window.player.switch(name)
        for lesson in lab(name).lessons:
            window.player.apply(OpenLesson(lesson.name))
            settle()
            assert window.view.slide.cards[0].painted, lesson.name
    for path in (descent, *EXAMPLES.values()):
        window.opener.open(path)
        settle()
        assert window.player.frame.stage.lab.name == path.name
    window.files.open(SAMPLE)
    settle()
    assert window.lecture.scenes
    print("The installed copy opens every lesson and the sample lecture.")
    window.close()
    return 0


def fail(*error):
    sys.__excepthook__(*error)
    os._exit(1)


from PySide6.QtWidgets import QApplication  # noqa: E402

sys.excepthook = fail
QApplication.exec = staticmethod(tour)
sys.exit(main([]))
