"""Draws the pages of a PDF on a thread of their own, a little ahead of the clicker."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QImage

from lectern.engine.lecture.pdf import PdfPage
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture_link import LectureLink
from lectern.gui.slide.surface import Surface
from lectern.gui.stills.pdf import Prints, Size, pixels_of, prints_of

AROUND = 0, 1, -1, 2  # the scenes to have ready, from the chosen one, with the most urgent first


class Printer(QObject):
    """One picture at a time, so that each is the one most needed by then."""

    def __init__(
        self, link: EngineLink, lecture: LectureLink, screens: Sequence[Surface], preview: Surface
    ) -> None:
        super().__init__(link)
        self._link, self._lecture, self._screens, self._preview = link, lecture, screens, preview
        self._near: dict[int, Prints] = {}
        self._busy = False
        lecture.changed.connect(self._follow)
        for surface in (*screens, preview):
            surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:  # as follows any change of size or of screen
            self._go_on()
        return False

    def _follow(self) -> None:
        status = self._lecture.status
        near = {
            by: status.index + by for by in AROUND if 0 <= status.index + by < len(status.scenes)
        }
        pages = {by: status.scenes[index].content for by, index in near.items()}
        self._near = {by: prints_of(p) for by, p in pages.items() if isinstance(p, PdfPage)}
        self._go_on()

    def _go_on(self) -> None:
        for by, prints in self._near.items():
            for surface in (*self._screens, self._preview) if by > 0 else self._screens:
                size = pixels_of(surface.page, surface.scale * surface.devicePixelRatio())
                lacking = surface.isVisible() and size not in prints.pictures
                if lacking and not (self._busy or prints.problem):
                    self._busy = True
                    done, failed = partial(self._done, prints, size), partial(self._failed, prints)
                    self._link.submit(partial(prints.make, size), done, failed)

    def _done(self, prints: Prints, size: Size, picture: QImage) -> None:
        prints.keep(size, picture)
        self._show(prints)

    def _failed(self, prints: Prints, problem: str) -> None:
        prints.problem = problem
        self._show(prints)

    def _show(self, prints: Prints) -> None:
        if prints.missed:
            for surface in (*self._screens, self._preview):
                surface.update()
        self._busy = prints.missed = False
        self._go_on()
