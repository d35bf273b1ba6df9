"""The folder of images, tables and PDFs that stands beside an exported Markdown file."""

import hashlib
import io
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

import numpy as np

from ...core.settings import Settings
from ...errors import LecternError
from ...files.atomic import replacing
from ...files.spreadsheet import Cells, write_csv
from ...files.tables.reader import parse_table
from ...files.tables.settings import TableSettings
from ...files.tables.table import Column
from ..members import packed
from .demo import Side, files_of

MANIFEST = ".exported.json"  # the digests of the files that an export wrote, and so may replace


class Attachments:
    """Any other file in the folder, or one that has been edited since, is left as it is."""

    def __init__(self, markdown: Path) -> None:
        self._folder = markdown.resolve().with_name(_plain_name(markdown.stem) + "-files")
        self._files: dict[str, bytes] = {}
        self._earlier: set[str] = set()
        with suppress(OSError, ValueError, AttributeError):
            digests = json.loads((self._folder / MANIFEST).read_bytes())
            listed = (each for each in self._folder.iterdir() if each.name in digests)
            self._earlier = {f.name for f in listed if digests[f.name] == _digest(f.read_bytes())}

    def add(self, name: str, suffix: str, content: bytes) -> str:
        """Returns its address, as the Markdown gives it."""
        stem, copies = _plain_name(PurePath(name).stem), 1
        name = stem + suffix
        while not self._may_hold(name, content):
            name = f"{stem}-{(copies := copies + 1)}{suffix}"
        self._files[name] = content
        return f"{self._folder.name}/{name}"

    def with_files(self, settings: Settings) -> Side:
        """Adds a run's images, or its table, which has been cut down to what the scene shows."""
        files = files_of(settings)
        if not (isinstance(settings, TableSettings) and (source := settings.source)):
            images = {k: (each.name, packed(each).content or b"") for k, each in files.items()}
            return Side(settings, {k: self.add(n, ".png", png) for k, (n, png) in images.items()})
        names = [column.name for column in source.columns]
        write_csv(file := io.BytesIO(), names, [_cells(column) for column in source.columns])
        table = parse_table(file.getvalue().decode("utf-8-sig"), source.name)
        address = self.add(source.name, ".csv", file.getvalue())
        again = replace(settings, source=table, encoding="", variable="")
        return Side(_with_every_row(again, settings), {"source": address})

    def write(self) -> None:
        if self._files:
            try:
                self._folder.mkdir(exist_ok=True)
            except OSError as error:
                raise LecternError(f"Cannot make {self._folder}: {error.strerror}.") from error
            digests = {name: _digest(content) for name, content in self._files.items()}
            for name, content in {**self._files, MANIFEST: json.dumps(digests).encode()}.items():
                with replacing(self._folder / name) as draft:
                    draft.write_bytes(content)

    def remove_earlier(self) -> None:
        """What only the last export named, which may be a page that has been deleted since."""
        for name in self._earlier - self._files.keys():
            (self._folder / name).unlink(missing_ok=True)

    def _may_hold(self, name: str, content: bytes) -> bool:
        for own, held in self._files.items():
            if own.casefold() == name.casefold():
                return own == name and held == content
        return name in self._earlier or not (self._folder / name).exists()


def _with_every_row(again: TableSettings, saved: TableSettings) -> TableSettings:
    """Read from a file, its rows would be judged afresh, and its erased rows are not there."""
    assert saved.source
    if saved.source.settled and saved.x:
        points = again.table_points()
        if points.wild_labels or (points.wild is not None and points.wild.size):
            again = replace(again, wild="keep")
        if points.minus_one == "unlabelled":
            again = replace(again, minus_one="class")
    for key, usual in vars(type(again)()).items() if saved.source.withheld else ():
        if (without := replace(again, **{key: usual})).erased_rows != again.erased_rows:
            again = without
    return again


def _cells(column: Column) -> Cells:
    if not column.levels:
        return column.values
    names = *column.levels, ""
    return [names[code] for code in np.nan_to_num(column.values, nan=-1).astype(int)]


def _plain_name(stem: str) -> str:
    """Safe on every system, and in a Markdown link."""
    return re.sub(r"[^\w-]+", "-", stem).strip("-")[:80] or "file"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
