"""Lectern's command line: arguments, then the window or a command."""

import argparse
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from lectern.engine.core.lesson import Lab, Lesson
    from lectern.engine.core.showing import Captions
    from lectern.engine.lecture.scene import Scenes

USAGE = """lectern [FILE]                  the window; FILE is a lecture, a table or an image
       lectern lessons                 list every lab's lessons
       lectern run (LAB [OPTIONS] | LECTURE)      print the numbers as JSON
       lectern export (LAB [OPTIONS] | LECTURE) --out FILE.{png,pdf,gif,mp4,lectern}"""
SUFFIX = ".lectern"


def main(arguments: list[str] | None = None) -> int:
    # Our matrices are small, and idle BLAS threads would spin against the drawing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from lectern.engine.errors import explain
    from lectern.engine.progress import watching

    words = sys.argv[1:] if arguments is None else arguments
    command = words[0] if words and words[0] in COMMANDS else ""
    options = _parser(command).parse_args(words[1:] if command else words)
    if command:  # so that being terminated unwinds, and leaves no half-written file
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with watching(_progress_printer()):
            return COMMANDS.get(command, _window)(options)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"lectern: {explain(error)}", file=sys.stderr)
        return 2


def _window(options: argparse.Namespace) -> int:
    _require_qt(display=True)
    from lectern.gui.app import launch

    return launch(options.file)


def _lessons(options: argparse.Namespace) -> int:
    from lectern.engine.labs import TITLES, lab

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    for name in TITLES:
        for lesson in lab(name).lessons:
            print(f"{name:8} {lesson.name:20} {lesson.title}: {lesson.point}")
    return 0


def _run(options: argparse.Namespace) -> int:
    from lectern.engine import batch
    from lectern.engine.errors import LecternError

    if _names_a_lecture(options):
        from lectern.engine.lecture.requests import report

        if options.out:
            raise LecternError("`run` prints a lecture's numbers. To write a file, use `export`.")
        print(batch.as_json({"scenes": report(_lecture(options))}))
        return 0
    lab, lesson, changes = _request(options)
    output = batch.output_for(lesson, options.out) if options.out else None
    settings = lab.settings(lesson, changes)
    demo = lesson.demo(settings, lesson.demo.prepare(settings))
    _notify(lesson.captions(demo))
    state = batch.run(demo, options.iterations)
    if output:
        batch.save(output, demo, state, options.out)
    print(batch.as_json(batch.report(lesson, demo, state)))
    return 0


def _export(options: argparse.Namespace) -> int:
    from lectern.engine.lecture.file import without_notes, write_lecture
    from lectern.engine.lecture.rehearsal import Rehearsals
    from lectern.engine.lecture.requests import scene_of
    from lectern.gui.export.request import check_request

    check_request(options.out, options.size, options.notes)
    rehearsals = Rehearsals()
    if _names_a_lecture(options):
        scenes = _lecture(options)
    else:
        scenes = (scene_of(*_request(options), options.iterations, rehearsals),)
        stage = rehearsals.stage(scenes[0])
        _notify(stage.captions_of(stage.runs[-1]))
    scenes = scenes if options.notes else without_notes(scenes)
    if options.out.suffix.lower() == SUFFIX:
        write_lecture(scenes, options.out)
        return 0
    _require_qt(display=False)
    from lectern.gui.export.command import export

    export(scenes, rehearsals, options.out, options.size, options.theme)
    return 0


COMMANDS: dict[str, Callable[[argparse.Namespace], int]] = {
    "lessons": _lessons,
    "run": _run,
    "export": _export,
}


def _require_qt(display: bool) -> None:
    from lectern.engine.errors import LecternError
    from lectern.gui.system import prepare_qt

    if problem := prepare_qt(display):
        raise LecternError(problem)


def _names_a_lecture(options: argparse.Namespace) -> bool:
    return bool(options.lab == "-" or options.lab.lower().endswith(SUFFIX))


