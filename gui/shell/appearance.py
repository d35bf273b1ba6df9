"""Theme and magnification: one scale for everything, which follows the window's size."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from lectern.gui.drawing.theme import THEMES
from lectern.gui.preferences import MAGNIFICATIONS
from lectern.gui.shell.style import palette, style_sheet

if TYPE_CHECKING:
    from lectern.gui.shell.window import Window

SCENES_WIDTH = 340


class Appearance(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._styled: object = None
        self._controls_scale = self._sidebar_share = 1.0
        # Restyling is slow, so it waits for a pause in the resizing.
        self.restyling = QTimer(self, singleShot=True, interval=80)
        self.restyling.timeout.connect(self._restyle)

    def set_theme(self, name: str) -> None:
        self._window.preferences.theme = name
        self._save()

    def magnify(self, steps: int) -> None:
        """Zero steps return to the usual size."""
        preferences = self._window.preferences
        wanted = round(preferences.magnification + steps / 10, 1) if steps else 1
        preferences.magnification = min(max(wanted, MAGNIFICATIONS.low), MAGNIFICATIONS.high)
        self._save()

    def open_sidebar(self, share: float) -> None:
        self._sidebar_share = share
        self._window.sidebar.setVisible(share > 0)
        self._size_sides()
        self.fit()

    def fit(self) -> None:
        window = self._window
        size = min(window.width() / 1920, window.height() / 1080)
        # Small windows keep their text a little larger than proportion would.
        scale = max(size, size**0.9) * window.preferences.magnification
        self._controls_scale = round(min(scale, size * 1.3) * 20) / 20
        # The slide grows into the room that the sidebar leaves, and yields some to the scenes.
        scale *= 1 + 0.12 * (1 - self._sidebar_share) * window.clicker.presenting
        scale *= 1 if window.scenes.isHidden() else 0.82
        window.view.scale, window.view.theme = round(scale, 2), THEMES[window.preferences.theme]
        window.view.update()
        if self._styled is None:
            self._restyle()
        elif self._styled != (window.view.theme, self._controls_scale):
            self.restyling.start()

    def _save(self) -> None:
        self._window.preferences.save()
        self.fit()

    def _restyle(self) -> None:
        window, theme = self._window, self._window.view.theme
        self._styled = theme, self._controls_scale
        QApplication.setPalette(palette(theme))
        window.setStyleSheet(style_sheet(theme, self._controls_scale))
        self._size_sides()

    def _size_sides(self) -> None:
        window, scale = self._window, self._controls_scale
        window.sidebar.fit(scale, self._sidebar_share)
        window.scenes.setFixedWidth(round(SCENES_WIDTH * scale))
