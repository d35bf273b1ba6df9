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

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.gui.engine_link import EngineLink
from lectern.gui.export.clipboard import copy_card
from lectern.gui.export.handouts import Handouts
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.files import SAMPLE, LectureFiles
from lectern.gui.lecture.projector import Projector
from lectern.gui.lecture.scene_list import SceneList
from lectern.gui.lecture_link import LectureLink
from lectern.gui.player import Player
from lectern.gui.preferences import Preferences
from lectern.gui.shell.appearance import Appearance
from lectern.gui.shell.cover import Cover
from lectern.gui.shell.menus import Menus
from lectern.gui.shell.opener import Opener
from lectern.gui.shell.presentation import Presentation
from lectern.gui.shell.sidebar import Sidebar
from lectern.gui.shell.topbar import TopBar
from lectern.gui.shell.transport import Transport
from lectern.gui.slide.card import Card
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.basics import CLICKER, Button, commit_typing, stack
from lectern.gui.widgets.dialogs import choose
from lectern.gui.widgets.messages import Banner, Progress, float_over


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.engine = EngineLink(self)
        # Saving must not hold up a step, nor an export a save.
        self.saver, self.exporter = EngineLink(self), EngineLink(self)
        self.links = self.engine, self.saver, self.exporter
        self.lecture = LectureLink(self.engine)
        self.player = Player(self.lecture)
        self.player.switch(self.player.lab)  # the first picture is computed while the rest is built
        self.clicker = Clicker(self.player)
        self.files = LectureFiles(self, self.player, self.saver)
        self.opener, self.handouts = Opener(self), Handouts(self, self.player, self.exporter)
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
        self.view.setFocus()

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
        self.player.undo(runs_only=self.clicker.presenting)

    def redo(self) -> None:
        self.player.redo(runs_only=self.clicker.presenting)

    def export(self, suffix: str) -> None:
        self.handouts.export(suffix, self.view.theme.name, self.view.slide.enlarged)

    def copy(self, card: Card | None = None) -> None:
        """By default the panel under the pointer, or else the main one."""
        card = card or self.view.gestures.under or next(iter(self.view.slide.visible), None)
        if card and card.painted:
            copy_card(card, self.view.theme)
            self.banner.tell(f"Copied “{card.name}”.")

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
        if (self.files.at_risk or self.exporter.worker.progress) and not self._closing:
            event.ignore()
            QTimer.singleShot(0, self, self._ask_to_close)
            return
        for link in self.links:
            link.worker.close()
        self.files.shut()

    def close_unasked(self) -> None:
        self._closing = True
        self.close()

    @property
    def _busy(self) -> list[EngineLink]:
        return [link for link in self.links if link.worker.progress]

    def _ask_to_close(self) -> None:
        exporting = self.exporter.worker.progress
        if not exporting or choose(self, "An export is still running.", "Quit") == "Quit":
            if not self.player.changing_scenes:
                self.engine.worker.cancel()
            self.files.leave()

    def _uncovered(self) -> bool:
        """A press moves on from any message. One that lifts the cover does no more."""
        self.banner.hide()
        return not self.cover.lift()

    def _build(self) -> None:
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "lectern.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 540)
        self.view = SlideView(self.player)
        Projector(self.view, self.player, self.clicker)
        self.banner, self.progress = Banner(), Progress(self.cancel)
        float_over(self.view, self.banner, self.progress)
        self.sidebar = Sidebar(self.player)
        self.scenes = SceneList(self.player, self.clicker, lambda: self.view.slide.enlarged)
        self.scenes.hide()
        self.transport = Transport(self.player, self.clicker)
        self._scenes_button = Button(
            "Scenes", "Prepare a lecture.", lambda: self.show_scenes(not self.scenes.isVisible())
        )
        self._scenes_button.setCheckable(True)
        self.top = TopBar(
            self.player,
            self._scenes_button,
            Button("Sample lecture", "A tour of all four tabs.", lambda: self.files.open(SAMPLE)),
            Button("Present  F5", "Go full screen.", lambda: self.presentation.enter(), "primary"),
        )
        middle = stack(self.sidebar, self.view, self.scenes, across=True, gap=0)
        middle.setStretch(1, 1)
        column = stack(self.top, middle, self.transport, gap=0)
        column.setStretch(1, 1)
        page = QFrame()
        page.setLayout(column)
        self.setCentralWidget(page)
        self.cover = Cover(self, self.view)

    def _connect(self) -> None:
        for link in self.links:
            link.failed.connect(self.banner.complain)
            link.progressed.connect(self._show_progress)
        self.player.edited.connect(self.banner.drop_error)
        self.player.switched.connect(self.banner.drop_error)
        self.sidebar.file_wanted.connect(self.opener.browse)
        self.sidebar.columns_wanted.connect(self.opener.choose_columns)
        self.sidebar.output_wanted.connect(self.handouts.save_output)
        self.lecture.changed.connect(self._entitle)
        self.files.opened.connect(self._begin_lecture)
        self.files.used.connect(self.preferences.remember)
        self.files.editable.connect(self.scenes.setEnabled)
        self.files.left.connect(self.close_unasked)
        self.files.told.connect(self.banner.tell)
        self.handouts.told.connect(self.banner.tell)
        self.scenes.wanted.connect(lambda: self.show_scenes(not self.clicker.presenting))

    def _show_progress(self) -> None:
        self.progress.follow(next((link.worker.progress for link in self._busy), None))

    def _begin_lecture(self) -> None:
        self.show_scenes(not self.presentation.active)
        self.clicker.go(0)
        if self.lecture.scenes and not self.presentation.active:
            self.banner.tell("Press F5 to present. Next and back then run through the scenes.")

    def _entitle(self) -> None:
        status = self.lecture.status
        name = f"{status.name} (unsaved)" if status.unsaved else status.name
        self.setWindowTitle(f"{name} – Lectern" if status.scenes or status.version else "Lectern")
