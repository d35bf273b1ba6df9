"""Frozen dataclasses and arrays, in a zip of JSON, NPY and PNG. It holds data only, never code."""

import io
import json
import math
import warnings
import weakref
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
from PIL import Image

from ..errors import LecternError
from ..progress import checkpoint
from .photo import Photo, check_size

MOST_UNPACKED = 2 << 30
MOST_JSON = 64 << 20

# Recovery saves after every change, and a photograph takes seconds to pack.
_packed: weakref.WeakKeyDictionary[Photo, bytes] = weakref.WeakKeyDictionary()


def too_large() -> LecternError:
    return LecternError(
        f"The lecture unpacks to more than {MOST_UNPACKED >> 30} GB, Lectern's limit. "
        "Split it, or use smaller images."
    )


class Packer:
    """An array that several scenes share is stored once."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members: dict[int, tuple[str, object]] = {}
        self._unpacked = 0

    def write_json(self, name: str, content: object) -> None:
        text = json.dumps(content, allow_nan=False)
        if len(text) > MOST_JSON or self._unpacked + len(text) > MOST_UNPACKED:
            raise too_large()
        self._archive.writestr(name, text, ZIP_DEFLATED)

    def pack(self, value: Any) -> Any:
        if isinstance(value, Photo):
            return {"image": self._member(value), "name": value.name, "notices": value.notices}
        if isinstance(value, np.ndarray):
            return {"array": self._member(value)}
        if isinstance(value, np.generic):
            return self.pack(value.item())
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": str(value)}
        if is_dataclass(value):
            held = {each.name: getattr(value, each.name) for each in fields(value) if each.init}
            return {"type": type(value).__name__, "fields": self.pack_all(held)}
        if hasattr(value, "_asdict"):
            return {"type": type(value).__name__, "fields": self.pack_all(value._asdict())}
        if isinstance(value, tuple):
            return [self.pack(each) for each in value]
        if value is None or isinstance(value, str | int | float):
            return value
        raise TypeError(f"a lecture cannot hold a {type(value).__name__}")

    def pack_all(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {key: self.pack(value) for key, value in values.items()}

    def _member(self, value: Photo | np.ndarray[Any, Any]) -> str:
        if id(value) not in self._members:
            checkpoint("Saving the lecture", len(self._members) / (len(self._members) + 10))
            if isinstance(value, Photo):
                name = f"images/{len(self._members)}.png"
                self._archive.writestr(name, _png(value), ZIP_STORED)
                self._unpacked += value.pixels.nbytes + len(_png(value))
            else:
                name, file = f"arrays/{len(self._members)}.npy", io.BytesIO()
                np.save(file, value, allow_pickle=False)
                self._archive.writestr(name, file.getvalue(), ZIP_DEFLATED, compresslevel=1)
                self._unpacked += file.tell()
            self._members[id(value)] = name, value  # held, so that its id is not used again
        return self._members[id(value)][0]


class Unpacker:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members: dict[str, Any] = {}
        self._records: dict[str, Any] = {}
        self._unpacked = sum(member.file_size for member in archive.infolist())
        if self._unpacked > MOST_UNPACKED:
            raise too_large()

    def read_json(self, name: str) -> Any:
        if self._archive.getinfo(name).file_size > MOST_JSON:
            raise too_large()
        return json.loads(self._read(name))

    def unpack(self, value: Any, types: Mapping[str, type]) -> Any:
        """Only the classes in `types` are ever built."""
        match value:
            case list():
                return tuple(self.unpack(each, types) for each in value)
            case {"float": str(words)}:
                return float(words)
            case {"array": str(name)}:
                if name not in self._members:
                    self._members[name] = np.lib.format.read_array(io.BytesIO(self._read(name)))
                return self._members[name]
            case {"image": str(name)}:
                if name not in self._members:
                    self._members[name] = self._photo(name, value)
                return self._members[name]
            case {"type": str(kind), "fields": dict(held)}:
                # What was one table in several scenes is one table again.
                key = f"{id(types[kind])} {json.dumps(held)}"
                if key not in self._records:
                    self._records[key] = types[kind](**self.unpack_all(held, types))
                return self._records[key]
            case dict():
                raise ValueError("an unknown kind of value")
        return value

    def unpack_all(self, values: Mapping[str, Any], types: Mapping[str, type]) -> dict[str, Any]:
        return {key: self.unpack(value, types) for key, value in values.items()}

    def _read(self, name: str) -> bytes:
        checkpoint("Opening the lecture", len(self._members) / len(self._archive.filelist))
        member = self._archive.getinfo(name)
        with self._archive.open(member) as file:
            return file.read(member.file_size)  # no further, whatever the stream would inflate to

    def _photo(self, member: str, entry: Mapping[str, Any]) -> Photo:
        packed = self._read(member)
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(packed), formats=["PNG"])
        check_size(str(entry["name"]), *image.size)
        self._unpacked += image.width * image.height * len(image.getbands())
        if self._unpacked > MOST_UNPACKED:
            raise too_large()
        photo = Photo(str(entry["name"]), np.asarray(image), tuple(map(str, entry["notices"])))
        _packed[photo] = packed
        return photo


def _png(photo: Photo) -> bytes:
    if photo not in _packed:
        file = io.BytesIO()
        Image.fromarray(photo.pixels).save(file, "PNG", compress_level=2)
        _packed[photo] = file.getvalue()
    return _packed[photo]
