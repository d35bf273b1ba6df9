import gc
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from lectern.gui.app import prepare
from lectern.gui.editor.thumbnails import Thumbnails
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def prepared(qapp):
    prepare(qapp)
    gc.freeze()
    return qapp


@pytest.fixture
def app(prepared, qtbot, tmp_path, monkeypatch, request):
    """The real window. A test fails if its engine thread outlives it."""
    monkeypatch.setenv("LECTERN_HOME", str(tmp_path / "home"))
    if "thumbnails" not in request.fixturenames:  # whose process would slow every test
        monkeypatch.setattr(Thumbnails, "png", lambda *_: b"")
    gc.disable()  # as in the app, so that the engine thread never destroys Qt's objects
    driver = Driver()
    yield driver
    driver.close()
    gc.collect()
    gc.enable()
    assert "engine" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def thumbnails(app):
    return app.window.scenes.thumbnails


@pytest.fixture
def relaunch(app):
    """Opens another window on the same preferences."""
    opened = []
    yield lambda: opened.append(Driver()) or opened[-1]
    for driver in opened:
        driver.close()


@pytest.fixture
def answers(monkeypatch):
    """What the user will pick in the coming file dialogs and questions."""
    queued = SimpleNamespace(files=[], choices=[])

    def click(box):
        wanted = queued.choices.pop(0)
        next(button for button in box.buttons() if button.text() == wanted).click()

    def several(*_):
        picked = queued.files.pop(0)
        return list(map(str, picked if isinstance(picked, list) else [picked])), ""

    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(queued.files.pop(0)), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", several)
    monkeypatch.setattr(QMessageBox, "exec", click)
    yield queued
    assert queued.files == queued.choices == []
