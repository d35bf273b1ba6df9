"""A lecture reads from the folder above its own only with the lecturer's leave."""

from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from lectern.engine.lecture.file import read_lecture
from lectern.engine.lecture.questions import Answers, Undecided, answering
from lectern.main import main


def week(course, name="week1", text="![](../images/a.png)"):
    (course / "images").mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (20, 10), "#AA3311").save(course / "images" / "a.png")
    (course / name).mkdir(parents=True, exist_ok=True)
    (course / name / "talk.md").write_text(f"## {name}\n\n{text}\n")
    return course / name / "talk.md"


def pictures(app, path=None):
    if path:
        app.window.opener.open(path)
        app.settle()
    return len(app.window.lecture.scenes[0].content.pictures)


def test_the_window_asks_once_for_the_course_and_remembers(app, answers, relaunch, tmp_path):
    answers.choices.append("Allow")
    assert pictures(app, week(tmp_path / "ml")) == 1
    assert pictures(relaunch(), week(tmp_path / "ml", "week2")) == 1
    answers.choices.append("Don't allow")
    assert pictures(app, week(tmp_path / "other")) == 0


def test_a_refusal_holds_until_the_next_launch(app, answers, relaunch, tmp_path):
    answers.choices.append("Don't allow")
    path = week(tmp_path / "ml")
    assert pictures(app, path) == 0
    path.write_text(path.read_text().replace("week1", "Edited"))
    app.wait(lambda: app.window.lecture.scenes[0].name == "Edited")
    assert pictures(app) == 0
    answers.choices.append("Allow")
    assert pictures(relaunch(), path) == 1


def test_a_stray_enter_allows_nothing(app, tmp_path, monkeypatch):
    def press_enter(box):
        box.show()
        QTest.keyClick(box, Qt.Key.Key_Return)

    monkeypatch.setattr(QMessageBox, "exec", press_enter)
    assert pictures(app, week(tmp_path / "ml")) == 0


def test_the_command_line_needs_root(tmp_path, capsys):
    path, out = week(course := tmp_path / "ml"), tmp_path / "out.lectern"
    for options, expected in (
        ((), 0),
        (("--root", str(path.parent)), 0),
        (("--root", str(course)), 1),
    ):
        assert main(["export", str(path), "--out", str(out), *options]) == 0
        assert len(read_lecture(out).scenes[0].content.pictures) == expected
        assert (f"--root {course.resolve()}" in capsys.readouterr().err) != expected
    with pytest.raises(SystemExit):
        main(["run", str(path), "--root", str(tmp_path / "absent")])


def test_nothing_above_the_root_is_read(tmp_path):
    week(tmp_path)
    path = week(course := tmp_path / "ml", text="![](../../images/a.png)")
    with answering(Answers(root=course.resolve())):
        assert read_lecture(path).scenes[0].content.pictures == ()


@pytest.mark.parametrize(
    "text",
    [
        "![](/images/a.png)",  # from the root of a Quarto project
        "{{< include ../more.md >}}",
        '```lectern\nlab = "palette"\ndata = "../images/a.png"\n```',
    ],
)
def test_every_kind_of_file_is_asked_for_by_the_folders_name(tmp_path, text):
    path = week(course := tmp_path / "ml", text=text)
    (course / "_quarto.yml").touch()
    (course / "more.md").touch()
    with answering(Answers(can_ask=True)), pytest.raises(Undecided, match="“ml”"):
        read_lecture(path)


@pytest.mark.parametrize(
    ("course", "name", "address"),
    [
        ("me", "talks", "../images/a.png"),  # the home folder
        ("", "me/talks", "../../images/a.png"),  # and what holds it
        ("me/Downloads", "talk", "../images/a.png"),
        ("me/ml", "week1", "../.private/a.png"),
        ("me/ml", "a/b/c/d", "../../../../images/a.png"),
        ("me/ml", "week1", "../images/absent.png"),
    ],
)
def test_no_folder_is_proposed_that_is_not_a_courses(tmp_path, monkeypatch, course, name, address):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "me")
    path = week(tmp_path / course, name, f"![]({address})")
    (hidden := tmp_path / course / ".private").mkdir()
    Image.new("RGB", (2, 2)).save(hidden / "a.png")
    with answering(Answers(can_ask=True)):
        (problem,) = read_lecture(path).manuscript.problems
    assert "outside the lecture's folder. Copy it there" in problem
