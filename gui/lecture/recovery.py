"""A copy of the unsaved lecture, which outlives a crash or a power cut."""

import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.lecture import SUFFIX, Scenes
from engine.lecture_file import write_lecture
from gui.preferences import home


class Copy:
    """It is locked while its window lives, so one that can be locked has lost its window."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "recovery" / f"{uuid.uuid4().hex}{SUFFIX}"
        self._note = self.path.with_suffix(".origin")
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only once its process is gone, however old

    @classmethod
    def orphan(cls, of: Path | None = None) -> "Copy | None":
        """One that a crash has left: of this lecture, or of any."""
        for copy in map(cls, sorted((home() / "recovery").glob(f"*{SUFFIX}"))):
            if (of is None or copy.origin == of.resolve()) and copy._lock.tryLock(0):
                return copy
        return None

    @property
    def origin(self) -> Path | None:
        """The file that the lecture belongs in, if it has one."""
        name = self._note.read_text("utf-8") if self._note.exists() else ""
        return Path(name) if name else None

    def keep(self, scenes: Scenes, origin: Path | None) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        self._note.write_text(str(origin.resolve()) if origin else "", "utf-8")
        write_lecture(scenes, self.path)

    def drop(self) -> None:
        if self._lock.isLocked():
            self.path.unlink(missing_ok=True)
            self._note.unlink(missing_ok=True)
            self.release()

    def release(self) -> None:
        self._lock.unlock()

    def set_aside(self) -> Path:
        """Keep a copy that would not open, without offering it at every launch."""
        kept = self.path.replace(self.path.with_suffix(".unopened"))
        self.drop()
        return kept
