"""Ten times the points, pixels or steps, through the whole of `lectern run`."""

import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.inputs import write_photo, write_table
from tests.benchmarks.measure import growth, lectern


def rows():
    with tempfile.TemporaryDirectory() as name:
        tables = [write_table(Path(name) / f"{n}.csv", n) for n in (100_000, 1_000_000)]
        photos = [write_photo(Path(name) / f"{n}.jpg", n) for n in (5, 50)]
        for what, sizes, words in (
            ("network, 100,000 to a million rows", tables, "network --iterations 10 --data"),
            ("em, 100,000 to a million rows", tables, "em --iterations 30 --data"),
            ("fisher, 100,000 to a million rows", tables, "fisher --iterations 5 --data"),
            ("palette, 5 to 50 megapixels", photos, "palette --iterations 30 --data"),
            ("network, 10,000 to 100,000 epochs", (10_000, 100_000), "network --iterations"),
        ):
            run = partial(lectern, "run", *words.split())
            yield growth(f"`lectern run` {what}", run, sizes, rounds=2)
