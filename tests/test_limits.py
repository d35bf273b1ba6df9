"""Past a stated limit, the refusal comes within a cap on memory and on processor time."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from lectern.engine.files.tables.reader import read_table

resource = pytest.importorskip("resource")
MAIN = str(Path(__file__).parents[1] / "main.py")


def capped(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

    command = [sys.executable, MAIN, *map(str, words)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def test_twenty_million_rows(tmp_path):
    (tmp_path / "long.csv").write_bytes(b"1,2\n" * 20_000_000)
    assert "2,000,000 rows" in capped("run", "em", "--data", tmp_path / "long.csv")


def test_a_workbook_with_one_far_cell(tmp_path):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [3, 5]):
        book.active.append(row)
    book.active.cell(1_000_000, 90, "stray")
    book.save(tmp_path / "far.xlsx")
    assert "cells" in capped("run", "em", "--data", tmp_path / "far.xlsx")


def test_a_far_cell_that_is_only_formatted_does_not_count(tmp_path):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [3, 5]):
        book.active.append(row)
    book.active.cell(1_000_000, 90).number_format = "0.00"
    book.save(tmp_path / "formatted.xlsx")
    assert read_table(tmp_path / "formatted.xlsx").columns[1].values.tolist() == [2, 5]


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_a_vast_image(tmp_path, side):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(1 << 20)))
    (tmp_path / "vast.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
    )
    assert "120 megapixels" in capped("run", "palette", "--data", tmp_path / "vast.png")


def test_a_lecture_that_unpacks_to_gigabytes(tmp_path):
    with zipfile.ZipFile(tmp_path / "vast.lectern", "w") as archive:
        archive.writestr("lecture.json", "{}")
        archive.getinfo("lecture.json").file_size = 3 << 30
    assert "2 GB" in capped("export", tmp_path / "vast.lectern", "--out", tmp_path / "out.pdf")


@pytest.mark.parametrize(
    ("line", "limit"), [(b"1,2\n", "2,000,000 rows"), (b"1" * 999 + b"\n", "500 MB")]
)
def test_a_small_gzip_that_unpacks_to_gigabytes(tmp_path, line, limit):
    (tmp_path / "vast.gz").write_bytes(gzip.compress(line * (10**7 // len(line))) * 400)
    assert limit in capped("run", "em", "--data", tmp_path / "vast.gz")


def test_arrays_that_declare_too_much(tmp_path):
    with (tmp_path / "vast.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**9, 2)}
        np.lib.format.write_array_header_1_0(file, header)
    with zipfile.ZipFile(tmp_path / "vast.npz", "w") as archive:
        archive.write(tmp_path / "vast.npy", "X.npy")
    savemat(tmp_path / "sparse.mat", {"X": sparse.csc_array((10**6, 1000))})
    for name in ("vast.npy", "vast.npz", "sparse.mat"):
        assert "500 MB" in capped("run", "em", "--data", tmp_path / name)


def test_a_struct_that_unpacks_to_too_much(tmp_path):
    file = io.BytesIO()
    savemat(file, {"s": {"X": np.zeros((10**6, 2))}}, do_compression=True)
    (tmp_path / "vast.mat").write_bytes(file.getvalue() + file.getvalue()[128:] * 60)
    assert "500 MB" in capped("run", "em", "--data", tmp_path / "vast.mat")


def test_a_sparse_table_that_fills_too_many_cells(tmp_path):
    (tmp_path / "wide").write_bytes(b"1 1:2 1900:3\n" * 1_000_000)
    assert "25,000,000 cells" in capped("run", "em", "--data", tmp_path / "wide")
