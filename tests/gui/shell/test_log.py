import sys

import pytest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from lectern.engine.errors import log
from lectern.gui.shell.log import keep_log


@pytest.mark.parametrize("thread", ["engine", "window"])
def test_an_unexpected_error_is_one_line_and_a_log_and_the_lecture_goes_on(
    app, monkeypatch, thread
):
    def slip(*_):
        return 1 / 0

    monkeypatch.setattr(sys, "excepthook", None)
    monkeypatch.setattr(log, "handlers", [])
    keep_log(app.window.engine.report)
    app.window.engine.submit(*((slip, bool) if thread == "engine" else (bool, slip)))
    app.window.player.next()
    app.settle()
    assert ("division by zero" in app.message, "Help" in app.message) == (True, True)
    assert app.frame.cursor == 1
    app.menu("Help", "Open the log")
    assert "in slip" in QApplication.activeModalWidget().findChild(QPlainTextEdit).toPlainText()
    QApplication.activeModalWidget().accept()
    log.handlers[0].close()
