"""Lectern's command line: arguments, then the window or a command."""

import argparse
import io
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

USAGE = """lectern [FILE [LABELS]]         the window, on a lecture, lesson, table or image
       lectern lessons [LAB [LESSON]]  list the lessons, or one's settings and steps
       lectern desktop                 add Lectern to a Linux desktop's applications
       lectern run (LAB [OPTIONS] | LECTURE)      print the numbers as JSON
       lectern export (LAB [OPTIONS] | LECTURE) --out FILE
                                       a png, svg, pdf, html, gif, mp4, ipynb, md or lectern file

In place of LAB, name the .py file of a lesson of your own."""
COMMANDS = ("lessons", "desktop", "run", "export", "thumbnails")  # the last is the window's own


def main(arguments: list[str] | None = None) -> int:
    # Our matrices are small, and idle BLAS threads would spin against the drawing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from lectern.engine.errors import explain
    from lectern.engine.progress import watching

    for stream in (sys.stdout, sys.stderr):  # piped, Windows would give them its own code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:] if arguments is None else arguments
    command = words[0] if words and words[0] in COMMANDS else ""
    options = _parser(command).parse_args(words[1:] if command else words)
    if command:  # so that being terminated unwinds, and leaves no half-written file
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with watching(_progress_printer()):
            from lectern.gui import command_line  # only now, so that --help is quick

            status = int(getattr(command_line, command or "window")(options))
            print(end="", flush=True)
            return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as `| head` causes; Python would try the pipe again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        print(f"lectern: {explain(error)}", file=sys.stderr)
        return 2


def _progress_printer() -> Callable[[str, float], None]:
    """Only for a terminal or a listening window, so that a log holds one line for one error."""
    interval = 0.1 if os.environ.get("LECTERN_PROGRESS") else 1.0
    wanted = interval < 1 or (sys.stderr is not None and sys.stderr.isatty())
    first = time.monotonic() + interval
    due: dict[str, float] = {}  # for each kind of work, or an inner one could crowd out the whole

    def show(doing: str, fraction: float) -> None:
        if wanted and time.monotonic() > due.get(doing, first):
            due[doing] = time.monotonic() + interval
            print(f"{fraction:4.0%} {doing}", file=sys.stderr, flush=True)

    return show


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"lectern: {message}. See `{self.prog} --help`.\n")


def _parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"lectern {command}".strip(), usage=None if command else USAGE)
    add = parser.add_argument
    if not command:
        opened = "a lecture, a .py lesson, a table or an image; or features and labels in two files"
        add("files", metavar="FILE", nargs="*", type=Path, help=opened)
        add("--version", action="store_true", help="print Lectern's version")
    if command == "lessons":
        add("lab", nargs="?", help="network, fisher, em or palette, or a .py lesson")
        add("lesson", nargs="?", help="a lesson of that lab, to list its settings and steps")
    if command in ("run", "export"):
        add("lab", help="network, fisher, em or palette, a .py lesson, or a lecture")
        add("--trust", action="store_true", help="run the .py lessons that the lecture names")
        add("--lesson", help="a name from `lectern lessons`")
        data = "a table or an image; give it twice for features and labels"
        add("--data", metavar="FILE", action="append", default=[], help=data)
        setting = "a setting; for a PDF, notes=left|right|top|bottom|pages|none"
        add("--set", metavar="KEY=VALUE", type=_pair, action="append", default=[], help=setting)
        add("--iterations", metavar="N", type=_count, help="by default, until converged")
        add("--step", metavar="N", type=_count, help="one step, as in the window; 0 is the start")
        add("--out", metavar="FILE", type=Path, required=command == "export", help="file to write")
    if command in ("", "run", "export"):
        root = "a folder above the lecture's own, from which its Markdown may read"
        add("--root", metavar="DIR", type=_folder, help=root)
    if command == "export":
        add("--size", metavar="WxH", type=_size, help="in pixels, as 1920x1080")
        add("--theme", choices=("light", "dark"), default="light")
        add("--panel", type=int, choices=range(1, 6), help="draw this panel alone")
        paper = parser.add_mutually_exclusive_group().add_argument
        paper("--handout", action="store_true", help="a PDF of each scene once, as it ends")
        paper("--worksheet", action="store_true", help="a question to do by hand, with blanks")
        paper("--key", action="store_true", help="that question, with its answers and working")
        add("--no-ink", action="store_true", help="leave out what the pen drew")
        add("--force", action="store_true", help="replace even a lecture's source or your own copy")
        add(
            "--notes", action="store_true", help="keep the private notes, in a .lectern or .md file"
        )
    return parser


def _pair(word: str) -> tuple[str, Any]:
    key, equals, value = word.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{word!r} should be KEY=VALUE")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value


def _folder(word: str) -> Path:
    if not (word and Path(word).is_dir()):
        raise argparse.ArgumentTypeError(f"{word!r} is not a folder")
    return Path(word).resolve()


def _count(word: str) -> int:
    if not word.isdecimal():
        raise argparse.ArgumentTypeError(f"{word!r} should be a whole number, 0 or more")
    return int(word)


def _size(word: str) -> tuple[int, int]:
    width, _, height = word.lower().partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise argparse.ArgumentTypeError(f"{word!r} should be a size such as 1920x1080")
    return int(width), int(height)


if __name__ in ("__main__", "__mp_main__"):  # the second is a process that helps with an export
    # This folder is the package `lectern`, whatever a checkout of it is called.
    sys.modules["lectern"] = package = ModuleType("lectern")
    package.__path__ = [str(Path(__file__).resolve().parent)]
if __name__ == "__main__":
    sys.exit(main())
