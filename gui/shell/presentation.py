"""Full screen, with only the slide and the transport, and what a presenter does there."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtGui import QGuiApplication

from lectern.engine.lecture.model import LectureModel

if TYPE_CHECKING:
    from lectern.gui.shell.window import Window


class Presentation(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._before = window.saveGeometry()
        self._scenes_were_shown = False
        self.sliding = QVariantAnimation(self, duration=160, startValue=0.0, endValue=1.0)
        self.sliding.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.sliding.valueChanged.connect(window.appearance.open_sidebar)

    @property
    def active(self) -> bool:
        return self._window.clicker.presenting

    def enter(self, *, full_screen: bool = True) -> None:
        window = self._window
        window.cover.lift()
        window.banner.hide()
        if self.active:
            return
        self._before, self._scenes_were_shown = window.saveGeometry(), window.scenes.isVisible()
        self._set(True)
        window.clicker.travel(LectureModel.begin)
        if full_screen:
            named = (s for s in QGuiApplication.screens() if s.name() == window.preferences.screen)
            if (screen := next(named, window.screen())) is not window.screen():
                window.showNormal()
                window.setScreen(screen)
                window.setGeometry(screen.geometry())
            window.showFullScreen()

    def leave(self) -> None:
        if self.active:
            self._set(False)
            if self._window.isFullScreen():
                self._window.showNormal()
                self._window.restoreGeometry(self._before)

    def escape(self) -> None:
        """Clickers send Esc to end a presentation, so it never quits."""
        window = self._window
        if window.engine.worker.progress:
            window.engine.worker.cancel()
        elif window.view.gestures.prompt.isVisible():
            window.view.setFocus()
        elif window.cover.showing_keys:
            window.cover.lift()
        else:
            window.cover.lift()
            window.banner.hide()
            window.view.enlarge(None)
            self.leave()

    def toggle_settings(self) -> None:
        self.sliding.stop()
        opening = not self._window.sidebar.isVisible()
        directions = QVariantAnimation.Direction
        self.sliding.setDirection(directions.Forward if opening else directions.Backward)
        self.sliding.start()

    def toggle_spotlight(self) -> None:
        self._window.view.spotlight ^= True
        self._window.view.update()

    def toggle_curtain(self) -> None:
        player = self._window.player
        player.curtain ^= True
        player.move(lambda stage: stage)
        told = (
            "Curtain down: next asks for a prediction first." if player.curtain else "Curtain up."
        )
        self._window.banner.tell(told)

    def _set(self, presenting: bool) -> None:
        window = self._window
        window.clicker.presenting = presenting
        window.view.setFocus(Qt.FocusReason.OtherFocusReason)
        self.sliding.stop()
        window.menuBar().setVisible(not presenting)
        window.top.setVisible(not presenting)
        window.sidebar.set_private(not presenting)
        window.show_scenes(self._scenes_were_shown and not presenting)
        window.appearance.open_sidebar(0 if presenting else 1)
        window.clicker.changed.emit()
