"""Which lab a user's file belongs in."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .core.setting_types import File
from .errors import LecternError
from .files import arrays
from .files.images.arrays import array_photo
from .files.images.photo import Photo
from .files.refusals import Refusal, naming
from .files.tables.matrices import matrix_table
from .files.tables.reader import SUFFIXES as TABLE_SUFFIXES
from .files.tables.reader import read_tables
from .labs import TITLES, lab


def file_kind(lab_name: str) -> File:
    its_lab = lab(lab_name)
    kind = its_lab.lesson(its_lab.file_lesson).file_kind()
    assert kind
    return kind


def suffixes() -> list[str]:
    return sorted({suffix for name in TITLES for suffix in file_kind(name).suffixes})


def read_source(paths: Sequence[Path], in_front: str) -> object:
    """A table or an image; or one table, from its features and its labels."""
    if len(paths) == 1:
        return _read_alone(paths[0], in_front)
    images = set(suffixes()) - set(TABLE_SUFFIXES)
    if any(path.suffix.lower() in images for path in paths):
        raise LecternError("An image opens alone. Choose it with no other file.")
    return read_tables(paths)


def array_source(given: Mapping[str, ArrayLike], as_image: bool) -> object:
    """Arrays in memory, read as the variables of a .npz file are."""
    with naming(name := "data"):
        try:
            variables = {key: np.asarray(each) for key, each in given.items()}
        except ValueError:
            raise Refusal("has rows of different lengths. Give them all the same.") from None
        features, *labels = variables
        if not variables[features].size or variables[features].dtype.kind not in "biuf":
            raise Refusal("must be a path, or an array of real numbers.")
        worded = (key for key in labels if variables[key].dtype.kind not in "biuf")
        variables |= {key: variables[key].astype(str) for key in worded}
        if as_image:
            return array_photo(variables, Path(name))
        return matrix_table(variables, name, "")


def _read_alone(path: Path, in_front: str) -> object:
    """Where its name says nothing, it is tried as each kind, first as the tab in front takes."""
    kinds = list({kind.holds: kind for kind in map(file_kind, (in_front, *TITLES))}.values())
    suffix = path.suffix.lower()
    if suffix in arrays.SUFFIXES:
        pictured = any(map(arrays.is_image, arrays.read_arrays(path).values()))
        kinds = [kind for kind in kinds if (kind.holds is Photo) == pictured]
    refusals = []
    for kind in [kind for kind in kinds if suffix in kind.suffixes] or kinds:
        try:
            return kind.read(path)
        except LecternError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def lab_for(source: object, chosen: str | None) -> str:
    """The chosen tab if it takes this kind of data; else one that claims it, or the first."""
    if chosen and isinstance(source, file_kind(chosen).holds):
        return chosen
    able = [name for name in TITLES if isinstance(source, file_kind(name).holds)]
    return next((name for name in able if lab(name).claims(source)), able[0])
