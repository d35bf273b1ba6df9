"""Opening, saving, recovering and leaving a lecture. Nothing is given up without a question."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import (
    ChangedOnDisk,
    FileStamp,
    Opened,
    Version,
    read_lecture,
    write_lecture,
)
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.questions import Undecided
from lectern.engine.lecture.recovery import base_of, is_copy_of, read_copy
from lectern.engine.lecture.scene import SUFFIX
from lectern.engine.lecture.status import Status
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.recovery import RecoveryCopy
from lectern.gui.lecture.tasks import OnThread, TaskQueue
from lectern.gui.player import Player
from lectern.gui.widgets.basics import commit_typing, delay
from lectern.gui.widgets.dialogs import ask_to_save, choose, dialogs_allowed

T = TypeVar("T")
SAMPLE = ASSETS / f"sample{SUFFIX}"
READY = {  # each opens as a copy
    "What a network computes": ASSETS / "lectures" / "what-a-network-computes.md",
    "How a network learns": ASSETS / "lectures" / "how-a-network-learns.md",
    "KL, Fisher and the natural gradient": ASSETS / "lectures" / "kl-and-fisher.md",
    "k-means and EM": ASSETS / "lectures" / "k-means-and-em.md",
    "Sample lecture": SAMPLE,
}
UPDATE, ADD, LEAVE_OUT = "Update the scene", "Add as a new scene", "Leave it out"
DRAG_PAUSE_MS = 300


class LectureFiles(QObject):
    opened = Signal()
    used = Signal(Path)  # a file was opened or saved
    told = Signal(str)
    editable = Signal(bool)
    left = Signal()  # the window may close

    def __init__(self, parent: QWidget, player: Player, saver: EngineLink) -> None:
        super().__init__(parent)
        self._parent, self._player, self._saver = parent, player, saver
        self._lecture, self._engine = player.lecture, player.engine
        self._tasks = TaskQueue(self._engine.report)
        self._copy = RecoveryCopy()
        self._copied: object = None
        self._written: Version | None = None  # by this window, which then answers for it
        self._drag_over = delay(self, DRAG_PAUSE_MS, self._update_copy)
        self._lecture.changed.connect(self._follow)

    @property
    def at_risk(self) -> bool:
        """Whether closing at once might lose something."""
        status = self._lecture.status
        in_flight = self._player.changing_scenes or (status.scenes and not self._engine.worker.idle)
        return bool(status.unsaved or status.has_unsaved_edits or in_flight or self._written)

    def new(self) -> None:
        self._tasks.add(self._open(Opened))

    def open(self, path: Path) -> None:
        self._tasks.add(self._open_file(path))

    def recover(self, *, asked: bool = False) -> None:
        """Bring back the newest of what crashes have left unsaved."""
        self._tasks.add(self._recover_newest(asked))

    def save(self, *, rename: bool = False) -> None:
        self._tasks.add(self._save(rename))

    def leave(self) -> None:
        self._tasks.add(self._close())

    def shut(self) -> None:
        """Give up the tasks and the recovery copy, once the workers have ended."""
        self._tasks.abandon()
        self._drag_over.stop()
        self._copy.drop()

    async def _open_file(self, path: Path) -> None:
        if path in READY.values():
            await self._open(lambda: Opened(read_lecture(path).scenes, copy_of=path))
            return

        def own_copy() -> RecoveryCopy | None:
            copies = RecoveryCopy.orphans()
            return next((copy for copy in copies if is_copy_of(copy.path, path)), None)

        if not ((copy := await OnThread(self._saver, own_copy)) and await self._recover(copy)):
            await self._open(partial(read_lecture, path))
        await self._mention_orphans()

    async def _open(self, read: Callable[[], Opened]) -> bool:
        """Read a lecture first, so that a damaged one changes nothing. True if it opened."""
        self._player.pause()
        opened = await OnThread(self._saver, read)
        written = self._written
        while status := await self._agree_to_leave():
            if self._written is not written:
                opened, written = await OnThread(self._saver, read), self._written
            elif await self._swap(opened, status):
                self._written = None
                if opened.version:
                    self.used.emit(opened.version.path)
                self.opened.emit()
                return True
        return False

    async def _close(self) -> None:
        while status := await self._agree_to_leave():
            if await self._swap(Opened(), status):
                QTimer.singleShot(0, self, self.left.emit)
                return

    async def _swap(self, opened: Opened, leaving: Status) -> bool:
        swap = self._ask_model(lambda model: model.open(opened, leaving))
        self.editable.emit(False)  # what was typed now would have no lecture to go to
        try:
            return await swap
        finally:
            self.editable.emit(True)

    async def _agree_to_leave(self) -> Status | None:
        """The status that may be left, with all that was done meanwhile saved or given up."""
        while status := await self._resolve_unsaved_edits():
            question = "The lecture has changes that are not saved."
            if not status.unsaved:
                written = self._written
                if not written or await OnThread(self._saver, written.is_current):
                    return status
                question = f"{written.path.name} no longer holds what you saved."
            answer = choose(self._parent, question, "Save", "Discard")
            if answer == "Discard":
                return status
            if answer != "Save" or not await self._save(rename=False):
                break
        return None

    async def _resolve_unsaved_edits(self) -> Status | None:
        """The status once every edit is in a scene or left out; None if the user cancels."""
        self._player.pause()
        while (status := await self._ask_model(lambda model: model.status)).has_unsaved_edits:
            self._player.direct(LectureModel.show_unsaved_edits)
            status = await self._ask_model(lambda model: model.status)
            if not (status.has_unsaved_edits and status.scene):
                continue
            question = (
                f"What is on screen differs from scene {status.index + 1}, {status.scene.name}."
            )
            answer = choose(self._parent, question, UPDATE, ADD, LEAVE_OUT)
            enlarged = status.scene.enlarged
            commands: dict[str, Callable[[LectureModel], None]] = {
                UPDATE: partial(LectureModel.update, enlarged=enlarged),
                ADD: partial(LectureModel.add, enlarged=enlarged),
                LEAVE_OUT: LectureModel.ignore_unsaved_edits,
            }
            if answer not in commands:
                return None
            await self._ask_model(commands[answer])
        return status

    async def _save(self, rename: bool) -> bool:
        status: Status | None
        if dialogs_allowed(self._parent):
            status = await self._resolve_unsaved_edits()
        else:  # a "what if" stays out of the file, and is asked about on leaving
            status = await self._ask_model(lambda model: model.status)
        if not status:
            return False
        own = status.version
        path = own.path if own and not rename else self._ask_for_path(status)
        while path:
            over = own if own and own.path == path.resolve() else FileStamp(path)
            if version := await OnThread(self._saver, partial(_write, status, path, over)):
                self._written = version
                saved = partial(LectureModel.saved, status=status, version=version)
                await OnThread(self._engine, self._lecture.bound(saved))
                self.used.emit(path)
                self.told.emit(f"Saved {path.name}.")
                return True
            question = f"{path.name} has been changed by another window or program."
            answer = choose(self._parent, question, "Save as…", "Replace")
            if answer == "Replace":
                own = None
            else:
                path = self._ask_for_path(status) if answer == "Save as…" else None
        return False

    async def _recover_newest(self, asked: bool) -> None:
        orphans = await OnThread(self._saver, RecoveryCopy.orphans)
        for copy in orphans:
            if await self._recover(copy):
                await self._mention_orphans()
                return
            if copy.claim():  # so it was this lecture that the user would not leave
                copy.release()
                return
        if asked and not orphans:
            self.told.emit("There is no unsaved work to recover.")

    async def _recover(self, copy: RecoveryCopy) -> bool:
        """Open a recovery copy, which stays on disk until this window has one of its own."""
        if not copy.claim():
            where = copy.holder or "another computer"
            question = f"Lectern on {where} has unsaved work, and may still be running."
            if choose(self._parent, question, "Open a copy") != "Open a copy":
                return False
        try:
            base = await OnThread(self._saver, partial(base_of, copy.path))
            if not await self._open(partial(_read_copy, copy)):
                return False
            status = self._lecture.status
            await OnThread(self._saver, partial(self._copy.keep, _as_opened(status)))
            copy.drop()
        finally:
            copy.release()
        told = "Recovered changes to a lecture that had not been saved."
        if base and not status.version:
            told += f" {base.path.name} has changed since, so they are a lecture of their own."
        self.told.emit(told)
        return True

    async def _mention_orphans(self) -> None:
        if await OnThread(self._saver, RecoveryCopy.orphans):
            self.told.emit("A crash left other unsaved work. File → Recover unsaved work opens it.")

    def _ask_model(self, command: Callable[[LectureModel], T]) -> OnThread[T]:
        commit_typing()
        return OnThread(self._engine, self._lecture.bound(command))

    def _ask_for_path(self, status: Status) -> Path | None:
        return ask_to_save(self._parent, "Save lecture", status.name + SUFFIX)

    def _follow(self) -> None:
        """A drag, as of the eraser, makes a change in every frame. Copying each would slow it."""
        if QApplication.mouseButtons():
            self._drag_over.start()
        else:
            self._update_copy()

    def _update_copy(self) -> None:
        status = self._lecture.status
        wanted = _as_opened(status) if status.unsaved else None
        if wanted != self._copied:
            self._copied = wanted
            work = partial(self._copy.keep, wanted) if wanted else self._copy.drop
            self._saver.submit(work, bool, self._report_no_copy, key="recovery", quiet=True)

    def _report_no_copy(self, message: str) -> None:
        self._engine.report(message and f"No recovery copy is kept, so save often. {message}")


def _as_opened(status: Status) -> Opened:
    return Opened(status.scenes, status.version, True, status.manuscript, status.baseline)


def _write(status: Status, path: Path, over: Version | FileStamp) -> Version | None:
    try:
        return write_lecture(status.scenes, path, over)
    except ChangedOnDisk:
        return None


def _read_copy(copy: RecoveryCopy) -> Opened:
    try:
        return read_copy(copy.path)
    except Undecided:
        raise
    except LecternError as error:
        if not copy.path.exists():
            raise LecternError("Its own window has since saved or discarded that work.") from error
        raise LecternError(f"Unsaved work is kept in {copy.set_aside()}. {error}") from error
