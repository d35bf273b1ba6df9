"""Asking for a file's name or for a choice, but never unasked in front of the class."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget


class DialogGate(QObject):
    """Keeps dialogs off a window that the class sees, unless the lecturer has just invited one,
    by choosing a file, pasting or quitting. An invitation lasts until the lecture goes on."""

    held_back = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.public = self.invited = False

    def set_public(self, public: bool) -> None:
        if public and not self.public:
            self.invited = False
            if dialog := QApplication.activeModalWidget():  # the projector may now mirror it
                dialog.close()
        self.public = public


def invite_dialogs(parent: QWidget) -> None:
    for gate in parent.window().findChildren(DialogGate):
        gate.invited = True


def dialogs_allowed(parent: QWidget) -> bool:
    return all(gate.invited or not gate.public for gate in parent.window().findChildren(DialogGate))


def may_ask(parent: QWidget, question: str) -> bool:
    """Whether a dialog may open now. If not, its question waits among the messages."""
    if not (allowed := dialogs_allowed(parent)):
        for gate in parent.window().findChildren(DialogGate):
            gate.held_back.emit(f"{question} Stop presenting, and try again.")
    return allowed


def ask_to_open(parent: QWidget, what: str, suffixes: Iterable[str]) -> Path | None:
    invite_dialogs(parent)
    name, _ = QFileDialog.getOpenFileName(parent, what, *_folder_and_filter(parent, what, suffixes))
    return Path(name) if name else None


def ask_to_open_several(parent: QWidget, what: str, suffixes: Iterable[str]) -> list[Path]:
    invite_dialogs(parent)
    start, patterns = _folder_and_filter(parent, what, suffixes)
    return list(map(Path, QFileDialog.getOpenFileNames(parent, what, start, patterns)[0]))


def _folder_and_filter(parent: QWidget, what: str, suffixes: Iterable[str]) -> tuple[str, str]:
    # GNOME minds the case, and cameras write .JPG.
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
    return str(usual_folder(parent)), f"{what} ({patterns});;All files (*)"


def usual_folder(parent: QWidget) -> Path:
    """Where a file dialog opens: the lecture's, if it has a file."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    lecture = parent.window().windowFilePath()
    return Path(lecture).parent if lecture else Path(documents)


def ask_to_save(parent: QWidget, what: str, suggestion: str) -> Path | None:
    """The suggestion's suffix is added if the user leaves it out. Replacing is always asked."""
    invite_dialogs(parent)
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
    """The answer, or `escape` if it may not be asked. If `cautious`, Enter does as Esc does."""
    if not may_ask(parent, question):
        return escape
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Lectern", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(refusal := box.addButton(escape, QMessageBox.ButtonRole.RejectRole))
    if cautious:
        box.setDefaultButton(refusal)
    box.exec()
    box.deleteLater()
    return next((each.text() for each in buttons if each is box.clickedButton()), escape)
