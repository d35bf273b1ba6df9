"""Scenes as a row of pages, and a page as a picture."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from engine.errors import LecternError
from engine.frame import Frame, frame_of
from engine.lecture import Scene, Scenes
from engine.progress import checkpoint
from gui.drawing.canvas import Canvas
from gui.drawing.theme import Theme
from gui.export.sizes import Size
from gui.slide import Slide

LAID_OUT_AT = 1640, 922  # as large as a presented slide


def pages(
    scenes: Scenes, positions: Callable[[Scene], Sequence[int]], most: int
) -> Iterator[tuple[Scene, Frame]]:
    planned = [positions(scene) for scene in scenes]
    total, done = sum(map(len, planned)), 0
    if total > most:
        raise LecternError(
            f"That is {total:,} steps, and the limit for this format and size is {most:,}. "
            "Export fewer steps."
        )
    for scene, plan in zip(scenes, planned, strict=True):
        stage = scene.at(scene.start)
        for position in plan:
            checkpoint("Exporting", done / total)
            stage, done = stage.seek(position), done + 1
            yield scene, frame_of(stage)


def spread(scene: Scene, most: int) -> Sequence[int]:
    """Every step; or of a scene that plays, so many at most, from its start to its end."""
    if not scene.plays or scene.steps < most:
        return range(scene.start, scene.end + 1)
    return [scene.start + round(scene.steps * index / (most - 1)) for index in range(most)]


class PagePainter:
    def __init__(self, size: Size, theme: Theme) -> None:
        self.size, self.theme = size, theme
        self.slide = Slide()

    def paint(self, painter: QPainter, scene: Scene, frame: Frame, vector: bool = False) -> None:
        device: QPaintDevice = painter.device()
        scale = min(device.width() / LAID_OUT_AT[0], device.height() / LAID_OUT_AT[1])
        area = QRectF(0, 0, device.width() / scale, device.height() / scale)
        self.slide.adopt(frame)
        self.slide.enlarge(scene.enlarged)
        self.slide.heading = scene.name, scene.note
        painter.save()
        painter.scale(scale, scale)
        self.slide.paint(Canvas(painter, self.theme, vector=vector, handout=True), area, frame)
        painter.restore()

    def image(self, scene: Scene, frame: Frame) -> QImage:
        image = QImage(*self.size, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, scene, frame)
        return image
