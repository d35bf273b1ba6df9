"""Draws the pages of a PDF on a thread of their own, a little ahead of the clicker."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QImage

from lectern.engine.lecture.pdf import PdfPage
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture_link import LectureLink
from lectern.gui.slide.surface import Surface
from lectern.gui.stills.pdf import PictureCache, Size, cache_of, device_size

AROUND = 0, 1, -1, 2  # the scenes to have ready, from the chosen one, with the most urgent first


class PdfPageRenderer(QObject):
    """One picture at a time, so that each is the one most needed by then."""

    def __init__(
        self, link: EngineLink, lecture: LectureLink, screens: Sequence[Surface], preview: Surface
    ) -> None:
        super().__init__(link)
        self._link, self._lecture, self._screens, self._preview = link, lecture, screens, preview
        self._near: dict[int, PictureCache] = {}
        self._busy = False
        lecture.changed.connect(self._follow)
        for surface in (*screens, preview):
            surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:  # as follows any change of size or of screen
            self._render_next()
        return False

    def _follow(self) -> None:
        status = self._lecture.status
        near = {
            by: status.index + by for by in AROUND if 0 <= status.index + by < len(status.scenes)
        }
        pages = {by: status.scenes[index].content for by, index in near.items()}
        self._near = {by: cache_of(p) for by, p in pages.items() if isinstance(p, PdfPage)}
        self._render_next()

    def _render_next(self) -> None:
        for by, cache in self._near.items():
            for surface in (*self._screens, self._preview) if by > 0 else self._screens:
                size = device_size(surface.page, surface.scale * surface.devicePixelRatio())
                lacking = surface.isVisible() and size not in cache.pictures
                if lacking and not (self._busy or cache.problem):
                    self._busy = True
                    done, failed = partial(self._done, cache, size), partial(self._failed, cache)
                    self._link.submit(partial(cache.render, size), done, failed)

    def _done(self, cache: PictureCache, size: Size, picture: QImage) -> None:
        cache.keep(size, picture)
        self._show(cache)

    def _failed(self, cache: PictureCache, problem: str) -> None:
        cache.problem = problem
        self._show(cache)

    def _show(self, cache: PictureCache) -> None:
        if cache.missed:
            for surface in (*self._screens, self._preview):
                surface.update()
        self._busy = cache.missed = False
        self._render_next()
