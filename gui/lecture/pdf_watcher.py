"""Offers the lecturer a lecture's PDF again when that has changed on disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from lectern.engine.lecture.pdf.on_disk import PdfOnDisk, pdfs_on_disk
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.file_watcher import SLOW_SAVE_MS, FileWatcher
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.messages import Offer


class PdfWatcher(QObject):
    """An offer stays until it is answered. A Markdown lecture's PDFs are reloaded with it."""

    def __init__(
        self,
        lecture: LectureLink,
        reader: EngineLink,
        offer: Offer,
        replace: Callable[[Path], object],
    ) -> None:
        super().__init__(lecture)
        self._lecture, self._reader, self._offer, self._replace = lecture, reader, offer, replace
        self._pdfs: list[PdfOnDisk] = []
        self._on_offer = b""  # a file's digest
        self._answered: set[bytes] = set()
        self._files = FileWatcher(self, SLOW_SAVE_MS, self._check)  # TeX writes a PDF bit by bit
        offer.answered.connect(self._note_answer)
        lecture.changed.connect(self._follow)

    def _follow(self) -> None:
        status = self._lecture.status
        written = status.manuscript.folder.stamps if status.manuscript else ()
        saved = status.version.path if status.version else None
        pdfs = [each for each in pdfs_on_disk(status.scenes, saved) if each.path not in written]
        if pdfs != self._pdfs:
            self._pdfs = pdfs
            self._offer.withdraw()
            self._files.due.start()

    def _note_answer(self) -> None:
        self._answered.add(self._on_offer)
        self._files.due.start()  # another PDF may have changed too

    def _check(self) -> None:
        self._files.watch_only(each.path for each in self._pdfs)
        for pdf in self._pdfs:
            self._reader.submit(pdf.newer, partial(self._found, pdf), quiet=True)

    def _found(self, pdf: PdfOnDisk, digest: bytes | None) -> None:
        if digest and pdf in self._pdfs and digest not in self._answered:
            self._on_offer = digest
            words = (
                f"{pdf.path.name} has changed. Your notes, ink and demos can move to the new one."
            )
            self._offer.make(words, "Use the new PDF", partial(self._replace, pdf.path))
