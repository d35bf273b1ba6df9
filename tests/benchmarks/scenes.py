"""Scrolling 200 scenes, in the strip and in the overview, while their pictures come and after."""

import itertools
import time
from dataclasses import replace

import numpy as np

from lectern.engine.lecture.file import read_lecture
from lectern.gui.lecture.files import READY
from tests.benchmarks.measure import Row, duration
from tests.benchmarks.screen import frames_a_second, screen, smooth

SCENES = 200
PIXELS_A_FRAME = 40


def rows():
    ready = [scene for path in READY.values() for scene in read_lecture(path).scenes]
    scenes = [  # with titles of their own, so that no two share a picture
        replace(scene, title=f"{scene.name} {number}", identity=object())
        for number, scene in zip(range(SCENES), itertools.cycle(ready))
    ]
    with screen() as app:
        editor, started = app.window.scenes, time.perf_counter()
        app.window.player.amend(lambda model: model.insert(*scenes))
        app.settle()
        yield _scrolling(app, editor.list, "the strip, while its pictures come")
        app.spin(600, lambda: editor.thumbnails.done, 100)
        took = duration(time.perf_counter() - started)
        yield Row(f"Pictures of {SCENES} scenes, in the background", took, "", "", True)
        yield _scrolling(app, editor.list, "the strip")
        editor.toggle_overview()
        app.settle()
        yield _scrolling(app, editor.overview.list, "the overview")


def _scrolling(app, view, what):
    """To the end and back. Each frame is painted before the next is asked for."""
    bar, painted, work, ticks = view.verticalScrollBar(), [], [], itertools.count(1)

    def scroll():
        end, before = bar.maximum(), time.thread_time()
        bar.setValue(end - abs(next(ticks) * PIXELS_A_FRAME % (2 * end) - end))
        app.wait(lambda: True)
        painted.append(time.perf_counter())
        work.append(time.thread_time() - before)

    app.spin(8, scroll, 16)
    gaps, slow = np.diff(painted), duration(np.percentile(work, 99))
    ours = f"{frames_a_second(gaps)}; 99% take under {slow} of work"
    return Row(f"Scrolling {SCENES} scenes in {what}", ours, "", "60, 95% on time", smooth(gaps))
