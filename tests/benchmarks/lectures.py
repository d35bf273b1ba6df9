"""What a lecturer waits for in the window, on a small lecture and on one ten times as large."""

import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from tests.benchmarks.inputs import SLIDE, scribbles, write_inked, write_markdown, write_pages
from tests.benchmarks.measure import Row, duration, growth
from tests.benchmarks.screen import REFRESH, screen
from tests.gui.driver import LEFT, PLAIN


def rows():
    with tempfile.TemporaryDirectory() as name, screen() as app:
        yield reload_row(app, Path(name), (10, 100))
        yield pen_row(app, Path(name), (100, 1000))
        yield _zoom_row(app, Path(name), (100, 1000))
        yield _overview_row(app, Path(name))
        yield from _commands(app, Path(name))


def _open(app, path):
    app.window.files.open(path)
    app.settle()
    assert not app.message, app.message


def reload_row(app, folder, sizes):
    small, large = (_reload(app, folder / f"followed-{n}.md", n) for n in sizes)
    what = "A saved Markdown file shows, {} to {} slides".format(*sizes)
    return Row(what, f"{duration(small)} to {duration(large)}", "", "100 ms", large <= 0.1)


def _reload(app, path, slides):
    """The median wait, from a save that changes the slide on screen until it has been painted."""

    def save(word):
        rest = "".join(map(SLIDE.format, range(slides - 1)))
        path.write_text(f"## {word}\n\n$x^{{{word}}}$\n\n{rest}")

    save(0)
    _open(app, path)
    waits = []
    for word in range(1, 12):
        app.spin(0.2)
        started = time.perf_counter()
        save(word)
        app.spin(5, lambda title=str(word): app.view.still.still.title == title, 1)
        app.view.repaint()
        waits.append(time.perf_counter() - started)
    return np.median(waits)


def pen_row(app, folder, sizes):
    small, large = (_pen_move(app, write_inked(folder / f"pen-{n}.lectern", n)) for n in sizes)
    what = "A move of the pen, on a slide with {} to {:,} strokes".format(*sizes)
    return Row(what, f"{duration(small)} to {duration(large)}", "", "1 refresh", large <= REFRESH)


def _pen_move(app, path):
    """The median time to take a move and paint it."""
    _open(app, path)
    pen, handle, waits = app.window.presentation.pen, app.window.windowHandle(), []
    pen.use("#0072B2")
    points = [app._in_window(QPointF(300 + 8 * n, 300 + 5 * n)) for n in range(40)]
    QTest.mousePress(handle, LEFT, PLAIN, points[0])
    for point in points[1:]:
        app.spin(REFRESH)
        waits.append(app.until_painted(partial(QTest.mouseMove, handle, point)))
    QTest.mouseRelease(handle, LEFT, PLAIN, points[-1])
    pen.put_down()
    app.wait_for(app.window.files.save)
    return np.median(waits)


def _zoom_row(app, folder, sizes):
    small, large = (_zoom_frame(app, folder / f"zoom-{n}.md", n) for n in sizes)
    what = "A frame of a zoom, in processor time, with {} to {:,} strokes".format(*sizes)
    return Row(what, f"{duration(small)} to {duration(large)}", "", "1 refresh", large <= REFRESH)


def _zoom_frame(app, path, strokes):
    """The mean time of all threads, as the wheel turns to and fro over a plot with ink."""
    _open(app, write_markdown(path, 2))
    app.window.clicker.go(1)
    app.key("F5")
    plot, owner = app.view.slide.plot_views["1.1"], app.window.lecture.status.scene.identity
    ink = scribbles(strokes, app.view.page.size().toTuple(), plot)
    ink = tuple(replace(stroke, step=app.frame.cursor) for stroke in ink)
    app.window.player.amend(lambda model: model.draw(owner, lambda _: ink))
    app.settle()
    notches, middle = cycle([1] * 5 + [-1] * 5), app.axes().rect.center()
    started, paints = time.process_time(), app.paints
    app.spin(2, lambda: app.turn_wheel(middle, next(notches)), 16)
    seconds = (time.process_time() - started) / (app.paints - paints)
    app.key("0")
    app.window.player.undo()
    app.key("Escape")
    return seconds


def _overview_row(app, folder):
    editor = app.window.scenes

    def overview(path):
        _open(app, path)
        editor.toggle_overview()
        app.spin(0.05)  # in which it asks for its pictures
        app.spin(600, lambda: editor.thumbnails.done)
        editor.overview.dismiss()

    lectures = [write_markdown(folder / f"overview-{n}.md", n) for n in (10, 100)]
    return growth(
        "Opening, until the overview has every picture, 10 to 100 scenes", overview, lectures
    )


def _commands(app, folder):
    window, handouts = app.window, app.window.handouts

    def whole_lecture(dialog):
        dialog.what.setCurrentIndex(dialog.what.count() - 1)
        if isinstance(dialog, ExportDialog):  # the part `exports` times them at full size
            dialog.across.setValue(320)
            dialog.down.setValue(180)
        return True

    def next_scene():
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_BracketRight)

    scenes = {
        "the next scene": next_scene,
        "a change, with its recovery copy": window.scenes.add,
        **{
            f"export as {suffix.upper()}": partial(window.commands.export, f".{suffix}")
            for suffix in ("png", "svg", "pdf", "html", "gif", "mp4")
        },
        "a notebook": partial(handouts.export_notebook, True),
        "a worksheet": partial(handouts.export_worksheet, False),
        "saving": window.files.save,
    }
    pages = {"the next page": next_scene, "the copy for students": handouts.copy_for_students}
    unused = (folder / f"handout-{n}" for n in count())
    with (
        patch.object(ExportDialog, "exec", whole_lecture),
        patch.object(WorksheetDialog, "exec", whole_lecture),
        patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(next(unused)), "")),
    ):
        written = [write_markdown(folder / f"{n}.md", n) for n in (10, 100)]
        yield from _on_both(app, "10 to 100 scenes", written, scenes)
        printed = [write_pages(folder / f"{n}.pdf", n) for n in (50, 500)]
        yield from _on_both(app, "50 to 500 pages", printed, pages)
        inked = [write_inked(folder / f"ink-{n}.lectern", n) for n in (100, 1000)]
        yield from _on_both(app, "100 to 1,000 strokes", inked, {})


def _on_both(app, sizes, paths, actions):
    """A row for opening, and for each action: how long it takes, and its longest stall."""
    waits = {}
    for path in paths:
        for what, action in {"opening": partial(app.window.files.open, path), **actions}.items():
            waits.setdefault(what, []).append(app.wait_for(action))
            assert not app.message, app.message
    for what, (small, large) in waits.items():
        stall = max(small.stall, large.stall)
        ours = f"{duration(small.seconds)} to {duration(large.seconds)}; stall {duration(stall)}"
        yield Row(
            f"Window: {what}, {sizes}", ours, "", "stall of 3 refreshes", stall <= 3 * REFRESH
        )
