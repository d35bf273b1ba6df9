"""A lecturer's lesson, wrapped so that a mistake in it is explained, and harms nothing else.

Each method runs on another thread, on read-only copies of the states. What it returns is checked,
and so is that it changed nothing, and would return the same again: Back depends on both.
"""

import inspect
import random
import time
import zlib
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import is_dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..core.caption import Caption
from ..core.lesson import AnyLesson, Lesson, fields_of
from ..core.settings import Effect, Settings
from ..core.slide import Derivation, Slide
from ..core.working import Working
from ..core.worksheet import Topic
from ..errors import LecternError
from ..plots.shapes import Chart
from .drawings import Card, check_size, conforming
from .numbers import checked_measures, plain_report, usual_working
from .running import Abandoned, Place, is_lesson_thread, run_code
from .values import exact_hash, loose_hash, quick_hash, read_only_copy

QUICK = 0.02  # seconds; a call that takes less is made twice, to see that it agrees with itself
MOST_REMEMBERED = 100_000  # results, against which a recomputed one is checked
MOST_STEPS = 1_000_000

_RETURNS = {
    "caption": Caption,
    "compare": Caption,
    "verdict": str,
    "is_blank": bool,
    "pace_at": float,
    "working": Working,
}
_ATTRIBUTES = {
    "title": str,
    "point": str,
    "conclusion": str,
    "opens_at": int,
    "lookahead": int,
    "steps": int,
    "pace": float,
    "notices": Sequence[str],
    "file_notices": Sequence[str],
}
_METHODS = "start", "step", "draw", "measure", "edit", "resume", "report", *_RETURNS
_INTERNAL = "settings", "_rng", "_step_number", "_made", "_run"


def guarded(
    lesson: type[AnyLesson], name: str, files: Collection[str], modules: Sequence[Mapping[str, Any]]
) -> type[AnyLesson]:
    """A guarded subclass. Mistakes are sought in `files`, and `modules` must never change."""
    if lacking := sorted(lesson.__abstractmethods__):
        raise LecternError(f"{lesson.__name__} needs a method `{lacking[0]}`.")
    guard = _Guard(lesson, files, modules)
    members: dict[str, Any] = {"name": name, "__setattr__": _set_attribute}
    members |= {"__init__": guard.constructor(), "prepare": guard.preparation()}
    for key in _METHODS:
        if key in ("edit", "report", "working") or getattr(lesson, key) is not getattr(Lesson, key):
            members[key] = guard.method(key)
    for key in dir(lesson):
        member = inspect.getattr_static(lesson, key, None)
        if isinstance(member, cached_property):
            members[key] = cached_property(guard.cached(key, member.func))
        elif key in _ATTRIBUTES and not isinstance(member, property):
            members[key] = _checked_attribute(key, member)
        elif key in (*_ATTRIBUTES, "least") and _is_own_property(member):
            members[key] = property(guard.method(key, member.fget))
    members["outputs"] = tuple(replace(o, write=guard.function(o.write)) for o in lesson.outputs)
    members["inputs"] = tuple(replace(i, read=guard.function(i.read)) for i in lesson.inputs)
    if topic := lesson.worksheet:
        phases = {phase: guard.function(kind) for phase, kind in topic.phases.items()}
        members["worksheet"] = Topic(guard.function(topic.usual), phases)
    for key in lesson.offered():
        if key not in vars(lesson.settings_type()):
            raise LecternError(f"`shown` or `more` names {key!r}, which is no setting.")
    return type(lesson.__name__, (lesson,), members)


