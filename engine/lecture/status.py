"""What the model publishes, and all that a view may know of the lecture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from .arranging import entry_at
from .correction import pdf_in
from .file import Version
from .ink import Ink
from .pages import Page
from .revising.revision import Baseline
from .scene import Scene, Scenes
from .written.manuscript import Manuscript


class Screen(Enum):
    """How what is on screen stands to the chosen scene."""

    PREPARED = auto()  # at any of its steps
    VIEWED = auto()  # as prepared, but zoomed or otherwise looked at in another way
    CHANGED = auto()  # its lesson, with other settings or edits
    ELSEWHERE = auto()  # another lesson, or a comparison that the scene does not have
    STILL = auto()  # a scene that is no demo, or the reason why it cannot be shown

    @property
    def is_scene(self) -> bool:
        return self not in (Screen.CHANGED, Screen.ELSEWHERE)


@dataclass(frozen=True)
class Status:
    scenes: Scenes = ()
    index: int = 0
    screen: Screen = Screen.ELSEWHERE
    still: Page | None = None
    revealed: int = 0  # the pauses passed in the words beside the chosen demo
    scratch: Mapping[object, Ink] = field(default_factory=dict)
    unsaved: bool = False
    has_unsaved_edits: bool = False  # a scene's run has been edited in its tab, without Update
    version: Version | None = None
    manuscript: Manuscript | None = None
    baseline: Baseline | None = None  # what the manuscript last gave, unless that was undone
    copy_of: Path | None = None
    mistake: str = ""  # why the chosen scene's own lesson does not run; for the lecturer alone
    edition: int = 0  # counts the lectures opened

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.index] if self.scenes else None

    @property
    def entry(self) -> set[object]:
        """The identities of the chosen scene, and of any other overlays of its frame."""
        return {self.scenes[index].identity for index in entry_at(self.scenes, self.index)}

    @property
    def name(self) -> str:
        file = self.file or self.copy_of or pdf_in(self.scenes, 0)
        return Path(file.name).stem if file else "Lecture"

    @property
    def file(self) -> Path | None:
        source = self.version or self.manuscript
        return source.path if source else None

    def ink_of(self, owner: object) -> Ink:
        """The ink of a scene, given its identity, or of a lesson, given (lab, lesson)."""
        scenes = (scene.placed_ink for scene in self.scenes if scene.identity is owner)
        return next(scenes, self.scratch.get(owner, ()))
