"""`lectern export`, to a format that is drawn."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from engine.errors import LecternError
from engine.files.atomic import replacing
from engine.lecture.pages import Pages
from engine.lecture.rehearsal import Rehearsals
from engine.lecture.scene import Scenes
from gui.drawing.theme import THEMES
from gui.export.formats import WRITERS
from gui.export.page import PagePainter
from gui.export.request import Size, usual_size


def export(
    scenes: Scenes, rehearsals: Rehearsals, target: Path, size: Size | None, theme: str
) -> None:
    if not scenes:
        raise LecternError("This lecture has no scenes. Add one, and export again.")
    if not QGuiApplication.instance():
        QGuiApplication([])
    suffix = target.suffix.lower()
    painter = PagePainter(size or usual_size(suffix), THEMES[theme])
    with replacing(target) as draft:
        WRITERS[suffix](Pages(scenes, rehearsals), painter, draft)
