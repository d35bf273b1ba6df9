"""The window's ways of handing something out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from engine import batch
from engine.arrays import Floats
from engine.files.atomic import replacing
from engine.files.spreadsheet import write_csv
from engine.lab import Output
from engine.lecture import Scene, Scenes, captured
from gui.card import Card
from gui.drawing.canvas import Canvas, tint
from gui.export.dialog import ExportDialog
from gui.export.process import export_apart
from gui.widgets.dialogs import ask_to_save

if TYPE_CHECKING:
    from gui.window import Window


class Handouts:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def export(self, suffix: str) -> None:
        window, frame = self._window, self._window.player.frame
        if not frame:
            return
        window.player.pause()
        dialog = ExportDialog(window, suffix, frame.cursor, bool(window.lecture.scenes))
        accepted = dialog.exec()
        dialog.deleteLater()
        what, first, last = dialog.what.currentData(), dialog.first.value(), dialog.last.value()
        size, theme = (dialog.across.value(), dialog.down.value()), window.board.theme.name
        name = window.lecture.name if what == "lecture" else frame.stage.lesson.name
        if not (accepted and (path := ask_to_save(window, "Export", name + suffix))):
            return

        def start(scenes: Scenes) -> None:
            window.exporter.submit(
                partial(export_apart, scenes, path, size, theme), self._told(path)
            )

        if what == "lecture":
            start(window.lecture.scenes)
        else:
            enlarged = window.board.slide.enlarged
            scene = Scene(frame.stage, last - first, what == "play", enlarged=enlarged)
            window.engine.submit(
                lambda: (replace(scene, stage=captured(frame.stage.seek(first))),), start
            )

    def save_output(self, output: Output) -> None:
        window, frame = self._window, self._window.player.frame
        if not frame:
            return
        window.player.pause()
        stage, source = frame.stage, frame.stage.file.get("source")
        # Never the source's own name, so that Enter cannot replace it.
        stem = f"{Path(source.name).stem}-{stage.lab.name}" if source else stage.lesson.name
        if path := ask_to_save(window, output.label, stem + output.suffix):

            def save() -> None:
                batch.save(output, stage.demo_of(stage.runs[-1]), frame.live.state, path)

            window.engine.submit(save, self._told(path))

    def save_numbers(self, name: str, columns: Mapping[str, Floats]) -> None:
        def save(path: Path) -> None:
            with replacing(path) as draft, draft.open("wb") as file:
                write_csv(file, list(columns), list(columns.values()))

        if path := ask_to_save(self._window, "Save numbers", f"{name}.csv"):
            self._window.exporter.submit(partial(save, path), self._told(path))

    def copy(self, card: Card | None = None) -> None:
        """By default the panel under the pointer, or else the main one."""
        board = self._window.board
        card = card or board.gestures.under or next(iter(board.slide.visible), None)
        if not (card and card.painted):
            return
        image = QImage((card.area.size() * 2).toSize(), QImage.Format.Format_RGB32)
        image.fill(tint(board.theme.card))
        fresh = Card(card.make, card.run, card.headed_by_run, QRectF(QPointF(), card.area.size()))
        with QPainter(image) as painter:
            painter.scale(2, 2)
            fresh.paint(Canvas(painter, board.theme, handout=True), card.painted)
        QGuiApplication.clipboard().setImage(image)
        self._window.banner.tell(f"Copied “{card.name}”.")

    def _told(self, path: Path) -> Callable[[None], None]:
        return lambda _: self._window.banner.tell(f"Saved {path.name}.")
