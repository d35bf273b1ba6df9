"""A lesson's code as it is on disk. Reading it runs nothing."""

import ast
import hashlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import LecternError

SUFFIX = ".py"
MOST_BYTES = 4 << 20


def is_lesson_file(name: str | Path) -> bool:
    return str(name).lower().endswith(SUFFIX)


@dataclass(frozen=True)
class Source:
    """Just these bytes are run, so what was trusted cannot be swapped for something else."""

    path: Path
    files: Mapping[Path, bytes]  # its own, and those of the modules beside it that it imports

    @classmethod
    def read(cls, path: Path) -> "Source":
        files: dict[Path, bytes] = {}
        waiting = [path]
        while waiting:
            if (file := waiting.pop()) not in files:
                files[file] = _contents(file)
                beside = (path.with_name(name + SUFFIX) for name in _imports(files[file]))
                waiting += filter(Path.is_file, beside)
        return cls(path, files)

    @property
    def digest(self) -> str:
        named = sorted((file.name, code) for file, code in self.files.items())
        return hashlib.sha256(repr(named).encode()).hexdigest()


def _contents(file: Path) -> bytes:
    if not file.is_file():
        raise LecternError(f"Cannot open {file.name}: there is no such file.")
    try:
        with file.open("rb") as opened:
            code = opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise LecternError(f"Cannot open {file.name}: {error.strerror}.") from error
    if len(code) > MOST_BYTES:
        raise LecternError(f"{file.name} is over {MOST_BYTES >> 20} MB. Move its data to a file.")
    return code


def _imports(code: bytes) -> Iterator[str]:
    """The top-level modules that it names, other than Python's own."""
    names = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # running it will say so
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return (name for name in names if "." not in name and name not in sys.stdlib_module_names)
