"""What a presenter's keys do."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from lectern.engine.lecture.model import LectureModel
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.shell.cover import Cover
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.messages import Banner


class Presentation(QObject):
    changed = Signal(bool)  # whether it is on

    def __init__(self, view: SlideView, clicker: Clicker, cover: Cover, banner: Banner) -> None:
        super().__init__(view)
        self._view, self._clicker, self._cover, self._banner = view, clicker, cover, banner
        self._player = view.player

    @property
    def active(self) -> bool:
        return self._clicker.presenting

    def press(self, command: Callable[[], object]) -> None:
        """A press moves on from any message. One that lifts the cover does no more."""
        self._banner.hide()
        if not self._cover.lift():
            command()

    def enter(self) -> None:
        self._cover.lift()
        self._banner.hide()
        if not self.active:
            self._set(True)
            self._clicker.travel(LectureModel.begin)

    def escape(self) -> None:
        """Clickers send Esc to end a presentation, so it never quits."""
        worker = self._player.engine.worker
        if worker.progress:
            worker.cancel()
        elif self._view.prompting:
            self._view.setFocus()
        elif self._cover.showing_keys:
            self._cover.lift()
        else:
            self._cover.lift()
            self._banner.hide()
            self._view.enlarge(None)
            if self.active:
                self._set(False)

    def toggle_curtain(self) -> None:
        self._player.curtain ^= True
        self._player.move(lambda stage: stage)
        down = "Curtain down: next asks for a prediction first."
        self._banner.tell(down if self._player.curtain else "Curtain up.")

    def _set(self, presenting: bool) -> None:
        self._clicker.presenting = presenting
        self._view.setFocus()
        self.changed.emit(presenting)
        self._clicker.changed.emit()