def _lecture(options: argparse.Namespace) -> "Scenes":
    from lectern.engine.errors import LecternError
    from lectern.engine.lecture.file import read_from, read_lecture

    if options.lesson or options.data or options.set or options.iterations is not None:
        raise LecternError("A lecture holds its own settings. Leave out the lab's options.")
    if options.lab == "-":  # as the window passes one, in a file that has no name
        return read_from(sys.stdin.buffer, "The input")
    _spare_inputs([options.lab], options.out)
    return read_lecture(Path(options.lab)).scenes


def _request(options: argparse.Namespace) -> tuple["Lab", "Lesson", dict[str, Any]]:
    from lectern.engine import batch, labs

    lab = labs.lab(options.lab)
    changes = dict(options.set)
    if named := [*options.data, *(value for key, value in options.set if key == "source")]:
        changes["source"] = named[0] if len(named) == 1 else named
    files = (value for value in (*changes.values(), *named) if isinstance(value, str))
    _spare_inputs(files, options.out)
    return lab, batch.choose_lesson(lab, options.lesson, changes), changes


def _spare_inputs(files: Iterable[str], out: Path | None) -> None:
    from lectern.engine.errors import LecternError
    from lectern.engine.files.atomic import same_file

    if out and any(same_file(file, out) for file in files):
        raise LecternError(f"{out.name} is this run's input. Give --out another name.")


def _notify(captions: "Captions[Any, Any]") -> None:
    for notice in (*captions.demo.file_notices, *captions.notices):
        print(notice, file=sys.stderr)


def _progress_printer() -> Callable[[str, float], None]:
    """Only for a terminal or a listening window, so that a log holds one line for one error."""
    interval = 0.1 if os.environ.get("LECTERN_PROGRESS") else 1.0
    wanted = interval < 1 or (sys.stderr is not None and sys.stderr.isatty())
    due = time.monotonic() + interval

    def show(doing: str, fraction: float) -> None:
        nonlocal due
        if wanted and time.monotonic() > due:
            due = time.monotonic() + interval
            print(f"{fraction:4.0%} {doing}", file=sys.stderr, flush=True)

    return show


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"lectern: {message}. See `{self.prog} --help`.\n")


def _parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"lectern {command}".strip(), usage=None if command else USAGE)
    add = parser.add_argument
    if not command:
        add("file", nargs="?", type=Path, help="a lecture, a table or an image")
    if command in ("run", "export"):
        add("lab", help="network, fisher, em or palette, or a lecture")
        add("--lesson", help="a name from `lectern lessons`")
        data = "a table or an image; give it twice for features and labels"
        add("--data", metavar="FILE", action="append", default=[], help=data)
        add("--set", metavar="KEY=VALUE", type=_pair, action="append", default=[], help="a setting")
        add("--iterations", metavar="N", type=_count, help="by default, until converged")
        add("--out", metavar="FILE", type=Path, required=command == "export", help="file to write")
    if command == "export":
        add("--size", metavar="WxH", type=_size, help="in pixels, as 1920x1080")
        add("--theme", choices=("light", "dark"), default="light")
        add("--notes", action="store_true", help="keep the private notes, in a .lectern file")
    return parser


def _pair(word: str) -> tuple[str, Any]:
    key, equals, value = word.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{word!r} should be KEY=VALUE")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value


def _count(word: str) -> int:
    if not word.isdecimal():
        raise argparse.ArgumentTypeError(f"{word!r} should be a whole number, 0 or more")
    return int(word)


def _size(word: str) -> tuple[int, int]:
    width, _, height = word.lower().partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise argparse.ArgumentTypeError(f"{word!r} should be a size such as 1920x1080")
    return int(width), int(height)


if __name__ == "__main__":
    # This folder is the package `lectern`, whatever a checkout of it is called.
    sys.modules["lectern"] = package = ModuleType("lectern")
    package.__path__ = [str(Path(__file__).resolve().parent)]
    sys.exit(main())
