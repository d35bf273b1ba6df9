"""A copy of the unsaved lecture, which outlives a crash or a power cut."""

import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.lecture import SUFFIX, Scenes
from engine.lecture_file import write_lecture
from gui.preferences import home


class Recovery:
    """A copy is locked while its window lives, so one that can be locked has lost its window."""

    def __init__(self) -> None:
        self._folder = home() / "recovery"
        self._copy = self._folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_of(self._copy)

    def adopt_orphan(self) -> Path | None:
        for copy in sorted(self._folder.glob(f"*{SUFFIX}")):
            if (lock := _lock_of(copy)).tryLock(0):
                self._copy, self._lock = copy, lock
                return copy
        return None

    def set_aside(self) -> None:
        """Keep a copy that would not open, without offering it at every launch."""
        self._copy.replace(self._copy.with_suffix(".unopened"))

    def keep(self, scenes: Scenes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_lecture(scenes, self._copy)

    def drop(self) -> None:
        if self._lock.isLocked():
            self._copy.unlink(missing_ok=True)
            self._lock.unlock()


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone, however old
    return lock
