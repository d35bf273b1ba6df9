"""Plain data in a zip: JSON, which refers to the other members. It never holds code."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ..errors import LecternError
from ..progress import checkpoint
from .members import Member, packed

MOST_UNPACKED = 2 << 30
MOST_JSON = 64 << 20


def too_large() -> LecternError:
    return LecternError(
        f"The lecture unpacks to more than {MOST_UNPACKED >> 30} GB, Lectern's limit. "
        "Split it, or use smaller images."
    )


def _too_much_json() -> LecternError:
    return LecternError(
        f"The lecture has more than {MOST_JSON >> 20} MB of text, ink and settings, Lectern's "
        "limit. Split it, or erase some ink."
    )


class Packer:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._written: set[str] = set()
        self._unpacked = 0

    def write(self, name: str, plain: Any) -> None:
        # Piece by piece, since `dumps` would hold up the window's thread for all of the ink.
        text = "".join(json.JSONEncoder(allow_nan=False).iterencode(self._json(plain)))
        if len(text) > MOST_JSON:
            raise _too_much_json()
        if self._unpacked + len(text) > MOST_UNPACKED:
            raise too_large()
        self._archive.writestr(name, text, ZIP_DEFLATED)

    def _json(self, value: Any) -> Any:
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Mapping):
            return {key: self._json(each) for key, each in value.items()}
        if isinstance(value, tuple):
            return [self._json(each) for each in value]
        return self._member(value if isinstance(value, Member) else packed(value))

    def _member(self, member: Member) -> dict[str, Any]:
        if member.content is not None and member.path not in self._written:
            checkpoint("Saving the lecture", len(self._written) / (len(self._written) + 10))
            packing = ZIP_STORED if member.suffix in (".png", ".pdf") else ZIP_DEFLATED
            self._archive.writestr(member.path, member.content, packing, compresslevel=1)
            self._written.add(member.path)
            self._unpacked += member.weight
        return {"file": member.path, **self._json(member.details)}


class Unpacker:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members: dict[str, Member] = {}
        self._unpacked = 0
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise too_large()

    def json(self, name: str) -> Any:
        if self._archive.getinfo(name).file_size > MOST_JSON:
            raise _too_much_json()
        return json.loads(self._read(name))

    def plain(self, value: Any) -> Any:
        """Parsed JSON, with tuples for its lists and members for its references."""
        match value:
            case list():
                return tuple(map(self.plain, value))
            case {"float": "nan" | "inf" | "-inf" as words}:
                return float(words)
            case {"file": str(path), **details}:
                return self.member(path, self.plain(details))
            case dict():
                return {key: self.plain(each) for key, each in value.items()}
        return value

    def member(self, path: str, details: Mapping[str, Any]) -> Member:
        if path not in self._members:
            checkpoint("Opening the lecture", len(self._members) / len(self._archive.filelist))
            content = None
            with suppress(Exception):  # only the scenes that need it are spoilt
                content = self._read(path)
            self._members[path] = Member(PurePosixPath(path).suffix, content, details)
            self._unpacked += self._members[path].weight
            if self._unpacked > MOST_UNPACKED:
                raise too_large()
        first = self._members[path]
        return first if first.details == details else Member(first.suffix, first.content, details)

    def _read(self, name: str) -> bytes:
        info = self._archive.getinfo(name)
        with self._archive.open(info) as file:
            return file.read(info.file_size)  # no further, whatever the stream would inflate to
