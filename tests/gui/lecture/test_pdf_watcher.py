import os

import pytest

from tests.engine.lecture.pdfs import write_pdf
from tests.gui.lecture.steps import CONTROL
from tests.gui.lecture.test_pdf import drop, names


@pytest.fixture
def talk(app, tmp_path):
    drop(app, write_pdf(tmp_path / "talk.pdf", *"AB"))
    return tmp_path / "talk.pdf"


def offered(app):
    """Whether there is an offer on screen, once the files have been looked at."""
    watcher = app.window.pdf_watcher
    watcher._files.due.start(20)
    app.wait(lambda: not watcher._files.due.isActive())
    app.settle()
    return app.window.banner.offer.isVisible()


def test_a_new_pdf_is_offered_once_and_taken_only_on_request(app, talk):
    assert not offered(app)
    write_pdf(talk, *"ABC")
    app.wait(app.window.banner.offer.isVisible)
    assert len(names(app)) == 2
    app.press("Use the new PDF")
    app.wait(lambda: len(names(app)) == 3)
    assert not offered(app)
    app.key("Z", modifier=CONTROL)
    assert (len(names(app)), offered(app)) == (2, False)


def test_an_unfinished_missing_or_equal_file_is_not_offered(app, talk):
    whole = talk.read_bytes()
    for change in (
        lambda: talk.write_bytes(whole[:300]),
        talk.unlink,
        lambda: talk.write_bytes(whole),
    ):
        change()
        assert (offered(app), app.message) == (False, "")


def test_the_offer_waits_while_the_class_watches(app, talk):
    app.key("F5")
    write_pdf(talk, *"ABC")
    assert not offered(app)
    app.key("PageDown")
    app.key("Escape")
    assert app.window.banner.offer.isVisible()


@pytest.mark.parametrize("seconds_later", [-60, 60])
def test_a_saved_lecture_finds_a_later_pdf_beside_it(app, talk, answers, seconds_later):
    answers.files.append(saved := talk.with_suffix(".lectern"))
    app.key("S", modifier=CONTROL)
    app.menu("File", "New lecture")
    app.wait(lambda: not names(app))
    write_pdf(talk, *"ABC")
    os.utime(talk, (saved.stat().st_mtime + seconds_later,) * 2)
    drop(app, saved)
    app.wait(lambda: names(app))
    assert offered(app) == (seconds_later > 0)


def test_two_pdfs_that_change_together_are_offered_in_turn(app, talk, answers):
    answers.files.append(write_pdf(other := talk.with_name("other.pdf"), "C"))
    app.menu("Lecture", "Add a PDF's pages…")
    app.wait(lambda: len(names(app)) == 3)
    write_pdf(talk, *"ABD")
    write_pdf(other, *"CE")
    said = set()
    while offered(app):
        said.add(app.window.banner.offer.words.text().split()[0])
        app.press("Not now")
    assert said == {"talk.pdf", "other.pdf"}
