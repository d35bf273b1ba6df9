"""What a presenter's keys do, and which windows are shown for it."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QScreen

from lectern.engine.lecture.model import LectureModel
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.pen import Pen
from lectern.gui.preferences import Preferences
from lectern.gui.presenter.awake import KeepAwake
from lectern.gui.presenter.class_screen import ClassScreen
from lectern.gui.presenter.podium import Podium
from lectern.gui.presenter.screens import Screens, hide_window, show_full_screen
from lectern.gui.shell.cover import Cover
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.basics import delay
from lectern.gui.widgets.dialogs import DialogGate
from lectern.gui.widgets.messages import Banner

REHEARSE_KEY = "Alt+F5" if sys.platform == "darwin" else "Ctrl+F5"  # ⌘F5 starts VoiceOver
IDLE_MS = 2000  # after which the pointer leaves a slide that the class sees


class Presentation(QObject):
    arranged = Signal(object)  # the screen that the main window is to fill, or None

    def __init__(
        self,
        view: SlideView,
        clicker: Clicker,
        cover: Cover,
        banner: Banner,
        preferences: Preferences,
    ) -> None:
        super().__init__(view)
        self._view, self._clicker, self._cover, self._banner = view, clicker, cover, banner
        self._player, self._preferences = view.player, preferences
        self.pen, self.class_screen, self.screens = Pen(view), ClassScreen(view), Screens(self)
        self.podium = Podium(view, clicker, self.pen, self.class_screen, preferences)
        view.numbered = preferences.numbered
        self._gate = DialogGate(view)
        self._gate.held_back.connect(banner.complain)
        self._awake, self._rehearsing = KeepAwake(), False
        self._idle = delay(self, IDLE_MS, self._hide_pointer)
        self.screens.changed.connect(self._rearrange)
        self.class_screen.closed.connect(self.leave)
        view.installEventFilter(self)

    @property
    def active(self) -> bool:
        return self._clicker.presenting

    @property
    def has_two_windows(self) -> bool:
        """Whether the class has a window of its own."""
        return self.class_screen.isVisible()

    @property
    def public(self) -> bool:
        """Whether the class sees the lecturer's window."""
        return self.active and not self.has_two_windows

    def press(self, command: Callable[[], object]) -> None:
        """Run a clicker's command, unless the slide is covered: then only uncover it."""
        self._banner.hide()
        self._gate.invited = False
        if self.class_screen.mirror.blank:
            self.class_screen.set(blank=False)
        elif not (self._cover.lift() or (self.pen.board and self.pen.put_down())):
            command()

    def enter(self, *, rehearsing: bool = False) -> None:
        self._cover.lift()
        self._banner.hide()
        if not self.active:
            self._rehearsing = rehearsing
            self.podium.restart_timer()
            self._set_presenting(True)
            self._clicker.travel(LectureModel.begin)

    def leave(self) -> None:
        if self.active:
            self._set_presenting(False)

    def escape(self) -> None:
        """End the most recent thing. Clickers send Esc, so it never quits."""
        worker = self._player.engine.worker
        if worker.progress:
            worker.cancel()
        elif self._view.prompting:
            self._view.setFocus()
        elif self._cover.showing_keys:
            self._cover.lift()
        elif not self.pen.put_down():
            self._cover.lift()
            self._banner.hide()
            scene = self._player.lecture.status.scene if self.active else None
            self._view.show_enlarged(scene.enlarged if scene else None)
            self.leave()

    def toggle_blank(self) -> None:
        if self.has_two_windows:
            self._player.pause()
            self.class_screen.set(blank=not self.class_screen.mirror.blank)
        else:
            self._cover.toggle()

    def toggle_freeze(self) -> None:
        """With the projector unplugged, this can end a freeze but not begin one."""
        self.class_screen.set(frozen=self.has_two_windows and not self.class_screen.mirror.frozen)
        if self._cover.showing_picture:
            self._cover.lift()

    def swap_screens(self) -> None:
        if self.has_two_windows and not self._rehearsing:
            self.screens.swapped ^= True
            self._rearrange()

    def toggle_curtain(self) -> None:
        self._player.curtain ^= True
        self._player.move(lambda stage: stage)
        if not self.public:  # where the news would wait, and be stale
            down = "Curtain down: next asks for a prediction first."
            self._banner.tell(down if self._player.curtain else "Curtain up.")

    def toggle_numbers(self) -> None:
        self._view.numbered = self._preferences.numbered = not self._view.numbered
        self._preferences.save()
        self._view.refresh()

    def toggle_messages(self) -> None:
        self._banner.toggle_waiting()

    def shut(self) -> None:
        self._awake.set(False)
        self._idle.stop()
        hide_window(self.class_screen)
        self.class_screen.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and self.active:
            self._idle.start()
            if self.pen.tool:
                self._view.setCursor(Qt.CursorShape.CrossCursor)
        return False

    def _hide_pointer(self) -> None:
        if self.public:
            self._view.setCursor(Qt.CursorShape.BlankCursor)

    def _set_presenting(self, presenting: bool) -> None:
        self._clicker.presenting = presenting
        self._awake.set(presenting)
        self._view.unsetCursor()
        self._idle.start()
        self._arrange()
        self._clicker.changed.emit()

    def _rearrange(self) -> None:
        if self.active:
            self._arrange()

    def _arrange(self) -> None:
        """Give each window its screen. A lone screen may be the class's, so it has no notes."""
        own: QScreen | None = None
        class_screen = self.class_screen
        self.podium.set_open(False)  # first, so that no note is on a screen that changes hands
        class_screen.magnification = self._preferences.magnification
        if not self.active:
            hide_window(class_screen)
            class_screen.set(blank=False, frozen=False)
        elif self._rehearsing:
            class_screen.resize(self._view.screen().size() * 0.45)
            class_screen.showNormal()
        else:
            own, theirs = self.screens.pair(self._preferences.screen)
            if theirs:
                self._show_class_screen(theirs)
            elif self.has_two_windows:
                self._lose_class_screen()
        class_screen.lay_out_slide()
        self._banner.set_public(self.public)
        self._gate.set_public(self.public)
        self.arranged.emit(own)
        self.podium.set_open(self.has_two_windows)
        self._view.setFocus()

    def _show_class_screen(self, screen: QScreen) -> None:
        if self._cover.black:
            self.class_screen.set(blank=True)
        self._cover.lift()
        show_full_screen(self.class_screen, screen)

    def _lose_class_screen(self) -> None:
        """The projector has gone. Keep a blanked or frozen slide so on the remaining screen."""
        mirror = self.class_screen.mirror
        if mirror.blank or mirror.frozen:
            self._cover.cover_with(picture=None if mirror.blank else mirror.grab())
        hide_window(self.class_screen)
        self.class_screen.set(blank=False)
