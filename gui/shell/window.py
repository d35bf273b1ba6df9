"""The one window, put together."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QFrame, QGridLayout, QMainWindow

from lectern.engine.assets import ASSETS
from lectern.engine.errors import LecternError
from lectern.engine.lecture.model import LectureModel
from lectern.gui.editor.editor import LectureEditor
from lectern.gui.engine_link import EngineLink
from lectern.gui.export.handouts import Handouts
from lectern.gui.lecture.asking import AskingLink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.files import READY, LectureFiles
from lectern.gui.lecture.markdown_watcher import MarkdownWatcher
from lectern.gui.lecture.pdf_commands import PdfCommands, about_notes
from lectern.gui.lecture.pdf_renderer import PdfPageRenderer
from lectern.gui.lecture.pdf_watcher import PdfWatcher
from lectern.gui.lecture.projector import Projector
from lectern.gui.lecture_link import LectureLink
from lectern.gui.player import Player
from lectern.gui.preferences import Preferences
from lectern.gui.presenter.screens import hide_window, show_full_screen
from lectern.gui.shell.appearance import Appearance
from lectern.gui.shell.commands import MENUS, Commands
from lectern.gui.shell.cover import Cover
from lectern.gui.shell.keys import Keys
from lectern.gui.shell.menus import Menus
from lectern.gui.shell.opener import Opener
from lectern.gui.shell.own_lessons import OwnLessons
from lectern.gui.shell.presentation import Presentation
from lectern.gui.shell.sidebar import Sidebar
from lectern.gui.shell.topbar import TopBar
from lectern.gui.shell.transport import Transport
from lectern.gui.slide.letterbox import Letterbox
from lectern.gui.slide.view import SlideView
from lectern.gui.widgets.basics import CLICKER, Button, commit_typing, stack
from lectern.gui.widgets.dialogs import choose, invite_dialogs
from lectern.gui.widgets.messages import Banner, Progress, float_over


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.engine = EngineLink(self)
        # Saving must not hold up a step, nor an export a save.
        self.saver = AskingLink(self, lambda: self.preferences, lambda: self.presentation.public)
        self.exporter = EngineLink(self)
        self.renderer = EngineLink(self)  # draws the pages of a PDF
        self.searcher = EngineLink(self)  # and does the editor's other slow work
        self.links = self.engine, self.saver, self.exporter, self.renderer, self.searcher
        self.lecture = LectureLink(self.engine)
        damage = ""
        try:
            self.preferences = Preferences.load()
        except LecternError as damaged:
            self.preferences, damage = Preferences(), str(damaged)
        self.player = Player(self.lecture)
        self.player.habits = self.preferences.habits
        self.player.habits_changed.connect(self.preferences.remember_habits)
        self.player.switch(self.player.lab)  # the first picture is computed while the rest is built
        self.clicker = Clicker(self.player)
        self.files = LectureFiles(self, self.player, self.saver)
        self.watcher = MarkdownWatcher(self.player, self.saver)
        self.handouts = Handouts(self, self.player, self.exporter)
        self._closing = self._scenes_were_shown = False
        self._windowed: tuple[QByteArray, QScreen] | None = None  # where it was before presenting
        self._build()
        self.opener = Opener(self.view)
        self.pdfs = PdfCommands(self, self.player, self.files, self.saver)
        self.pdf_watcher = PdfWatcher(
            self.lecture, self.saver, self.banner.offer, self.pdfs.replace_with
        )
        self.own_lessons = OwnLessons(self, self.player, self.presentation, self.preferences)
        self.menus = Menus(self.menuBar(), *MENUS)
        self.commands = Commands(
            self.menus,
            self.view,
            self.clicker,
            self.scenes,
            self.cover,
            self.presentation,
            self.appearance,
            self.files,
            self.pdfs,
            self.opener,
            self.own_lessons,
            self.handouts,
            self.preferences,
        )
        self.commands.fill(self.close)
        self._connect()
        self._follow_lecture()
        self.engine.report(damage)
        self.keys = Keys(self, self.presentation.class_screen, self.menus, self.clicker)
        self.view.setFocus()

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
        self.scenes.thumbnails.shut()
        self.files.shut()
        self.presentation.shut()

    def close_unasked(self) -> None:
        self._closing = True
        self.close()

    @property
    def _busy(self) -> list[EngineLink]:
        """The threads with progress to show. The class sees only what its slide waits for."""
        links = [self.engine] if self.presentation.public else self.links
        return [link for link in links if link.worker.progress]

    def _ask_to_close(self) -> None:
        invite_dialogs(self)
        exporting = self.exporter.worker.progress
        if not exporting or choose(self, "An export is still running.", "Quit") == "Quit":
            if not self.player.changing_scenes:
                self.engine.worker.cancel()
            self.files.leave()

    def _cancel(self) -> None:
        """Cancel the work that the progress bar shows."""
        for link in self._busy[:1]:
            link.worker.cancel()

    def _build(self) -> None:
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "lectern.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 540)
        self.view = SlideView(self.player)
        box = Letterbox(self.view)
        box.setMinimumSize(320, 240)
        self.banner, self.progress = Banner(), Progress(self._cancel)
        float_over(box, self.banner, self.progress)
        self.sidebar = Sidebar(self.player)
        self.scenes = LectureEditor(
            self.player, self.clicker, self.searcher, lambda: self.view.slide.enlarged
        )
        self.transport = Transport(self.player, self.clicker)
        scenes = Button("Scenes", "Prepare a lecture.", self.scenes.toggle)
        scenes.setCheckable(True)
        self.scenes.toggled.connect(scenes.setChecked)
        self.top = TopBar(
            self.player,
            {name: partial(self.files.open, path) for name, path in READY.items()},
            scenes,
            Button("Present  F5", "Go full screen.", lambda: self.presentation.enter(), "primary"),
        )
        self.cover = Cover(self, self.view)
        self.presentation = Presentation(
            self.view, self.clicker, self.cover, self.banner, self.preferences
        )
        Projector(self.view, self.player, self.clicker, self.presentation.pen)
        podium = self.presentation.podium
        screens = self.presentation.class_screen.mirror, self.view
        PdfPageRenderer(self.renderer, self.lecture, screens, podium.preview)
        self.appearance = Appearance(box, self.sidebar, self.scenes, podium, self.preferences)
        slide = stack(box, podium.notes, self.scenes.problems, gap=0, grows=box)
        panes = self.scenes.around(self.sidebar, slide)
        middle = stack(panes, podium, across=True, gap=0, grows=panes)
        layers = QGridLayout()
        layers.addLayout(stack(middle, self.transport, gap=0, grows=middle), 0, 0)
        layers.addWidget(self.scenes.overview, 0, 0)
        page = QFrame()
        page.setLayout(stack(self.top, layers, gap=0, grows=layers))
        self.setCentralWidget(page)

    def _connect(self) -> None:
        for link in self.links:
            link.failed.connect(self.banner.complain)
            link.failed.connect(self._uncover_messages)
            link.progressed.connect(self._show_progress)
        for source in (self.files, self.handouts, self.own_lessons, self.pdfs):
            source.told.connect(self.banner.tell)
        self.player.edited.connect(self.banner.drop_error)
        self.player.switched.connect(self.banner.drop_error)
        self.watcher.revising.connect(self.scenes.form.commit)
        self.watcher.mended.connect(self.banner.retract)
        self.sidebar.file_wanted.connect(self.opener.browse)
        self.sidebar.columns_wanted.connect(self.opener.choose_columns)
        self.sidebar.output_wanted.connect(self.handouts.save_output)
        self.lecture.changed.connect(self._follow_lecture)
        self.files.opened.connect(self._begin_lecture)
        self.files.used.connect(self.preferences.remember)
        self.files.editable.connect(self.scenes.set_editable)
        self.watcher.read.connect(self.handouts.protect)
        self.files.left.connect(self.close_unasked)
        self.scenes.toggled.connect(self.appearance.fit)
        self.top.tab_clicked.connect(self.scenes.overview.dismiss)
        self.opener.began.connect(self.banner.hide)
        self.opener.read.connect(self.handouts.protect)
        self.opener.read.connect(lambda paths: self.preferences.remember(*paths))
        self.opener.lecture_wanted.connect(self.files.open)
        self.opener.lesson_wanted.connect(self.own_lessons.open)
        self.own_lessons.loaded.connect(self.watcher.reread)
        self.own_lessons.mended.connect(self.banner.retract)
        self.opener.pdf_wanted.connect(self.pdfs.take)
        self.pdfs.used.connect(lambda path: self.handouts.protect([path]))
        self.pdfs.used.connect(self.preferences.remember)
        self.pdfs.used.connect(lambda path: self.setWindowFilePath(str(path)))
        self.presentation.arranged.connect(self._arrange)
        self.presentation.arranged.connect(self._show_progress)
        self.appearance.sidebar_shown.connect(self._show_transport)

    def _arrange(self, screen: QScreen | None) -> None:
        """Become the editor, the slide alone, or the presenter's screen."""
        presenting, windowed = self.presentation.active, self._windowed
        if presenting and windowed is None:
            self._windowed = self.saveGeometry(), self.screen()
            self._scenes_were_shown = self.scenes.isVisible()
        self.scenes.overview.dismiss()  # the class may now see this screen
        self.menuBar().setVisible(not presenting)
        self.top.setVisible(not presenting)
        self.scenes.set_open(self._scenes_were_shown and not presenting)
        in_public = self.presentation.public
        self.appearance.set_public(in_public)
        if in_public or self.presentation.screens.swapped:  # a clicker's Esc must not show them
            self.scenes.form.put_notes_away()
        if screen:
            show_full_screen(self, screen)
            self.activateWindow()
        elif windowed is not None and not presenting:
            (geometry, screen), self._windowed = windowed, None
            if self.isFullScreen():
                if self.screen() is not screen:  # on Wayland, only a new window gets the keyboard
                    hide_window(self)
                self.showNormal()
                self.restoreGeometry(geometry)

    def _uncover_messages(self) -> None:
        if not self.presentation.public:
            self.scenes.overview.dismiss()

    def _show_transport(self, with_sidebar: bool) -> None:
        """On a screen that the class sees, the transport shows only with the settings."""
        self.transport.setVisible(with_sidebar or not self.presentation.public)

    def _show_progress(self) -> None:
        self.progress.follow(next((link.worker.progress for link in self._busy), None))

    def _begin_lecture(self) -> None:
        self.scenes.search.clear()
        self.scenes.set_open(not self.presentation.active)
        self.clicker.travel(LectureModel.go_to_first, key="scene")
        if self.lecture.scenes and not self.presentation.active:
            self.scenes.focus_list()
            told = "Press F5 to present. Next and back then run through the scenes."
            self.banner.tell(told + about_notes(self.lecture.scenes))

    def _follow_lecture(self) -> None:
        status = self.lecture.status
        self.appearance.set_still(bool(status.still))
        name = f"{status.name} (unsaved)" if status.unsaved else status.name
        self.setWindowTitle(f"{name} – Lectern" if status.scenes or status.version else "Lectern")
        if status.file:
            self.setWindowFilePath(str(status.file))
