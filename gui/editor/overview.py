"""The whole lecture at a glance. It covers the lecturer's window, and never the class's own."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget
from shiboken6 import isValid

from lectern.engine.lecture.scene import without_hidden
from lectern.engine.lecture.timing import planned_time
from lectern.engine.text.numbers import count
from lectern.gui.editor.scene_view import SceneView
from lectern.gui.editor.search_field import SceneSearch
from lectern.gui.editor.thumbnails import Thumbnails
from lectern.gui.editor.tiles import TileLayout
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.basics import Button, described, label, stack

Key = Qt.Key
MOVES = Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End
PAGES = Key.Key_PageDown, Key.Key_PageUp


class Overview(QFrame):
    """In the editor it arranges scenes, as the strip does. While you present, it only jumps."""

    closed = Signal()

    def __init__(
        self, lecture: LectureLink, clicker: Clicker, thumbnails: Thumbnails, link: EngineLink
    ) -> None:
        super().__init__()
        self.setObjectName("overview")
        self._lecture, self._clicker = lecture, clicker
        self._public = False
        self._had_focus: QWidget | None = None
        scenes = SceneView(lecture, thumbnails, TileLayout(250, ground="back"))
        self.list = described(scenes, "Overview", "Every scene.")
        self.list.if_empty = "There are no scenes yet."
        self.search = SceneSearch(self.list, lecture, link)
        self.search.setObjectName("search")
        self.summary, self.aside = label(role="heading"), label(role="aside", wrap=True)
        close = Button("Close", "Back to the slide (O or Esc)", self.dismiss)
        parts = self.summary, self.aside, self.search, close
        bar = stack(*parts, across=True, gap=14, grows=self.aside)
        bar.setContentsMargins(8, 0, 8, 0)
        self.setLayout(stack(bar, self.list, gap=10))
        self.list.visited.connect(self._visit)
        self.list.clicked.connect(self._click)
        self.list.opened.connect(self._jump)
        self.list.installEventFilter(self)
        lecture.changed.connect(self._follow)
        self.hide()

    def open(self, *, public: bool) -> None:
        """If the class sees it, it has no hidden scene, and no search of the notes."""
        presenting = self._clicker.presenting
        self._public, self._had_focus = public, self.window().focusWidget()
        self.search.clear()
        self.search.setVisible(not public)
        self.list.list_hidden(not public)
        self.list.set_editable(not presenting)
        # Beside the class's own screen, the clicker goes on working.
        self.list.own_keys = MOVES if presenting and not public else (*MOVES, *PAGES)
        self.show()
        self._follow()
        self.raise_()
        self.window().activateWindow()
        self.list.setFocus()

    def dismiss(self) -> bool:
        """Close it, and return whether it was open."""
        if was_open := self.isVisible():
            had_focus = self._had_focus
            # A setting's control is deleted when its lesson is left.
            is_there = had_focus and isValid(had_focus) and had_focus.isVisible()
            (had_focus if had_focus and is_there else self.window()).setFocus()
            self.hide()
            self.closed.emit()
        return was_open

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Before the class, a clicker's press brings back the slide."""
        is_page = isinstance(event, QKeyEvent) and event.key() in PAGES
        return is_page and event.type() == QEvent.Type.KeyPress and self._public and self.dismiss()

    def _visit(self, index: int) -> None:
        if not self._clicker.presenting:
            self._clicker.go(index)

    def _click(self, index: QModelIndex) -> None:
        if self._clicker.presenting:
            self.list.open(index)

    def _jump(self, index: int) -> None:
        if self._clicker.presenting:
            self._clicker.go(index)
        self.dismiss()

    def _follow(self) -> None:
        if self.isHidden():
            return
        scenes = self._lecture.scenes
        shown = without_hidden(scenes)
        hidden = 0 if self._public else len(scenes) - len(shown)
        self.summary.setText(count(len(shown), "scene") + f", and {hidden} hidden" * bool(hidden))
        stays = "The class's slide stays until you click a scene, or press Enter."
        aside = stays if self._clicker.presenting else planned_time(scenes)
        self.aside.setText("" if self._public else aside)
