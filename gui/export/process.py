"""The window exports by running `lectern export`, so that no page of it can stall a frame."""

import os
import re
import subprocess
import tempfile
import threading
from pathlib import Path

from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.engine.lecture.file import without_notes, write_to
from lectern.engine.lecture.own_scenes import without_code
from lectern.engine.lecture.scene import Scenes
from lectern.engine.progress import checkpoint
from lectern.gui.system.desktop import own_command


def export_apart(scenes: Scenes, target: Path, options: list[str]) -> list[str]:
    """Exports in a child process, and returns the warnings that it printed.

    However either process ends, nothing of the scenes is left behind: they travel in a file with
    no name, and the child gives up when nobody hears its progress. An own lesson travels as its
    slides, so that the child runs no code.
    """
    with tempfile.TemporaryFile() as lecture, replacing(target) as draft:
        write_to(lecture, without_code(without_notes(scenes)))
        lecture.flush()
        command = [*own_command(), "export", "-", "--out", str(draft), *options]
        environment = {**os.environ, "LECTERN_PROGRESS": "1"}
        with subprocess.Popen(
            command,
            stdin=lecture,
            stderr=subprocess.PIPE,
            env=environment,
            encoding="utf-8",
            errors="replace",
        ) as child:
            said = _follow(child, target.name)
        if child.returncode:
            reasons = re.findall(r"^lectern: (.*)", said, re.MULTILINE)
            raise LecternError(
                reasons[-1].replace(draft.name, target.name)
                if reasons
                else "The export stopped. Try a smaller size."
            )
    return [line for line in said.splitlines() if not re.match(r" *\d+% ", line)]


def _follow(child: "subprocess.Popen[str]", name: str) -> str:
    """Pass on its progress until it ends. Returns all that it said."""
    lines: list[str] = []
    listener = threading.Thread(target=lines.extend, args=(child.stderr,), daemon=True)
    listener.start()
    try:
        while listener.is_alive():
            percents = re.findall(r"(\d+)% Exporting", "".join(lines[-20:]))
            checkpoint(f"Exporting {name}", int(percents[-1]) / 100 if percents else 0)
            listener.join(0.05)
    except BaseException:
        child.kill()
        listener.join()
        raise
    return "".join(lines)
