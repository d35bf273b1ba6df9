"""Making a scene of what is on screen, with the ink that is on it."""

from dataclasses import replace

from ..core.stage import Stage
from ..errors import LecternError
from .ink import BOARD, on_step
from .recording import lasting
from .scene import Recording, Scene
from .snapshot import Origin, Snapshot
from .status import Screen

SHORT_LESSON = 20  # steps


def as_usual(stage: Stage, enlarged: int | None) -> Recording:
    """A new scene's demo. A run too brisk to step through plays; any other takes a few steps."""
    plays = stage.demo.pace > 5
    recording = lasting(stage, stage.demo.steps if plays else 4, plays=plays)
    return replace(recording, enlarged=enlarged)


def whole_lesson(stage: Stage) -> Recording:
    """A demo from the gallery. A short lesson, such as a derivation, lasts to its end."""
    usual = as_usual(stage, None)
    is_short = not usual.plays and stage.demo.steps <= SHORT_LESSON
    return lasting(stage, stage.demo.steps) if is_short else usual


def added(now: Snapshot, enlarged: int | None) -> Snapshot:
    return _captured(now, now.inserting(Scene(as_usual(now.tab().stage.still(), enlarged))))


def updated(now: Snapshot, enlarged: int | None) -> Snapshot:
    """The chosen scene opens on what is on screen, and lasts as long as it did."""
    assert now.scene
    old, ink = now.scene.recording, now.scene.ink
    new = lasting(now.tab().stage.still(), old.steps if old else 0, plays=bool(old and old.plays))
    new = replace(new, enlarged=enlarged, curtain=bool(old and old.curtain))
    if now.screen is Screen.ELSEWHERE:  # so its ink marked another picture
        ink = on_step(ink, BOARD)
    return _captured(now, now.with_scene(replace(now.scene, content=new, ink=ink)))


def steps_taken(now: Snapshot) -> int:
    """How many steps lie between the chosen scene's opening and the step on screen."""
    recording = now.scene.recording if now.scene else None
    follows = now.screen not in (Screen.ELSEWHERE, Screen.STILL)
    if not (recording and follows and now.tab().stage.cursor >= recording.start):
        raise LecternError("Click the scene, then step or play to where it ends.")
    return now.tab().stage.cursor - recording.start


def _captured(before: Snapshot, after: Snapshot) -> Snapshot:
    """The chosen scene becomes the tab's origin, and takes the lesson's own ink if that shows."""
    scene, tab, scratch = after.scene, after.tab(), dict(after.scratch)
    assert scene
    if before.screen is Screen.ELSEWHERE:
        own = scratch.pop((tab.lab.name, tab.stage.lesson.name), ())
        after = replace(after.with_scene(replace(scene, ink=own + scene.ink)), scratch=scratch)
    return after.with_tab(after.front, replace(tab, origin=Origin(scene.identity, tab.stage)))
