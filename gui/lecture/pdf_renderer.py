"""Draws pages of PDFs, and figures, on a thread of their own, a little ahead of the clicker."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QImage

from lectern.engine.errors import LecternError
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.pictures import is_figure
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide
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
        self._near: list[tuple[int, PictureCache]] = []  # with how far ahead each is
        self._busy = False
        lecture.changed.connect(self._follow)
        for surface in (*screens, preview):
            surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:  # as follows any change of size or of screen
            self._render_next()
            if any(cache.is_figure for _, cache in self._near):  # whose size painting will tell
                QTimer.singleShot(0, self, self._render_next)
        return False

    def _follow(self) -> None:
        status = self._lecture.status
        near = {
            by: status.index + by for by in AROUND if 0 <= status.index + by < len(status.scenes)
        }
        self._near = [
            (by, cache) for by, index in near.items() for cache in _caches(status.scenes[index])
        ]
        self._render_next()

    def _render_next(self) -> None:
        for by, cache in self._near:
            for size in self._sizes(cache, by):
                if size not in cache.pictures and not (self._busy or cache.problem):
                    self._busy = True
                    done, failed = partial(self._done, cache, size), partial(self._failed, cache)
                    self._link.submit(partial(cache.render, size), done, failed)

    def _sizes(self, cache: PictureCache, by: int) -> list[Size]:
        """The sizes to render. A figure's are known once it is painted; until then, one large."""
        surfaces = (*self._screens, self._preview) if by > 0 else self._screens
        sizes = [
            device_size(surface.page, surface.scale * surface.devicePixelRatio())
            for surface in surfaces
            if surface.isVisible()
        ]
        if cache.is_figure:
            return [*reversed(cache.missed)] or ([] if cache.pictures else sizes[:1])
        return sizes

    def _done(self, cache: PictureCache, size: Size, picture: QImage) -> None:
        cache.keep(size, picture)
        self._show(cache)

    def _failed(self, cache: PictureCache, problem: str) -> None:
        cache.problem = problem
        self._show(cache)

    def _show(self, cache: PictureCache) -> None:
        if cache.missed:
            cache.missed.clear()  # painting says again what it still lacks
            for surface in (*self._screens, self._preview):
                surface.update()
        self._busy = False
        self._render_next()


def _caches(scene: Scene) -> Iterator[PictureCache]:
    if isinstance(scene.content, PdfPage):
        yield cache_of(scene.content)
    elif isinstance(scene.still, TextSlide):
        for figure in filter(is_figure, scene.still.pictures):
            with suppress(LecternError):  # which the slide will show
                yield cache_of(figure)
