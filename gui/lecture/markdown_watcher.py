"""Reloads a Markdown lecture when its file, or a file that it names, is saved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from lectern.engine.core.frame import Frame
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.revising.revision import Baseline, Revision
from lectern.engine.lecture.written.manuscript import Manuscript
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.file_watcher import SLOW_SAVE_MS, FileWatcher
from lectern.gui.player import Player
from lectern.gui.widgets.basics import delay

SETTLE_MS = 15  # an editor saves in several moves


class MarkdownWatcher(QObject):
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
        self._files = FileWatcher(self, SETTLE_MS, self._check)
        self._release = delay(self, SLOW_SAVE_MS, lambda: self._held())
        self._lecture.changed.connect(self._follow)

    def reread(self) -> None:
        """Read the lecture again, although no file has changed."""
        self._seen = None
        self._files.due.start()

    def _follow(self) -> None:
        if (manuscript := self._lecture.status.manuscript) is not self._followed:
            stamps = dict(manuscript.folder.stamps) if manuscript else {}
            self._followed, self._seen = manuscript, stamps
            self._release.stop()
            self.read.emit(list(stamps))
            self._files.due.start()

    def _check(self) -> None:
        if self._busy:
            self._files.due.start()
            return
        self._files.watch_only(self._followed.folder.stamps if self._followed else ())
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
        self._files.due.start()  # a mistake may name a new file to wait for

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
                self._files.due.start()

        self._busy = True
        while self._mistakes:
            self.mended.emit(self._mistakes.pop())
        self.revising.emit()
        self._player.direct(revise, then=revised)

    def _complain(self, message: str) -> None:
        self._mistakes.append(message)
        self._player.engine.report(message)


def _reread(before: Manuscript, baseline: Baseline) -> tuple[Manuscript, Revision]:
    after = before.reread()
    return after, Revision.between(baseline, after.scenes)
