import pytest

from tests.gui.lecture.steps import prepare_three


@pytest.fixture
def lecture(app):
    prepare_three(app)
    return app


@pytest.fixture
def apart(lecture):
    """Presenting, with a window for the class."""
    lecture.menu("Lecture", "Present in two windows")
    lecture.window.activateWindow()
    lecture.settle()
    return lecture


@pytest.fixture
def plug(lecture, monkeypatch):
    """Plugs a projector in, or out. The one screen that there is stands for both."""
    screens, screen = lecture.window.presentation.screens, lecture.window.screen()

    def plug(plugged):
        monkeypatch.setattr(screens, "pair", lambda _: (screen, screen if plugged else None))
        screens.changed.emit()
        lecture.settle()

    return plug
