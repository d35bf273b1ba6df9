"""A lecture that is written as text follows its file, and the files that this names."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QFileSystemWatcher, QObject, Signal

from lectern.engine.core.frame import Frame
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.revising.revision import Baseline, Revision
from lectern.engine.lecture.written.manuscript import Manuscript
from lectern.gui.engine_link import EngineLink
from lectern.gui.player import Player
from lectern.gui.widgets.basics import delay

SETTLE_MS = 15  # an editor saves in several moves
SLOW_SAVE_MS = 500  # for so long, a mistake or a missing end may be a save that is not finished


class Watcher(QObject):
    mended = Signal(str)  # a mistake that was reported has gone
    read = Signal(object)  # the paths of its files
    revising = Signal()  # the last moment to commit what is being typed

    def __init__(self, player: Player, reader: EngineLink) -> None:
        super().__init__(player)
        self._player, self._lecture, self._reader = player, player.lecture, reader
        self._followed: Manuscript | None = None
        self._seen: object = None  # the files' stamps when they were last read
        self._busy = False
        self._mistakes: list[str] = []
        self._held: Callable[[], object] = bool
        self._files = QFileSystemWatcher(self)
        self._due = delay(self, SETTLE_MS, self._check)
        self._release = delay(self, SLOW_SAVE_MS, lambda: self._held())
        self._files.fileChanged.connect(lambda: self._due.start())
        self._files.directoryChanged.connect(lambda: self._due.start())
        self._lecture.changed.connect(self._follow)

    def reread(self) -> None:
        """Although no file has changed."""
        self._seen = None
        self._due.start()

    def _follow(self) -> None:
        if (manuscript := self._lecture.status.manuscript) is not self._followed:
            stamps = dict(manuscript.folder.stamps) if manuscript else {}
            self._followed, self._seen = manuscript, stamps
            self._release.stop()
            self.read.emit(list(stamps))
            self._due.start()

    def _check(self) -> None:
        if self._busy:
            self._due.start()
            return
        watch_only(self._files, self._followed.folder.stamps if self._followed else ())
        before, baseline = self._followed, self._lecture.status.baseline
        if before and baseline and (stamps := before.folder.stamps_now()) != self._seen:
            self._busy, self._seen = True, stamps
            self._release.stop()
            reread = partial(_reread, before, baseline)
            self._reader.submit(reread, lambda result: self._receive(*result), self._fail)

    def _receive(self, after: Manuscript, revision: Revision) -> None:
        if revision.new and not revision.is_cut_short:
            self._revise(after, revision)
        else:  # an empty file is never followed, however long it stays so
            self._hold(partial(self._revise, after, revision) if revision.new else bool)

    def _fail(self, message: str) -> None:
        self._hold(partial(self._complain, message))

    def _hold(self, action: Callable[[], object]) -> None:
        """Act only if the files now stay as they are."""
        self._busy, self._held = False, action
        self._release.start()
        self._due.start()  # a mistake may name a new file to wait for

    def _revise(self, after: Manuscript, revision: Revision) -> None:
        notice = ""

        def revise(model: LectureModel) -> Frame | None:
            nonlocal notice
            if model.status.baseline is not revision.before:
                return None
            notice = (merged := revision.merged(model.status.scenes)).notice
            return model.revise(merged, after)

        def revised(_: object) -> None:
            self._busy = False
            self._player.engine.report(notice)
            if self._lecture.status.baseline is not revision.before and self._followed is not after:
                self._seen = None  # an undo came between, so read it again
                self._due.start()

        self._busy = True
        while self._mistakes:
            self.mended.emit(self._mistakes.pop())
        self.revising.emit()
        self._player.direct(revise, then=revised)

    def _complain(self, message: str) -> None:
        self._mistakes.append(message)
        self._player.engine.report(message)


def watch_only(watcher: QFileSystemWatcher, files: Iterable[Path]) -> None:
    """With their folders, because many programs put a new file in the old one's place."""
    paths = (each for file in files for each in (file, file.parent))
    wanted = {str(each) for each in paths if QFileInfo.exists(str(each))}
    watched = {*watcher.files(), *watcher.directories()}
    for path in watched - wanted:
        watcher.removePath(path)
    for path in wanted - watched:
        watcher.addPath(path)


def _reread(before: Manuscript, baseline: Baseline) -> tuple[Manuscript, Revision]:
    after = before.reread()
    return after, Revision.between(baseline, after.scenes)
