"""The open lecture: its scenes, the position, the tabs, their undo history, and its file.

It lives on the engine thread, so commands take effect in the order in which they were given: a
save sees every change made before it. Views hold only the `Status` that it publishes.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from .. import labs
from ..core.frame import Frame, frame_of
from ..core.setting_types import Integer
from ..core.settings import Changes
from ..core.stage import Stage
from ..core.tab import OpenLesson, TabModel
from ..errors import LecternError
from ..own.loading import LessonFile, OwnLab
from . import capture
from .coming import coming, prefetch
from .file import Opened, Version
from .history import Change, UndoHistory
from .ink import Ink
from .members import Member
from .own_tabs import on_latest_code, opened_tab, reloaded_tab
from .pages import Page
from .revising.revision import Merged
from .scene import MOST_STEPS, Scene, Scenes, next_shown
from .scene_cache import SceneCache
from .slide import TextSlide, retyped
from .snapshot import Snapshot, Tab
from .status import Status
from .written.manuscript import Manuscript


class _Displaced(NamedTuple):
    """The place that the lecture was at when a reload took its scene away."""

    name: str
    place: int
    step: int | None
    instead: object  # the identity of the scene that came on screen

    def found_in(self, scenes: Scenes) -> int | None:
        named = (i for i, s in enumerate(scenes) if s.name == self.name and not s.hidden)
        return min(named, key=lambda i: abs(i - self.place), default=None)


class LectureModel:
    """A command returns any new frame to show. One that fails changes nothing."""

    def __init__(self) -> None:
        self.status = Status()
        self._now = Snapshot(next(iter(labs.TITLES)))
        self._history = UndoHistory()
        self._cache = SceneCache()
        self._saved: Scenes | None = ()  # None if they were recovered
        self._displaced: _Displaced | None = None
        self._listeners: list[Callable[[Status], object]] = []

    def subscribe(self, listener: Callable[[Status], object]) -> None:
        self._listeners.append(listener)

    @property
    def tab(self) -> Tab:
        """The tab in front, which must not be changed."""
        return self._now.tab()

    def work(
        self, command: Callable[[TabModel], Frame], lab: str = "", gesture: object = None
    ) -> Frame:
        """Run a command in the tab in front, or in a named one, which comes to the front."""
        lab = lab or self._now.front
        tab = self._now.tab(lab)
        frame = command(new := replace(tab))
        if new.origin and new.origin.stage.lesson is not frame.stage.lesson:
            new.origin = None
        edited = lab in self._now.tabs and frame.stage.edited_since(tab.stage)
        self._become(self._now.with_tab(lab, new), undoable=edited, gesture=gesture)
        return frame

    def move(self, action: Callable[[Stage], Stage]) -> Frame | None:
        return None if self._now.still else self.work(lambda tab: tab.move(action))

    def run_code(self, lab: OwnLab, files: Iterable[LessonFile], show: bool) -> Frame | None:
        """Let these files' scenes, and their tab, run on new code, unless that tab's step fails.

        If it is to `show`, it comes to the front, in a new tab if need be.
        """
        now = self._now
        tab = opened_tab(now, lab) if show else reloaded_tab(now, lab)
        for file in files:
            file.lab = lab
        after = replace(now, tabs={**now.tabs, lab.name: tab}) if tab else now
        if show and tab:
            after = after.with_tab(lab.name, tab)
        if after.still and after.scene and after.scene.recording:
            after, frame = after.arrived(self._cache)
        elif tab and after.front == lab.name and not after.still:
            after, frame = replace(after, mistake=""), frame_of(tab.stage)
        else:
            frame = None
        self._become(after)
        return frame

    def prefetch(self) -> None:
        """Prepare what the clicker may ask for, while the lecturer talks."""
        prefetch(self._now, self._cache)

    def coming(self, asks_first: bool = False) -> Page | None:
        return coming(self._now, asks_first, self._cache)

    def go(self, index: int, *, to_end: bool = False) -> Frame | None:
        now = self._now
        if not 0 <= index < len(now.scenes):
            return None
        return self._go_to(*replace(now, index=index).arrived(self._cache, to_end))

    def return_to_scene(self) -> Frame | None:
        """Show the chosen scene as it was prepared, at the step where the lecturer left it."""
        return self._go_to(*self._now.returned(self._cache)) if self._now.scene else None

    def _go_to(self, after: Snapshot, frame: Frame | None) -> Frame | None:
        # Work that this replaces must be undoable, but a mere click must not end a redo.
        replaces_work = frame is not None and self._holds_work(after.front)
        self._become(after, undoable=replaces_work and not self._history.undone)
        return frame

    def go_by(self, by: int, *, to_end: bool = False) -> Frame | None:
        """To the next scene that is not hidden (1), or the previous one (−1)."""
        index = next_shown(self._now.scenes, self._now.index, by)
        return None if index is None else self.go(index, to_end=to_end)

    def go_to_first(self) -> Frame | None:
        return self.go(next_shown(self._now.scenes, -1) or 0)

    def turn(self, by: int) -> Frame | None:
        """Step through the still on screen, and past its end into the next scene."""
        now, page = self._now, self._now.still
        if page and page.still and 0 <= page.step + by <= page.still.end:
            self._become(replace(now, step=page.step + by))
            return None
        return self.go_by(by, to_end=by < 0)

    def reveal(self, pauses: int) -> None:
        """Show the words beside the demo as they are after so many of their pauses."""
        self._become(replace(self._now, revealed=pauses))

    def rewrite(self, scenes: Scenes, index: int) -> Frame | None:
        """Replace the scenes, and put the one at this index on screen."""
        now, frame = self._now, None
        after = replace(now, scenes=scenes, index=max(min(index, len(scenes) - 1), 0))
        if not (now.scene and after.scene and _stays(now.scene, after.scene)):
            after, frame = after.arrived(self._cache)
        self._become(after, undoable=True)
        return frame

    def insert(self, *scenes: Scene) -> Frame | None:
        """Add scenes after the chosen one."""
        after = self._now.inserting(*scenes)
        return self.rewrite(after.scenes, after.index)

    def begin(self) -> Frame | None:
        """Presenting goes on from a scene that the user has gone to, or starts at the first."""
        origin = self.tab.origin
        there = self._now.still or (self.status.screen.is_scene and origin and origin.arrived)
        if not there:
            return self.go_to_first()
        index = _nearest_shown(self._now.scenes, self._now.index)
        return None if index == self._now.index else self.go(index)

    def add(self, enlarged: int | None = None) -> None:
        """Add what is on screen, as a scene after the chosen one."""
        self._become(capture.added(self._with_demo(), enlarged), undoable=True)

    def add_demo(self, lab: str, lesson: str, habits: Changes) -> Frame | None:
        """Add a lesson as it would open in its tab, as a scene after the chosen one."""
        opened = TabModel(labs.lab(lab), habits=habits).apply(OpenLesson(lesson))
        return self.insert(Scene(capture.whole_lesson(opened.stage.still())))

    def update(self, enlarged: int | None = None) -> None:
        """Make the chosen scene open on what is on screen."""
        if self._now.scene:
            self._become(capture.updated(self._with_demo(), enlarged), undoable=True)

    def end_here(self) -> None:
        steps = capture.steps_taken(self._now)
        self.pace(self._now.scenes[self._now.index].identity, steps=steps)

    def amend(self, identity: object, **words: Any) -> None:
        """Set a scene's title, subtitle or notes, or whether it is hidden, if it is still there."""
        if (index := self._now.find(identity)) is not None:
            scene = replace(self._now.scenes[index], **words)
            self._become(self._now.with_scene(scene), undoable=True)

    def draw(self, owner: object, change: Callable[[Ink], Ink], gesture: object = None) -> None:
        now, old = self._now, self.status.ink_of(owner)
        if (ink := change(old)) != old:
            if (index := now.find(owner)) is None:
                after = replace(now, scratch={**now.scratch, owner: ink})
            else:
                after = now.with_scene(replace(now.scenes[index], ink=ink))
            self._history.add(Change(now, after, gesture, of_ink=True))
            self._become(after)

    def retype(
        self,
        identity: object,
        text: str,
        pictures: tuple[Member, ...],
        line: int,
        undo_group: object,
    ) -> None:
        """Set a slide's text. The chosen slide comes on screen with that line showing."""
        index = self._now.find(identity)
        if index is not None and isinstance(self._now.scenes[index].still, TextSlide):
            after = self._now.with_scene(scene := retyped(self._now.scenes[index], text, pictures))
            assert isinstance(scene.still, TextSlide)
            scene.still.prepare()
            if index == after.index and not scene.recording:
                after = replace(after, step=scene.still.step_at(line))
            self._become(after, undoable=True, gesture=undo_group)

    def revise(self, merged: Merged, manuscript: Manuscript | None = None) -> Frame | None:
        """Take the scenes that a new version of its Markdown or its PDF has given."""
        now, frame = self._now, None
        after = replace(now, baseline=merged.baseline) if manuscript else now
        if changed := merged.scenes != now.scenes:
            after, frame = self._placed(replace(after, scenes=merged.scenes))
        self._become(after, undoable=changed, manuscript=manuscript or self.status.manuscript)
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
        end = self._cache.stage(old).seek(end).cursor
        self.amend(identity, content=replace(old, steps=max(end - old.start, 0), **manner))

    def rearrange(self, change: Callable[[Scenes], Scenes]) -> Frame | None:
        """Change the scenes, as one undo, with a function from `arranging`.

        The first new scene is then chosen; or else the same one; or else the one that followed it.
        """
        now = self._now
        if (scenes := change(now.scenes)) == now.scenes:
            return None
        places = {scene.identity: index for index, scene in enumerate(scenes)}
        known = {scene.identity for scene in now.scenes}
        new = (scene for scene in scenes if scene.identity not in known)
        wanted = (each.identity for each in (*new, *now.scenes[now.index :]))
        return self.rewrite(scenes, next((places[i] for i in wanted if i in places), len(scenes)))

    def undo(self, *, runs_only: bool = False) -> Frame | None:
        return self._take_back(self._history.done, self._history.undone, runs_only)

    def redo(self, *, runs_only: bool = False) -> Frame | None:
        return self._take_back(self._history.undone, self._history.done, runs_only)

    def show_unsaved_edits(self) -> Frame | None:
        """Bring forward a tab whose scene was edited without Update, and choose that scene."""
        for lab, index in self._now.tabs_with_unsaved_edits.items():
            frame = frame_of(self._now.tabs[lab].stage)
            self._become(replace(self._now, front=lab, index=index, step=None))
            return frame
        return None

    def ignore_unsaved_edits(self) -> None:
        """Stop asking about the edits on screen, which are not meant for the lecture."""
        tab = self.tab
        if tab.origin:
            ignored = replace(tab, origin=replace(tab.origin, ignored=tab.stage))
            self._become(self._now.with_tab(self._now.front, ignored))

    def saved(self, status: Status, version: Version) -> None:
        """Note that the scenes of this earlier status have been written."""
        if status.edition == self.status.edition:
            self._saved = status.scenes
            self._publish(version=version)

    def open(self, opened: Opened, leaving: Status) -> bool:
        """Open another lecture; or return False if this one has changed since `leaving`."""
        if (
            self.status.scenes != leaving.scenes
            or self.status.has_unsaved_edits > leaving.has_unsaved_edits
        ):
            return False
        if opened.scenes and isinstance(first := opened.scenes[0].content, TextSlide):
            first.prepare()  # or the editor would set its formulas on the window's thread
        tabs = {lab: replace(tab, origin=None) for lab, tab in self._now.tabs.items()}
        self._now = Snapshot(
            self._now.front,
            tabs,
            opened.scenes,
            scratch=self._now.scratch,
            baseline=opened.baseline,
        )
        self._saved = None if opened.recovered else opened.scenes
        self._history, self._cache = UndoHistory(), SceneCache()
        edition = self.status.edition + 1
        self._publish(
            version=opened.version,
            manuscript=opened.manuscript,
            copy_of=opened.copy_of,
            edition=edition,
        )
        return True

    def _placed(self, after: Snapshot) -> tuple[Snapshot, Frame | None]:
        """`after`, at the same scene and step; or at a neighbour, while the source lacks that."""
        now, displaced, scenes = self._now, self._displaced, after.scenes
        if not (now.scene and scenes):
            return replace(after, index=0).arrived(self._cache)
        if displaced and displaced.instead is not now.scene.identity:
            displaced = self._displaced = None  # the lecturer has moved on
        if displaced and (back := displaced.found_in(scenes)) is not None:
            self._displaced = None
            after, frame = replace(after, index=back).arrived(self._cache)
            return replace(after, step=displaced.step or 0) if after.still else after, frame
        index = after.find(now.scene.identity)
        if index is None or scenes[index].hidden > now.scene.hidden:
            near = min(now.index if index is None else index, len(scenes) - 1)
            index = _nearest_shown(scenes, near)
            displaced = displaced or _Displaced(now.scene.name, now.index, now.step, None)
            if displaced.found_in(scenes) is None:  # or a namesake would pass for it
                self._displaced = displaced._replace(instead=scenes[index].identity)
        if not _stays(now.scene, scenes[index]):
            return replace(after, index=index).arrived(self._cache)
        if not scenes[index].recording:
            self._cache.prepare(scenes[index])
        return replace(after, index=index), None

    def _with_demo(self) -> Snapshot:
        if self._now.still:
            raise LecternError("There is no demo on screen. Choose a tab first.")
        if self._now.front not in self._now.tabs:
            self.work(lambda tab: tab.show(tab.stage))
        return self._now

    def _take_back(
        self, changes: list[Change], undoings: list[Change], runs_only: bool
    ) -> Frame | None:
        if not changes or (runs_only and not changes[-1].is_seen):
            return None
        change, now, frame = changes[-1], self._now, None
        after = on_latest_code(replace(change.before, tabs={**now.tabs, **change.former_tabs}))
        if not change.before.tabs:
            after, frame = after.arrived(self._cache)
        elif not after.still:
            frame = frame_of(after.tab().stage.still())
        undoings.append(changes.pop().undoing(now))
        self._become(after)
        return frame

    def _holds_work(self, lab: str) -> bool:
        tab = self._now.tabs.get(lab)
        if tab and tab.origin:
            return tab.stage.edited_since(tab.origin.stage)
        return tab is not None and bool(self._history.done)

    def _become(
        self, after: Snapshot, undoable: bool = False, gesture: object = None, **changes: Any
    ) -> None:
        before, self._now = self._now, after
        if undoable:
            self._history.add(Change(before, after, gesture))
        for lab, tab in before.tabs.items():
            for run in set(tab.stage.runs) - set(after.tabs[lab].stage.runs):
                run.forget()
        self._publish(**changes)

    def _publish(self, **changes: Any) -> None:
        now, saved = self._now, self._saved
        if now.baseline and saved is not None and not changes.get("version", self.status.version):
            saved = now.baseline.scenes  # its Markdown is all the file that it has
        status = replace(
            self.status,
            scenes=now.scenes,
            index=now.index,
            screen=now.screen,
            still=now.still,
            revealed=now.revealed,
            scratch=now.scratch,
            baseline=now.baseline,
            mistake=now.mistake,
            unsaved=now.scenes != saved,
            has_unsaved_edits=bool(now.tabs_with_unsaved_edits),
            **changes,
        )
        if status != self.status:
            self.status = status
            for listener in self._listeners:
                listener(status)


def _nearest_shown(scenes: Scenes, index: int) -> int:
    """This scene unless it is hidden, or else a later one, or else an earlier one."""
    found = next_shown(scenes, index - 1), next_shown(scenes, index, -1)
    return next((each for each in found if each is not None), index)


def _stays(before: Scene, after: Scene) -> bool:
    """Whether the screen can stay: a still follows its content, but a demo must be rebuilt."""
    return before.identity is after.identity and before.recording is after.recording
