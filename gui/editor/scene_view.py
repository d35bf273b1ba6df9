"""The lecture's scenes as pictures, to select and to drag: the strip and the overview."""

from collections.abc import Iterable
from operator import attrgetter

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QKeyCombination,
    QLine,
    QPoint,
    QSizeF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView

from lectern.engine.lecture.arranging import entries
from lectern.engine.lecture.scene import Scenes
from lectern.gui.editor.thumbnails import Thumbnails
from lectern.gui.editor.tiles import Index, Tile, TileLayout, TileView
from lectern.gui.lecture_link import LectureLink
from lectern.gui.widgets.basics import ENTER

Select = QItemSelectionModel.SelectionFlag
CONTROL_BACKSPACE = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_Backspace)


class SceneView(TileView):
    """It follows the lecture, and only reports what the user asks of it."""

    visited = Signal(int)  # the index of a scene that was clicked, or reached with an arrow
    opened = Signal(int)  # with Enter or a double click
    dropped = Signal(object, object)  # the identities that were dragged, and the one to precede
    delete_wanted = Signal()
    edit_wanted = Signal()

    def __init__(self, lecture: LectureLink, thumbnails: Thumbnails, layout: TileLayout) -> None:
        super().__init__(thumbnails, layout)
        self.own_keys: Iterable[int] = ()  # which would otherwise be the window's shortcuts
        self._lecture = lecture
        self._scenes: Scenes = ()
        self._entries: list[range] = []  # a tile for each
        self._only: set[object] | None = None
        self._followed: object = None  # the identity of the chosen scene
        self._edition = 0
        self._lists_hidden, self._visiting = True, False
        self._dragged_to: QPoint | None = None
        self.set_editable(True)
        self.setDropIndicatorShown(False)
        self.setAutoScrollMargin(32)
        self.verticalScrollBar().valueChanged.connect(self._repaint_drop)
        self.doubleClicked.connect(self.open)
        lecture.changed.connect(self._follow)
        lecture.engine.progressed.connect(self._end_visit)

    @property
    def selected(self) -> frozenset[object]:
        """The identities of the selected scenes."""
        rows = (index.row() for index in self.selectedIndexes())
        return frozenset(self._scenes[i].identity for row in rows for i in self._entries[row])

    def set_editable(self, editable: bool) -> None:
        mode, drag = QListView.SelectionMode, QListView.DragDropMode
        self.setSelectionMode(mode.ExtendedSelection if editable else mode.SingleSelection)
        self.setDragDropMode(drag.InternalMove if editable else drag.NoDragDrop)

    def list_hidden(self, listed: bool) -> None:
        self._lists_hidden = listed
        self._list(self._scenes)

    def show_only(self, identities: set[object] | None) -> None:
        """List only the entries that hold one of these scenes. None lists them all."""
        if identities != self._only:
            self._only = identities
            self._list(self._scenes)
            self.scrollTo(self.currentIndex())

    def select(self, identities: frozenset[object]) -> None:
        """Select these scenes, or else the chosen one. That is the current tile either way."""
        scene = self._lecture.status.scene
        self._followed = scene.identity if scene else None
        chosen, selection = self._rows_of({self._followed}), QItemSelection()
        for row in self._rows_of(identities) or chosen:
            selection.select(self.rows.index(row), self.rows.index(row))
        self.selectionModel().select(selection, Select.ClearAndSelect)
        for row in chosen:
            self.selectionModel().setCurrentIndex(self.rows.index(row), Select.NoUpdate)
            self.scrollTo(self.currentIndex())

    def open(self, index: Index) -> None:
        self.opened.emit(self._entries[index.row()][0])

    def enter(self) -> None:
        """Take the keyboard. If a search has left nothing selected, go to its first result."""
        self.setFocus()
        if self._entries and not self.selectedIndexes():
            self.setCurrentIndex(self.rows.index(0))
            self._visit()

    def showEvent(self, event: QShowEvent) -> None:
        self.scrollTo(self.currentIndex())

    def event(self, event: QEvent) -> bool:
        overrides = event.type() == QEvent.Type.ShortcutOverride
        if overrides and isinstance(event, QKeyEvent) and event.key() in self.own_keys:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        # A Mac has no Delete key, and a bare Backspace is what some clickers send for back.
        if event.key() == Qt.Key.Key_Delete or event.keyCombination() == CONTROL_BACKSPACE:
            if not event.isAutoRepeat():
                self.delete_wanted.emit()
        elif event.key() == Qt.Key.Key_F2:
            self.edit_wanted.emit()
        elif event.key() in ENTER and before.isValid():
            self.open(before)
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._visit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press between the tiles keeps the selection."""
        if (index := self.indexAt(event.position().toPoint())).isValid():
            moves = index != self.currentIndex()
            super().mousePressEvent(event)
            if moves or not (event.modifiers() or event.button() != Qt.MouseButton.LeftButton):
                self._visit()

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Drag with one small picture beside the pointer. Qt's own would cover the gap."""
        drag = QDrag(self)
        drag.setMimeData(self.rows.mimeData(self.selectedIndexes()))
        scene = self.rows.tiles[self.currentIndex().row()].scene
        drag.setPixmap(self.pixmap_of(scene, QSizeF(128, 72) * self.scale))
        drag.setHotSpot(QPoint(-14, -14))
        drag.exec(Qt.DropAction.MoveAction)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # This scrolls at the edges, which a wrapped list's own does not.
        QAbstractItemView.dragMoveEvent(self, event)
        event.setAccepted(event.source() is self)
        self._show_drop(event.position().toPoint())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        row = self._gap_at(event.position().toPoint())
        at = self._entries[row].start if row < len(self._entries) else self._entries[-1].stop
        self.dropped.emit(self.selected, self._scenes[at].identity if self._scenes[at:] else None)
        self.dragLeaveEvent(QDragLeaveEvent())
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._dragged_to is not None and self._entries:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(QColor(self.theme.ink), 5 * self.scale))
                painter.drawLine(self._gap_line(self._gap_at(self._dragged_to)))

    def _gap_at(self, point: QPoint) -> int:
        """The row of the tile that a drop here would precede."""
        grid, columns = self.gridSize(), self.columns
        across, down = point.x() / grid.width(), (point.y() + self.verticalOffset()) / grid.height()
        row = round(down) if columns == 1 else int(down) * columns + min(round(across), columns)
        return min(max(row, 0), len(self._entries))

    def _gap_line(self, row: int) -> QLine:
        is_last = row >= len(self._entries)
        cell = self.visualRect(self.rows.index(min(row, len(self._entries) - 1)))
        if self.columns == 1:
            y = cell.bottom() if is_last else cell.top()
            return QLine(cell.left(), y, cell.right(), y)
        x = cell.right() if is_last else cell.left()
        return QLine(x, cell.top(), x, cell.bottom())

    def _show_drop(self, point: QPoint | None) -> None:
        self._dragged_to = point
        self.viewport().update()

    def _repaint_drop(self) -> None:
        if self._dragged_to is not None:
            self.viewport().update()

    def _visit(self) -> None:
        self._visiting = True
        self.visited.emit(self._entries[self.currentIndex().row()][0])

    def _end_visit(self) -> None:
        if self._visiting and self._lecture.engine.worker.idle:
            self._visiting = False
            self._follow()

    def _follow(self) -> None:
        status, known = self._lecture.status, self._scenes
        if _are_listed_alike(status.scenes, known):
            self._scenes = known = status.scenes  # as after every stroke of the pen
        else:
            self._list(status.scenes)
        if self._visiting and status.scenes is known:
            return  # or the scenes that a held arrow has passed would pull the selection back
        chosen = status.scene.identity if status.scene else None
        new: frozenset[object] = frozenset()
        if status.scenes is not known and status.edition == self._edition:
            new = frozenset(s.identity for s in status.scenes) - {s.identity for s in known}
        self._edition = status.edition
        current = [self.currentIndex().row()]
        has_moved = chosen is not self._followed and self._rows_of({chosen}) != current
        if chosen in new:
            self.select(new)
        elif has_moved or not self.selectedIndexes():
            self.select(frozenset())
        self._followed = chosen

    def _list(self, scenes: Scenes) -> None:
        """Make the tiles afresh, with the same scenes selected and in view."""
        selected, scrolled, only = self.selected, self.verticalScrollBar().value(), self._only
        before = [self._scenes[entry[0]].identity for entry in self._entries]
        self._scenes = scenes
        self._entries = [
            entry
            for entry in entries(scenes)
            if (only is None or any(scenes[i].identity in only for i in entry))
            and (self._lists_hidden or not scenes[entry[0]].hidden)
        ]
        self.rows.replace([_tile(scenes, entry) for entry in self._entries])
        if before != [scenes[entry[0]].identity for entry in self._entries]:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            scene = self._lecture.status.scene
            self.select(selected if scene and scene.identity in selected else frozenset())

    def _rows_of(self, identities: Iterable[object]) -> list[int]:
        wanted, scenes = set(identities), self._scenes
        return [
            row
            for row, entry in enumerate(self._entries)
            if any(scenes[i].identity in wanted for i in entry)
        ]


def _are_listed_alike(scenes: Scenes, others: Scenes) -> bool:
    parts = attrgetter("identity", "content", "title", "subtitle", "hidden", "side_words")
    return scenes is others or (
        len(scenes) == len(others)
        and all(a is b or parts(a) == parts(b) for a, b in zip(scenes, others, strict=True))
    )


def _tile(scenes: Scenes, entry: range) -> Tile:
    """A frame's overlays are pictured by the last, which shows the most."""
    first, last, stacked = scenes[entry[0]], scenes[entry[-1]], len(entry) > 1
    number = f"{entry.start + 1}–{entry.stop}" if stacked else str(entry.stop)
    about = f"{len(entry)} overlays from " * stacked + first.content.description
    return Tile(last, first.name, about, number, stacked)
