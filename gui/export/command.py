"""`lectern export`, to a format that is drawn."""

import sys
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtWidgets import QApplication

from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene import Scenes
from lectern.gui.drawing.theme import THEMES
from lectern.gui.export.page import PagePainter
from lectern.gui.export.request import NO_SCENES, Look
from lectern.gui.stills.side_words import problem_beside
from lectern.gui.stills.slide import problem_of

# Each is imported only when it is used, since every process of an export would wait for them all.
WRITERS = {
    ".png": "slides:write_png",
    ".svg": "svg:write_svg",
    ".pdf": "slides:write_pdf",
    ".html": "student_page:write_html",
    ".gif": "animation:write_gif",
    ".mp4": "animation:write_mp4",
}


def export(pages: Pages, target: Path, look: Look) -> None:
    if not pages.scenes:
        raise LecternError(NO_SCENES)
    if not QApplication.instance():
        QApplication([])
    suffix = target.suffix.lower()
    painter = PagePainter(look.size_for(suffix), THEMES[look.theme], look.panel)
    writer = "handout:write_handout" if look.handout else WRITERS[suffix]
    with replacing(target) as draft:
        resolve_name(f"lectern.gui.export.{writer}")(pages, painter, draft)


def print_problems(scenes: Scenes) -> None:
    """Hidden scenes are given too, so that the others have their numbers in the lecture."""
    for number, scene in enumerate(scenes, 1):
        if not scene.hidden and (problem := problem_of(scene) or problem_beside(scene.side_words)):
            print(f"Scene {number}, {scene.name}: {problem}", file=sys.stderr)
