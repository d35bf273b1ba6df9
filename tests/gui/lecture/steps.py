"""What a lecturer does again and again."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

CONTROL = Qt.KeyboardModifier.ControlModifier
SECRET = "Zanzibar"


def titles(app):
    return [scene.title for scene in app.window.lecture.scenes]


def add(app, title):
    app.key("Return", modifier=CONTROL)
    app.type(app.window.scenes.title, title)


def note(app, words):
    notes = app.window.scenes.notes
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
        app.choose(app.window.scenes.mode, False)
        app.type(app.window.scenes.steps, "2")
        note(app, f"{SECRET} {lab}")


def place(app):
    return app.window.lecture.status.index, app.frame.cursor


def class_sees(app):
    class_screen = app.window.presentation.class_screen
    app.settle()
    app.wait(lambda: not class_screen.mirror._due.isActive())
    return class_screen.grab().toImage()
