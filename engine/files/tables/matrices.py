"""A table from the variables of a .mat, .npy or .npz file: a matrix, and its labels."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Arrays, is_image
from ..refusals import Refusal, listed, quoted
from .cells import MISSING, clean
from .columns import MOST_LEVELS
from .layout import unique_names
from .sheet import check_size
from .table import Column, Table

_FEATURES = re.compile(r"features?|fea|inputs?|data|(?<![a-z])x|x(?![a-z])", re.IGNORECASE)
_LABELS = re.compile(r"labels?|targets?|class(es)?|(?<![a-z])y|y(?![a-z])", re.IGNORECASE)


def matrix_table(variables: Arrays, name: str, wanted: str) -> Table:
    flat = {key: _flat(each) for key, each in variables.items() if not is_image(each)}
    flat = {key: each for key, each in flat.items() if each.size > 1}
    offered = _offered(flat)
    if not offered:
        if any(map(is_image, variables.values())):
            raise Refusal("holds an image, not a table. Open it in the palette lab.")
        raise Refusal("holds only single numbers. Save a matrix with one point on each row.")
    choices = listed([quoted(each) for each in offered], 12)
    if wanted and wanted not in offered:
        raise Refusal(f"has no matrix {quoted(wanted)}. For variable, use one of {choices}.")
    chosen = wanted or offered[0]
    notices = [f"Read the variable {quoted(chosen)}, of {choices}."] if len(offered) > 1 else []

    matrix = flat[chosen]
    vectors = _companions(flat, chosen, offered)
    lengths = {len(each) for each in vectors.values()} & set(matrix.shape)
    rows, width = matrix.shape
    if (rows not in lengths) if lengths else (rows <= 3 and width > 2 * rows):
        matrix = matrix.T
        notices.append(f"Each column of {quoted(chosen)} is read as a point.")
    for key, each in vectors.items():
        if len(each) != len(matrix) and _is_pair(chosen, key):
            raise Refusal(
                f"has {len(matrix):,} rows in {quoted(chosen)}, but {len(each):,} in "
                f"{quoted(key)}. Give each point one label."
            )
    vectors = {key: each for key, each in vectors.items() if len(each) == len(matrix)}
    check_size(len(matrix), matrix.shape[1] + len(vectors))

    own = [""] * matrix.shape[1] if matrix.shape[1] > 1 else [chosen]
    names = unique_names([*own, *map(clean, vectors)], len(own) + len(vectors))
    columns = tuple(map(_column, names, (*matrix.T, *vectors.values())))
    beside = dict(zip(vectors, names[len(own) :], strict=True))
    paired = [key for key in vectors if _is_pair(chosen, key)] or list(vectors)
    target = beside[paired[0]] if len(paired) == 1 and len(own) > 1 else ""
    others = (chosen, *(key for key in offered if key != chosen))
    return Table(name, columns, tuple(notices), target=target, variables=others)


def _flat(array: NDArray[Any]) -> NDArray[Any]:
    """A row for each point: a vector stands upright, and a stack of pictures is unrolled."""
    array = np.atleast_1d(array.squeeze())
    return array.reshape(len(array), -1)


def _offered(flat: Arrays) -> list[str]:
    """The variables that could be features, the likeliest first."""
    numeric = [key for key, each in flat.items() if each.dtype.kind != "U"]
    free = [key for key in numeric if not any(_is_pair(other, key) for other in numeric)]
    offered = [key for key in free if flat[key].shape[1] > 1 or _FEATURES.search(key)]
    # Loose vectors of one length make one table, which goes by the name of the first.
    offered = offered or [*{len(flat[key]): key for key in reversed(free)}.values()]

    def merit(key: str) -> tuple[int, ...]:
        named = bool(_FEATURES.fullmatch(key)), bool(_FEATURES.search(key))
        return flat[key].shape[1] > 1, *named, flat[key].size

    return sorted(offered or list(flat), key=merit, reverse=True)


def _is_pair(features: str, labels: str) -> bool:
    """Their names differ only in their roles: X and y, Xval and yval, train_data and train_y."""
    roles = (_FEATURES, features), (_LABELS, labels)
    (one, found), (other, too) = (role.subn("", _words(name), 1) for role, name in roles)
    return bool(found and too) and one.split() == other.split()


def _words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def _companions(flat: Arrays, chosen: str, offered: list[str]) -> Arrays:
    """The vectors that belong to no other matrix. One-hot labels count as a vector."""
    vectors = {}
    for key, each in flat.items():
        owners = [other for other in offered if _is_pair(other, key)]
        if key == chosen or (owners and chosen not in owners):
            continue
        if each.shape[1] == 1:
            if owners or key not in offered or flat[chosen].shape[1] == 1:
                vectors[key] = each[:, 0]
        elif owners:
            each = each if len(each) in flat[chosen].shape else each.T
            if is_one_hot(each):
                vectors[key] = each.argmax(axis=1) + 1
            else:
                vectors |= {f"{key} {i}": column for i, column in enumerate(each.T, 1)}
    return vectors


def is_one_hot(matrix: NDArray[Any]) -> bool:
    return bool(((matrix == 1).sum(axis=1) == 1).all() and np.isin(matrix, (0, 1)).all())


def _column(name: str, values: NDArray[Any]) -> Column:
    if values.dtype.kind != "U":
        return Column(name, values.astype(float))
    written, indices = np.unique(values, return_inverse=True)
    words = [clean(each) for each in written[:MOST_LEVELS].tolist()]
    levels = sorted(set(words) - MISSING)
    places = {level: place for place, level in enumerate(levels)}
    codes = np.array([places.get(word, np.nan) for word in words], float)
    return Column(name, codes[np.minimum(indices, len(words) - 1)], tuple(levels) or None)
