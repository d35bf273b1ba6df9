"""Notices when files are saved."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QFileInfo, QFileSystemWatcher, QObject

from lectern.gui.widgets.basics import delay

SLOW_SAVE_MS = 500  # for so long, a mistake or a missing end may be a save that is not finished


class FileWatcher(QFileSystemWatcher):
    """Calls `check` once its files have been left alone for so many milliseconds."""

    def __init__(self, parent: QObject, milliseconds: int, check: Callable[[], object]) -> None:
        super().__init__(parent)
        self.due = delay(self, milliseconds, check)
        for changed in (self.fileChanged, self.directoryChanged):
            changed.connect(lambda: self.due.start())

    def watch_only(self, files: Iterable[Path]) -> None:
        """With their folders, because many programs put a new file in the old one's place."""
        paths = (each for file in files for each in (file, file.parent))
        wanted = {str(each) for each in paths if QFileInfo.exists(str(each))}
        watched = {*self.files(), *self.directories()}
        for path in watched - wanted:
            self.removePath(path)
        for path in wanted - watched:
            self.addPath(path)
