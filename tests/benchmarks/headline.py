"""The table in docs/performance.md: what a user would ask about, in under four minutes."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lectern.gui.lecture.files import READY
from tests.benchmarks import em, frames, lectures, network, process
from tests.benchmarks.inputs import write_pages, write_photo, write_table
from tests.benchmarks.measure import Row, duration, lectern, race
from tests.benchmarks.screen import REFRESH, screen

LECTURE = next(iter(READY.values()))


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from process.launch_rows()
        with screen() as app:
            yield frames.playing_row(app)
            yield _opening(app, "Open a ready lecture", LECTURE)
            yield _clicks(app)
            yield _opening(app, "Open a PDF of 500 pages", write_pages(folder / "long.pdf", 500))
            yield lectures.reload_row(app, folder, (10, 100))
            yield lectures.pen_row(app, folder, (100, 1000))
        yield _exports(folder)
        yield _large_files(folder)
    yield em.iteration(100_000, 4, 10)
    yield from (network.row(*case) for case in (network.SMALL_BATCHES, network.FULL_BATCH))


def _opening(app, what, path):
    wait = app.wait_for(lambda: app.window.files.open(path))
    assert app.window.lecture.scenes and not app.message, app.message
    return Row(what, duration(wait.seconds))


def _clicks(app, most=100):
    """Through the open lecture, five a second. One that only stops a run has no picture."""
    click = partial(QTest.keyClick, app.window.windowHandle(), Qt.Key.Key_PageDown)
    waits = []
    for _ in range(most):
        app.spin(0.2)
        app.settle()  # or the last step's motion would pass for this one's picture
        if wait := app.until_painted(click):
            waits.append(wait)
    middle, most_of = np.percentile(waits, (50, 95))
    ours = f"median {duration(middle)}, slowest {duration(max(waits))}"
    what = f"A click to its picture, {most} in that lecture"
    return Row(what, ours, "", "95% in 3 refreshes", most_of <= 3 * REFRESH)


def _exports(folder):
    def export(suffix):
        return lambda: lectern("export", LECTURE, "--out", folder / f"out.{suffix}")

    pdf, page = map(duration, race(export("pdf"), export("html"), rounds=1))
    return Row("Export a ready lecture", f"PDF {pdf}, web page {page}")


def _large_files(folder):
    table, photo = write_table(folder / "a.csv", 10**6), write_photo(folder / "a.jpg", 12)
    fitted, reduced = race(
        lambda: lectern("run", "em", "--iterations", 30, "--data", table),
        lambda: lectern("run", "palette", "--data", photo, "--out", folder / "a.png"),
        rounds=1,
    )
    what = "30 steps of EM on a million rows of CSV; a 12 MP photograph to a saved palette PNG"
    return Row(what, f"{duration(fitted)}; {duration(reduced)}")
