"""A file is written whole or not at all."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import LecternError
from .access import copy_access, create_like
from .drafts import draft_folder

_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


@contextmanager
def replacing(target: Path, check: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Yields a path to write to, which takes the target's place only if all goes well.

    `check` is called at the last moment, and may raise to leave the target as it is.
    """
    try:
        real = target.resolve()  # write through a link, not over it
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise PermissionError(0, "it is read-only, or not an ordinary file")
        if sys.platform == "win32" and real.exists():
            _refuse_if_open(real)
        with draft_folder(real.parent) as folder:
            draft = folder / target.name
            create_like(real, draft)
            yield draft
            _flush(draft, os.O_RDWR)
            copy_access(real, draft)
            check()
            draft.replace(real)
        with suppress(OSError):  # the file is saved, even where a folder cannot be flushed
            _flush(real.parent, os.O_RDONLY)
    except OSError as error:
        raise LecternError(
            f"Cannot write {target.name}: {error.strerror or error}. "
            "Choose a folder that exists, has free space and lets you write."
        ) from error


def same_file(one: Path | str, other: Path) -> bool:
    try:
        return other.samefile(one)
    except (OSError, ValueError):
        return False


def _refuse_if_open(file: Path) -> None:
    """Windows neither renames nor replaces a file that a program holds open."""
    try:
        file.rename(file)
    except PermissionError as error:
        raise LecternError(
            f"{file.name} is open in another program. Close it there, or choose another name."
        ) from error


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
    finally:
        os.close(descriptor)
