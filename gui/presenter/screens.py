"""Which screen is the lecturer's and which the class's, as they are plugged and unplugged."""

import re

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from lectern.gui.widgets.basics import delay

ALONE = "alone"  # the preference for one screen, however many there are
_BUILT_IN = re.compile(r"^(eDP|LVDS|DSI)|built-?in|color lcd|internal", re.IGNORECASE)


class Screens(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.swapped = False
        self._settling = delay(self, 200, self.changed.emit)  # a change is reported in parts
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._added)
        app.screenRemoved.connect(self._unsettled)
        for screen in app.screens():
            screen.geometryChanged.connect(self._unsettled)

    def pair(self, preferred: str) -> tuple[QScreen, QScreen | None]:
        """The lecturer's screen, and the class's. That is None with one screen, or a mirror."""
        every, primary = QGuiApplication.screens(), QGuiApplication.primaryScreen()
        named = next((each for each in every if each.name() == preferred), None)
        others = [each for each in every if each is not named] or every
        laptop = max(
            others, key=lambda each: (bool(_BUILT_IN.search(each.name())), each is primary)
        )
        apart = [each for each in every if not each.geometry().intersects(laptop.geometry())]
        mirrored = len(every) - len(apart) > 1  # then the class may see whatever the laptop shows
        if preferred == ALONE or mirrored or not apart:
            return laptop, None
        class_screen = named if named in apart else apart[-1]
        assert class_screen
        return (class_screen, laptop) if self.swapped else (laptop, class_screen)

    def _added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._unsettled)
        self._unsettled()

    def _unsettled(self) -> None:
        self._settling.start()


def hide_window(window: QWidget) -> None:
    """Hide a window that may fill a screen."""
    window.hide()
    # Merely hidden, it would keep its screen's pixel ratio on Wayland and its Space on macOS.
    # On X11, the window manager would clear its state after it had asked for full screen again.
    if QGuiApplication.platformName() in ("wayland", "cocoa", "xcb"):
        window.windowHandle().destroy()


def show_full_screen(window: QWidget, screen: QScreen) -> None:
    if window.screen() is not screen or not screen.geometry().contains(window.geometry().center()):
        hide_window(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(screen)
        window.setGeometry(screen.geometry())
        # A hidden widget puts off its move, and Windows fills the screen that it is still on.
        window.windowHandle().setGeometry(screen.geometry())
    window.showFullScreen()