class _Guard:
    def __init__(
        self, lesson: type[AnyLesson], files: Collection[str], modules: Sequence[Mapping[str, Any]]
    ) -> None:
        self._lesson, self._files = lesson, files
        own = (vars(each) for each in lesson.__mro__ if not is_lecterns(each))
        self._namespaces = [*modules, *own]
        self._results: dict[Hashable, int] = {}
        self._abandoned: dict[Hashable, Abandoned] = {}
        self._drawn: set[tuple[str, int]] = set()  # the first steps, once drawn twice

    def function(self, code: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given, **named: self._run(code, partial(code, *given, **named))

    def constructor(self) -> Callable[..., None]:
        code = self._lesson.__init__

        def construct(lesson: AnyLesson, settings: Settings, data: Any) -> None:
            (code if code is Lesson.__init__ else self.function(code))(lesson, settings, data)
            vars(lesson).update(_made=True, _run=_run_key(settings))

        return construct

    def preparation(self) -> Any:
        code = self._lesson.prepare

        def prepare(_: type, settings: Settings) -> Any:
            key = "prepare", _run_key(settings)
            return self._run(code, lambda: self._repeatable(key, partial(code, settings)), key)

        return classmethod(prepare)

    def cached(self, name: str, code: Callable[[Any], Any]) -> Callable[[AnyLesson], Any]:
        """A cached property's getter, with random numbers of its own, whichever step asks first."""

        def compute(lesson: AnyLesson) -> Any:
            outer, seeds = lesson._rng, [lesson.settings.seed, 0, zlib.crc32(name.encode())]
            lesson._rng = np.random.default_rng(seeds)
            value, lesson._rng = code(lesson), outer
            if isinstance(value, np.ndarray) and not value.dtype.hasobject:
                return read_only_copy(value, name)
            return _checked_attribute(name, value)

        def get(lesson: AnyLesson) -> Any:
            key = name, _run_key(lesson.settings, *Effect)
            return self._run(code, lambda: self._repeatable(key, partial(compute, lesson)), key)

        return get

    def method(self, name: str, getter: Callable[..., Any] | None = None) -> Callable[..., Any]:
        code = getter or getattr(self._lesson, name)
        code = usual_working if code is Lesson.working else code

        def call(lesson: AnyLesson, *given: Any, **named: Any) -> Any:
            if is_lesson_thread():  # one of its methods calls another
                return code(lesson, *given, **named)
            key = name, vars(lesson)["_run"], lesson._step_number
            return self._run(code, partial(self._call, key, code, lesson, given), key)

        return call

    def _run(self, code: Any, work: Callable[[], Any], key: Hashable = None) -> Any:
        """Runs `work` on the lesson's thread, unless work with this key has been abandoned."""
        if is_lesson_thread():
            return work()
        if key in self._abandoned:
            raise self._abandoned[key]
        compiled = getattr(code, "__code__", None)
        place = Place(next(iter(self._files)))
        if compiled and compiled.co_filename in self._files:
            place = Place(compiled.co_filename, compiled.co_firstlineno)
        try:
            return run_code(work, self._files, place)
        except Abandoned as abandoned:
            if key:
                self._abandoned[key] = abandoned
            raise

    def _call(self, key: Any, code: Any, lesson: AnyLesson, given: tuple[Any, ...]) -> Any:
        name, _, step = key

        def once() -> Any:
            lesson._rng = None
            copies = [read_only_copy(x, "") if is_dataclass(x) else x for x in given]
            before = self._variables(lesson, copies)
            if name == "draw":
                given[1].panels.clear()
                given[1].history.rows.flags.writeable = False  # a view of the timeline's own
            result = code(lesson, *copies)
            after = self._variables(lesson, copies)
            if changed := next((each for each in before if before[each] != after.get(each)), None):
                raise LecternError(
                    f"`{name}` changed {changed}, so Back would not show the step as it was. "
                    "Put what changes in the new state, and take random numbers from self.rng."
                )
            return _checked(name, result, given)

        if name in ("start", "step"):
            return self._repeatable((*key, exact_hash(given)), once, however_slow=step <= 1)
        if name in ("draw", "caption", "measure") and step <= 1 and (name, step) not in self._drawn:
            result = self._repeatable((name,), once, however_slow=True)
            self._drawn.add((name, step))
            return result
        return once()

    def _repeatable(self, key: Any, call: Callable[[], Any], however_slow: bool = False) -> Any:
        """The call's result. A key of more than a name says all that the result may depend on."""
        before, began = _global_randomness(), time.thread_time()
        result = call()
        found, after = loose_hash(result), _global_randomness()
        known = self._results.get(key)
        agrees = known in (None, found)
        if after != before or (
            known is None and (however_slow or time.thread_time() - began < QUICK)
        ):
            result = call()
            agrees &= loose_hash(result) == found and _global_randomness() == after
        if not agrees:
            raise LecternError(
                f"`{key[0]}` gives another result each time, so Back would not show the step as it "
                "was. Take random numbers from self.rng, and read no clock."
            )
        if len(key) > 1 and len(self._results) < MOST_REMEMBERED:
            self._results[key] = found
        return result

    def _variables(self, lesson: AnyLesson, given: Sequence[Any]) -> dict[str, int]:
        """A hash of each thing that a method must not change, by what an error calls it."""
        found = {f"`self.{key}`": x for key, x in vars(lesson).items() if key not in _INTERNAL}
        for names in self._namespaces:
            shared = ((key, x) for key, x in names.items() if not key.startswith("__"))
            found |= {f"`{key}`": x for key, x in shared if not callable(x)}
        for state in filter(is_dataclass, given):
            found |= {f"the old state's `{key}`": x for key, x in fields_of(state).items()}
        return {name: quick_hash(value) for name, value in found.items()}


def is_lecterns(code: Any) -> bool:
    """Whether a class or a function is part of Lectern, and so not the lecturer's."""
    return str(code.__module__).startswith("lectern.")


def _is_own_property(member: Any) -> bool:
    getter = getattr(member, "fget", None)
    return inspect.isfunction(getter) and not is_lecterns(getter)


def _set_attribute(lesson: AnyLesson, name: str, value: Any) -> None:
    if "_made" in vars(lesson) and name not in _INTERNAL:
        raise LecternError(
            f"A lesson cannot set `self.{name}`, or Back would not show a step as it was. Put what "
            "changes in the state, and what does not in a functools.cached_property."
        )
    object.__setattr__(lesson, name, value)


def _checked(name: str, result: Any, given: Sequence[Any]) -> Any:
    if name in _RETURNS:
        result = conforming(_RETURNS[name], result, f"What `{name}` returns")
    match name:
        case "start" | "step" | "resume":
            return _checked_state(name, result)
        case "edit":
            return _checked_edit(result, given[0])
        case "draw":
            return _checked_slide(given[1])
        case "measure":
            return checked_measures(result)
        case "report":
            return plain_report(result)
    return _checked_attribute("pace" if name == "pace_at" else name, result)


def _checked_state(name: str, state: Any) -> Any:
    if not is_dataclass(state) or isinstance(state, type):
        found = "nothing" if state is None else f"a {type(state).__name__}"
        raise LecternError(f"`{name}` must return a state, which is a dataclass, but gave {found}.")
    return read_only_copy(state, "")


def _checked_edit(result: Any, before: Any) -> Any:
    """Fields that are as they were stay the same objects, which tells the timeline so."""
    if isinstance(result, Mapping):
        return result
    if isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], Mapping):
        return _checked_edit(result[0], before), result[1]
    state = _checked_state("edit", result)
    for key, old in fields_of(before).items():
        if exact_hash(old) == exact_hash(getattr(state, key)):
            object.__setattr__(state, key, old)
    return state


