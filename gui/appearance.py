"""Theme and magnification: one scale for everything, which follows the window's size."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from gui.drawing.fonts import font
from gui.drawing.theme import THEMES
from gui.preferences import MAGNIFICATIONS
from gui.style import palette, style_sheet

if TYPE_CHECKING:
    from gui.window import Window

PRESENTING = 1.15
SIDEBAR_WIDTH = 330


class Appearance(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._styled: object = None
        # Restyling is slow, so it waits for a pause in the resizing.
        self.restyling = QTimer(self, singleShot=True, interval=80)
        self.restyling.timeout.connect(self._restyle)
        window.setMinimumSize(960, 540)
        window.setFont(font(19))

    def set_theme(self, name: str) -> None:
        self._window.preferences.theme = name
        self._save()

    def magnify(self, steps: int) -> None:
        """Zero steps return to the usual size."""
        preferences = self._window.preferences
        wanted = round(preferences.magnification + steps / 10, 1) if steps else 1
        preferences.magnification = min(max(wanted, MAGNIFICATIONS.low), MAGNIFICATIONS.high)
        self._save()

    def fit(self) -> None:
        window = self._window
        size = min(window.width() / 1920, window.height() / 1080)
        # Small windows keep their text a little larger than proportion would.
        scale = max(size, size**0.85) * window.preferences.magnification
        window.board.scale = round(scale * (PRESENTING if window.clicker.presenting else 1), 2)
        window.board.theme = THEMES[window.preferences.theme]
        window.board.update()
        self._controls_scale = round(min(scale, size * 1.35) * 20) / 20
        if self._styled is None:
            self._restyle()
        else:
            self.restyling.start()

    def _save(self) -> None:
        self._window.preferences.save()
        self.fit()

    def _restyle(self) -> None:
        window, scale = self._window, self._controls_scale
        if self._styled != (window.board.theme, scale):
            self._styled = window.board.theme, scale
            QApplication.setPalette(palette(window.board.theme))
            window.setStyleSheet(style_sheet(window.board.theme, scale))
            window.sidebar.setFixedWidth(round(SIDEBAR_WIDTH * scale))
