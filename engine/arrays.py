"""Names for the kinds of array that cross module borders, and their weight."""

from dataclasses import fields, is_dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]


def size_of(value: object) -> int:
    """Roughly the bytes that a record, and the arrays within it, take."""
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if is_dataclass(value):
        return sum(size_of(getattr(value, each.name)) for each in fields(value))
    return sum(map(size_of, value)) if isinstance(value, tuple) else 32
