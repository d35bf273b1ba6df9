"""What the next press will bring: shown on the presenter's screen, and prepared in a lull."""

from contextlib import suppress
from dataclasses import replace

from ..core.frame import frame_of, veiled_frame
from ..errors import LecternError
from .overlays import with_earlier_ink
from .pages import Page, Pages
from .scene import next_shown, without_hidden
from .scene_cache import SceneCache
from .snapshot import Snapshot
from .status import Screen


def prefetch(now: Snapshot, cache: SceneCache) -> None:
    if now.front in now.tabs:
        now.tab().prefetch()
    for by in (1, -1):
        if (index := next_shown(now.scenes, now.index, by)) is not None:
            with suppress(LecternError):
                cache.prepare(now.scenes[index])
    if now.screen is Screen.PREPARED and now.scene and now.scene.recording:
        now.tab().stage.seek(now.scene.recording.end)


def coming(now: Snapshot, asks_first: bool, cache: SceneCache) -> Page | None:
    """The page that the next press leads to, after any play; or None if the lecture is over."""
    if page := now.still:
        if page.still and page.step < page.still.end:
            return replace(page, step=page.step + 1)
    else:
        stage, scene = now.tab().stage, None if now.screen is Screen.ELSEWHERE else now.scene
        script = scene.recording if scene else None
        at_end = stage.finished or bool(script and stage.cursor >= script.end)
        here = Page(scene, step=stage.cursor, revealed=now.revealed)
        if scene and scene.side_words and now.revealed < scene.side_words.due(at_end):
            return replace(here, frame=frame_of(stage.still()), revealed=now.revealed + 1)
        if not at_end:
            if asks_first:
                return replace(here, frame=veiled_frame(stage))
            stage = stage.seek(script.end if script and script.plays else stage.cursor + 1)
            return replace(here, frame=frame_of(stage.still()), step=stage.cursor)
        if not scene:
            return None
    following = without_hidden(with_earlier_ink(now.scenes)[now.index + 1 :])
    return Pages(following, cache).first() if following else None
