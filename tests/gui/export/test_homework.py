import json

import numpy as np
from PySide6.QtGui import QGuiApplication

from lectern import api
from lectern.main import main
from tests.engine.lecture.scenes import rewritten


def test_the_window_copies_and_exports_the_step_on_show(app, answers, tmp_path):
    app.open("em", "steps")
    app.seek(4)
    app.menu("Edit", "Copy the step as numpy")
    exec(QGuiApplication.clipboard().text(), names := {})
    for name, value in api.steps("em", "steps")[4].numbers.items():
        assert np.array_equal(names[name], value)
    app.menu("Edit", "Copy the step as Octave")
    assert f"ell = {names['ell']!r};" in QGuiApplication.clipboard().text()

    answers.files.append(tmp_path / "step.ipynb")
    app.menu("File", "Export", "Notebook of this step…")
    app.wait((tmp_path / "step.ipynb").exists)
    cells = json.loads((tmp_path / "step.ipynb").read_text())["cells"]
    assert "Step 4: M-step" in cells[2]["source"]


def test_a_slide_has_no_numbers_but_its_lecture_has_exercises(app, answers, tmp_path):
    (tmp_path / "week.md").write_text('## Words\n\n## Demo\n\n```lectern\nlab = "em"\n```\n')
    answers.files += [tmp_path / "week.md", tmp_path / "week.ipynb"]
    app.menu("File", "Open…")
    app.menu("Edit", "Copy the step as numpy")
    assert "no numbers" in app.message
    app.menu("File", "Export", "Notebook of the lecture…")
    app.wait((tmp_path / "week.ipynb").exists)
    assert "## Demo" in (tmp_path / "week.ipynb").read_text()


def test_the_window_says_which_demo_a_notebook_leaves_out(app, answers, tmp_path):
    def spoil(index):
        index["scenes"].append(index["scenes"][0] | {"title": "Spoilt", "lesson": "nothing"})

    lecture = tmp_path / "a.lectern"
    assert main(["export", "em", "--out", str(lecture)]) == 0
    answers.files += [rewritten(lecture, spoil), tmp_path / "a.ipynb"]
    app.menu("File", "Open…")
    app.menu("File", "Export", "Notebook of the lecture…")
    app.wait(lambda: app.message.startswith("Saved a.ipynb. Spoilt: "))


def test_step_chooses_the_picture(prepared, tmp_path):
    def picture(*words):
        assert main(["export", "em", *words, "--size=320x180", f"--out={tmp_path}/a.png"]) == 0
        return (tmp_path / "a.png").read_bytes()

    assert picture("--step=2") == picture("--iterations=1") != picture("--step=1")
