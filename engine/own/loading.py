"""From a lesson's file, or its class, to a lab that has just that lesson."""

import builtins
import hashlib
import inspect
import sys
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from ..core.lab import Lab, lesson_in
from ..core.lesson import AnyLesson
from ..errors import LecternError
from .guard import guarded, is_lecterns
from .running import LessonMistake, Place, run_code
from .source import SUFFIX, Source


class LessonFile:
    """Where a scene's code is. Naming one runs nothing: it has a `lab` only once it is trusted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lab: OwnLab | None = None  # from the last version that worked


@dataclass(frozen=True, kw_only=True)
class OwnLab(Lab):
    """The lab that holds a lecturer's one lesson, and is named after its file."""

    file: LessonFile
    is_own: bool = True
    version: int = field(default_factory=count(1).__next__)  # differs each time that code is run


def load(source: Source, file: LessonFile | None = None) -> OwnLab:
    """Runs the code. The caller makes the result the file's `lab`, if it proves good."""
    files, path = [str(each) for each in source.files], source.path
    modules = _Modules(source)
    lesson = run_code(lambda: lesson_in(modules.run(path)), files, Place(str(path)))
    variables = [vars(each) for each in modules.loaded.values()]
    try:
        lesson = guarded(lesson, path.stem, files, variables)
    except (LecternError, TypeError, AttributeError) as error:
        lines = source.files[path].splitlines()
        heading = f"class {lesson.__name__}".encode()
        line = next((n for n, each in enumerate(lines, 1) if each.startswith(heading)), 0)
        raise LessonMistake(Place(str(path), line), str(error)) from error
    return OwnLab(path.name, (lesson,), lesson.name, file=file or LessonFile(path))


def lab_of_file(path: Path) -> OwnLab:
    """Runs a file that the user has named, which is leave to do so."""
    lab = load(Source.read(path.resolve()))
    lab.file.lab = lab
    return lab


def lab_of_class(lesson: type[AnyLesson]) -> OwnLab:
    """The lab for a class that a script or a notebook has defined."""
    methods = (each for kind in lesson.__mro__ for each in vars(kind).values())
    own = (m for m in methods if inspect.isfunction(m) and not is_lecterns(m))
    files = list(dict.fromkeys(each.__code__.co_filename for each in own)) or [lesson.__name__]
    name = lesson.__name__.lower()
    file = LessonFile(Path(name + SUFFIX))
    file.lab = OwnLab(file.path.name, (guarded(lesson, name, files, ()),), name, file=file)
    return file.lab


class _Modules:
    """A lesson's modules, under names that no other folder's can have, and made anew each time."""

    def __init__(self, source: Source) -> None:
        self.loaded: dict[Path, ModuleType] = {}
        self._source = source
        self._package = f"lesson_{hashlib.sha256(bytes(source.path)).hexdigest()[:12]}"

    def run(self, path: Path) -> ModuleType:
        if path not in self.loaded:
            name = f"{self._package}.{path.stem.replace('.', '_')}"
            module = self.loaded[path] = sys.modules[name] = ModuleType(name)
            own = {"__import__": self._import, "input": _no_input, "breakpoint": _no_input}
            vars(module).update(__file__=str(path), __builtins__=vars(builtins) | own)
            code = compile(self._source.files[path], str(path), "exec", dont_inherit=True)
            exec(code, vars(module))
        return self.loaded[path]

    def _import(self, name: str, *rest: Any, **named: Any) -> ModuleType:
        """An installed library comes before a file beside the lesson."""
        beside = self._source.path.parent / (name + SUFFIX)
        if beside in self._source.files and not (name in sys.modules or find_spec(name)):
            return self.run(beside)
        return builtins.__import__(name, *rest, **named)


def _no_input(*_: object) -> NoReturn:
    raise LecternError("A lesson has no terminal to ask in. Declare a setting, such as a slider.")
