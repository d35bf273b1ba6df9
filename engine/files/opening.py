"""Which lab a user's file belongs in."""

from pathlib import Path

from ..kinds import File
from ..labs import TITLES, lab
from ..settings import declarations
from . import arrays
from .photo import Photo


def file_kind(lab_name: str) -> File:
    its_lab = lab(lab_name)
    kind = declarations(its_lab.lesson(its_lab.file_lesson).demo.settings_type)["source"].kind
    assert isinstance(kind, File)
    return kind


def suffixes() -> list[str]:
    return sorted({suffix for name in TITLES for suffix in file_kind(name).suffixes})


def read_source(path: Path, in_front: str) -> object:
    """A name that says nothing of its kind is read as what the tab in front takes."""
    if path.suffix.lower() in arrays.SUFFIXES:
        pictured = any(map(arrays.is_image, arrays.read_arrays(path).values()))
        kinds = (file_kind(name) for name in TITLES)
        return next(kind for kind in kinds if (kind.holds is Photo) == pictured).read(path)
    kinds = (file_kind(name) for name in (in_front, *TITLES))
    known = (kind for kind in kinds if path.suffix.lower() in kind.suffixes)
    return next(known, file_kind(in_front)).read(path)


def lab_for(source: object, chosen: str | None) -> str:
    """The chosen tab if it takes this kind of data; else one that claims it, or the first."""
    if chosen and isinstance(source, file_kind(chosen).holds):
        return chosen
    able = [name for name in TITLES if isinstance(source, file_kind(name).holds)]
    return next((name for name in able if lab(name).claims(source)), able[0])
