"""A copy of the unsaved lecture, which outlives a crash or a power cut."""

import os
import sys
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.engine.lecture.file import Opened
from lectern.engine.lecture.recovery import write_copy
from lectern.engine.lecture.scene import SUFFIX
from lectern.gui.preferences import home


class RecoveryCopy:
    """Its window keeps it locked, so one that can be locked is from a crash."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "recovery" / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only once its process is gone, however old

    @classmethod
    def orphans(cls) -> list["RecoveryCopy"]:
        """The copies that no window on this computer has, the newest first."""
        found = []
        for path in (home() / "recovery").glob(f"*{SUFFIX}"):
            with suppress(OSError):  # its window has just dropped it
                copy = cls(path)
                if copy.claim() or copy.holder != _this_computer():
                    copy.release()
                    found.append((path.stat().st_mtime, copy))
        return [copy for _, copy in sorted(found, key=lambda each: -each[0])]

    @property
    def holder(self) -> str:
        """The computer whose window locked it, if that can be read."""
        return str(self._lock.getLockInfo()[1])

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def keep(self, lecture: Opened) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LecternError(f"Cannot make {self.path.parent}: {error.strerror}.") from error
        self.claim()
        with replacing(self.path) as draft, draft.open("wb") as file:
            write_copy(file, lecture)

    def drop(self) -> None:
        self.release()
        with suppress(OSError):
            for each in self.path.parent.glob(f"{self.path.stem}.*"):
                if each.suffix != ".unopened":
                    each.unlink()

    def release(self) -> None:
        self._lock.unlock()

    def set_aside(self) -> Path:
        """Keep a copy that would not open, without offering it at every launch."""
        kept = self.path.replace(self.path.with_suffix(".unopened"))
        self.drop()
        return kept


def _this_computer() -> str:
    """This computer's name, as Qt writes it in a lock."""
    windows = sys.platform == "win32"
    return os.environ.get("COMPUTERNAME", "") if windows else QSysInfo.machineHostName()
