"""The lecture at one moment: its scenes, its tabs, and how the screen stands to them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .. import labs
from ..core.frame import Frame, frame_of
from ..core.stage import Stage
from ..core.tab import TabModel
from ..errors import LecternError
from .arranging import entry_at
from .ink import Ink
from .own_runs import replay
from .pages import Page
from .revising.revision import Baseline
from .scene import Recording, Scene, Scenes, Still, Unreadable
from .scene_cache import SceneCache
from .status import Screen

_problem = lru_cache(8)(Unreadable)  # so that one problem is one page
NOT_RUNNING = "Its lesson is not running."  # the class is not told why


@dataclass(frozen=True)
class Origin:
    """The scene that a tab was last showing, or was captured as."""

    scene: object  # its identity
    stage: Stage  # as it was then
    arrived: bool = False  # by going to the scene, rather than by capturing it
    ignored: Stage | None = None  # changes that the user has chosen to leave out of the lecture


@dataclass(eq=False)
class Tab(TabModel):
    """A tab, with the scene that it came from. Snapshots share it, so copy it to change it."""

    origin: Origin | None = None


@dataclass(frozen=True)
class Snapshot:
    """Everything that an undo restores."""

    front: str  # the lab whose tab is on screen
    tabs: Mapping[str, Tab] = field(default_factory=dict)
    scenes: Scenes = ()
    index: int = 0
    scratch: Mapping[object, Ink] = field(default_factory=dict)  # on lessons that are in no scene
    step: int | None = None  # given while the chosen scene is on screen as a still
    revealed: int = 0  # the pauses that have been passed in the words beside the chosen demo
    left_at: int = 0  # the chosen scene's step when another tab or a change took its place
    problem: str = ""  # why the chosen demo cannot be rebuilt, which is then that still
    mistake: str = ""  # the same of an own lesson, for the lecturer alone
    baseline: Baseline | None = None  # of a lecture in Markdown, so that undoing a reload undoes it

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.index] if self.scenes else None

    @property
    def still(self) -> Page | None:
        if self.step is None or not self.scene:
            return None
        content = self.scene.content
        still = content if isinstance(content, Still) else _problem(self.problem)
        return Page(self.scene, None, still, min(self.step, still.end))

    @property
    def screen(self) -> Screen:
        tab, scene = self.tabs.get(self.front), self.scene
        if self.still:
            return Screen.STILL
        if not (tab and scene and (recording := scene.recording)):
            return Screen.ELSEWHERE
        stage, origin = tab.stage, tab.origin
        if origin and origin.scene is scene.identity and not stage.edited_since(origin.stage):
            return Screen.PREPARED if stage.looks_like(origin.stage) else Screen.VIEWED
        shown = stage.lab.name, stage.lesson.name, stage.pinned
        follows = shown == (recording.lab, recording.lesson, recording.pinned_view is not None)
        return Screen.CHANGED if follows else Screen.ELSEWHERE

    @property
    def prepared_step(self) -> int:
        """The step at which the chosen scene was last on screen as it was prepared."""
        if self.step is not None:
            return self.step
        tab, scene = self.tabs.get(self.front), self.scene
        if not (tab and tab.origin and scene and tab.origin.scene is scene.identity):
            return self.left_at
        is_edited = tab.stage.live_run_edited_since(tab.origin.stage)
        return self.left_at if is_edited else tab.stage.cursor

    @property
    def tabs_with_unsaved_edits(self) -> dict[str, int]:
        """The tabs in which a scene's run was edited without Update, with that scene's index."""
        edited = {}
        for lab, tab in self.tabs.items():
            if tab.origin and tab.stage.edited_since(tab.origin.stage):
                index, ignored = self.find(tab.origin.scene), tab.origin.ignored
                if index is not None and (not ignored or tab.stage.edited_since(ignored)):
                    edited[lab] = index
        return edited

    def tab(self, lab: str = "") -> Tab:
        """A lab's tab, or by default the one in front."""
        lab = lab or self.front
        return self.tabs.get(lab) or Tab(labs.lab(lab))

    def find(self, identity: object) -> int | None:
        return next((i for i, each in enumerate(self.scenes) if each.identity is identity), None)

    def with_tab(self, lab: str, tab: Tab) -> "Snapshot":
        tabs, left_at = {**self.tabs, lab: tab}, self.prepared_step
        return replace(
            self, front=lab, tabs=tabs, step=None, left_at=left_at, problem="", mistake=""
        )

    def with_scene(self, scene: Scene) -> "Snapshot":
        scenes = (scene if old.identity is scene.identity else old for old in self.scenes)
        return replace(self, scenes=tuple(scenes))

    def inserting(self, *scenes: Scene) -> "Snapshot":
        """A copy with these scenes after the chosen one's entry, and the first of them chosen."""
        at = entry_at(self.scenes, self.index).stop
        return replace(self, scenes=(*self.scenes[:at], *scenes, *self.scenes[at:]), index=at)

    def arrived(self, cache: SceneCache, to_end: bool = False) -> tuple["Snapshot", Frame | None]:
        """A copy with the chosen scene on screen, or the reason why it cannot be; and its frame."""
        if not (scene := self.scene):
            return replace(self, step=None), frame_of(self.tab().stage)
        if not scene.recording:
            cache.prepare(scene)
            return replace(self, step=scene.content.end if to_end else 0, mistake=""), None
        end = scene.recording.end if to_end else 0
        pauses = scene.side_words.slide.end if scene.side_words and to_end else 0
        here = replace(self, revealed=pauses)
        if scene.recording.is_own:
            return here._at_own_lesson(scene, scene.recording, cache, end)
        try:
            stage = cache.stage(scene.recording).twin()
        except LecternError as error:
            return replace(self, step=0, problem=str(error), mistake=""), None
        return here._showing(scene, stage, end)

    def returned(self, cache: SceneCache) -> tuple["Snapshot", Frame | None]:
        """As `arrived`, but at the step and the pause where the scene was left, if it was."""
        after, frame = self.arrived(cache)
        if not self.scene or self.screen in (Screen.PREPARED, Screen.STILL):
            return after, frame
        content = self.scene.content
        step = min(max(self.prepared_step, content.start), content.end)
        if not frame:
            return replace(after, step=step), None
        tab = replace(after.tab())
        frame = tab.show(tab.stage.seek(step))
        return replace(after.with_tab(after.front, tab), revealed=self.revealed), frame

    def _at_own_lesson(
        self, scene: Scene, recording: Recording, cache: SceneCache, end: int
    ) -> tuple["Snapshot", Frame | None]:
        """If its code fails, the slides that it kept stand in for it."""
        try:
            return self._showing(scene, cache.stage(recording).twin(), end)
        except LecternError as error:
            after, frame = replace(self, step=0, problem=NOT_RUNNING), None
            with suppress(LecternError):
                after, frame = self._showing(scene, replay(recording), end)
            return replace(after, mistake=str(error)), frame

    def _showing(self, scene: Scene, stage: Stage, step: int) -> tuple["Snapshot", Frame]:
        tab = self.tabs.get(stage.lab.name) or Tab(stage.lab)
        tab = replace(tab, origin=Origin(scene.identity, stage, arrived=True))
        frame = tab.show(stage.seek(step) if step else stage)
        return self.with_tab(stage.lab.name, tab), frame
