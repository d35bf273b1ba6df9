"""The only files that a written lecture may read: those inside its own folder."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from ...errors import LecternError

T = TypeVar("T")


class Folder:
    """For one reading of the lecture. What the reading before it made is kept, if still true."""

    def __init__(self, root: Path, before: "Folder | None" = None) -> None:
        self.root = root
        self.stamps: dict[Path, Hashable] = {}  # of each file named, from before it was read
        self._made: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = before._made if before else {}

    def path(self, name: object) -> Path:
        if not isinstance(name, str) or not name or "\0" in name:
            raise LecternError("Give a file's name, in quotes.")
        # Judged before any look at the disk, since Windows would call a server that a path names.
        written = PureWindowsPath(name)
        if not (written.anchor or ".." in written.parts or ":" in name):
            path = Path(os.path.realpath(self.root / name))
            if path.is_relative_to(self.root):
                return self.noted(path)
        raise LecternError(
            f"{name:.80} is outside the lecture's folder. Copy it there, and name it from there."
        )

    def noted(self, path: Path) -> Path:
        self.stamps.setdefault(path, _stamp(path))
        return path

    def stamps_now(self) -> dict[Path, Hashable]:
        return {path: _stamp(path) for path in list(self.stamps)}

    def once(self, key: Hashable, paths: list[Path], make: Callable[[], T]) -> T:
        """The very same result, until one of the files changes."""
        key = key, *(self.stamps[path] for path in paths)
        if key not in self._made:
            self._made[key] = self._before[key] if key in self._before else make()
        made: T = self._made[key]
        return made


def _stamp(path: Path) -> Hashable:
    try:
        stat = path.stat()
    except OSError:
        return path
    return path, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
