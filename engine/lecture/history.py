"""One undo history, for changes to the scenes and to the runs alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..arrays import size_of
from ..core.stage import Stage
from ..core.tab import TabModel
from .ink import Ink
from .pages import Page
from .scene import Scene, Scenes, Still, Unreadable

MOST_CHANGES = 100  # to the scenes
MOST_STAGES = 40  # changes that hold the runs too
MOST_FILE_BYTES = 64 << 20  # of files that only the history still holds


@dataclass(frozen=True)
class Origin:
    """The scene that a tab was last showing, or was captured as."""

    scene: object  # its identity
    stage: Stage  # as it was then
    arrived: bool = False  # by going to the scene, rather than by capturing it
    excused: Stage | None = None  # changes that the user has chosen to leave out of the lecture


@dataclass(eq=False)
class Tab(TabModel):
    """Snapshots share it, so it is copied before it is worked on."""

    origin: Origin | None = None


@dataclass(frozen=True)
class Snapshot:
    """All that can be undone."""

    front: str  # the lab whose tab is on screen
    tabs: Mapping[str, Tab] = field(default_factory=dict)
    scenes: Scenes = ()
    index: int = 0
    scratch: Mapping[object, Ink] = field(default_factory=dict)  # on lessons that are in no scene
    step: int | None = None  # given while the chosen scene is on screen as a still
    problem: str = ""  # why the chosen demo cannot be rebuilt, which is then that still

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

    def find(self, identity: object) -> int | None:
        return next((i for i, each in enumerate(self.scenes) if each.identity is identity), None)

    def with_tab(self, lab: str, tab: Tab) -> "Snapshot":
        return replace(self, front=lab, tabs={**self.tabs, lab: tab}, step=None, problem="")


@dataclass(frozen=True)
class Change:
    before: Snapshot
    after: Snapshot
    gesture: object = None  # changes that share one, such as a drag's, are undone together
    of_ink: bool = False

    @property
    def of_scenes(self) -> bool:
        return self.before.scenes != self.after.scenes

    @property
    def is_seen(self) -> bool:
        """Whether undoing it shows on the slide, so that it is safe while presenting."""
        return self.of_ink or not self.of_scenes


class UndoHistory:
    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def add(self, change: Change) -> None:
        if change.gesture is not None and self.done and self.done[-1].gesture is change.gesture:
            change = replace(change, before=self.done.pop().before)
        self.done.append(change)
        self.undone.clear()
        while self._too_heavy(change.after):
            self._lighten()
        while sum(each.of_scenes for each in self.done) > MOST_CHANGES:
            del self.done[0]

    def _too_heavy(self, now: Snapshot) -> bool:
        held = [change.before for change in self.done if change.before.tabs]
        files = set().union(*map(_files, held)) - _files(now)
        return len(held) > MOST_STAGES or sum(map(size_of, files)) > MOST_FILE_BYTES

    def _lighten(self) -> None:
        """Runs are let go before scenes are."""
        at, oldest = next((i, each) for i, each in enumerate(self.done) if each.before.tabs)
        bare = replace(
            oldest, before=replace(oldest.before, tabs={}), after=replace(oldest.after, tabs={})
        )
        self.done[at : at + 1] = [bare] if oldest.of_scenes else []


_problem = lru_cache(8)(Unreadable)  # so that one problem is one page


def _files(snapshot: Snapshot) -> set[object]:
    return {tab.stage.file.get("source") for tab in snapshot.tabs.values()} - {None}
