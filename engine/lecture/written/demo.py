"""A `lectern` block, as a recording that has not been run yet."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import date, time
from itertools import chain
from pathlib import Path
from typing import Any

from ...batch import choose_lesson
from ...core.frame import frame_of
from ...core.lab import Lab
from ...core.lesson import AnyLesson
from ...core.scripted import ScriptedLesson
from ...core.setting_types import File, Flag, Integer, SettingType
from ...core.settings import Changes, Settings, declarations
from ...core.slide import MOST_PANELS
from ...core.stage import Stage
from ...errors import LecternError
from ...labs import lab
from ...own.loading import LessonFile
from ...own.source import is_lesson_file
from ...text.markdown.elements import TOO_DEEP, Mistake
from ..questions import Undecided
from ..recording import recipe_of
from ..scene import MOST_STEPS, Recipe, Recording
from .folder import Folder

KEYS = "lab", "lesson", "data", "at", "steps", "plays", "enlarged", "curtain", "set", "versus"
USUAL_STEPS = 4
MOST_LETTERS = 200_000  # there may be painted points or weights among the settings


class DemoBlock:
    """Its mistakes count lines from its opening fence, as line 0."""

    def __init__(self, text: str, folder: Folder) -> None:
        self._text, self._folder = text, folder
        self._files: list[Path] = []
        if len(text) > MOST_LETTERS:
            raise Mistake(0, f"This demo has more than {MOST_LETTERS:,} characters.")
        _check_depth(text)
        try:
            self._given = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).partition(" (at ")
            line = re.match(r"line (\d+)", place)
            raise Mistake(int(line[1]) if line else 0, f"This is not TOML: {reason}.") from None

    def recording(self) -> Recording:
        given = self._given
        for key in given.keys() - KEYS:
            reason = f"A demo has no {key!r}. Use {', '.join(KEYS[:-2])}, [set] or [versus]."
            raise Mistake(self._line(key), reason)
        if is_lesson_file(given.get("lesson", "")):
            return self._of_own_lesson()
        if "lab" not in given:
            raise Mistake(0, 'Name the lab, as in lab = "network", or lesson = "mine.py".')
        with self._blaming("lab"):
            its_lab = lab(str(given["lab"]))
        sides = {table: self._located(its_lab, table) for table in ("set", "versus")}
        return self._folder.once(
            ("demo", self._text), self._files, lambda: self._recording(its_lab, sides)
        )

    def _of_own_lesson(self) -> Recording:
        """No code is run that has not been trusted, so its settings are checked only after that."""
        if "lab" in self._given:
            raise Mistake(self._line("lab"), "A lesson of your own is in no lab. Leave this out.")
        with self._blaming("lesson"):
            path = self._folder.path(self._given["lesson"])
            if not (path.is_file() and is_lesson_file(path)):
                raise LecternError(f"There is no file {self._given['lesson']:.80}.")
        file = self._folder.once(("lesson", path), [], lambda: LessonFile(path))
        own_lab, tables = file.lab, ("set", "versus")
        sides = {each: self._located(own_lab or Lab("", (), ""), each) for each in tables}

        def made() -> Recording:
            if own_lab:
                recording = self._recording(own_lab, sides)
            else:
                recording = self._paced(path.name, path.stem, 0, MOST_PANELS + 1)
            given = [self._as_given(own_lab, sides[each], each) for each in tables]
            recipe = Recipe(given[0], given[0] | given[1] if "versus" in self._given else None)
            return replace(recording, recipe=recipe, file=file)

        key = "demo", self._text, own_lab and own_lab.version
        return self._folder.once(key, self._files, made)

    def _as_given(self, own_lab: Lab | None, changes: Changes, table: str) -> dict[str, Any]:
        """Only the settings that the block names, so that the others follow the lesson's file."""
        if own_lab:
            read = self._with_source(own_lab, changes, table)
            changes = self._checked(own_lab.lessons[0], read, table)
        return {key: _frozen(each) for key, each in changes.items()}

    def _recording(self, its_lab: Lab, sides: dict[str, Changes]) -> Recording:
        changes, versus = self._with_source(its_lab, sides["set"], "set"), None
        with self._blaming("lesson"):
            name = "" if its_lab.is_own else str(self._given.get("lesson", ""))
            lesson = choose_lesson(its_lab, name, changes)
        changes = self._checked(lesson, changes, "set")
        if "versus" in self._given:
            versus = self._with_source(its_lab, sides["versus"], "versus")
            versus = {**changes, **self._checked(lesson, versus, "versus")}
        with self._blaming("data" if "data" in self._given else "set"):
            settings = its_lab.settings(lesson, changes)
        with self._blaming("versus"):
            beside = None if versus is None else its_lab.settings(lesson, versus)
        panels = 1
        if self._given.get("enlarged"):  # only then, since counting them runs the lesson
            with self._blaming("set"):
                opening = frame_of(Stage.open(its_lab, lesson, vars(settings)))
            panels = len(opening.live.panels) + bool(beside or lesson.versus)
        demo = self._paced(its_lab.name, lesson.name, lesson.opens_at, panels)
        if "steps" not in self._given:
            with self._blaming("set"):
                demo = replace(demo, steps=_usual_steps(lesson, settings, demo.start, demo.plays))
        return replace(demo, recipe=recipe_of(settings, beside))

    def _paced(self, lab_name: str, lesson_name: str, opens_at: int, panels: int) -> Recording:
        """A recording with all that the block says but its settings."""
        return Recording(
            lab_name,
            lesson_name,
            runs=(),
            start=self._value("at", Integer(0, MOST_STEPS), opens_at),
            view={},
            pinned_view={} if "versus" in self._given else None,
            steps=self._value("steps", Integer(0, MOST_STEPS), USUAL_STEPS),
            plays=self._value("plays", Flag(), False),
            enlarged=self._value("enlarged", Integer(0, panels - 1), None),
            curtain=self._value("curtain", Flag(), False),
        )

    def _located(self, its_lab: Lab, table: str) -> Changes:
        """Its settings, with each file's name turned into a path inside the folder."""
        if not isinstance(changes := self._given.get(table, {}), dict):
            raise Mistake(self._line(table), f"Write [{table}] on a line, and settings under it.")
        changes = its_lab.spelt(changes)
        if table == "set" and "data" in self._given:
            changes = {**changes, "source": self._given["data"]}
        inputs = {each.key: each.suffixes for lesson in its_lab.lessons for each in lesson.inputs}
        declared = (declarations(lesson.settings_type).items() for lesson in its_lab.lessons)
        files = {"source", *(key for key, each in chain(*declared) if isinstance(each.kind, File))}
        located = dict(changes)
        for key, value in changes.items():
            if key in files or Path(str(value)).suffix.lower() in inputs.get(key, ()):
                with self._blaming(key, table):
                    names = value if isinstance(value, list) and value else [value]
                    paths = [self._folder.path(name) for name in names]
                located[key] = paths if key == "source" else paths[0]
                self._files += paths
        return located

    def _with_source(self, its_lab: Lab, changes: Changes, table: str) -> Changes:
        """The changes, with their table or image read. All the demos that name it share it."""
        if not (paths := changes.get("source")):
            return changes
        how = {key: changes[key] for key in changes.keys() & {"encoding", "variable"}}
        named = {**how, "source": paths[0] if len(paths) == 1 else paths}
        with self._blaming("source", table):
            read = self._folder.once(
                (its_lab.name, repr(how)), paths, lambda: its_lab.with_source(named)
            )
        return {**changes, "source": read["source"]}

    def _checked(self, lesson: type[AnyLesson], changes: Changes, table: str) -> Changes:
        """The changes, with their files read. Each is tried alone, to find a mistake's line."""
        defaults, inputs = lesson.settings_type(), dict[str, Any]()
        for key in (key for key in changes if key != "source"):
            with self._blaming(key, table):
                read = lesson.with_inputs({key: changes[key]})
                defaults.changed(read)
            if isinstance(changes[key], Path):
                inputs |= read
        return inputs | {key: each for key, each in changes.items() if not isinstance(each, Path)}

    def _value(self, key: str, kind: SettingType, default: Any) -> Any:
        try:
            return kind.parse(self._given[key]) if key in self._given else default
        except ValueError as expected:
            raise Mistake(self._line(key), f"{key} must be {expected}.") from None

    def _blaming(self, key: str, table: str = "") -> AbstractContextManager[None]:
        if (key, table) == ("source", "set") and "data" in self._given:
            key, table = "data", ""
        return blaming(lambda: self._line(key, self._line(table) if table else 0))

    def _line(self, key: str, after: int = 0) -> int:
        """The first line after `after` that has this key, which tomllib does not tell."""
        opens = re.compile(rf"[\s\[\"']*{re.escape(key)}[\"'\s]*[=.\]]", re.IGNORECASE).match
        lines = enumerate(self._text.split("\n"), 1)
        return next((number for number, line in lines if number > after and opens(line)), after)


