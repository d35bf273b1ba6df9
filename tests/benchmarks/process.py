"""Launch time and memory, each in a fresh process beside a bare pyqtgraph window."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.inputs import write_photo
from tests.benchmarks.measure import Row, duration
from tests.engine.lessons import LESSONS

REPORT = """
def report():
    peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
    print(int(peak.split()[1]) / 1024, flush=True)
"""
BARE = """
import os
from PySide6 import QtCore
import pyqtgraph as pg
app = pg.mkQApp()
plot = pg.PlotWidget()
plot.plot([1, 3, 2])
plot.resize(app.primaryScreen().size())
plot.show()
def leave():
    report()
    os._exit(0)
plot.scene().sigPrepareForPaint.connect(lambda: QtCore.QTimer.singleShot(0, leave))
app.exec()
"""
# Lectern's own main, which runs SCRIPT's next part each time that the window has settled.
OURS = """
import os, sys, tests
from lectern import main
from lectern.gui.system import libraries as system
def prepare_qt(display, real=system.prepare_qt):
    real(display)
    from PySide6.QtCore import QTimer
    from lectern.gui.slide.view import SlideView
    def paint(view, event, real=SlideView.paintEvent, running=[]):
        real(view, event)
        if view.frame and not running:
            running.append(script(view.window(), view.player))
            def go_on():
                if view.player.engine.worker.idle and not view.player.playing:
                    view.repaint()
                    next(running[0], None) or os._exit(0)
            timer = QTimer(view, interval=5)
            timer.timeout.connect(go_on)
            timer.start()
    SlideView.paintEvent = paint
system.prepare_qt = prepare_qt
def script(window, player):
    window.resize(window.screen().size())
    from lectern.engine.core.tab import OpenLesson
    SCRIPT
    yield
main.main([])
"""
PLAY = "player.speed = 1e9", "player.toggle()", "yield 1", "report()"


def launch(program):
    """Seconds to its first line, and the peak memory in MB that each line reports."""
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", REPORT + program],
            stdout=subprocess.PIPE,
            env={**os.environ, "LECTERN_HOME": home},
        ) as process:
            first = process.stdout.readline()
            seconds = time.perf_counter() - started
            return seconds, [float(line) for line in (first, *process.stdout)]


def ours(*lines):
    return launch(OURS.replace("SCRIPT", "; ".join(lines)))


def launch_rows():
    """The time to the first picture, and the memory once that lesson has played to its end."""
    pairs = [(ours("report()"), launch(BARE)) for _ in range(5)]
    lectern, bare = (min(pair[side][0] for pair in pairs) for side in (0, 1))
    figure, peer = f"{duration(lectern)} ({lectern / bare:.1f}×)", f"bare window {duration(bare)}"
    yield Row("Launch to first picture", figure, peer, "2×", lectern <= 2 * bare)
    yield _memory_row("Memory, with a lesson played", ours(*PLAY)[1][0])


def _memory_row(what, peak):
    bare = launch(BARE)[1][0]
    figure, peer = f"{peak:.0f} MB ({peak / bare:.1f}×)", f"bare window {bare:.0f} MB"
    return Row(what, figure, peer, "2.5×", peak <= 2.5 * bare)


def rows():
    yield from launch_rows()
    peaks = {
        f"{lab} {lesson}": ours(
            f"player.send(lambda tab: tab.apply(OpenLesson({lesson!r})), {lab!r})",
            "yield 1",
            *PLAY,
        )[1][0]
        for lab, lesson in LESSONS
    }
    largest = max(peaks, key=peaks.get)
    yield _memory_row(f"Memory, hungriest lesson (`{largest}`)", peaks[largest])

    endless = "{'epochs': 100000, 'goal': 0, 'tolerance': 0}"
    _, (early, late) = ours(
        *(f"player.apply({endless})", "yield 1", "player.speed = 1e9"),
        *("player.play(10000)", "yield 1", "report()", "player.play()", "yield 1", "report()"),
    )
    figure = f"{early:.0f} MB, then {late:.0f} MB"
    yield Row("Memory after 10,000 and 100,000 epochs", figure, "", "flat", late < 1.1 * early)

    with tempfile.TemporaryDirectory() as folder:
        photo = write_photo(Path(folder) / "large.jpg", 50)
        opening = f"window.opener.open(__import__('pathlib').Path({str(photo)!r}))", "yield 1"
        (peak,) = ours(*opening, *PLAY)[1]
    yield Row("Memory in the window, 50 megapixels", f"{peak:.0f} MB", "", "1 GB", peak < 1000)
