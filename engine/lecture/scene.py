"""A lecture is a row of scenes, and a scene is plain data. Its file holds nothing that runs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import LecternError
from ..labs import lab
from ..own.loading import LessonFile, OwnLab
from ..own.source import is_lesson_file
from ..text.numbers import count
from .ink import Ink
from .members import Member, is_file

SUFFIX = ".lectern"
MARKDOWN_SUFFIXES = ".md", ".qmd"
LECTURE_SUFFIXES = SUFFIX, *MARKDOWN_SUFFIXES, ".pdf"
MOST_STEPS = 10_000_000
LONG_RUN = 200  # steps, beyond which nobody wants to see each one unless they ask

Plain = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class RecordedAnchor:
    position: int
    settings: Plain
    state: Plain  # as the lab's schema writes it


@dataclass(frozen=True, eq=False)
class RecordedRun:
    anchors: tuple[RecordedAnchor, ...]
    curves: tuple[str, ...]
    rows: Any  # the curves' numbers, a row for each step up to the opening one


@dataclass(frozen=True, eq=False)
class Recipe:
    """What the runs of a demo that was written as text will be computed from."""

    settings: Plain
    beside: Plain | None = None  # of a run to compare with


@dataclass(frozen=True, eq=False)
class KeptSlides:
    """What an own lesson drew at a scene's steps, so that the scene plays without the code."""

    title: str
    pages: Member
    arrays: Member


@dataclass(frozen=True, eq=False)
class Recording:
    """A demo as it opens, and what the clicker does in it."""

    lab: str  # of an own lesson, its file's name
    lesson: str
    runs: tuple[RecordedRun, ...]  # the live run is the last
    start: int
    view: Plain
    pinned_view: Plain | None = None  # given if the first run is the user's comparison
    steps: int = 0
    plays: bool = False  # one press plays all the steps, instead of taking one
    past_stop: bool = False  # the steps go on where the stopping rule would end them
    enlarged: int | None = None  # the panel that fills the slide
    curtain: bool = False  # it is presented with the curtain down
    recipe: Recipe | None = None  # in place of the runs and the views
    slides: KeptSlides | None = None
    file: LessonFile | None = None  # where an own lesson's code is; it is never saved

    @property
    def is_own(self) -> bool:
        return is_lesson_file(self.lab)

    @property
    def own_lab(self) -> OwnLab | None:
        """Given once the lecturer has let the code run, if the scene says what to run it on."""
        return self.file.lab if self.file and (self.runs or self.recipe) else None

    @property
    def end(self) -> int:
        return self.start + self.steps

    @property
    def name(self) -> str:
        if self.own_lab:
            return self.own_lab.lessons[0].title
        if self.slides:
            return self.slides.title
        with suppress(LecternError, LookupError, AttributeError):
            title = lab(self.lab).lesson(self.lesson).title
            source = (self.recipe or self.runs[-1].anchors[0]).settings.get("source")
            return f"{title}: {source.name}" if source else title
        return self.lesson

    @property
    def sources(self) -> list[Any]:
        """The user's tables and images among its settings, packed or not."""
        recipe = (self.recipe.settings, self.recipe.beside) if self.recipe else ()
        anchors = (anchor.settings for run in self.runs for anchor in run.anchors)
        every = filter(None, (*recipe, *anchors, self.view, self.pinned_view))
        return [each for settings in every for each in settings.values() if is_file(each)]

    @property
    def description(self) -> str:
        return f"{self.lab} · {'plays' if self.plays else 'takes'} {count(self.steps, 'step')}"


class Still:
    """Content that does not run. Each press shows more of it, from step 0 to its last."""

    start = 0
    plays = False

    @property
    def end(self) -> int:
        return 0

    @property
    def name(self) -> str:
        """For a scene with no title."""
        return ""

    @property
    def description(self) -> str:
        """For the list of scenes."""
        return ""

    @property
    def notes(self) -> str:
        """Private words that are written in it."""
        return ""

    def prepare(self) -> None:
        """Do what is slow about showing it, away from the window's thread."""


@dataclass(frozen=True, eq=False)
class Unreadable(Still):
    """Content that is damaged, or of a later release's kind. It is saved again as it was found."""

    reason: str
    found: Plain = field(default_factory=dict)
    name = "Unreadable scene"
    description = "cannot be shown"


class Board(Still):
    """Blank, for the pen. It is no scene of its own: every scene has one."""


@dataclass(frozen=True, eq=False)
class SideWords:
    """Text in a column beside a demo. Presses follow the order in which they were written: the
    pauses before the demo's block, then the demo's steps, then the other pauses.
    """

    slide: Still  # of text
    blocks_before: int = 0  # with none before the demo, they stand on its right
    pauses_before: int = 0

    def due(self, at_end: bool) -> int:
        """How many pauses are passed before the demo steps on, or at its end the scene."""
        return self.slide.end if at_end else min(self.pauses_before, self.slide.end)


@dataclass(frozen=True, eq=False)
class Scene:
    content: Recording | Still
    title: str = ""
    subtitle: str = ""  # shown to the class, beside the title
    notes: str = ""  # private
    ink: Ink = ()
    hidden: bool = False  # skipped by the clicker, and left out of what the class gets
    side_words: SideWords | None = None  # only a demo has them
    identity: object = field(default_factory=object)  # stays the same through every amendment

    @property
    def name(self) -> str:
        return self.title or self.content.name

    @property
    def all_notes(self) -> str:
        """With those that are typed into a slide's text, as comments."""
        within = self.still.notes if self.still else ""
        return "\n\n".join(filter(None, (self.notes, within)))

    @property
    def recording(self) -> Recording | None:
        return self.content if isinstance(self.content, Recording) else None

    @property
    def still(self) -> Still | None:
        """The part of it that does not run: its content, or any words beside its demo."""
        if isinstance(self.content, Still):
            return self.content
        return self.side_words.slide if self.side_words else None

    def with_still(self, still: Still) -> "Scene":
        if self.recording and self.side_words:
            return replace(self, side_words=replace(self.side_words, slide=still))
        return replace(self, content=still)

    @property
    def enlarged(self) -> int | None:
        return self.recording.enlarged if self.recording else None

    @property
    def placed_ink(self) -> Ink:
        """Its ink; and what was drawn after a pause that has since gone is on the last step."""
        last = self.content.end
        if self.recording or all(stroke.step <= last for stroke in self.ink):
            return self.ink
        return tuple(replace(stroke, step=min(stroke.step, last)) for stroke in self.ink)


Scenes = tuple[Scene, ...]


def without_hidden(scenes: Scenes) -> Scenes:
    return tuple(scene for scene in scenes if not scene.hidden)


def next_shown(scenes: Scenes, index: int, by: int = 1) -> int | None:
    """The index of the first scene past this one, either way, that is not hidden."""
    onward = range(index + by, len(scenes) if by > 0 else -1, by)
    return next((i for i in onward if not scenes[i].hidden), None)
