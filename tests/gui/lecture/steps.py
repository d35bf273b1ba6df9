"""What a lecturer does again and again."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.driver import LEFT, PLAIN

CONTROL = Qt.KeyboardModifier.ControlModifier
SECRET = "Zanzibar"


def titles(app):
    return [scene.title for scene in app.window.lecture.scenes]


def listed(app, view=None):
    """The strip's entries, or another view's, as a screen reader has them."""
    model = (view or app.window.scenes.list).model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def click_scene(app, row, held=PLAIN, view=None):
    view = view or app.window.scenes.list
    view.scrollTo(index := view.model().index(row, 0))
    QTest.mouseClick(view.viewport(), LEFT, held, view.visualRect(index).center())
    app.settle()


def add(app, title):
    app.key("Return", modifier=CONTROL)
    app.type(app.window.scenes.form.title, title)


def note(app, words):
    notes = app.window.scenes.form.notes
    notes.setFocus()
    notes.selectAll()
    QTest.keyClicks(notes, words)
    app.view.setFocus()
    app.settle()


def prepare_three(app):
    """Scenes of two steps, each with a private note."""
    for lab in ("em", "palette", "fisher"):
        app.open(lab)
        app.key("Home")
        add(app, lab)
        app.choose(app.window.scenes.form.mode, False)
        app.type(app.window.scenes.form.steps, "2")
        note(app, f"{SECRET} {lab}")


def place(app):
    return app.window.lecture.status.index, app.frame.cursor


def class_sees(app):
    class_screen = app.window.presentation.class_screen
    app.settle()
    app.wait(lambda: not class_screen.mirror._due.isActive())
    return class_screen.grab().toImage()
