"""A million rows of x, y and label, beside the numpy reader that also allows gaps."""

import tempfile
from pathlib import Path

import numpy as np

from lectern.engine.files.spreadsheet import write_csv
from lectern.engine.files.tables.reader import read_table
from tests.benchmarks.measure import race, speed_up


def rows():
    random = np.random.default_rng(0)
    columns = [*random.normal(size=(2, 1_000_000)), random.integers(3, size=1_000_000)]
    with tempfile.TemporaryDirectory() as folder:
        path, read = Path(folder) / "points.csv", {}
        with path.open("wb") as file:
            write_csv(file, ["x", "y", "label"], columns)
        ours, peer = race(
            lambda: read.update(ours=[each.values for each in read_table(path).columns]),
            lambda: read.update(peer=np.genfromtxt(path, delimiter=",", skip_header=1).T),
            rounds=1,
        )
    assert np.array_equal(read["ours"], columns) and np.array_equal(read["peer"], columns)
    yield speed_up("Read a million rows of CSV", ours, "numpy.genfromtxt", peer, 1)
