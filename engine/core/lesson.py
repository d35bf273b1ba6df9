"""A lab is a tab: its lessons, and the files that it takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import LecternError
from .demo import AnyDemo, Edit
from .schema import Record
from .setting_types import SettingType
from .settings import Changes, Declaration, Effect, Settings, declarations
from .showing import Captions, Pictures
from .working import WorkingOf


@dataclass(frozen=True)
class Versus:
    """Makes a lesson two runs: on the left with `baseline` laid over the lesson's settings."""

    baseline: Changes
    names: tuple[str, str] | None = None  # by default, the settings in which the runs differ


@dataclass(frozen=True)
class Output:
    """Something that a state can be saved as: in the File menu, and by `run --out`."""

    label: str
    suffix: str
    write: Callable[[Any, Any, BinaryIO], None]  # demo, state, file


@dataclass(frozen=True)
class Input:
    """A file other than the data that sets up a run, such as saved weights."""

    label: str
    key: str  # the setting that may name such a file, in place of its value
    suffixes: tuple[str, ...]
    read: Callable[[Path], Changes]
    claims: Callable[[Any], bool]  # whether what was opened as data is really such a file


@dataclass(frozen=True)
class WholeTable:
    """Makes a lesson read its table whole, as images are read, where others choose two columns."""

    fits: Callable[[Any, bool], bool]  # of a file, and whether this lesson is in front
    bare: Callable[[Any, str], Any]  # of a table and its `label`: all that a lecture may hold


@dataclass(frozen=True)
class Lesson:
    name: str  # for the command line and the lecture file
    title: str
    point: str  # the one point that it makes
    demo: type[AnyDemo]
    panels: tuple[str, ...]  # the main one, then at most two beside it
    shown: tuple[str, ...]  # at most six settings
    more: tuple[str, ...] | None = None  # those folded away; by default, all the rest
    _: KW_ONLY
    captions: type[Captions[Any, Any]]
    pictures: type[Pictures[Any, Any]]
    offers: Mapping[str, SettingType] = field(default_factory=dict)  # less than a setting takes
    preset: Changes = field(default_factory=dict)
    versus: Versus | None = None
    buttons: Mapping[str, Edit] = field(default_factory=dict)
    outputs: tuple[Output, ...] = ()
    inputs: tuple[Input, ...] = ()
    opens_at: int = 0  # the step at which the window opens it
    takes_file: bool = False  # it can run on the user's file, its setting `source`
    keeps_file: bool = False  # and it opens on the tab's last file, if there is one
    whole_table: WholeTable | None = None

    @property
    def offered(self) -> tuple[str, ...]:
        """The settings in its form: those shown, then those folded away."""
        declared = declarations(self.demo.settings_type)
        rest = (key for key, each in declared.items() if each.in_form and key not in self.shown)
        more = sorted(rest, key=lambda key: key == "seed") if self.more is None else self.more
        return *self.shown, *more

    def declaration(self, key: str) -> Declaration:
        """As its form has it, with only the values that this lesson can explain."""
        declared = declarations(self.demo.settings_type)[key]
        return replace(declared, kind=self.offers.get(key, declared.kind))

    def with_inputs(self, changes: Changes) -> Changes:
        """With what each named file holds in place of its path, which no run keeps."""
        for each in self.inputs:
            named = changes.get(each.key)
            if isinstance(named, str | Path) and Path(named).suffix.lower() in each.suffixes:
                read = each.read(Path(named))
                changes = {**read, **changes, each.key: read[each.key]}
        return changes


@dataclass(frozen=True)
class Lab:
    name: str
    lessons: tuple[Lesson, ...]  # the first is the default
    file_lesson: str  # where a file goes when the present lesson takes none
    schemas: Mapping[Any, Record]  # how a lecture holds the states of each demo class
    # Defaults for a user's file, given what the user has set: `source`, perhaps columns and more
    suited_to: Callable[[Changes], Changes] = lambda given: {}
    claims: Callable[[Any], bool] = lambda source: False  # a file that came with no tab chosen
    # Of the user's table, the points that a run shows, given its settings and its erased rows
    points_shown: Callable[[Sequence[Any], frozenset[int]], Any] | None = None
    workings: Mapping[Any, WorkingOf] = field(default_factory=dict)  # for each demo class

    def schema(self, lesson: Lesson) -> Record:
        return next(self.schemas[kind] for kind in lesson.demo.__mro__ if kind in self.schemas)

    def working(self, lesson: Lesson) -> WorkingOf:
        return next(self.workings[kind] for kind in lesson.demo.__mro__ if kind in self.workings)

    def lesson(self, name: str) -> Lesson:
        for lesson in self.lessons:
            if lesson.name == name:
                return lesson
        names = ", ".join(lesson.name for lesson in self.lessons)
        raise LecternError(f"{self.name} has no lesson {name!r}. Use: {names}.")

    def with_source(self, changes: Changes) -> Changes:
        """With the file read, so that what it holds can choose the lesson."""
        settings_type = self.lesson(self.file_lesson).demo.settings_type
        steering = changes.keys() & settings_type().having(Effect.DATA)
        read = settings_type().changed({key: changes[key] for key in steering})
        return {**changes, "source": vars(read)["source"]}

    def lesson_for(self, changes: Changes, present: Lesson | None = None) -> Lesson:
        """Where a file goes that has been read. Choosing its columns asks for the plane."""
        for each in self.lessons:
            keys = declarations(each.demo.settings_type).keys() - {"x", "y"}
            whole = each.whole_table if changes.keys() <= keys else None
            if whole and whole.fits(changes["source"], each is present):
                return each
        if present and present.takes_file and not present.whole_table:
            return present
        return self.lesson(self.file_lesson)

    def settings(self, lesson: Lesson, changes: Changes) -> Settings:
        """Defaults, under what suits the file, under the lesson's preset, under the changes."""
        settings, changes = lesson.demo.settings_type(), lesson.with_inputs(changes)
        if changes.get("source") is not None:
            if not lesson.takes_file:
                raise LecternError(
                    f"The lesson {lesson.name!r} has its own data. "
                    f"Use a file with the lesson {self.file_lesson!r}."
                )
            # Other settings may steer the reading of the file, which is done only once.
            changes = {**changes, "source": vars(settings.changed(changes))["source"]}
            settings = settings.changed({} if lesson.whole_table else self.suited_to(changes))
        return settings.changed({**lesson.preset, **changes})
