"""A lecture that is written as text follows its file, and the files that this names."""

from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from lectern.engine.lecture.written.manuscript import Manuscript
from lectern.gui.engine_link import EngineLink
from lectern.gui.player import Player
from lectern.gui.widgets.basics import delay

SETTLE_MS = 150  # an editor saves in several moves


class Watcher(QObject):
    mended = Signal(str)  # a mistake that was reported has gone
    read = Signal(object)  # the paths of its files

    def __init__(self, player: Player, reader: EngineLink) -> None:
        super().__init__(player)
        self._player, self._lecture, self._reader = player, player.lecture, reader
        self._followed: Manuscript | None = None
        self._seen: object = None
        self._busy = False
        self._mistakes: list[str] = []
        self._files = QFileSystemWatcher(self)
        self._due = delay(self, SETTLE_MS, self._check)
        self._files.fileChanged.connect(lambda: self._due.start())
        self._files.directoryChanged.connect(lambda: self._due.start())
        self._lecture.changed.connect(self._follow)

    def _follow(self) -> None:
        if (manuscript := self._lecture.status.manuscript) is not self._followed:
            self._followed, self._seen = manuscript, manuscript and manuscript.folder.stamps
            self.read.emit(list(manuscript.folder.stamps) if manuscript else [])
            self._due.start()

    def _check(self) -> None:
        if self._busy:
            self._due.start()
            return
        self._watch()
        if (before := self._followed) and (stamps := before.folder.stamps_now()) != self._seen:
            self._busy, self._seen = True, stamps
            self._reader.submit(before.reread, partial(self._revise, before), self._complain)

    def _watch(self) -> None:
        """With their folders, because many editors put a new file in the old one's place."""
        files = list(self._followed.folder.stamps) if self._followed else []
        wanted = {str(each) for file in files for each in (file, file.parent) if each.exists()}
        watched = {*self._files.files(), *self._files.directories()}
        for path in watched - wanted:
            self._files.removePath(path)
        for path in wanted - watched:
            self._files.addPath(path)

    def _revise(self, before: Manuscript, after: Manuscript) -> None:
        def revised(_: object) -> None:
            self._busy = False

        while self._mistakes:
            self.mended.emit(self._mistakes.pop())
        self._player.direct(lambda model: model.revise(before, after), then=revised)

    def _complain(self, message: str) -> None:
        self._busy = False
        self._mistakes.append(message)
        self._player.engine.report(message)
        self._due.start()  # it may name a new file to wait for
