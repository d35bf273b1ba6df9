"""The hidden folders in which files are written, and the clearing of those that a kill has left."""

import os
import platform
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PREFIX = ".lectern-"
ABANDONED_SECONDS = 7 * 24 * 3600  # for a folder whose lock cannot tell
_PATTERN = PREFIX + "[0-9a-f]" * 16
# On Windows 0o700 means an owner-only ACL, which the finished file would take with it.
_MODE = 0o777 if sys.platform == "win32" else 0o700


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yields a new hidden folder in `parent`, and removes it afterwards.

    A file in it stays locked while its writer lives, and names the writer's computer.
    """
    _clear_abandoned(parent)
    folder = parent / (PREFIX + secrets.token_hex(8))
    folder.mkdir(_MODE)
    try:
        with _lock_file(folder).open("wb", buffering=0) as file:
            if _lock(file):
                file.write(_computer())  # only now, so that a name always vouches for the lock
            yield folder
    finally:
        _remove(folder)


def _remove(folder: Path) -> None:
    """Delete a folder, trying again for a moment, since Windows refuses while it is looked into."""
    for _ in range(20):
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.lexists(folder):
            return
        time.sleep(0.01)


def _clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(_PATTERN):
        with suppress(OSError):
            if _abandoned(folder):
                shutil.rmtree(folder)


def _abandoned(folder: Path) -> bool:
    with suppress(FileNotFoundError), _lock_file(folder).open("r+b") as file:
        # Another computer's lock may not show through a network drive or a synced folder.
        if file.read() == _computer():
            return _lock(file)
    touched = max(each.lstat().st_mtime for each in (folder, *folder.rglob("*")))
    return time.time() - touched > ABANDONED_SECONDS


def _lock(file: BinaryIO) -> bool:
    """Lock a file until it is closed. Returns False if it is taken, or its drive has no locks."""
    from filelock import lock_descriptor  # only now, since a launch writes nothing

    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return False


def _lock_file(folder: Path) -> Path:
    return folder / f"{folder.name}.lock"


def _computer() -> bytes:
    return os.fsencode(f"{platform.node()}\n")
