"""`lectern export`."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from engine.errors import LecternError
from engine.files.atomic import replacing
from engine.lecture import Scenes
from gui.drawing.theme import THEMES
from gui.export.formats import WRITERS
from gui.export.page import PagePainter
from gui.export.sizes import LONGEST_SIDE, SHORTEST_SIDE, Size, usual_size


def check_request(target: Path, size: Size | None) -> None:
    if target.suffix.lower() not in WRITERS:
        raise LecternError(f"Cannot export {target.name}. End its name in {', '.join(WRITERS)}.")
    if size and not SHORTEST_SIDE <= min(size) <= max(size) <= LONGEST_SIDE:
        raise LecternError(f"Give each side from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")


def export(scenes: Scenes, target: Path, size: Size | None, theme: str) -> None:
    if not scenes:
        raise LecternError("This lecture has no scenes. Add one, and export again.")
    if not QGuiApplication.instance():
        QGuiApplication([])
    suffix = target.suffix.lower()
    with replacing(target) as draft:
        WRITERS[suffix](scenes, PagePainter(size or usual_size(suffix), THEMES[theme]), draft)