@contextmanager
def blaming(line: Callable[[], int]) -> Iterator[None]:
    """An error within this becomes a mistake at that line."""
    try:
        yield
    except Undecided:
        raise
    except LecternError as error:
        raise Mistake(line(), str(error)) from None


def _frozen(value: Any) -> Any:
    """As a lecture's file can hold it, and with no folder's name."""
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return {key: _frozen(each) for key, each in value.items()}
    if isinstance(value, Path):
        return value.name
    return str(value) if isinstance(value, date | time) else value


def _check_depth(toml: str) -> None:
    """tomllib recurses into brackets, and takes quadratic time over a key with many dots."""
    depth = dots = 0
    for found in re.finditer(r"""#.*|"(?:\\.|[^"\n])*+"|'[^'\n]*'|[][{},=\n]|\.""", toml):
        depth += (found[0] in "[{") - (found[0] in "]}")
        dots = 0 if found[0] in ",=\n" else dots + (found[0] == ".")
        if max(depth, dots) > 20:
            raise Mistake(toml.count("\n", 0, found.start()) + 1, TOO_DEEP)


def _usual_steps(lesson: type[AnyLesson], settings: Settings, start: int, plays: bool) -> int:
    """The rest of a lesson that has a script, a whole run if it plays, and else a few."""
    scripted = issubclass(lesson, ScriptedLesson)
    if not (plays or scripted):
        return USUAL_STEPS
    horizon = lesson(settings, lesson.prepare(settings)).steps
    return max(horizon - start, 0) if scripted else horizon
