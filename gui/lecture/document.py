"""The open lecture as a document: its scenes, their undo history, and its file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.assets import ASSETS
from engine.lecture import SUFFIX, Scenes
from engine.lecture_file import read_lecture, write_lecture
from gui.lecture.recovery import Copy
from gui.widgets.dialogs import ask_to_save, choose

if TYPE_CHECKING:
    from gui.window import Window

SAMPLE = ASSETS / f"sample{SUFFIX}"
MOST_UNDO = 100


class Lecture(QObject):
    changed = Signal()
    opened = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.path: Path | None = None
        self.recovery = Copy()
        self.edited_last = False  # rather than a run, so that undo is meant for the scenes
        self._window, self._clicker = window, window.clicker
        self._saved: Scenes | None = ()  # None if recovered: what is on disk is not known
        self._edition = 0  # counts the lectures opened, so that a late save knows its own
        self._undo: list[tuple[Scenes, int]] = []
        self._redo: list[tuple[Scenes, int]] = []
        window.player.edited.connect(lambda: setattr(self, "edited_last", False))

    @property
    def scenes(self) -> Scenes:
        return self._clicker.scenes

    @property
    def unsaved(self) -> bool:
        return self.scenes != self._saved

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Lecture"

    def edit(self, scenes: Scenes, index: int) -> None:
        self._undo = [*self._undo[-MOST_UNDO:], (self.scenes, self._clicker.index)]
        self._redo.clear()
        self.edited_last = True
        self._become(scenes, index)

    def undo(self) -> bool:
        return self._swap(self._undo, self._redo)

    def redo(self) -> bool:
        return self._swap(self._redo, self._undo)

    def new(self) -> None:
        self.leave(lambda: self._replace(None, (), ()))

    def open(self, path: Path) -> None:
        def done(scenes: Scenes) -> None:
            # Asked only now, so that a damaged file changes nothing.
            self.leave(lambda: self._replace(None if path == SAMPLE else path, scenes, scenes))

        self._window.player.pause()
        if not self.recover(path):
            self._window.engine.submit(partial(read_lecture, path), done)

    def recover(self, of: Path | None = None) -> bool:
        """Bring back what a crash left unsaved. It stays on disk until it is really here."""
        if not (orphan := Copy.orphan(of)):
            return False

        def adopt(scenes: Scenes) -> None:
            self._window.saver.submit(self.recovery.drop, lambda _: None)
            self.recovery = orphan
            self._replace(orphan.origin, scenes, None)
            self._window.banner.tell("Recovered changes to a lecture that had not been saved.")

        def failed(message: str) -> None:
            if message:
                kept = orphan.set_aside()
                self._window.engine.report(f"Unsaved work is kept in {kept}. {message}")
            orphan.release()

        self._window.engine.submit(
            partial(read_lecture, orphan.path),
            lambda scenes: self.leave(partial(adopt, scenes)),
            failed,
        )
        return True

    def save(self, *, rename: bool = False, then: Callable[[], object] = lambda: None) -> None:
        path = None if rename else self.path
        if not (path := path or ask_to_save(self._window, "Save lecture", self.name + SUFFIX)):
            return
        scenes, edition = self.scenes, self._edition

        def done(_: None) -> None:
            if edition == self._edition:
                self.path, self._saved = path, scenes
                self._become(self.scenes, self._clicker.index)
            self._window.preferences.remember(path)
            self._window.banner.tell(f"Saved {path.name}.")
            then()

        self._window.saver.submit(partial(write_lecture, scenes, path), done)

    def leave(self, then: Callable[[], object]) -> None:
        """Go on once unsaved work has been saved or given up."""
        question = "The lecture has changes that are not saved."
        answer = choose(self._window, question, "Save", "Discard") if self.unsaved else "Discard"
        if answer == "Save":
            self.save(then=then)
        elif answer == "Discard":
            then()

    def _replace(self, path: Path | None, scenes: Scenes, saved: Scenes | None) -> None:
        self.path, self._saved, self._undo, self._redo = path, saved, [], []
        self._edition += 1
        if path:
            self._window.preferences.remember(path)
        self._become(scenes, 0)
        self.opened.emit()

    def _swap(self, source: list[tuple[Scenes, int]], target: list[tuple[Scenes, int]]) -> bool:
        if not source:
            return False
        target.append((self.scenes, self._clicker.index))
        self._become(*source.pop())
        return True

    def _become(self, scenes: Scenes, index: int) -> None:
        self._clicker.scenes = scenes
        self._clicker.index = max(min(index, len(scenes) - 1), 0)
        keep = (
            partial(self.recovery.keep, scenes, self.path) if self.unsaved else self.recovery.drop
        )
        self._window.saver.submit(keep, lambda _: None, self._unprotected, key="recovery")
        self.changed.emit()
        self._clicker.changed.emit()

    def _unprotected(self, message: str) -> None:
        self._window.engine.report(
            message and f"No recovery copy is kept, so save often. {message}"
        )
