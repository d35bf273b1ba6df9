"""The window at its hardest work."""

import math
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from lectern.engine import batch
from lectern.engine.core.tab import OpenLesson
from lectern.gui.export.dialog import ExportDialog
from lectern.gui.lecture.files import READY
from lectern.gui.presenter.class_screen import Mirror
from tests.benchmarks.inputs import write_photo, write_table
from tests.benchmarks.measure import Row, duration
from tests.benchmarks.screen import REFRESH, frames_a_second, rate, screen, smooth
from tests.engine.lessons import LESSONS

# TensorFlow Playground's set-up, with no stopping rule.
PLAYGROUND = {
    "dataset": "circle", "points": 500, "test": 0.5, "batch": 10, "activation": "tanh",
    "optimiser": "descent", "rate": 0.03, "epochs": 100_000, "goal": 0, "tolerance": 0,
}  # fmt: skip


def rows():
    with screen() as app, tempfile.TemporaryDirectory() as folder:
        yield from _training(app)
        yield _key_presses(app)
        yield from _many_points(app, Path(folder))
        yield _two_screens(app)
        yield from _stalls(app, Path(folder))


def _within(what, seconds, refreshes):
    target = f"{refreshes} refreshes"
    return Row(what, duration(seconds), "", target, seconds <= refreshes * REFRESH)


def _sandbox(app, hidden):
    app.window.player.apply(OpenLesson("sandbox", {**PLAYGROUND, "hidden": hidden}))
    app.settle()
    assert not app.message, app.message


def _training(app):
    for hidden in ((4, 2), (8, 8, 8), (8,) * 6):
        _sandbox(app, hidden)
        gaps = app.playing(3)
        what = f"Frames, hidden layers {','.join(map(str, hidden))}"
        yield Row(what, frames_a_second(gaps), "", "60", smooth(gaps))
    _sandbox(app, (4, 2))
    gaps = app.playing(4, speed=math.inf)
    epochs = app.run.state.iteration / 4
    live = app.frame.stage.demo_of(app.frame.stage.runs[-1])
    started = time.perf_counter()
    alone = batch.run(live, 2000).iteration / (time.perf_counter() - started)
    ours = f"{epochs:.0f} epochs a second ({epochs / alone:.0%}); frames {rate(gaps):.0f} a second"
    what = "Training at top speed, 4,2, 250 points, batch 10"
    met = epochs >= alone / 2 and rate(gaps) >= 30
    yield Row(what, ours, f"with no window {alone:.0f}", "half, at 30", met)
    app.window.player.seek(100_000)
    app.spin(600, lambda: app.frame.cursor == 100_000, 50)
    places = np.random.default_rng(0).integers(0, 100_000, 40).tolist()
    waits = [app.latency(lambda at=at: app.window.player.seek(at)) for at in places]
    yield _within("Scrub in 100,000 epochs, slowest of 40", max(waits), 6)


def _two_screens(app):
    """The class's window, as large as the screen, with the lecturer's view under way too."""
    app.open("network")
    _sandbox(app, (4, 2))
    presentation, painted, paint = app.window.presentation, [], Mirror.paintEvent
    alone = app.playing(3)

    def recorded(mirror, event):
        paint(mirror, event)
        painted.append(time.perf_counter())

    with patch.object(Mirror, "paintEvent", recorded):
        presentation.enter(rehearsing=True)
        presentation.class_screen.setGeometry(app.window.geometry().translated(900, 0))
        app.spin(1)
        painted.clear()
        app.playing(3)
        gaps = np.diff(painted)
    presentation.leave()
    app.spin(1)
    what = "Frames on the class's screen, beside the presenter's"
    return Row(what, frames_a_second(gaps), f"alone {frames_a_second(alone)}", "60", smooth(gaps))


def _many_points(app, folder):
    app.open("em", "sandbox")
    app.open_file(write_table(folder / "many.csv", 100_000), label="none")
    app.window.player.apply({"k": 4, "start": "split", "restarts": 1})
    app.settle()
    gaps = app.playing(3)
    what = "Frames, EM on 100,000 points, recoloured at each step"
    yield Row(what, frames_a_second(gaps), "", "60", smooth(gaps))


def _key_presses(app):
    def press():
        QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_PageDown)

    waits = {}
    for lab, lesson in LESSONS:
        app.window.player.send(lambda tab, name=lesson: tab.apply(OpenLesson(name)), lab)
        app.settle()
        presses = (app.spin(0.2) or app.latency(press) for _ in range(6) if not app.frame.finished)
        waits[f"{lab} {lesson}"] = max(presses)
    slowest = max(waits, key=waits.get)
    good = sum(wait <= 3 * REFRESH for wait in waits.values())
    ours = (
        f"{good} of {len(waits)} lessons; median {duration(np.median(list(waits.values())))}, "
        f"slowest `{slowest}` {duration(waits[slowest])}"
    )
    return Row(
        "Key press to picture, worst of 6, five a second",
        ours,
        "",
        "3 refreshes",
        good == len(waits),
    )


def _stalls(app, folder):
    window = app.window
    table, photo = write_table(folder / "big.csv", 10**6), write_photo(folder / "big.jpg", 50)

    def export():
        with (
            patch.object(ExportDialog, "exec", lambda dialog: dialog.what.setCurrentIndex(2) or 1),
            patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "a.pdf"), "")),
        ):
            window.commands.export(".pdf")

    for what, action in (
        ("loading a million rows", lambda: window.opener.open(table, at_launch=True)),
        ("loading 50 megapixels", lambda: window.opener.open(photo)),
        ("opening a ready lecture", lambda: window.files.open(next(iter(READY.values())))),
        ("exporting it as PDF", export),
    ):
        yield _within(f"Longest stall, {what}", app.wait_for(action).stall, 3)
        assert not app.message, app.message
    app.spin(5)  # until the "Saved" message has gone
    started = time.process_time()
    app.spin(5)
    share = (time.process_time() - started) / 5
    yield Row("CPU while paused", f"{share:.2%} of a core", "", "none", share < 0.001)
