"""A file is written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import LecternError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes the target's place only if all goes well."""
    try:
        real = target.resolve()  # write through a link, not over it
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise PermissionError(0, "it is read-only, or not an ordinary file")
        with tempfile.TemporaryDirectory(prefix=".lectern-", dir=real.parent) as folder:
            draft = Path(folder) / target.name
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise LecternError(
            f"Cannot write {target.name}: {error.strerror or error}. "
            "Choose a folder that exists, has free space and lets you write."
        ) from error
