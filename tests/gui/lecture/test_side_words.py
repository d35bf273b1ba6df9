"""Words beside a demo, and the way from the window back to text."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from lectern.engine.lecture.file import read_lecture
from lectern.gui.stills.side_words import TOO_MUCH
from lectern.main import main
from tests.gui.lecture.steps import class_sees

DEMO = '\n```lectern\nlab = "em"\nlesson = "steps"\nat = 0\nsteps = 1\n```\n\n'
TALK = f"## A\n- Alpha\n\n. . .\n\n- Bravo\n{DEMO}. . .\n\nCharlie <!-- SECRET -->\n\n## B\nEnd"


@pytest.fixture
def talk(tmp_path):
    (tmp_path / "talk.md").write_text(TALK)
    return tmp_path / "talk.md"


def test_presses_follow_the_order_of_the_text_both_ways(app, talk):
    def place():
        status = app.window.lecture.status
        return (app.frame.cursor, status.revealed) if status.index == 0 else None

    app.window.opener.open(talk)
    app.settle()
    app.menu("Lecture", "Present in two windows")
    preview, seen = app.window.presentation.podium.preview, []
    for expected in [(0, 0), (0, 1), (1, 1), (1, 2)]:
        assert place() == expected and class_sees(app) not in seen
        seen.append(class_sees(app))
        app.wait(
            lambda: preview.coming and (preview.coming.step, preview.coming.revealed) != place()
        )
        coming = preview.coming
        app.menu("Run", "Next")
        assert place() == (coming.frame and (coming.step, coming.revealed))
    for picture in reversed(seen):
        app.menu("Run", "Back")
        assert class_sees(app) == picture


@pytest.mark.parametrize("text", ["- a\n" + DEMO, DEMO + "$$x$$"])
def test_the_panels_make_room_on_the_side_where_the_words_were_written(app, talk, text):
    talk.write_text(text)
    app.window.opener.open(talk)
    app.settle()
    areas, width = [card.area for card in app.view.slide.cards], app.view.page.width()
    left, right = min(a.left() for a in areas), width - max(a.right() for a in areas)
    assert (left > width / 4, right > width / 4) == (text[0] == "-", text[0] != "-")


def test_the_words_are_edited_in_the_window(app, talk):
    app.window.opener.open(talk)
    app.settle()
    before, editor = app.pixels(), app.window.scenes.editor.text
    assert editor.isVisible()
    editor.setFocus()
    editor.find("Alpha")
    QTest.keyClicks(editor, "Omega<!--mine-->")
    app.settle()
    scene = app.window.lecture.status.scene
    assert (scene.title, scene.all_notes) == ("A", "SECRET\n\nmine") and app.frame
    assert scene.still.as_shown().text.startswith("- Omega\n") and (app.pixels() != before).any()


def test_a_figure_among_the_words_is_drawn(app, talk):
    square = '<svg width="40" height="30"><rect width="40" height="30" fill="#AA3311"/></svg>'
    talk.with_name("a.svg").write_text(square)
    talk.write_text("![](a.svg)\n" + DEMO)
    app.window.opener.open(talk)
    app.wait(lambda: app.count("#AA3311") > 20_000, seconds=20)


def test_the_words_are_saved_and_exported_pause_by_pause(prepared, talk, monkeypatch):
    monkeypatch.chdir(talk.parent)
    assert main(["export", "talk.md", "--out", "t.lectern"]) == 0
    for words in ("--out t.pdf", "--out t.html"):
        assert main(["export", "t.lectern", *words.split()]) == 0
    printed = [page.extract_text() for page in PdfReader("t.pdf").pages]
    names, page = ("Alpha", "Bravo", "Charlie", "SECRET"), Path("t.html").read_text("utf-8")
    assert [sum(name in each for name in names) for each in printed] == [1, 2, 2, 3, 0]
    assert [page.count(name) for name in names] == [1, 1, 1, 0]
    delayed = re.findall(r'data-from="(\d)">(?:<p[^>]*>)?(Alpha|Bravo|Charlie)', page)
    assert delayed == [("1", "Bravo"), ("3", "Charlie")]


def test_a_lone_paragraph_is_the_subtitle_and_columns_are_not_needed(talk):
    columns = f":::: columns\n::: column{DEMO}:::\n::: column\n- a\n:::\n::::"
    talk.write_text(f"## A\n{DEMO}Words $x^2$\n\n## B\n{columns}")
    first, second = read_lecture(talk).scenes
    assert (first.subtitle, first.side_words) == ("Words x²", None)
    assert (second.side_words.slide.text, second.side_words.blocks_before) == ("- a\n", 0)


def test_an_export_says_when_the_words_do_not_fit(prepared, talk, capsys):
    talk.write_text("## A\n" + "- a line\n" * 30 + DEMO)
    assert main(["export", str(talk), "--out", str(talk.with_suffix(".png"))]) == 0
    assert capsys.readouterr().err == f"Scene 1, A: {TOO_MUCH}\n"


def test_the_step_on_screen_is_copied_as_markdown(app, talk):
    app.open("em", "steps")
    app.set("k", 2)
    app.key("PageDown", 3)
    app.menu("Edit", "Copy as Markdown")
    talk.write_text(QGuiApplication.clipboard().text(), "utf-8")
    assert "at = 3\n" in talk.read_text("utf-8") and not app.message
    caption = app.frame.caption
    app.open("network")
    app.window.opener.open(talk)
    app.settle()
    assert app.frame.caption == caption


@pytest.mark.parametrize(("answer", "notes"), [("Without them", ""), ("With them", "SECRET")])
def test_the_window_exports_markdown_with_notes_only_if_asked(app, answers, talk, answer, notes):
    app.window.opener.open(talk)
    app.settle()
    answers.choices.append(answer)
    answers.files.append(out := talk.with_name("out.md"))
    app.menu("File", "Export", "Markdown…")
    app.wait(out.exists)
    assert [scene.notes for scene in read_lecture(out).scenes] == [notes, ""]
