"""Small pictures of scenes. They are painted in the background, those in view first."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmapCache

from lectern.engine.core.worker import Job
from lectern.engine.errors import LecternError
from lectern.engine.lecture.own_scenes import without_code
from lectern.engine.lecture.scene import Scene
from lectern.engine.progress import Cancelled
from lectern.gui.editor.thumbnail_process import ThumbnailProcess
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.basics import delay

BATCH = 8  # scenes in one request, which carries their PDF once
LULL_MS = 120  # so that typing or scrolling does not ask for pictures that nobody will see
IDLE_MS = 60_000  # after which the process gives back its memory
PIXMAP_KILOBYTES = 64 << 10


class ThumbnailKey(NamedTuple):
    """All that a thumbnail depends on."""

    theme: str
    panel: int | None  # counted from 1, if one is pictured alone
    parts: Hashable  # of the scene


class Thumbnails(QObject):
    changed = Signal()

    def __init__(self, lecture: LectureLink) -> None:
        super().__init__(lecture)
        self._lecture, self._theme = lecture, "light"
        self._link, self._process = EngineLink(self), ThumbnailProcess()
        self._pngs: dict[ThumbnailKey, bytes] = {}
        self._latest: dict[object, bytes] = {}  # by identity, to show until a newer one comes
        self._wanted: dict[ThumbnailKey, Scene] = {}  # by a view, lately
        self._busy = False
        self._due = delay(self, LULL_MS, self._request)
        self._idle = delay(self, IDLE_MS, self._process.stop)
        QPixmapCache.setCacheLimit(PIXMAP_KILOBYTES)

    @property
    def done(self) -> bool:
        return not (self._busy or self._due.isActive())

    def png(self, scene: Scene, panel: int | None = None) -> bytes:
        """Its picture. If that has yet to be painted, it is ordered, and an older one stands in."""
        if (key := self._key(scene, panel)) in self._pngs:
            self._latest[scene.identity] = self._pngs[key]
        else:
            self._wanted.pop(key, None)
            self._wanted[key] = scene
            if self.done:
                self._due.start()
        return self._latest.get(scene.identity, b"")

    def has(self, scene: Scene, panel: int | None = None) -> bool:
        return self._key(scene, panel) in self._pngs

    def set_theme(self, name: str) -> None:
        self._theme = name
        self.changed.emit()

    def shut(self) -> None:
        self._due.stop()
        self._process.stop()
        self._link.worker.close()
        self._process.stop()  # in case the thread was just starting it

    def _key(self, scene: Scene, panel: int | None) -> ThumbnailKey:
        lab = scene.recording.own_lab if scene.recording else None
        parts = scene.content, scene.title, scene.subtitle, scene.side_words, lab and lab.version
        return ThumbnailKey(self._theme, panel, parts)

    def _request(self) -> None:
        """Order a batch: the latest that a view has asked for, or else more of the lecture."""
        lecture = {self._key(scene, None): scene for scene in self._lecture.scenes}
        self._forget_all_but(lecture)
        missing = {key: scene for key, scene in lecture.items() if key not in self._pngs}
        wanted = dict([*self._wanted.items()][-BATCH:]) or dict(islice(missing.items(), BATCH))
        self._busy = bool(wanted)
        if wanted:
            self._idle.stop()
            last = next(reversed(wanted))
            batch = {key: scene for key, scene in wanted.items() if key.panel == last.panel}
            work = partial(self._paint, batch, last)
            failed = partial(self._give_up, batch)
            # As idle work, a lecturer's lesson that never ends is abandoned.
            self._link.worker.submit(Job(work, lambda _: self._request(), failed, idle_only=True))
        else:
            self._idle.start()

    def _forget_all_but(self, lecture: dict[ThumbnailKey, Scene]) -> None:
        """Drop the pictures that neither this lecture nor the gallery needs."""

        def is_needed(key: ThumbnailKey) -> bool:
            return key in lecture or (key.panel is not None and key.theme == self._theme)

        self._pngs = {key: png for key, png in self._pngs.items() if is_needed(key)}
        self._wanted = {
            key: scene
            for key, scene in self._wanted.items()
            if is_needed(key) and key not in self._pngs
        }
        identities = {scene.identity for scene in lecture.values()}
        self._latest = {each: png for each, png in self._latest.items() if each in identities}

    def _paint(self, batch: dict[ThumbnailKey, Scene], like: ThumbnailKey) -> None:
        """On its own thread. A scene that ends the process gets no picture, and no second try."""
        pngs = self._process.paint(tuple(map(_to_send, batch.values())), like.theme, like.panel)
        for key in batch:
            png = next(pngs, None)
            self._link.worker.post(partial(self._keep, key, png or b""), at_once=True)
            if png is None:
                break

    def _keep(self, key: ThumbnailKey, png: bytes) -> None:
        self._pngs[key] = png
        self.changed.emit()

    def _give_up(self, batch: dict[ThumbnailKey, Scene], message: str) -> None:
        self._pngs |= dict.fromkeys(batch.keys() - self._pngs.keys(), b"")
        self._request()


def _to_send(scene: Scene) -> Scene:
    """An own lesson goes as a slide. Its code draws that only if the lecturer has let it run."""
    scene, demo = replace(scene, notes="", ink=(), hidden=False), scene.recording
    if demo and demo.own_lab:
        last = replace(demo, start=demo.start if demo.plays else demo.end, steps=0, plays=False)
        with suppress(LecternError, Cancelled):
            return without_code((replace(scene, content=last),))[0]
    return scene
