import pytest
from PySide6.QtCore import Qt

from lectern.gui.drawing import tex
from lectern.gui.lecture.files import READY
from lectern.gui.stills import prose
from tests.gui.driver import as_array
from tests.gui.lecture.steps import CONTROL, class_sees

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def present(app, tmp_path):
    """Presents a slide with these notes, in two windows, and returns the notes' widget."""

    def present(notes):
        (path := tmp_path / "talk.md").write_text(
            "\\newcommand{\\R}{\\mathbb{R}}\n\n## One\n\n## $\\R$\n"
        )
        app.window.opener.open(path)
        app.settle()
        identity = app.window.lecture.scenes[0].identity
        app.window.player.amend(lambda model: model.amend(identity, notes=notes))
        app.key("F5", modifier=CONTROL)
        app.window.activateWindow()
        app.settle()
        return app.window.presentation.podium.notes

    return present


def lines_shown(notes):
    """The text of each line that is painted."""
    marks = [mark for mark in notes.compose()[0] if mark.draw in (prose._line, prose._part_of_line)]
    places = dict.fromkeys(mark.values[:2] for mark in marks)
    lines = ((layout.text(), layout.lineAt(index)) for layout, index in places)
    return [text[line.textStart() :][: line.textLength()].strip() for text, line in lines]


def test_notes_are_markdown_with_the_lectures_tex(present):
    notes = present("## Ask\n\n- **Why** is it in $\\R$\n\n. . .\n\n- It costs $5 or $6")
    assert lines_shown(notes) == ["Ask", "Why is it in", "It costs $5 or $6"]
    assert any(mark.draw.__module__ == tex.__name__ for mark in notes.compose()[0])


@pytest.mark.parametrize(
    "text", ["**a** $\\nosuch$", "**a** <!-- b -->", "```\n**a**", "**a** ![](absent.png)"]
)
def test_notes_that_cannot_be_read_whole_are_shown_as_typed(present, text):
    assert lines_shown(present(text)) == text.split("\n")


def test_one_key_brings_every_line_into_view_and_the_class_sees_nothing_of_it(app, present):
    lines = [f"Line {number}" for number in range(40)]
    notes, seen = present("\n\n".join(lines)), set()
    first, before = lines_shown(notes), class_sees(app)
    while not seen or notes.scrolled:
        seen |= {*lines_shown(notes)}
        app.key("N")
    assert (seen, lines_shown(notes), class_sees(app)) == ({*lines}, first, before)
    app.key("N")
    app.key("N", modifier=SHIFT)
    assert lines_shown(notes) == first


def test_the_size_changes_and_is_remembered(app, present, relaunch):
    notes = present("Some words")

    def ink():
        return (as_array(notes.grab().toImage()).max(axis=2) < 128).sum()

    usual = ink()
    app.key("A", 2)
    app.key("A", modifier=SHIFT)
    assert ink() > 1.3 * usual
    assert relaunch().window.preferences.notes_size == 33


@pytest.mark.parametrize("name", READY)
def test_a_ready_lectures_notes_fit_a_small_laptop(app, name):
    app.window.resize(1366, 768)
    app.window.files.open(READY[name])
    app.wait(lambda: app.window.lecture.scenes)
    app.key("F5", modifier=CONTROL)
    notes = app.window.presentation.podium.notes
    for scene in app.window.lecture.scenes:
        notes.display(scene.all_notes, "", app.view.theme)
        assert not notes.overflow, scene.name
