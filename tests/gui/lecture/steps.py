"""What a lecturer does again and again."""

from PySide6.QtCore import Qt

CONTROL = Qt.KeyboardModifier.ControlModifier


def titles(app):
    return [scene.title for scene in app.window.lecture.scenes]


def add(app, title):
    app.key("Return", modifier=CONTROL)
    app.type(app.window.scenes.title, title)