def _checked_slide(slide: Slide) -> list[Card]:
    panels = slide.finished()
    if not all(isinstance(panel.picture, Chart | Derivation) for panel in panels):
        raise LecternError("A lesson of your own draws with shapes. It cannot have a custom panel.")
    check_size(cards := [Card.of(panel) for panel in panels])
    for panel in panels:
        panel.title, panel.name, panel.note, panel.share, panel.picture = conforming(
            Card, Card.of(panel), "A panel"
        )
        panel.hint, panel.drawn_on = conforming(str, panel.hint, "A panel's hint"), None
    return cards


def _checked_attribute(name: str, value: Any) -> Any:
    if name in _ATTRIBUTES:
        value = conforming(_ATTRIBUTES[name], value, f"`{name}`")
    if name in ("steps", "opens_at", "lookahead") and not 0 <= value <= MOST_STEPS:
        raise LecternError(f"`{name}` must be from 0 to {MOST_STEPS:,}.")
    if name == "pace" and not 0 < value <= MOST_STEPS:
        raise LecternError("`pace` must be a number of steps a second, above 0.")
    return value


def _run_key(settings: Settings, *effects: Effect) -> Hashable:
    """The settings with these effects, as a key. By default, those that can move a state."""
    values = settings.having(*effects or (Effect.DATA, Effect.RESTART, Effect.LIVE)).values()
    return tuple(each if isinstance(each, Hashable) else exact_hash(each) for each in values)


def _global_randomness() -> Hashable:
    _, key, place, *_ = np.random.get_state()  # noqa: NPY002
    return np.asarray(key).tobytes(), place, random.getstate()
