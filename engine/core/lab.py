"""A lab is a tab: its lessons, and the files that it takes."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import LecternError
from .lesson import AnyLesson, Lesson
from .settings import Changes, Effect, Settings, declarations, spelt


@dataclass(frozen=True)
class Lab:
    name: str
    lessons: tuple[type[AnyLesson], ...]  # the first is the default
    file_lesson: str  # where a file goes when the present lesson takes none
    # Defaults for a user's file, given what the user has set: `source`, perhaps columns and more
    suited_to: Callable[[Changes], Changes] = lambda given: {}
    claims: Callable[[Any], bool] = lambda source: False  # a file that came with no tab chosen
    # Of the user's table, the points that a run shows, given its settings and its erased rows
    points_shown: Callable[[Sequence[Any], frozenset[int]], Any] | None = None
    is_own: bool = False  # a lecturer's code, whose mistakes the class must not see

    def lesson(self, name: str) -> type[AnyLesson]:
        for lesson in self.lessons:
            if lesson.name == name:
                return lesson
        names = ", ".join(lesson.name for lesson in self.lessons)
        raise LecternError(f"{self.name} has no lesson {name!r}. Use: {names}.")

    def spelt(self, changes: Changes) -> dict[str, Any]:
        """The changes, with each setting's name in the case that its lessons give it."""
        names = [key for each in self.lessons for key in declarations(each.settings_type)]
        return {spelt(key, names): value for key, value in changes.items()}

    def with_source(self, changes: Changes) -> Changes:
        """The changes with their file read, so that what it holds can choose the lesson."""
        named = changes["source"]
        suffix = Path(str(named[0] if isinstance(named, list | tuple) else named)).suffix.lower()
        kinds = ((each, each.file_kind()) for each in self._file_lessons)
        able = (
            each for each, kind in kinds if kind and (suffix in kind.suffixes or each.takes(named))
        )
        settings_type = next(able, self._file_lessons[0]).settings_type
        steering = changes.keys() & settings_type().having(Effect.DATA)
        read = settings_type().changed({key: changes[key] for key in steering})
        return {**changes, "source": vars(read)["source"]}

    def lesson_for(
        self, changes: Changes, present: type[AnyLesson] | None = None
    ) -> type[AnyLesson]:
        """Where a file goes that has been read. Choosing its columns asks for the plane."""
        for each in self.lessons:
            keys = declarations(each.settings_type).keys() - {"x", "y"}
            whole = each.whole_table if changes.keys() <= keys else None
            if whole and whole.fits(changes["source"], each is present):
                return each
        able = (each for each in (present, *self._file_lessons) if each and not each.whole_table)
        return next((each for each in able if each.takes(changes["source"])), self._file_lessons[0])

    @property
    def _file_lessons(self) -> tuple[type[AnyLesson], ...]:
        """The lessons to offer a file to, the usual one first."""
        return self.lesson(self.file_lesson), *self.lessons

    def settings(self, lesson: type[AnyLesson], changes: Changes) -> Settings:
        """Defaults, under what suits the file, under the lesson's preset, under the changes."""
        settings, changes = lesson.settings_type(), lesson.with_inputs(changes)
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


def lessons_in(package: str, *names: str) -> tuple[type[AnyLesson], ...]:
    """The lesson of each of these modules. A hyphen in a name is an underscore in its module's."""
    return tuple(lesson_in(import_module(f".{name.replace('-', '_')}", package)) for name in names)


def lesson_in(module: ModuleType) -> type[AnyLesson]:
    """The last lesson that a module defines."""
    classes = filter(inspect.isclass, vars(module).values())
    own = [c for c in classes if issubclass(c, Lesson) and c.__module__ == module.__name__]
    if not own:
        raise LecternError("It has no lesson. Write a class that extends lectern.api.Lesson.")
    return own[-1]
