"""What the class sees of a scene: its heading and words, its enlarged panel, or its still."""

from PySide6.QtCore import QObject

from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.scene import MOST_STEPS, Board
from lectern.engine.lecture.status import Screen
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.pen import Pen
from lectern.gui.player import Player
from lectern.gui.slide.layout import Beside
from lectern.gui.slide.view import SlideView

_BOARD = Page(None, still=Board())
WHAT_IF = "What if?"


class Projector(QObject):
    def __init__(self, view: SlideView, player: Player, clicker: Clicker, pen: Pen) -> None:
        super().__init__(view)
        self._view, self._player, self._clicker = view, player, clicker
        self._pen = pen
        pen.changed.connect(self._follow)
        clicker.changed.connect(self._follow)
        clicker.arrived.connect(self._arrive)
        player.framed.connect(self._follow)

    def _arrive(self) -> None:
        if scene := self._player.lecture.status.scene:
            self._view.show_enlarged(scene.enlarged)

    def _follow(self) -> None:
        status = self._player.lecture.status
        pen, ink = self._pen, self._pen.ink
        # Ink is drawn on the slide as it is presented, so that it stays on what it marks.
        heading = self._heading() if self._clicker.presenting or pen.tool or ink else ("", "")
        on_scene = status.scene and status.screen is not Screen.ELSEWHERE and not pen.board
        number = status.index + 1 if on_scene else 0
        self._view.show_with(heading, self._beside(), _BOARD if pen.board else status.still, number)
        self._view.show_ink(ink, pen.first_stroke)

    def _beside(self) -> Beside:
        """The editor shows all of the words at once. A comparison needs their room."""
        status = self._player.lecture.status
        if not status.scene or status.screen is Screen.ELSEWHERE:
            return None, 0
        return status.scene.side_words, status.revealed if self._clicker.presenting else MOST_STEPS

    def _heading(self) -> tuple[str, str]:
        status, frame = self._player.lecture.status, self._player.frame
        if (scene := status.scene) and status.screen is not Screen.ELSEWHERE:
            return scene.name, scene.subtitle if status.screen.is_scene else WHAT_IF
        if frame and scene and frame.stage.pinned:
            return WHAT_IF, ""
        return (frame.stage.lesson.title, frame.stage.lesson.point) if frame else ("", "")
