"""What a handout shows: each scene once, as it ends."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..errors import LecternError
from ..progress import checkpoint
from .ink import BOARD, Ink
from .pages import Page, Pages
from .pdf.page import PdfPage, opened
from .scene import LONG_RUN, Board, Scene, Scenes
from .scene_cache import SceneCache

COMPARED_AT = 480, 360  # pixels


def without_overlays(scenes: Scenes) -> Scenes:
    """The scenes, with only the last overlay of each Beamer frame. It takes the ink of them all."""
    kept: list[Scene] = []
    for number, scene in enumerate(scenes):
        checkpoint("Finding overlays", number / len(scenes))
        if kept and _is_overlay(kept[-1], scene):
            scene = replace(scene, ink=tuple(dict.fromkeys((*kept.pop().ink, *scene.ink))))
        kept.append(scene)
    return tuple(kept)


def final_pages(scene: Scene, cache: SceneCache) -> Iterator[Page]:
    """One page, unless the scene has several derivations or a board that was drawn on."""
    if scene.recording:
        yield from _demo_pages(Pages((scene,), cache))
    else:
        ink = _on_one_page(scene.placed_ink, scene.content.end)
        yield Pages((replace(scene, ink=ink),), cache).last()
    if any(stroke.step == BOARD for stroke in scene.ink):
        yield Page(scene, None, Board(), BOARD)


def _demo_pages(pages: Pages) -> list[Page]:
    last, (scene,) = pages.last(), pages.scenes
    if not last.frame or last.step - scene.content.start > LONG_RUN:
        return [last]
    stage = last.frame.stage
    steps = (stage.seek(step) for step in range(scene.content.start, last.step + 1))
    lengths = [len(each.demo.caption(each.state).lines) for each in steps]
    # Fewer lines begin another derivation, or none.
    changes = enumerate(pairwise([*lengths, 0]), scene.content.start)
    ends = [step for step, (now, following) in changes if following < now]
    if last.ink or not ends:
        ends.append(last.step)
    ended = (replace(pages, step=step).last() for step in sorted({*ends}))
    return [replace(page, revealed=last.revealed) for page in ended]


def _on_one_page(ink: Ink, step: int) -> Ink:
    """Nothing moves between a slide's steps, so all ink that was drawn at one size fits it."""
    drawn = [stroke for stroke in ink if stroke.step != BOARD]
    return tuple(replace(each, step=step) for each in drawn if each.page == drawn[-1].page)


def _is_overlay(earlier: Scene, later: Scene) -> bool:
    """Whether both are pages of one frame: they share a label, or else the later only adds."""
    first, second = earlier.content, later.content
    if not (isinstance(first, PdfPage) and isinstance(second, PdfPage)):
        return False
    if first.heading != second.heading:
        return False
    with suppress(LecternError):  # which the page will show
        if first.document.path == second.document.path:
            with opened(first.document) as pdf:
                labels = pdf.label(first.number), pdf.label(second.number)
            if all(labels) and labels != (str(first.number), str(second.number)):
                return labels[0] == labels[1] and first.number < second.number
        return _only_adds(first, second)
    return False


def _only_adds(first: PdfPage, second: PdfPage) -> bool:
    """Whether all that changes was blank."""
    before, after = (page.pixels(COMPARED_AT).view(np.uint32) for page in (first, second))
    if before.shape != after.shape:
        return False
    colours, counts = np.unique(before, return_counts=True)
    return bool((before[before != after] == colours[counts.argmax()]).all())
