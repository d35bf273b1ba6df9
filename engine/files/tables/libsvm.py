"""The libsvm or svmlight format: a label, then index:value for each feature that is not 0."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ..refusals import Refusal
from .layout import unique_names
from .sheet import Line, check_size
from .table import Column, Table

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
# Several labels are matched only to be refused by name. With one pair, that could be a time of day.
_ROW = re.compile(
    rf"\s*(?:{_NUMBER}|\d+(?:,\d+)+(?=.*:.*:))(?:\s+(?:qid|\d+):(?:{_NUMBER}|nan|[-+]?inf))*\s*"
)
_CHARACTERS_AT_ONCE = 200_000
_LABEL = "label"


def is_libsvm(head: Sequence[Line]) -> bool:
    rows = [line.partition("#")[0] for _, line in head[:20]]
    fitting = [row for row in rows if _ROW.fullmatch(row)]
    return 2 * len(fitting) > len(rows) and any(":" in row for row in fitting)


def libsvm_table(lines: Iterator[Line], height: int, name: str) -> Table:
    from scipy.sparse import vstack

    blocks, labels, numbers, width = [], [], list[int](), 1
    for block in _blocks(lines):
        features, classes = _parsed(block)
        width = max(width, features.shape[1])
        check_size(height, width - 1)
        blocks.append(features)
        labels.append(classes)
        numbers += [number for number, _ in block]
    for features in blocks:
        features.resize(features.shape[0], width)
    matrix = vstack(blocks)
    # Indices usually count from 1, and then each is its column's number.
    values = matrix.T.toarray(order="C")[0 if (matrix.indices == 0).any() else 1 :]
    names = unique_names([], len(values))
    columns = (*map(Column, names, values), Column(_LABEL, np.concatenate(labels)))
    return Table(name, columns, lines=np.array(numbers, np.int32), target=_LABEL)


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    rows = (each for each in lines if each[1].partition("#")[0].strip())
    for first in rows:
        yield [first, *islice(rows, _CHARACTERS_AT_ONCE // max(len(first[1]), 200))]


def _parsed(block: list[Line]) -> Any:
    from sklearn.datasets import load_svmlight_file

    text = io.BytesIO("".join(line for _, line in block).encode(errors="replace"))
    try:
        return load_svmlight_file(text, zero_based=True)
    except (ValueError, OverflowError):
        for line in block if len(block) > 1 else ():
            _parsed([line])  # to name the line at fault
        raise Refusal(
            f"breaks the libsvm format on line {block[0][0]:,}. "
            "Each line needs one label, then index:value pairs with rising indices."
        ) from None
