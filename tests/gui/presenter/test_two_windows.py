import zipfile

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from lectern.engine.lecture.file import read_lecture
from lectern.main import main
from tests.engine.lessons import essence
from tests.gui.driver import LEFT, as_array
from tests.gui.lecture.steps import CONTROL, SECRET, class_sees, note, place


def test_the_lecturer_sees_the_notes_and_the_class_sees_the_same_with_any_notes(apart):
    presentation = apart.window.presentation
    assert presentation.podium.notes.isVisible()
    assert presentation.podium.notes.text == f"{SECRET} em"
    assert presentation.class_screen.findChildren(QWidget) == [presentation.class_screen.mirror]
    seen = class_sees(apart)
    apart.key("Escape")
    note(apart, r"Something else: $\theta_1$")
    apart.key("F5", modifier=CONTROL)
    assert presentation.podium.notes.text == r"Something else: $\theta_1$"
    assert class_sees(apart) == seen


def test_on_one_screen_no_notes_are_shown(lecture):
    lecture.key("F5")
    for _ in range(2):
        window = lecture.window
        assert not window.presentation.podium.notes.isVisible()
        assert not window.scenes.form.notes.isVisible()
        lecture.key("S")
    lecture.key("Escape")
    assert (window.scenes.isVisible(), window.scenes.form.notes.isVisible()) == (True, False)
    lecture.press("Show private notes")
    assert window.scenes.form.notes.isVisible()


def test_no_export_and_no_copy_for_students_holds_a_note(lecture, answers, tmp_path):
    own, copy = tmp_path / "own.lectern", tmp_path / "copy.lectern"
    answers.files += [own, copy]
    lecture.menu("File", "Save lecture")
    lecture.menu("File", "Save a copy for students…")
    for suffix in (".lectern", ".pdf"):
        assert main(["export", str(own), "--out", str(tmp_path / f"out{suffix}")]) == 0

    def holds_notes(path):
        with zipfile.ZipFile(path) as archive:
            return any(SECRET.encode() in archive.read(name) for name in archive.namelist())

    assert holds_notes(own)
    assert not holds_notes(copy)
    assert not holds_notes(tmp_path / "out.lectern")
    pdf = PdfReader(tmp_path / "out.pdf")
    assert SECRET not in str(pdf.metadata) + "".join(page.extract_text() for page in pdf.pages)
    assert [scene.title for scene in read_lecture(copy).scenes] == ["em", "palette", "fisher"]


def test_the_copy_for_students_never_replaces_the_lecturers_own(lecture, answers, tmp_path):
    answers.files += [tmp_path / "own.lectern"] * 2
    lecture.menu("File", "Save lecture")
    lecture.menu("File", "Save a copy for students…")
    assert "your own copy" in lecture.message
    assert read_lecture(tmp_path / "own.lectern").scenes[0].notes == f"{SECRET} em"


def test_the_preview_is_what_each_press_then_brings(apart):
    podium = apart.window.presentation.podium

    promised = None
    for _ in range(8):
        apart.wait(lambda old=promised: podium.preview.coming is not old)
        promised = podium.preview.coming
        apart.key("PageDown")
        assert essence(promised.frame) == essence(apart.frame)
    apart.wait(lambda: podium.preview.coming is None)
    assert podium.coming.text() == "Finished"


def test_the_class_sees_a_changed_setting_but_no_message(apart):
    before = class_sees(apart)
    apart.key("C", 2)
    assert apart.window.banner.isVisible()
    assert class_sees(apart) == before
    apart.set("k", 2)
    assert class_sees(apart) != before


def test_a_frozen_screen_stays_while_the_lecturer_looks_ahead(apart):
    before = class_sees(apart)
    apart.key("F")
    apart.key("PageDown", 4)
    assert place(apart) == (1, 1)
    assert class_sees(apart) == before
    assert "frozen" in apart.window.presentation.podium.warning.text()
    apart.key("F")
    assert class_sees(apart) != before


def test_blanking_leaves_the_lecturers_screen_lit(apart):
    before = class_sees(apart)
    apart.key("B")
    assert not as_array(class_sees(apart)).any()
    assert apart.pixels().any()
    apart.key("PageDown")
    assert class_sees(apart) == before


def test_a_click_in_the_list_goes_to_that_scene(apart):
    scenes = apart.window.presentation.podium.list
    QTest.mouseClick(scenes.viewport(), LEFT, pos=scenes.visualItemRect(scenes.item(2)).center())
    apart.settle()
    assert place(apart) == (2, 0)


@pytest.mark.parametrize("key", ["P", "H"])
def test_the_class_sees_the_ink(apart, key):
    before = class_sees(apart)
    apart.key(key)
    apart.drag(QPointF(300, 300), QPointF(600, 500))
    assert class_sees(apart) != before


def test_closing_the_classs_window_returns_to_the_editor(apart):
    apart.window.presentation.class_screen.close()
    apart.settle()
    assert not apart.window.presentation.active
    assert apart.window.scenes.isVisible()


def test_a_scene_with_its_curtain_ticked_asks_first_and_the_preview_says_so(lecture):
    window, podium = lecture.window, lecture.window.presentation.podium
    lecture.key("BracketLeft", 2)
    QTest.mouseClick(window.scenes.form.curtain, LEFT, pos=QPoint(8, 8))
    lecture.key("BracketRight")
    assert not window.scenes.form.curtain.isChecked()
    lecture.key("BracketLeft")
    assert window.scenes.form.curtain.isChecked()
    lecture.key("F5", modifier=CONTROL)

    def has_moved_on():
        frame, shown = podium.preview.coming and podium.preview.coming.frame, lecture.frame
        return frame and (frame.veiled, frame.caption) != (shown.veiled, shown.caption)

    for veiled in (True, False, True, False, False):
        lecture.wait(has_moved_on)
        promised = podium.preview.coming
        assert ("prediction" in podium.coming.text()) == veiled
        lecture.key("PageDown")
        assert (promised.frame.veiled, lecture.frame.veiled) == (veiled, veiled)
        assert promised.frame.caption == lecture.frame.caption


def test_the_preview_shows_the_coming_steps_ink(apart):
    preview = apart.window.presentation.podium.preview
    apart.key("PageDown")
    apart.menu("Pen", "Green pen")
    apart.drag(QPointF(300, 300), QPointF(600, 500))
    apart.key("PageUp")
    apart.wait(lambda: preview.coming and preview.coming.step == 1)
    (stroke,), (mark,) = apart.window.presentation.pen.all_ink, preview.compose()[-1]
    assert mark.values[:2] == (stroke.xy.tobytes(), stroke.colour)


def test_at_the_board_the_preview_is_of_the_slide_that_it_covers(apart):
    podium = apart.window.presentation.podium
    apart.key("W")
    apart.wait(lambda: podium.preview.coming and podium.preview.coming.frame is apart.frame)
    assert podium.coming.text() == "Next: back to the slide"
