"""A field that narrows a list as you type."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from lectern.engine.lecture.search import find
from lectern.gui.editor.scene_view import SceneView
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.basics import ENTER, described


class SearchField(QLineEdit):
    finished = Signal()  # by Enter or Down, or by Esc, which also clears it

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(placeholderText="Search", clearButtonEnabled=True, maxLength=200)
        described(self, name, tip)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            clears = event.key() == Qt.Key.Key_Escape and bool(self.text())
            if clears or event.key() in (*ENTER, Qt.Key.Key_Down):
                if event.type() == QEvent.Type.KeyPress:
                    self.setText("" if clears else self.text())
                    self.finished.emit()
                event.accept()
                return True
        return super().event(event)


class SceneSearch(SearchField):
    """It searches on a thread of its own, since a PDF's pages are slow to read."""

    def __init__(self, view: SceneView, lecture: LectureLink, link: EngineLink) -> None:
        super().__init__("Search the scenes", "Find words in titles, text and notes (Ctrl+F)")
        self._view, self._lecture, self._link = view, lecture, link
        self._searched, self._if_empty = lecture.scenes, view.if_empty
        self.textChanged.connect(self._search)
        # The results of what was typed last are on their way.
        self.finished.connect(lambda: link.submit(bool, lambda _: view.enter()))
        lecture.changed.connect(self._follow)

    def _follow(self) -> None:
        before, self._searched = self._searched, self._lecture.scenes
        if self.text() and self._searched is not before:
            if {s.identity for s in self._searched} <= {s.identity for s in before}:
                self._search()
            else:
                self.clear()  # or a new scene might not be listed

    def _search(self) -> None:
        scenes, query = self._lecture.scenes, self.text()

        def show(found: set[object] | None) -> None:
            if query == self.text():
                self._view.if_empty = self._if_empty if found is None else "No scene has that."
                self._view.show_only(found)

        if query.strip():
            self._link.submit(lambda: find(scenes, query), show, key="search")
        else:
            show(None)
