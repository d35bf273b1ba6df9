"""Asking for a file's name, or for a choice."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_to_open(parent: QWidget, what: str, suffixes: Iterable[str]) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, what, str(usual_folder(parent)), _filters(what, suffixes)
    )
    return Path(name) if name else None


def ask_to_open_several(parent: QWidget, what: str, suffixes: Iterable[str]) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(
        parent, what, str(usual_folder(parent)), _filters(what, suffixes)
    )
    return list(map(Path, names))


def _filters(what: str, suffixes: Iterable[str]) -> str:
    # GNOME minds the case, and cameras write .JPG.
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
    return f"{what} ({patterns});;All files (*)"


def usual_folder(parent: QWidget) -> Path:
    """Where a file dialog opens: the lecture's, if it has a file."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    lecture = parent.window().windowFilePath()
    return Path(lecture).parent if lecture else Path(documents)


def ask_to_save(parent: QWidget, what: str, suggestion: str) -> Path | None:
    """The suggestion's suffix is added if the user leaves it out. Replacing is always asked."""
    suffix, start = Path(suggestion).suffix, str(usual_folder(parent) / suggestion)
    name, _ = QFileDialog.getSaveFileName(parent, what, start, f"{suffix[1:]} (*{suffix})")
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    path = Path(name + suffix)
    if path.exists() and choose(parent, f"{path.name} already exists.", "Replace") != "Replace":
        return None
    return path


def choose(
    parent: QWidget, question: str, *answers: str, escape: str = "Cancel", cautious: bool = False
) -> str:
    """If it is `cautious`, a stray Enter does as Esc does."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Lectern", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(refusal := box.addButton(escape, QMessageBox.ButtonRole.RejectRole))
    if cautious:
        box.setDefaultButton(refusal)
    box.exec()
    box.deleteLater()
    return next((each.text() for each in buttons if each is box.clickedButton()), escape)
