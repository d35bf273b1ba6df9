"""The open lecture: its scenes, the position, the tabs, their undo history, and its file.

It lives on the engine thread, so commands take effect in the order in which they were given: a
save sees every change made before it. Views hold only the `Status` that it publishes.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from .. import labs
from ..core.frame import Frame, frame_of
from ..core.setting_types import Integer
from ..core.stage import Stage
from ..core.tab import TabModel
from ..errors import LecternError
from .coming import coming
from .file import Opened, Version
from .history import Change, Origin, Snapshot, Tab, UndoHistory
from .ink import BOARD, Ink, on_step
from .members import Member
from .pages import Page
from .recording import lasting
from .rehearsal import Rehearsals
from .scene import MOST_STEPS, Recording, Scene, Scenes
from .slide import TextSlide, retyped
from .status import Screen, Status
from .written.manuscript import Manuscript
from .written.revision import merged


class LectureModel:
    """A command returns any new frame to show. One that fails changes nothing."""

    def __init__(self) -> None:
        self.status = Status()
        self._now = Snapshot(next(iter(labs.TITLES)))
        self._history = UndoHistory()
        self._rehearsals = Rehearsals()
        self._saved: Scenes | None = ()  # None if they were recovered
        self._listeners: list[Callable[[Status], object]] = []

    def subscribe(self, listener: Callable[[Status], object]) -> None:
        self._listeners.append(listener)

    @property
    def tab(self) -> Tab:
        """The one in front, for looking at."""
        return self._tab(self._now.front)

    def work(
        self, command: Callable[[TabModel], Frame], lab: str = "", gesture: object = None
    ) -> Frame:
        """In the tab in front, or in one that is named and comes to the front."""
        lab = lab or self._now.front
        tab = self._tab(lab)
        frame = command(new := replace(tab))
        if new.origin and new.origin.stage.lesson is not frame.stage.lesson:
            new.origin = None
        edited = lab in self._now.tabs and frame.stage.edited_since(tab.stage)
        self._become(self._now.with_tab(lab, new), undoable=edited, gesture=gesture)
        return frame

    def move(self, action: Callable[[Stage], Stage]) -> Frame | None:
        return None if self._now.still else self.work(lambda tab: tab.move(action))

    def anticipate(self) -> None:
        """Prepare what the clicker may ask for, while the lecturer talks."""
        now = self._now
        if now.front in now.tabs:
            self.tab.anticipate()
        for index in (now.index + 1, now.index - 1):
            if 0 <= index < len(now.scenes):
                with suppress(LecternError):
                    self._rehearsals.rehearse(now.scenes[index])
        if self.status.screen is Screen.PREPARED and now.scene and now.scene.recording:
            self.tab.stage.seek(now.scene.recording.end)

    def go(self, index: int, *, to_end: bool = False) -> Frame | None:
        now = self._now
        if not 0 <= index < len(now.scenes):
            return None
        after, frame = self._arrived(replace(now, index=index), to_end)
        # Work that this replaces must be undoable, but a mere click must not end a redo.
        replaces_work = frame is not None and self._holds_work(after.front)
        self._become(after, undoable=replaces_work and not self._history.undone)
        return frame

    def go_by(self, scenes: int) -> Frame | None:
        return self.go(self._now.index + scenes)

    def turn(self, by: int) -> Frame | None:
        """Through the steps of the still on screen, and on into the scene beside it."""
        now, page = self._now, self._now.still
        if page and page.still and 0 <= page.step + by <= page.still.end:
            self._become(replace(now, step=page.step + by))
            return None
        return self.go(now.index + by, to_end=by < 0)

    def rewrite(self, scenes: Scenes, index: int, gesture: object = None) -> Frame | None:
        """Any other change to the scenes. The one chosen comes on screen, unless it is there."""
        now, frame = self._now, None
        after = replace(now, scenes=scenes, index=max(min(index, len(scenes) - 1), 0))
        if not (now.scene and after.scene and _stays(now.scene, after.scene)):
            after, frame = self._arrived(after)
        self._become(after, undoable=True, gesture=gesture)
        return frame

    def insert(self, *scenes: Scene) -> Frame | None:
        """After the chosen scene."""
        old, at = self._now.scenes, min(self._now.index + 1, len(self._now.scenes))
        return self.rewrite((*old[:at], *scenes, *old[at:]), at)

    def begin(self) -> Frame | None:
        """Presenting goes on from a scene that the user has gone to, or starts at the first."""
        origin = self._tab(self._now.front).origin
        there = self._now.still or (self.status.screen.is_scene and origin and origin.arrived)
        return None if there else self.go(0)

    def add(self, enlarged: int | None = None) -> None:
        """A run too brisk to step through plays; any other takes a few steps."""
        stage, now = self._on_screen(), self._now
        demo = stage.demo_of(stage.runs[-1])
        plays = demo.pace > 5
        recording = lasting(stage, demo.horizon if plays else 4, plays=plays)
        index = min(now.index + 1, len(now.scenes))
        ink, scratch = self._take_scratch(recording)
        scenes = (*now.scenes[:index], Scene(replace(recording, enlarged=enlarged), ink=ink))
        self._capture(
            replace(now, scenes=scenes + now.scenes[index:], index=index, scratch=scratch)
        )

    def update(self, enlarged: int | None = None) -> None:
        """Make the chosen scene open on what is on screen."""
        if scene := self._now.scene:
            old = scene.recording
            new = lasting(self._on_screen(), old.steps if old else 0, plays=bool(old and old.plays))
            new = replace(new, enlarged=enlarged, curtain=bool(old and old.curtain))
            ink, scratch = self._take_scratch(new)
            elsewhere = self.status.screen is Screen.ELSEWHERE  # so its ink marked another picture
            ink += on_step(scene.ink, BOARD) if elsewhere else scene.ink
            after = self._with(replace(scene, content=new, ink=ink))
            self._capture(replace(after, scratch=scratch))

    def end_here(self) -> None:
        scene = self._now.scene
        follows = self.status.screen not in (Screen.ELSEWHERE, Screen.STILL)
        steps = self.tab.stage.cursor - scene.recording.start if scene and scene.recording else -1
        if not (scene and follows and steps >= 0):
            raise LecternError("Click the scene, then step or play to where it ends.")
        self.pace(scene.identity, steps=steps)

    def amend(self, identity: object, **words: Any) -> None:
        """Set the title, the subtitle or the notes of a scene, if it is still there."""
        if (index := self._now.find(identity)) is not None:
            self._become(self._with(replace(self._now.scenes[index], **words)), undoable=True)

    def draw(self, owner: object, change: Callable[[Ink], Ink], gesture: object = None) -> None:
        now, old = self._now, self.status.ink_of(owner)
        if (ink := change(old)) != old:
            index = now.find(owner)
            scratched = replace(now, scratch={**now.scratch, owner: ink})
            after = scratched if index is None else self._with(replace(now.scenes[index], ink=ink))
            self._history.add(Change(now, after, gesture, of_ink=True))
            self._become(after)

    def coming(self, asks_first: bool = False) -> Page | None:
        follows = self.status.screen is not Screen.ELSEWHERE
        return coming(self._now, follows, asks_first, self._rehearsals)

    def retype(
        self, identity: object, text: str, pictures: tuple[Member, ...], line: int, spell: object
    ) -> None:
        """A slide's text. If it is the chosen scene, it comes on screen with that line showing."""
        index = self._now.find(identity)
        if index is not None and isinstance(self._now.scenes[index].content, TextSlide):
            after = self._with(scene := retyped(self._now.scenes[index], text, pictures))
            assert isinstance(scene.content, TextSlide)
            scene.content.prepare()
            if index == after.index:
                after = replace(after, step=scene.content.step_at(line))
            self._become(after, undoable=True, gesture=spell)

    def revise(self, before: Manuscript, after: Manuscript) -> Frame | None:
        """The file that the lecture is written in has been saved again."""
        if self.status.manuscript is not before:
            return None
        now, frame = self._now, None
        scenes = merged(before.scenes, after.scenes, now.scenes)
        if scenes != now.scenes:
            index = replace(now, scenes=scenes).find(now.scene and now.scene.identity)
            if index is not None and not scenes[index].recording:
                self._rehearsals.rehearse(scenes[index])
            frame = self.rewrite(scenes, now.index if index is None else index)
        if not self.status.version and self._saved == now.scenes:
            self._saved = scenes
        self._publish(manuscript=after)
        return frame

    def pace(self, identity: object, steps: object = None, **manner: Any) -> None:
        """Set how many steps a scene lasts, as far as its run goes, or `plays`, or `curtain`."""
        index = self._now.find(identity)
        if index is None or not (old := self._now.scenes[index].recording):
            return
        try:
            end = old.start + Integer(0, MOST_STEPS).parse(old.steps if steps is None else steps)
        except ValueError as expected:
            raise LecternError(f"A scene's steps must be {expected}.") from None
        end = self._rehearsals.stage(old).seek(end).cursor
        self.amend(identity, content=replace(old, steps=max(end - old.start, 0), **manner))

    def delete(self) -> Frame | None:
        """Its neighbour takes its place, on screen too."""
        scenes, index = self._now.scenes, self._now.index
        return self.rewrite(scenes[:index] + scenes[index + 1 :], index) if scenes else None

    def shift(self, by: int) -> None:
        scenes, index = list(self._now.scenes), self._now.index
        if 0 <= index + by < len(scenes):
            scenes.insert(index + by, scenes.pop(index))
            self._become(replace(self._now, scenes=tuple(scenes), index=index + by), undoable=True)

    def undo(self, *, runs_only: bool = False) -> Frame | None:
        history = self._history
        if not history.done or (runs_only and not history.done[-1].is_seen):
            return None
        change = history.done[-1]
        left, frame = self._retrace(change.after, change.before)
        history.undone.append(replace(history.done.pop(), after=left, gesture=None))
        return frame

    def redo(self, *, runs_only: bool = False) -> Frame | None:
        history = self._history
        if not history.undone or (runs_only and not history.undone[-1].is_seen):
            return None
        change = history.undone[-1]
        left, frame = self._retrace(change.before, change.after)
        history.done.append(replace(history.undone.pop(), before=left))
        return frame

    def show_loose(self) -> Frame | None:
        """Bring forward a tab whose changes to its scene are in no scene, and choose that scene."""
        for lab, index in self._loose().items():
            frame = frame_of(self._now.tabs[lab].stage)
            self._become(replace(self._now, front=lab, index=index, step=None))
            return frame
        return None

    def excuse(self) -> None:
        """The changes on screen are not meant for the lecture."""
        tab = self._tab(self._now.front)
        if tab.origin:
            excused = replace(tab, origin=replace(tab.origin, excused=tab.stage))
            self._become(self._now.with_tab(self._now.front, excused))

    def saved(self, status: Status, version: Version) -> None:
        """The scenes of this earlier status have been written."""
        if status.edition == self.status.edition:
            self._saved = status.scenes
            self._publish(version=version)

    def open(self, opened: Opened, leaving: Status) -> bool:
        """Refused if the lecture has changed since the status that the user agreed to leave."""
        if self.status.scenes != leaving.scenes or self.status.loose > leaving.loose:
            return False
        tabs = {lab: replace(tab, origin=None) for lab, tab in self._now.tabs.items()}
        self._now = Snapshot(self._now.front, tabs, opened.scenes, scratch=self._now.scratch)
        self._saved = None if opened.recovered else opened.scenes
        self._history, self._rehearsals = UndoHistory(), Rehearsals()
        edition = self.status.edition + 1
        self._publish(
            version=opened.version,
            manuscript=opened.manuscript,
            copy_of=opened.copy_of,
            edition=edition,
        )
        return True

    def _tab(self, lab: str) -> Tab:
        return self._now.tabs.get(lab) or Tab(labs.lab(lab))

    def _on_screen(self) -> Stage:
        if self._now.still:
            raise LecternError("There is no demo on screen. Choose a tab first.")
        if self._now.front not in self._now.tabs:
            self.work(lambda tab: tab.show(tab.stage))
        return self.tab.stage.still()

    def _with(self, scene: Scene) -> Snapshot:
        scenes = (scene if old.identity is scene.identity else old for old in self._now.scenes)
        return replace(self._now, scenes=tuple(scenes))

    def _take_scratch(self, recording: Recording) -> tuple[Ink, Mapping[object, Ink]]:
        """The lesson's own ink, if that is on screen, and the rest."""
        scratch, shown = dict(self._now.scratch), self.status.screen is Screen.ELSEWHERE
        return scratch.pop((recording.lab, recording.lesson), ()) if shown else (), scratch

    def _capture(self, after: Snapshot) -> None:
        assert after.scene
        tab = replace(self.tab, origin=Origin(after.scene.identity, self.tab.stage))
        self._become(after.with_tab(after.front, tab), undoable=True)

    def _arrived(self, at: Snapshot, to_end: bool = False) -> tuple[Snapshot, Frame | None]:
        """With its chosen scene on screen, or with the reason why that cannot be."""
        if not at.scene:
            return replace(at, step=None), frame_of(self.tab.stage)
        if not at.scene.recording:
            self._rehearsals.rehearse(at.scene)
            return replace(at, step=at.scene.content.end if to_end else 0), None
        try:
            stage = self._rehearsals.stage(at.scene.recording).twin()
        except LecternError as error:
            return replace(at, step=0, problem=str(error)), None
        origin = Origin(at.scene.identity, stage, arrived=True)
        tab = replace(self._tab(stage.lab.name), origin=origin)
        frame = tab.show(stage.seek(at.scene.recording.end) if to_end else stage)
        return at.with_tab(stage.lab.name, tab), frame

    def _retrace(self, source: Snapshot, target: Snapshot) -> tuple[Snapshot, Frame | None]:
        """Go to the target. Returns where to come back to: the source, at the present steps."""
        now = self._now
        moved = (lab for lab, tab in target.tabs.items() if tab is not source.tabs.get(lab))
        tabs = {lab: target.tabs[lab] for lab in (*moved, target.front) if lab in target.tabs}
        after, frame = replace(target, tabs={**now.tabs, **tabs}), None
        if not target.tabs:
            after, frame = self._arrived(after)
        elif not target.still:
            frame = frame_of(after.tabs[after.front].stage.still())
        stepped = {
            lab: replace(now.tabs[lab], origin=tab.origin)
            for lab, tab in source.tabs.items()
            if lab in tabs and not now.tabs[lab].stage.edited_since(tab.stage)
        }
        self._become(after)
        return replace(source, tabs={**source.tabs, **stepped}), frame

    def _holds_work(self, lab: str) -> bool:
        tab = self._now.tabs.get(lab)
        if tab and tab.origin:
            return tab.stage.edited_since(tab.origin.stage)
        return tab is not None and bool(self._history.done)

    def _loose(self) -> dict[str, int]:
        """Those tabs, each with its scene's index."""
        loose = {}
        for lab, tab in self._now.tabs.items():
            if tab.origin and self._holds_work(lab):
                index, excused = self._now.find(tab.origin.scene), tab.origin.excused
                if index is not None and (not excused or tab.stage.edited_since(excused)):
                    loose[lab] = index
        return loose

    def _screen(self) -> Screen:
        now, tab = self._now, self._now.tabs.get(self._now.front)
        if now.still:
            return Screen.STILL
        if not (tab and now.scene and now.scene.recording):
            return Screen.ELSEWHERE
        stage, origin = tab.stage, tab.origin
        if origin and origin.scene is now.scene.identity and not stage.edited_since(origin.stage):
            return Screen.PREPARED if stage.looks_like(origin.stage) else Screen.VIEWED
        return Screen.CHANGED if _follows(stage, now.scene.recording) else Screen.ELSEWHERE

    def _become(self, after: Snapshot, undoable: bool = False, gesture: object = None) -> None:
        before, self._now = self._now, after
        if undoable:
            self._history.add(Change(before, after, gesture))
        for lab, tab in before.tabs.items():
            for run in set(tab.stage.runs) - set(after.tabs[lab].stage.runs):
                run.forget()
        self._publish()

    def _publish(self, **changes: Any) -> None:
        now = self._now
        status = replace(
            self.status,
            scenes=now.scenes,
            index=now.index,
            screen=self._screen(),
            still=now.still,
            scratch=now.scratch,
            unsaved=now.scenes != self._saved,
            loose=bool(self._loose()),
            **changes,
        )
        if status != self.status:
            self.status = status
            for listener in self._listeners:
                listener(status)


def _stays(before: Scene, after: Scene) -> bool:
    """A still follows its content by itself, but a demo has to be rebuilt."""
    return before.identity is after.identity and before.recording is after.recording


def _follows(stage: Stage, recording: Recording) -> bool:
    shown = stage.lab.name, stage.lesson.name, stage.pinned
    return shown == (recording.lab, recording.lesson, recording.pinned_view is not None)
