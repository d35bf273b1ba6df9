"""Opening, dropping and pasting the user's files."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QColorSpace, QGuiApplication, QImage

from lectern.engine import labs, opening
from lectern.engine.core.lesson import AnyLesson, Input
from lectern.engine.files.images.photo import Photo, check_size, without_idle_alpha
from lectern.engine.files.tables.settings import TableSettings
from lectern.engine.files.tables.table import Table
from lectern.engine.lecture.scene import LECTURE_SUFFIXES
from lectern.engine.own.source import SUFFIX as LESSON_SUFFIX
from lectern.engine.own.source import is_lesson_file
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.dialogs import ask_to_open, ask_to_open_several, invite_dialogs, may_ask


class Opener(QObject):
    began = Signal()
    read = Signal(object)  # the paths of a table or an image
    lecture_wanted = Signal(Path)
    lesson_wanted = Signal(Path)
    pdf_wanted = Signal(Path)

    def __init__(self, view: SlideView) -> None:
        super().__init__(view)
        self._view, self._player, self._engine = view, view.player, view.player.engine
        # A table holds no path, but its preview may have to read the file again.
        self._paths: WeakKeyDictionary[Table, Sequence[Path]] = WeakKeyDictionary()

    def browse(self) -> None:
        suffixes = *LECTURE_SUFFIXES, LESSON_SUFFIX, *opening.suffixes()
        if paths := ask_to_open_several(self._view, "Lectures, lessons, tables, images", suffixes):
            self.open(*paths)

    def open(self, *paths: Path, at_launch: bool = False) -> None:
        """At launch nobody has chosen a tab, and a table opens without its preview."""
        if all(map(is_lesson_file, paths)):
            for path in paths:
                self.lesson_wanted.emit(path)
        elif any(map(is_lesson_file, paths)):
            self._engine.report("A lesson opens alone. Choose it with no other file.")
        elif all(path.suffix.lower() not in LECTURE_SUFFIXES for path in paths):
            lab = self._player.lab if self._player.lab in labs.TITLES else next(iter(labs.TITLES))
            self._read(lambda: opening.read_source(paths, lab), paths, at_launch)
        elif len(paths) == 1:
            is_pdf = paths[0].suffix.lower() == ".pdf"
            (self.pdf_wanted if is_pdf else self.lecture_wanted).emit(paths[0])
        else:
            self._engine.report("A lecture opens alone. Choose it with no other file.")

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        invite_dialogs(self._view)
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        text = data.text() if data else ""
        if files:
            self.open(*map(Path, files))
        # A spreadsheet offers a picture of its cells too, and a browser an image's address.
        elif data and data.hasImage() and "\n" not in text.strip():
            image = QImage(data.imageData())
            self._read(lambda: _photo_of(image))
        elif (data and data.hasUrls()) or re.fullmatch(r"(https?|blob|data):\S+", text.strip()):
            self._engine.report(
                "That is a web address, and Lectern fetches nothing. "
                "Save the file first, or choose Copy Image in the browser and paste here."
            )
        elif text.strip():
            from lectern.engine.files.tables.reader import parse_table

            self._read(lambda: parse_table(text, "The pasted table"))
        else:
            self._engine.report("There is nothing to paste. Copy cells or an image first.")

    def choose_columns(self) -> None:
        invite_dialogs(self._view)
        if frame := self._player.frame:
            self._preview(frame.live.settings, frame.stage.lab.name)

    def load(self, kind: Input) -> None:
        if path := ask_to_open(self._view, kind.label, kind.suffixes):
            self._load(kind, path)

    def _load(self, kind: Input, path: Path) -> None:
        self._player.send(lambda tab: tab.apply(kind.read(path)))

    def _read(
        self, read: Callable[[], object], paths: Sequence[Path] = (), at_launch: bool = False
    ) -> None:
        in_front, frame = self._player.lab, self._player.frame
        present = frame.stage.lesson if frame and not at_launch else None
        self._player.pause()
        self.began.emit()

        def work() -> tuple[object, str, type[AnyLesson]]:
            source = read()
            if present and in_front not in labs.TITLES and present.takes(source):
                return source, in_front, present
            chosen = in_front if in_front in labs.TITLES and not at_launch else None
            lab = in_front if present and present.takes(source) else opening.lab_for(source, chosen)
            return source, lab, labs.lab(lab).lesson_for({"source": source}, present)

        def done(result: tuple[object, str, type[AnyLesson]]) -> None:
            source, lab, lesson = result
            for kind in present.inputs if present and len(paths) == 1 else ():
                if kind.claims(source):
                    return self._load(kind, paths[0])
            self.read.emit(paths)
            if isinstance(source, Table):
                self._paths[source] = paths
            if isinstance(source, Table) and not (at_launch or lesson.whole_table):
                self._preview(TableSettings(source=source), lab)
            else:
                self._player.send(lambda tab: tab.open_file({"source": source}), lab)

        self._engine.submit(work, done)

    def _preview(self, settings: TableSettings, lab: str) -> None:
        from lectern.gui.preview.dialog import TablePreview

        view = self._view
        if not may_ask(view, "A table's columns must be chosen."):
            return
        paths = self._paths.get(settings.source, ()) if settings.source else ()
        dialog = TablePreview(view.window(), self._engine, settings, view.theme, view.scale, paths)

        def accepted() -> None:
            changes, self._paths[dialog.table] = dialog.chosen, paths
            self._player.send(lambda tab: tab.open_file(changes), lab)

        dialog.accepted.connect(accepted)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def _photo_of(image: QImage) -> Photo:
    name = "Pasted image"
    check_size(name, image.width(), image.height())
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits() or b"", np.uint8).copy()
    return Photo(name, without_idle_alpha(pixels.reshape(image.height(), image.width(), 4)))
