"""The one window, put together."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QMainWindow

from engine.assets import ASSETS
from engine.errors import LecternError
from gui.appearance import Appearance
from gui.board import Board
from gui.engine_link import EngineLink
from gui.export.handouts import Handouts
from gui.lecture.clicker import Clicker
from gui.lecture.cover import Cover
from gui.lecture.document import SAMPLE, Lecture
from gui.lecture.presentation import Presentation
from gui.lecture.scene_list import SceneList
from gui.menus import Menus
from gui.opener import Opener
from gui.player import Player
from gui.preferences import Preferences
from gui.sidebar import Sidebar
from gui.topbar import TopBar
from gui.transport import Transport
from gui.widgets.basics import CLICKER, Button, commit_typing, stack
from gui.widgets.dialogs import choose
from gui.widgets.messages import Banner, Progress, float_over


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.engine = EngineLink(self)
        # Saving must not hold up a step, nor an export a save.
        self.saver, self.exporter = EngineLink(self), EngineLink(self)
        self.links = self.engine, self.saver, self.exporter
        self.player = Player(self.engine)
        self.player.switch(self.player.lab)  # the first picture is computed while the rest is built
        self.clicker = Clicker(self.player)
        self.lecture = Lecture(self)
        self.opener, self.handouts = Opener(self), Handouts(self)
        self.appearance = Appearance(self)
        self._closing = False
        self._build()
        try:
            self.preferences = Preferences.load()
        except LecternError as damaged:
            self.preferences = Preferences()
            self.banner.complain(str(damaged))
        self.presentation = Presentation(self)
        self.menus = Menus(self)
        self._connect()
        self._entitle()
        self.board.setFocus()

    def next(self) -> None:
        if self._uncovered():
            self.clicker.next()

    def back(self) -> None:
        if self._uncovered():
            self.clicker.back()

    def play(self) -> None:
        if self._uncovered():
            self.player.toggle()

    def undo(self) -> None:
        if not (self._editing_scenes and self.lecture.undo()):
            self.player.undo()

    def redo(self) -> None:
        if not (self._editing_scenes and self.lecture.redo()):
            self.player.redo()

    def cancel(self) -> None:
        """What the progress bar shows."""
        for link in self._busy[:1]:
            link.worker.cancel()

    def show_scenes(self, shown: bool) -> None:
        self.scenes.setVisible(shown)
        self._scenes_button.setChecked(shown)
        self.appearance.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.fit()
        self.cover.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The clicker's keys, as an open drop-down list passes them on."""
        for action in self.actions():
            if event.key() in CLICKER and QKeySequence(event.key()) in action.shortcuts():
                action.trigger()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.hasUrls() or data.hasImage() or data.hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        # As a copy, or a file manager might delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        commit_typing()
        if (self.lecture.unsaved or self.exporter.worker.progress) and not self._closing:
            event.ignore()
            QTimer.singleShot(0, self, self._ask_to_close)
            return
        for link in self.links:
            link.worker.close()
        self.lecture.recovery.drop()

    def close_unasked(self) -> None:
        self._closing = True
        self.close()

    @property
    def _editing_scenes(self) -> bool:
        return self.lecture.edited_last and self.scenes.isVisible()

    @property
    def _busy(self) -> list[EngineLink]:
        return [link for link in self.links if link.worker.progress]

    def _ask_to_close(self) -> None:
        exporting = self.exporter.worker.progress
        if not exporting or choose(self, "An export is still running.", "Quit") == "Quit":
            self.lecture.leave(self.close_unasked)

    def _uncovered(self) -> bool:
        """A press moves on from any message. One that lifts the cover does no more."""
        self.banner.hide()
        return not self.cover.lift()

    def _build(self) -> None:
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "lectern.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 540)
        self.board = Board(self.player)
        self.banner, self.progress = Banner(), Progress(self.cancel)
        float_over(self.board, self.banner, self.progress)
        self.sidebar = Sidebar(self.player)
        self.scenes = SceneList(self)
        self.scenes.hide()
        self.transport = Transport(self.player, self.clicker)
        self._scenes_button = Button(
            "Scenes", "Prepare a lecture.", lambda: self.show_scenes(not self.scenes.isVisible())
        )
        self._scenes_button.setCheckable(True)
        self.top = TopBar(
            self.player,
            self._scenes_button,
            Button("Sample lecture", "A tour of all four tabs.", lambda: self.lecture.open(SAMPLE)),
            Button("Present  F5", "Go full screen.", lambda: self.presentation.enter(), "primary"),
        )
        middle = stack(self.sidebar, self.board, self.scenes, across=True, gap=0)
        middle.setStretch(1, 1)
        column = stack(self.top, middle, self.transport, gap=0)
        column.setStretch(1, 1)
        page = QFrame()
        page.setLayout(column)
        self.setCentralWidget(page)
        self.cover = Cover(self, self.board)

    def _connect(self) -> None:
        for link in self.links:
            link.failed.connect(self.banner.complain)
            link.progressed.connect(self._show_progress)
        self.player.edited.connect(self.banner.drop_error)
        self.player.switched.connect(self.banner.drop_error)
        self.clicker.arrived.connect(self.board.show_enlarged)
        self.sidebar.file_wanted.connect(self.opener.browse)
        self.sidebar.columns_wanted.connect(self.opener.choose_columns)
        self.sidebar.output_wanted.connect(self.handouts.save_output)
        self.lecture.changed.connect(self._entitle)
        self.lecture.opened.connect(self._begin_lecture)

    def _show_progress(self) -> None:
        self.progress.follow(next((link.worker.progress for link in self._busy), None))

    def _begin_lecture(self) -> None:
        self.show_scenes(not self.presentation.active)
        self.clicker.go(0)
        if self.lecture.scenes and not self.presentation.active:
            self.banner.tell("Press F5 to present. Next and back then run through the scenes.")

    def _entitle(self) -> None:
        lecture = self.lecture
        name = f"{lecture.name}{' (unsaved)' * lecture.unsaved} – "
        self.setWindowTitle(f"{name if lecture.scenes or lecture.path else ''}Lectern")
