"""Errors that nobody expected go to a file, and the lecture goes on."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from lectern.engine.errors import explain, log
from lectern.gui.preferences import home
from lectern.gui.widgets.basics import Button, described, label, stack

MOST_BYTES = 500_000


def keep_log(report: Callable[[str], object]) -> None:
    with suppress(OSError):  # on a locked-down computer, the line on screen must do
        home().mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(_path(), "a", MOST_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    sys.excepthook = lambda _, error, __: report(explain(error))


def show_log(parent: QWidget) -> None:
    text = "Nothing has gone wrong."
    with suppress(OSError):
        text = _path().read_text("utf-8", errors="replace")
    dialog = QDialog(parent)
    dialog.setWindowTitle("Log")
    view = described(QPlainTextEdit(text, readOnly=True), "Log", "The newest error is last.")
    view.moveCursor(QTextCursor.MoveOperation.End)
    close = Button("Close", "Close the log.", dialog.accept, "primary")
    warning = f"{_path()} may quote your files. Read it before you pass it on."
    where = label(warning, "aside", wrap=True)
    dialog.setLayout(stack(view, stack(where, close, across=True), gap=12, margin=12))
    dialog.resize(parent.size() * 0.7)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _path() -> Path:
    return home() / "lectern.log"
