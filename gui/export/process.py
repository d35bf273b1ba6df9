"""The window exports by running `lectern export`, so that no page of it can stall a frame."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from engine.assets import ASSETS
from engine.errors import LecternError
from engine.files.atomic import replacing
from engine.lecture import Scenes
from engine.lecture_file import write_lecture
from engine.progress import checkpoint


def export_apart(scenes: Scenes, target: Path, size: tuple[int, int], theme: str) -> None:
    with tempfile.TemporaryDirectory() as folder, replacing(target) as draft:
        lecture, log = Path(folder) / "export.lectern", Path(folder) / "log"
        write_lecture(scenes, lecture)
        command = [sys.executable, str(ASSETS.parent / "main.py"), "export", str(lecture)]
        command += ["--out", str(draft), "--size", "{}x{}".format(*size), "--theme", theme]
        environment = {**os.environ, "LECTERN_PROGRESS": "1", "PYTHONIOENCODING": "utf-8"}
        with log.open("wb") as errors:
            child = subprocess.Popen(command, stderr=errors, env=environment)
        try:
            while child.poll() is None:
                percents = re.findall(r"(\d+)% Exporting", _said(log))
                if percents:  # it has been read, and a crash should leave no copy of the data
                    lecture.unlink(missing_ok=True)
                checkpoint(f"Exporting {target.name}", int(percents[-1]) / 100 if percents else 0)
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.05)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            reasons = re.findall(r"^lectern: (.*)", _said(log), re.MULTILINE)
            raise LecternError(
                reasons[-1] if reasons else "The export stopped. Try a smaller size."
            )


def _said(log: Path) -> str:
    return log.read_text("utf-8", errors="replace")
