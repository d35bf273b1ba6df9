"""An export cut into batches of scenes, which can be drawn on different cores."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TypeVar

from PySide6.QtWidgets import QApplication

from lectern.engine.lecture.own_scenes import lesson_files
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene import Scenes
from lectern.engine.lecture.scene_cache import SceneCache, is_same_run
from lectern.gui.export.page import PagePainter
from lectern.gui.export.parallel import helpers_for, in_parallel

PAGES_OF_A_BATCH = 12  # at least, since each part of a PDF has its own copy of the fonts
R = TypeVar("R")
Draw = Callable[[Pages, PagePainter, int], R]  # the last is the first scene's number, from 1


def draw_batches(
    draw: Draw[R], pages: Pages, painter: PagePainter, lengths: Sequence[int]
) -> list[R]:
    """What `draw` makes of each batch. `lengths` says about how many pages each scene has."""
    scenes, starts = pages.scenes, _starts(pages.scenes, lengths)
    # No other process may run the code of a lecturer's own lesson.
    helpers = 0 if lesson_files(scenes) else helpers_for(len(starts))
    cache = SceneCache() if helpers else pages.cache  # a run cannot be sent to a helper
    jobs = [
        partial(_drawn, draw, Pages(scenes[start:end], cache), painter, start + 1)
        for start, end in pairwise([*starts, len(scenes)])
    ]
    return in_parallel(jobs, helpers)


def _starts(scenes: Scenes, lengths: Sequence[int]) -> list[int]:
    """The index of each batch's first scene. Scenes of one run stay together, to share it."""
    starts = [0]
    for index, (before, scene) in enumerate(pairwise(scenes), 1):
        is_full = sum(lengths[starts[-1] : index]) >= PAGES_OF_A_BATCH
        if is_full and not is_same_run(before.recording, scene.recording):
            starts.append(index)
    return starts


def _drawn(draw: Draw[R], pages: Pages, painter: PagePainter, first: int) -> R:
    if not QApplication.instance():  # in a helper
        QApplication([])
    return draw(pages, painter, first)
