"""Which lab a user's file belongs in."""

from collections.abc import Sequence
from pathlib import Path

from .core.setting_types import File
from .core.settings import declarations
from .errors import LecternError
from .files import arrays
from .files.images.photo import Photo
from .files.tables.reader import read_tables
from .labs import TITLES, lab


def file_kind(lab_name: str) -> File:
    its_lab = lab(lab_name)
    kind = declarations(its_lab.lesson(its_lab.file_lesson).demo.settings_type)["source"].kind
    assert isinstance(kind, File)
    return kind


def suffixes() -> list[str]:
    return sorted({suffix for name in TITLES for suffix in file_kind(name).suffixes})


def read_source(paths: Sequence[Path], in_front: str) -> object:
    """A table or an image; or one table, from its features and its labels."""
    kinds = [_kind_of(path, in_front, alone=len(paths) == 1) for path in paths]
    if len(paths) == 1:
        return kinds[0].read(paths[0])
    if any(kind.holds is Photo for kind in kinds):
        raise LecternError("An image opens alone. Choose it with no other file.")
    return read_tables(paths)


def _kind_of(path: Path, in_front: str, alone: bool) -> File:
    """A lone file whose name says nothing of its kind is what the tab in front takes."""
    kinds = [file_kind(name) for name in ((in_front, *TITLES) if alone else TITLES)]
    suffix = path.suffix.lower()
    if suffix in arrays.SUFFIXES:
        pictured = alone and any(map(arrays.is_image, arrays.read_arrays(path).values()))
        return next(kind for kind in kinds if (kind.holds is Photo) == pictured)
    return next((kind for kind in kinds if suffix in kind.suffixes), kinds[0])


def lab_for(source: object, chosen: str | None) -> str:
    """The chosen tab if it takes this kind of data; else one that claims it, or the first."""
    if chosen and isinstance(source, file_kind(chosen).holds):
        return chosen
    able = [name for name in TITLES if isinstance(source, file_kind(name).holds)]
    return next((name for name in able if lab(name).claims(source)), able[0])
