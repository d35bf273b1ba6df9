"""Whole lectures and their handouts, small and ten times as large, by command and in the window."""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.ink import Stroke
from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from tests.benchmarks.measure import Row, duration, race
from tests.benchmarks.screen import REFRESH, screen
from tests.engine.lecture.pdfs import write_pdf

SIZES = 2, 20
SLIDE = """## Slide {0}

- A line of words, with $x_{{{0}}}^2$ among them

| Model | Cost |
|---|--:|
| One | {0} |

$$J = \\sum_{{i=1}}^{{{0}}} \\log p(x_i)$$

"""
DEMO = '## Demo {0}\n\n```lectern\nlab = "em"\nat = 1\nsteps = 1\n[set]\nseed = {0}\n```\n\n'
STEPS = "import tests; from lectern import api; [s.numbers for s in api.steps('network')[:{}]]"


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inputs = {
            "2 to 20 scenes": [_markdown(folder / f"{n}.md", n) for n in SIZES],
            "2 to 20 pages": [_pdf(folder / f"{n}.pdf", n) for n in SIZES],
            "50 to 500 pages": [_pdf(folder / f"{n}.pdf", n) for n in (50, 500)],
            "100 to 1,000 strokes": [_inked(folder / f"{n}.lectern", n) for n in (100, 1000)],
        }
        yield from _commands(inputs, folder)
        with screen() as app:
            yield _reload(app, folder / "followed.md")
            yield from _window(app, inputs, folder)


def _markdown(path, scenes):
    path.write_text("".join((SLIDE + DEMO).format(n) for n in range(scenes // 2)))
    return path


def _pdf(path, pages):
    return write_pdf(path, *(f"Page {n}|a line of words|and another" for n in range(pages)))


def _inked(path, strokes):
    """A hundred on each slide."""
    slide, _ = read_lecture(_markdown(path.with_suffix(".md"), 2)).scenes
    random = np.random.default_rng(0)

    def stroke():
        walk = random.uniform(200, 800, 2) + random.normal(0, 4, (60, 2)).cumsum(axis=0)
        return Stroke(0, "pen", "#D55E00", (1640, 922), tuple(walk.round(1).ravel().tolist()))

    inks = (tuple(stroke() for _ in range(100)) for _ in range(strokes // 100))
    write_lecture(tuple(replace(slide, ink=ink) for ink in inks), path)
    return path


def _commands(inputs, folder):
    def python(*words):
        subprocess.run([sys.executable, *words], check=True, capture_output=True)

    def lectern(words, size):
        python("main.py", *(word.format(size, out=folder / "out") for word in words.split()))

    def growth(what, run, sizes):
        small, large = race(*(partial(run, size) for size in sizes), rounds=1)
        ours = f"{duration(small)} to {duration(large)} ({large / small:.1f}×)"
        return Row(what, ours, "", "at most about 10×", large <= 11 * small)

    scenes, pages, many_pages, strokes = inputs
    for what, words, grown in (
        ("`run` a Markdown lecture", "run {}", scenes),
        ("`run` a PDF", "run {}", many_pages),
        *(
            (f"`export` as {suffix.upper()}", f"export {{}} --out {{out}}.{suffix}", scenes)
            for suffix in ("png", "svg", "pdf", "html", "gif", "ipynb", "lectern")
        ),
        ("`export` as MP4, 640×360", "export {} --size 640x360 --out {out}.mp4", scenes),
        ("`export` a worksheet's key", "export {} --key --out {out}.pdf", scenes),
        ("`export` a PDF as slides", "export {} --out {out}.pdf", pages),
        ("`export` a PDF for students", "export {} --out {out}.lectern", pages),
        ("`export` ink as PDF", "export {} --out {out}.pdf", strokes),
    ):
        yield growth(f"{what}, {grown}", partial(lectern, words), inputs[grown])
    one_step = partial(lectern, "run em --iterations 0 --step 0 --set points={}")
    yield growth("`run --step`, 500 to 5,000 points", one_step, (500, 5000))
    yield growth("`api.steps`, 30 to 300 steps", lambda n: python("-c", STEPS.format(n)), (30, 300))


def _reload(app, path):
    """From a save that changes the slide on screen until that slide has been painted."""

    def save(word):
        path.write_text(f"## {word}\n\n$x^{{{word}}}$\n\n" + "".join(map(SLIDE.format, range(99))))

    save(0)
    app.window.files.open(path)
    app.settle()
    waits = []
    for word in range(1, 16):
        app.spin(0.2)
        started = time.perf_counter()
        save(word)
        app.spin(5, lambda title=str(word): app.view.still.still.title == title, 1)
        app.view.repaint()
        waits.append(time.perf_counter() - started)
    wait = np.median(waits)
    return Row("A save shows, among 100 slides", duration(wait), "", "100 ms", wait <= 0.1)


def _window(app, inputs, folder):
    window, handouts = app.window, app.window.handouts

    def whole_lecture(dialog):
        dialog.what.setCurrentIndex(dialog.what.count() - 1)
        if isinstance(dialog, ExportDialog):  # its size is the other process's concern
            dialog.across.setValue(320)
            dialog.down.setValue(180)
        return True

    def click():
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_BracketRight)

    def draw():
        window.presentation.pen.use("#D55E00")
        app.drag(QPointF(300, 300), QPointF(700, 500))
        window.presentation.pen.put_down()

    scenes, pages, many_pages, strokes = inputs
    unused = (folder / f"handout-{n}" for n in count())
    exports = (".png", ".svg", ".pdf", ".html", ".gif", ".mp4")
    actions = {
        scenes: {
            "the next scenes": [click] * 4,
            "a change, with its recovery copy": [window.scenes.editor.add],
            "the six drawn exports": [partial(window.commands.export, each) for each in exports],
            "a notebook": [partial(handouts.export_notebook, True)],
            "a worksheet": [partial(handouts.export_worksheet, False)],
            "saving": [window.files.save],
        },
        pages: {"the copy for students": [handouts.copy_for_students]},
        many_pages: {"the next pages": [click] * 4},
        strokes: {"one more stroke": [draw], "saving": [window.files.save]},
    }
    with (
        patch.object(ExportDialog, "exec", whole_lecture),
        patch.object(WorksheetDialog, "exec", whole_lecture),
        patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(next(unused)), "")),
    ):
        for grown, named in actions.items():
            stalls = {}
            for path in inputs[grown]:
                for what, each in {"opening": [partial(window.files.open, path)], **named}.items():
                    stalls.setdefault(what, []).append(max(map(app.longest_stall, each)))
                    assert not app.message, app.message
            for what, (small, large) in stalls.items():
                ours, met = (
                    f"{duration(small)} to {duration(large)}",
                    max(small, large) <= 3 * REFRESH,
                )
                yield Row(f"Longest stall, {what}, {grown}", ours, "", "3 refreshes", met)
