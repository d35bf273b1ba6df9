"""The only files that a written lecture may read: those in its own folder, or its course's."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from ...errors import LecternError
from .course import MOST_LEVELS, course_of, is_allowed

T = TypeVar("T")
TEX_SUFFIXES = ".pdf", ".png", ".jpg", ".jpeg", ".svg"  # in the order tried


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
        if not (PureWindowsPath(name).anchor or ":" in name):
            path = Path(os.path.realpath(self.root / name))
            if is_allowed(path, self.root):
                return self.noted(path)
            if course := course_of(path, self.root):
                raise LecternError(
                    f"{name:.80} is outside the lecture's folder. Allow “{course.name}” as the "
                    f"window opens it, or give --root {course}."
                )
        raise LecternError(
            f"{name:.80} is outside the lecture's folder. Copy it there, and name it from there."
        )

    def picture(self, name: str) -> Path:
        """As `path`, but TeX omits the suffix, and Quarto and Slidev start at a site's root."""
        if name.startswith("/") and not PureWindowsPath(name).drive and "\0" not in name:
            above = (self.root, *self.root.parents[:MOST_LEVELS])
            sites = (each for each in above if (each / "_quarto.yml").is_file())
            for site in (*sites, self.root / "public", self.root):
                if os.path.isfile(inside := os.path.normpath(f"{site}{name}")):  # noqa: PTH113
                    return self.path(os.path.relpath(inside, self.root))
        path = self.path(name)
        others = () if path.suffix or os.path.isfile(path) else TEX_SUFFIXES  # noqa: PTH113
        return next(filter(os.path.isfile, (self.path(name + each) for each in others)), path)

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
