"""The process that paints thumbnails, and the window's end of the pipes to it.

A thread would not do: painting holds Python's lock, and shares its fonts with the slide.
A request is a lecture in a file's format, which holds no code. Each scene is answered by a PNG.
"""

import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from PySide6.QtWidgets import QApplication

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import read_from, write_to
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene import Scene, Scenes
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.progress import Cancelled, watching
from lectern.gui.drawing.theme import THEMES
from lectern.gui.export.page import PagePainter
from lectern.gui.system.desktop import own_command

SIZE = 512, 288
STEPPING_SECONDS = 0.5  # a longer run is pictured as far as it has come
MOST_SECONDS = 20  # for one picture


class ThumbnailProcess:
    """`paint` is for one thread, and starts the process if need be. Any thread may `stop` it."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def paint(self, scenes: Scenes, theme: str, panel: int | None) -> Iterator[bytes]:
        """A PNG for each scene, or no bytes if it has no picture. Fewer, if the process ends."""
        write_to(lecture := io.BytesIO(), scenes)
        child = self._child = self._child or subprocess.Popen(
            [*own_command(), "thumbnails"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        assert child.stdin and child.stdout
        try:
            _send(child.stdin, json.dumps([theme, panel]).encode())
            _send(child.stdin, lecture.getvalue())
            for _ in scenes:
                yield _receive(child.stdout)
        except (EOFError, OSError, ValueError):  # the last is for a pipe that `stop` has closed
            self.stop()

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def serve() -> None:
    """`lectern thumbnails`. It ends when the window does, and its pipe with it."""
    if sys.platform != "win32":
        os.nice(10)
    _app = QApplication([])
    with open(0, "rb") as requests, open(1, "wb") as replies, suppress(EOFError):
        while True:
            theme, panel = json.loads(_receive(requests))
            painter = PagePainter(SIZE, THEMES[theme], panel)
            for scene in read_from(io.BytesIO(_receive(requests)), "The lecture"):
                _send(replies, _png_of(scene, painter))


def _png_of(scene: Scene, painter: PagePainter) -> bytes:
    """The scene as it ends."""
    deadline, cache, png = time.monotonic() + MOST_SECONDS, SceneCache(), io.BytesIO()

    def give_up_late(doing: str, fraction: float) -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    with suppress(Cancelled, Exception), watching(give_up_late):  # the slide will say what is wrong
        if demo := scene.recording:
            with suppress(LecternError):  # which is then the picture
                reached = cache.stage(demo).advance(demo.steps, STEPPING_SECONDS).cursor
                scene = replace(scene, content=replace(demo, steps=max(reached - demo.start, 0)))
        painter.image(Pages((scene,), cache).last()).save(png, "PNG", compress_level=1)
    return png.getvalue()


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(8)
    message = pipe.read(size := int.from_bytes(header))
    if len(header) < 8 or len(message) < size:
        raise EOFError
    return message
