"""What the next press will bring, for the presenter's screen."""

from dataclasses import replace

from ..core.frame import frame_of, veiled_frame
from .history import Snapshot
from .pages import Page, Pages
from .rehearsal import Rehearsals


def coming(
    now: Snapshot, follows_scene: bool, asks_first: bool, rehearsals: Rehearsals
) -> Page | None:
    """Of a scene that plays, its end. None at the end of everything."""
    if page := now.still:
        if page.still and page.step < page.still.end:
            return replace(page, step=page.step + 1)
    else:
        stage, scene = now.tabs[now.front].stage, now.scene if follows_scene else None
        script = scene.recording if scene else None
        if not (stage.finished or (script and stage.cursor >= script.end)):
            if asks_first:
                return Page(scene, veiled_frame(stage), step=stage.cursor)
            stage = stage.seek(script.end if script and script.plays else stage.cursor + 1)
            return Page(scene, frame_of(stage.still()), step=stage.cursor)
        if not scene:
            return None
    following = now.scenes[now.index + 1 :]
    return Pages(following, rehearsals).first() if following else None
