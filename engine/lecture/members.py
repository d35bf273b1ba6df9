"""Arrays, images and tables as bytes. What is listed here is all that a lecture holds of them."""

import hashlib
import io
import warnings
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from ..core.schema import FLAG, NUMBER, TEXT, WHOLE, Each, Maybe, Record
from ..errors import LecternError
from ..files.images.photo import Photo, check_size
from ..files.tables.table import Column, Table, Withheld

_WITHHELD = Record(
    Withheld,
    rows=Each(WHOLE),
    labels=Each(WHOLE),
    extent=Each(NUMBER),
    centre=Each(NUMBER),
    spread=Each(NUMBER),
)
_COLUMN = Record(dict, name=TEXT, levels=Maybe(Each(TEXT)))
_TABLE = Record(dict, name=TEXT, columns=Each(_COLUMN), settled=FLAG, withheld=Maybe(_WITHHELD))


@dataclass(frozen=True, eq=False)
class Member:
    """A part of a lecture's file, left packed until a scene needs it."""

    suffix: str
    content: bytes | None = field(repr=False)  # None if it is missing or damaged
    details: Mapping[str, Any] = field(default_factory=dict)  # an image's or a table's words

    @property
    def name(self) -> str:
        return str(self.details.get("name", ""))

    @cached_property
    def path(self) -> str:
        """Its name in the zip: a digest, so that what several scenes share is stored once."""
        return f"data/{hashlib.sha256(self.content or b'').hexdigest()[:24]}{self.suffix}"

    @cached_property
    def weight(self) -> int:
        """The memory that it takes: its bytes, plus an image's pixels."""
        with suppress(Exception):
            if self.suffix == ".png":
                image = self.image()
                return len(self.content or b"") + image.width * image.height * len(image.mode)
        return len(self.content or b"")

    def unpack(self) -> Any:
        if not self.details:
            return self._array()
        key = self.path, repr(self.details)
        if not (source := _sources.get(key)):
            source = _sources[key] = self._photo() if self.suffix == ".png" else self._table()
        return source

    def _file(self) -> io.BytesIO:
        if self.content is None:
            raise LecternError("A part of the lecture's file that it needs is missing or damaged.")
        return io.BytesIO(self.content)

    def _array(self) -> Any:
        return np.lib.format.read_array(self._file(), allow_pickle=False)

    def image(self) -> Image.Image:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(self._file(), formats=["PNG"])

    def _photo(self) -> Photo:
        image = self.image()
        check_size(self.name, *image.size)
        photo = Photo(self.name, np.asarray(image))
        if image.mode == "RGB":  # so nothing can be hidden in it, and it need not be packed again
            _packed[photo] = self
        return photo

    def _table(self) -> Table:
        fields = _TABLE.read(self.details)
        columns = zip(fields.pop("columns"), self._array(), strict=True)
        return Table(columns=tuple(Column(values=row, **each) for each, row in columns), **fields)


# Scenes of one file share it, and so whatever has been computed from it.
_sources: weakref.WeakValueDictionary[object, Photo | Table] = weakref.WeakValueDictionary()
# Recovery saves after every change, and a photograph takes seconds to pack.
_packed: weakref.WeakKeyDictionary[Photo, Member] = weakref.WeakKeyDictionary()


def is_file(value: object) -> bool:
    """Whether it is one of the user's tables or images, packed or not."""
    return isinstance(value, Table | Photo) or (isinstance(value, Member) and bool(value.details))


def unpacked(plain: Any) -> Any:
    """The plain data, with each member in it as its array, table or photograph."""
    if isinstance(plain, Mapping):
        return {key: unpacked(each) for key, each in plain.items()}
    if isinstance(plain, tuple):
        return tuple(map(unpacked, plain))
    return plain.unpack() if isinstance(plain, Member) else plain


def packed(value: Photo | Table | np.ndarray[Any, Any]) -> Member:
    if isinstance(value, Table):
        numbers = packed(np.array([column.values for column in value.columns], float))
        return Member(numbers.suffix, numbers.content, _TABLE.write(value))
    file = io.BytesIO()
    if not isinstance(value, Photo):
        np.save(file, value, allow_pickle=False)
        return Member(".npy", file.getvalue())
    if value not in _packed:
        Image.fromarray(value.pixels).save(file, "PNG", compress_level=2)
        _packed[value] = Member(".png", file.getvalue(), {"name": value.name})
    return _packed[value]
