"""A lesson: one class with its settings, its step, its words and its picture."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, fields, make_dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Generic, Self, TypeVar

import numpy as np

from ..errors import LecternError
from ..plots.controls import Edit
from .caption import Caption
from .schema import Record
from .setting_types import File, SettingType
from .settings import Changes, Declaration, Settings, declarations
from .slide import Slide
from .working import Working
from .worksheet import Topic

T = TypeVar("T")
MOST_SHOWN = 6


@dataclass(frozen=True)
class Versus:
    """Makes a lesson two runs: on the left with `baseline` laid over the lesson's settings."""

    baseline: Changes
    # Or a function of each run's lesson, where a setting could belie a name. By default, the
    # runs are named by the settings in which they differ.
    names: tuple[str, str] | Callable[[Any], str] | None = None


@dataclass(frozen=True)
class Output:
    """Something that a state can be saved as: in the File menu, and by `run --out`."""

    label: str
    suffix: str
    write: Callable[[Any, Any, BinaryIO], None]  # lesson, state, file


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


class Lesson(ABC, Generic[T]):
    """Write `start`, `step` and `draw`; all else is optional. docs/own-lessons.md has examples.

    A state is a frozen dataclass. Declare settings in the class, with `slider`, `choice`, `switch`
    or `setting`, and read them as attributes. To share some between lessons, declare them in a
    `Settings` dataclass, and annotate `settings` with it.

    An instance is made whenever a setting changes, so it may keep what it computes from them, in a
    `cached_property`. Nothing that moves a state may read a setting whose effect is on the view.
    A LecternError is shown, and the last good step stays.
    """

    name: ClassVar[str]  # for the command line and in lectures; by default, its module's
    title: ClassVar[str]
    point: ClassVar[str] = ""  # the one point that it makes

    settings: Settings
    settings_type: ClassVar[type[Settings]] = Settings
    preset: ClassVar[Changes] = {}  # its own defaults for settings that it shares
    shown: ClassVar[tuple[str, ...]] = ()  # in the form; by default, the first that it declares
    more: ClassVar[tuple[str, ...] | None] = None  # folded away there; by default, all the rest
    offers: ClassVar[Mapping[str, SettingType]] = {}  # there, less than a setting can take
    buttons: ClassVar[Mapping[str, Edit]] = {}
    versus: ClassVar[Versus | None] = None
    opens_at: ClassVar[int] = 0  # the step at which the window opens it
    first_step: ClassVar[int] = 0  # the number of `start`; only a recorded scene's is not 0
    lookahead: ClassVar[int] = 1  # how many steps are computed before they are asked for

    takes_file: ClassVar[bool] = False  # it can run on the user's file, its setting `source`
    keeps_file: ClassVar[bool] = False  # and it opens on the tab's last file, if there is one
    whole_table: ClassVar[WholeTable | None] = None
    inputs: ClassVar[tuple[Input, ...]] = ()
    outputs: ClassVar[tuple[Output, ...]] = ()
    schema: ClassVar[Record | None] = None  # a state's keys in a lecture; by default, its fields
    worksheet: ClassVar[Topic | None] = None

    curves_along: ClassVar[str] = "iteration"  # `measure` may give its value under this name
    conclusion: ClassVar[str] = ""  # the usual verdict
    demo: ClassVar[type["Lesson[Any]"]]  # the class itself, by its name in docs/command-line.md

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own, cls.demo = vars(cls), cls
        cls.name = own.get("name", cls.__module__.rpartition(".")[2].replace("_", "-"))
        cls.title = own.get("title", getattr(cls, "title", cls.__name__))
        shared = inspect.get_annotations(cls).get("settings")
        if inspect.isclass(shared) and issubclass(shared, Settings):
            cls.settings_type = shared
        declared = {key: each for key, each in own.items() if isinstance(each, Field)}
        if declared:
            cls._declare(declared)

    def __init__(self, settings: Settings, data: Any) -> None:
        self.settings, self.data = settings, data
        self._step_number = 0
        self._rng: np.random.Generator | None = None

    @classmethod
    def prepare(cls, settings: Any) -> Any:
        """Heavy work, kept as `data` until the run restarts. It reads no live or view setting."""
        return None

    @abstractmethod
    def start(self) -> T:
        """The first state."""

    @abstractmethod
    def step(self, state: T) -> T:
        """The next state, as a new one. `--iterations` steps on past a stop, unless this raises."""

    @abstractmethod
    def draw(self, state: T, slide: Slide) -> None:
        """Add panels to the slide, and shapes to those."""

    @property
    def steps(self) -> int:
        """How many the run takes. If the state is a `State`, which stops by itself, about so."""
        return 60

    @property
    def rng(self) -> np.random.Generator:
        """Random numbers that are the same whenever this step is taken with this seed."""
        self._rng = self._rng or np.random.default_rng([self.settings.seed, self._step_number])
        return self._rng

    def measure(self, state: T) -> Mapping[str, Any]:
        """Numbers, or pairs of them, to keep for every step. NaN marks one that a step lacks."""
        return {}

    def caption(self, state: T) -> Caption:
        return Caption(self.title, self.point)

    def compare(self, state: T, other: Self, other_state: T) -> Caption:
        """The caption when another run stands beside this one."""
        return self.caption(state)

    def verdict(self, state: T) -> str:
        """Why a run that has stopped did so, or what the lesson concludes there."""
        return self.conclusion

    @property
    def notices(self) -> tuple[str, ...]:
        """What the class should know about this run. They are shown on the slide."""
        return ()

    @property
    def file_notices(self) -> tuple[str, ...]:
        """How the user's file was read. They may quote it, so only the lecturer sees them."""
        return ()

    def edit(self, state: T, edit: Edit) -> T | Changes | tuple[T, Changes]:
        """What a gesture or a button does: a new state, changes to the settings, or both.

        By default, a handle moves the field or the setting that it names.
        """
        old: Any = state
        if hasattr(old, edit.name):
            kind = np.array if isinstance(getattr(old, edit.name), np.ndarray) else tuple
            edited: T = replace(old, **{edit.name: kind(edit.values)})
            return edited
        if edit.name in declarations(self.settings_type):
            return {edit.name: edit.values}
        raise LecternError(f"This lesson has nothing to {edit.name}.")

    def resume(self, state: T) -> T:
        """The state, brought up to date after a live setting has changed."""
        return state

    def report(self, state: T) -> dict[str, Any]:
        """What `lectern run` prints. Arrays are welcome."""
        return {**fields_of(state), **self.measure(state)}

    def working(self, before: T | None, state: T) -> Working:
        """The step as homework. `before` is None at the start and after an edit."""
        return Working().shows(**self.report(state))

    @property
    def pace(self) -> float:
        """Steps a second when playing at 1×."""
        return 1.5

    def pace_at(self, state: T) -> float:
        """The pace at this state, for a brisk run with some steps that need time to be read."""
        return self.pace

    def is_blank(self, state: T) -> bool:
        """Whether this step is empty until someone draws. A thumbnail takes the one before."""
        return False

    @property
    def least(self) -> Mapping[str, int]:
        """Where a setting's slider must begin, because the present data would refuse less."""
        return {}

    # The rest is for the frame to call.

    def reseed(self, step_number: int) -> None:
        self._step_number, self._rng = step_number, None

    @classmethod
    def offered(cls) -> tuple[str, ...]:
        """The settings in its form: those shown, then those folded away."""
        declared = declarations(cls.settings_type)
        rest = (key for key, each in declared.items() if each.in_form and key not in cls.shown)
        more = sorted(rest, key=lambda key: key == "seed") if cls.more is None else cls.more
        return *cls.shown, *more

    @classmethod
    def declaration(cls, key: str) -> Declaration:
        """A setting as the form offers it, with only the values that this lesson can explain."""
        declared = declarations(cls.settings_type)[key]
        return replace(declared, kind=cls.offers.get(key, declared.kind))

    @classmethod
    def file_kind(cls) -> File | None:
        """What it reads as its `source`, if it takes a file."""
        kind = cls.declaration("source").kind if cls.takes_file else None
        return kind if isinstance(kind, File) else None

    @classmethod
    def takes(cls, source: object) -> bool:
        """Whether it can run on this table or image."""
        return (kind := cls.file_kind()) is not None and isinstance(source, kind.holds)

    @classmethod
    def with_inputs(cls, changes: Changes) -> Changes:
        """The changes, with what each input file holds in place of its path."""
        for each in cls.inputs:
            named = changes.get(each.key)
            if isinstance(named, str | Path) and Path(named).suffix.lower() in each.suffixes:
                read = each.read(Path(named))
                changes = {**read, **changes, each.key: read[each.key]}
        return changes

    @classmethod
    def _declare(cls, declared: Mapping[str, Field[Any]]) -> None:
        """Adds the class's own settings to its `settings_type`, and makes each an attribute."""
        for key in declared:
            if key in ("settings", "data") or (
                hasattr(Lesson, key) and key not in ("steps", "pace")
            ):
                raise LecternError(f"A lesson has its own use for {key!r}. Rename that setting.")
            setattr(cls, key, property(attrgetter(f"settings.{key}")))
        own = [(key, Any, each) for key, each in declared.items()]
        cls.settings_type = make_dataclass("Settings", own, bases=(cls.settings_type,), frozen=True)
        if "shown" not in vars(cls):
            new = (key for key in declared if cls.declaration(key).in_form)
            cls.shown = tuple(dict.fromkeys((*cls.shown, *new)))[:MOST_SHOWN]


AnyLesson = Lesson[Any]


def fields_of(state: Any) -> dict[str, Any]:
    """A state's values by name, without the reason that it stopped."""
    return {each.name: getattr(state, each.name) for each in fields(state) if each.name != "stop"}
