"""The variables of a .mat, .npy or .npz file. Nothing is ever unpickled."""

import math
import struct
import sys
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from ..progress import checkpoint
from .refusals import MATLAB, NUMPY, ZIP, Refusal, check_bytes, opened, unreadable

SUFFIXES = (".mat", ".npy", ".npz")

Arrays = dict[str, NDArray[Any]]

_READING = "Reading the arrays"
_SAVE_MAT = "Save it in MATLAB or Octave with save('data.mat', '-v7')."
_SAVE_NUMPY = "Save arrays of numbers with numpy.save or numpy.savez."
_MAT_COMPRESSED = 15
_MAT_ITEM_BYTES = {
    "double": 8, "single": 4, "logical": 1, "char": 4, "sparse": 8, "cell": 100, "struct": 100,
    **{f"{sign}int{bits}": bits // 8 for sign in ("", "u") for bits in (8, 16, 32, 64)},
}  # fmt: skip


def read_arrays(path: Path) -> Arrays:
    """The variables that hold real numbers, in the file's order. There is at least one."""
    return {name: each for name, each in read_variables(path).items() if each.dtype.kind != "U"}


def read_variables(path: Path, most_values: float = math.inf) -> Arrays:
    """The variables that hold real numbers or text. A .npy's one array is named after the file."""
    is_mat = path.suffix.lower() == ".mat"
    kind, own, remedy = (
        ("MATLAB", MATLAB, _SAVE_MAT) if is_mat else ("NumPy", NUMPY + ZIP, _SAVE_NUMPY)
    )
    with opened(path) as file, warnings.catch_warnings(action="ignore"):
        budget = _Budget(most_values)
        try:
            found = dict(_mat(file, budget) if is_mat else _numpy(file, path.stem, budget))
        except (Refusal, MemoryError):
            raise
        except Exception:  # The libraries raise many kinds.
            raise unreadable(file, f"a {kind} file", own, remedy) from None
        kinds = {each.dtype.kind for each in found.values() if each.size}
        if kinds.isdisjoint("biuf"):
            if "c" in kinds:
                raise Refusal("holds complex numbers. Save their real parts.")
            plain = "Save plain matrices, not tables, cells or objects." if is_mat else remedy
            raise Refusal(f"holds no array of numbers. {plain}")
    return {name: each for name, each in found.items() if each.size and each.dtype.kind in "biufU"}


def is_image(array: NDArray[Any]) -> bool:
    return array.ndim == 3 and array.shape[2] in (3, 4)


class _Budget:
    """Counts what a file declares, before any of it is allocated."""

    def __init__(self, most_values: float) -> None:
        self._most_values, self._values, self._bytes = most_values, 0, 0

    def spend(self, shape: tuple[int, ...], item_bytes: int) -> None:
        checkpoint(_READING, 0)
        values = math.prod(map(int, shape))
        self._values += values
        self._bytes += values * item_bytes
        check_bytes(self._bytes, so_far=True)
        if self._values > self._most_values:
            raise Refusal(f"holds more than {self._most_values:,} values. Save fewer of them.")


def _numpy(file: BinaryIO, stem: str, budget: _Budget) -> Iterator[tuple[str, NDArray[Any]]]:
    start = file.read(2)
    file.seek(0)
    if start.startswith(b"\x80"):
        raise Refusal(f"is a pickle, which could run code, so it is not opened. {_SAVE_NUMPY}")
    if start == b"PK":
        archive = zipfile.ZipFile(file)
        names = [name for name in archive.namelist() if name.endswith(".npy")]
        parts: dict[str, Any] = {name[:-4]: archive.open(name) for name in names}
    else:
        parts = {stem: file}
    plain = [name for name, part in parts.items() if not _declared(part, budget).hasobject]
    if parts and not plain:
        raise Refusal(
            f"holds pickled objects, which could run code, so it is not opened. {_SAVE_NUMPY}"
        )
    for name in plain:
        checkpoint(_READING, 0)
        array = npy.read_array(parts[name], allow_pickle=False)
        for field, each in [(f, array[f]) for f in array.dtype.names or ()] or [(name, array)]:
            yield field, _as_text(each) if each.dtype.kind in "SU" else each


def _as_text(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "S":
        return np.char.decode(array, errors="replace")
    # NumPy loads any four bytes as a character, and fails only when the text is used.
    codes = np.frombuffer(array.tobytes(), f"{array.dtype.byteorder}u4")
    if codes.max(initial=0) > sys.maxunicode:
        raise Refusal("is damaged: its text holds codes that are no characters. Save it again.")
    return array


def _declared(part: BinaryIO, budget: _Budget) -> np.dtype[Any]:
    is_first = npy.read_magic(part) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(part)
    budget.spend(shape, dtype.itemsize)
    part.seek(0)
    return dtype


def _mat(file: BinaryIO, budget: _Budget) -> Iterator[tuple[str, NDArray[Any]]]:
    from scipy.io import loadmat, whosmat

    header = file.read(128)
    if header.startswith((b"MATLAB 7.3", b"\x89HDF")):
        raise Refusal(f"is in the HDF5 format of MATLAB 7.3, which is not read. {_SAVE_MAT}")
    if header.startswith((b"#", b"Octave-1")):
        raise Refusal(f"is in Octave's own format, which is not read. {_SAVE_MAT}")
    if header.isascii() and header and b"\0" not in header and not header.startswith(b"MATLAB"):
        raise Refusal(f"is text, not a MATLAB file. End its name in .txt. Or: {_SAVE_MAT}")
    if header[126:] in (b"IM", b"MI"):
        _check_unpacked(file, "<" if header[126:] == b"IM" else ">")
    file.seek(0)
    declared = whosmat(file)  # type: ignore[arg-type]
    wanted = [each for each in declared if each[2] in _MAT_ITEM_BYTES]
    for _, shape, kind in wanted:
        budget.spend(shape, _MAT_ITEM_BYTES[kind])
    names = [name for name, _, _ in wanted if not name.startswith("__")]
    loaded = loadmat(file, variable_names=names)  # type: ignore[arg-type]
    for name in names:
        yield from _unwrapped(name, loaded[name], budget)


def _check_unpacked(file: BinaryIO, order: str) -> None:
    """A struct or a cell declares nothing of its contents' size, so they are measured."""
    size = 0
    while len(tag := file.read(8)) == 8:
        kind, length = struct.unpack(f"{order}II", tag)
        unpacker, end = zlib.decompressobj(), file.tell() + length
        while block := file.read(min(end - file.tell(), 1 << 14)):
            checkpoint(_READING, 0)
            size += len(unpacker.decompress(block) if kind == _MAT_COMPRESSED else block)
            check_bytes(size, so_far=True)


def _unwrapped(name: str, value: Any, budget: _Budget) -> Iterator[tuple[str, NDArray[Any]]]:
    """A variable as plain arrays: a struct's fields, a cell's words, or a sparse matrix in full."""
    if hasattr(value, "toarray"):
        if "." in name:
            budget.spend(value.shape, 8)
        yield name, value.toarray()
    elif not isinstance(value, np.ndarray):
        return
    elif value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _unwrapped(f"{name}.{field}", value[field].item(), budget)
    elif not value.dtype.hasobject:
        yield name, value
    elif all(isinstance(cell, np.ndarray) and cell.dtype.kind == "U" for cell in value.flat):
        yield name, np.array(["".join(cell.flat)[:100] for cell in value.flat]).reshape(value.shape)
