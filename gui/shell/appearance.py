"""Theme and magnification: one scale for everything, which follows the window's size."""

from PySide6.QtCore import QEasingCurve, QEvent, QObject, QVariantAnimation, Signal
from PySide6.QtWidgets import QApplication

from lectern.gui.drawing.theme import THEMES
from lectern.gui.editor.editor import LectureEditor
from lectern.gui.preferences import MAGNIFICATIONS, Preferences
from lectern.gui.presenter.podium import Podium
from lectern.gui.shell.sidebar import Sidebar
from lectern.gui.shell.style import palette, style_sheet
from lectern.gui.slide.letterbox import Letterbox
from lectern.gui.slide.surface import PRESENTED, scale_for
from lectern.gui.widgets.basics import delay

PODIUM_WIDTH, NOTES_HEIGHT = 500, 380
EDITED_PAGE = 1680, 860  # the least that a slide is laid out in, among the editor's panes


class Appearance(QObject):
    sidebar_shown = Signal(bool)

    def __init__(
        self,
        box: Letterbox,
        sidebar: Sidebar,
        scenes: LectureEditor,
        podium: Podium,
        preferences: Preferences,
    ) -> None:
        super().__init__(box)
        self._box, self._view, self._sidebar = box, box.surface, sidebar
        self._scenes, self._podium = scenes, podium
        self._preferences = preferences
        self._styled: object = None
        self._public = self._still = False
        self._controls_scale = self._sidebar_share = 1.0
        # Restyling is slow, so it waits for a pause in the resizing.
        self.restyling = delay(self, 80, self._restyle)
        self.sliding = QVariantAnimation(self, duration=160, startValue=0.0, endValue=1.0)
        self.sliding.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.sliding.valueChanged.connect(self._open_sidebar)
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self._scenes.isHidden():
            self.fit()
        return False

    def set_theme(self, name: str) -> None:
        self._preferences.theme = name
        self._save()

    def magnify(self, steps: int) -> None:
        """Make everything larger or smaller. Zero steps return to the usual size."""
        wanted = round(self._preferences.magnification + steps / 10, 1) if steps else 1
        self._preferences.magnification = min(max(wanted, MAGNIFICATIONS.low), MAGNIFICATIONS.high)
        self._save()

    def set_public(self, public: bool) -> None:
        """Whether the class sees this window."""
        self._public = public
        self.sliding.stop()
        self._sidebar.set_private(not public)
        self._open_sidebar(0 if public else 1)

    def set_still(self, still: bool) -> None:
        """A slide or a page has no settings, so in the editor it takes their room."""
        if still != self._still:
            self._still = still
            self._show_sidebar()

    def toggle_sidebar(self) -> None:
        self.sliding.stop()
        ways = QVariantAnimation.Direction
        self.sliding.setDirection(ways.Backward if self._sidebar_share else ways.Forward)
        self.sliding.start()

    def fit(self) -> None:
        view, whole = self._view, self._view.window().size()
        size = min(whole.width() / 1920, whole.height() / 1080)
        scale = scale_for(whole) * self._preferences.magnification
        self._controls_scale = round(min(scale, size * 1.3) * 20) / 20
        # The slide grows into the room that the sidebar leaves, and in the editor it fits its pane.
        scale *= 1 + (PRESENTED - 1) * (1 - self._sidebar_share) if self._public else 1
        if not self._scenes.isHidden():
            width, height = EDITED_PAGE
            fits = min(self._box.width() / width, self._box.height() / height)
            scale = max(fits * self._preferences.magnification, 0.1)
        self._show_sidebar()
        self._box.scale, view.theme = round(scale, 2), THEMES[self._preferences.theme]
        self._box.fit()
        if self._styled is None:
            self._restyle()
        elif self._styled != (view.theme, self._controls_scale):
            self.restyling.start()

    def _open_sidebar(self, share: float) -> None:
        self._sidebar_share = share
        self.sidebar_shown.emit(share > 0)
        self._size_sides()
        self.fit()

    def _show_sidebar(self) -> None:
        is_empty = self._still and not self._scenes.isHidden()
        self._sidebar.setVisible(self._sidebar_share > 0 and not is_empty)

    def _save(self) -> None:
        self._preferences.save()
        self.fit()

    def _restyle(self) -> None:
        theme = self._view.theme
        self._styled = theme, self._controls_scale
        QApplication.setPalette(palette(theme))
        self._view.window().setStyleSheet(style_sheet(theme, self._controls_scale))
        self._scenes.restyle(theme, self._controls_scale)
        self._size_sides()

    def _size_sides(self) -> None:
        self._sidebar.fit(self._controls_scale, self._sidebar_share)
        self._podium.setFixedWidth(round(PODIUM_WIDTH * self._controls_scale))
        self._podium.notes.setFixedHeight(round(NOTES_HEIGHT * self._controls_scale))
