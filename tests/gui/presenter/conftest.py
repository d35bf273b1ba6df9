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
