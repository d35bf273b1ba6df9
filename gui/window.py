"""The one window, put together."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMainWindow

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
from gui.widgets.basics import Button, stack
from gui.widgets.messages import Banner, Progress, float_over


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.engine = EngineLink(self)
        self.errands = EngineLink(self)  # saving and exporting, which must not hold up a step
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
        if self._take_keyboard():
            self.clicker.next()

    def back(self) -> None:
        if self._take_keyboard():
            self.clicker.back()

    def undo(self) -> None:
        if not (self.lecture.edited_last and self.lecture.undo()):
            self.player.undo()

    def redo(self) -> None:
        if not (self.lecture.edited_last and self.lecture.redo()):
            self.player.redo()

    def cancel(self) -> None:
        self.engine.worker.cancel()
        self.errands.worker.cancel()

    def show_scenes(self, shown: bool) -> None:
        self.scenes.setVisible(shown)
        self._scenes_button.setChecked(shown)
        self.appearance.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.fit()
        self.cover.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The clicker's keys, as an open drop-down list passes them on."""
        if event.key() == Qt.Key.Key_PageDown:
            self.next()
        elif event.key() == Qt.Key.Key_PageUp:
            self.back()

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
        self.board.setFocus()  # a title that is still being typed counts as a change
        if self.lecture.unsaved and not self._closing:
            event.ignore()
            QTimer.singleShot(0, self, lambda: self.lecture.leave(self._close_now))
            return
        self.engine.worker.close()
        self.errands.worker.close()
        self.lecture.recovery.drop()

    def _close_now(self) -> None:
        self._closing = True
        self.close()

    def _take_keyboard(self) -> bool:
        """Commit a half-typed value, and move on from any message.

        A press that only lifts the cover takes no step.
        """
        if isinstance(self.focusWidget(), QLineEdit):
            self.board.setFocus()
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
        for link in (self.engine, self.errands):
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
        self.progress.follow(self.engine.worker.progress or self.errands.worker.progress)

    def _begin_lecture(self) -> None:
        self.show_scenes(not self.presentation.active)
        self.clicker.go(0)
        if self.lecture.scenes and not self.presentation.active:
            self.banner.tell("Press F5 to present. Next and back then run through the scenes.")

    def _entitle(self) -> None:
        lecture = self.lecture
        name = f"{lecture.name}{' (unsaved)' * lecture.unsaved} – "
        self.setWindowTitle(f"{name if lecture.scenes or lecture.path else ''}Lectern")
