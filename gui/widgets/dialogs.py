"""Asking for a file's name."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_to_open(parent: QWidget, what: str, suffixes: Iterable[str]) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, what, "", _filters(what, suffixes))
    return Path(name) if name else None


def ask_to_open_several(parent: QWidget, what: str, suffixes: Iterable[str]) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, what, "", _filters(what, suffixes))
    return list(map(Path, names))


def _filters(what: str, suffixes: Iterable[str]) -> str:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    return f"{what} ({patterns});;All files (*)"


def ask_to_save(parent: QWidget, what: str, suggestion: str) -> Path | None:
    """The suggestion's suffix is added if the user leaves it out. Replacing is always asked."""
    suffix = Path(suggestion).suffix
    name, _ = QFileDialog.getSaveFileName(parent, what, suggestion, f"{suffix[1:]} (*{suffix})")
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    path = Path(name + suffix)
    if path.exists() and choose(parent, f"{path.name} already exists.", "Replace") != "Replace":
        return None
    return path


def choose(parent: QWidget, question: str, *answers: str, escape: str = "Cancel") -> str:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Lectern", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(escape, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return next((each.text() for each in buttons if each is box.clickedButton()), escape)
