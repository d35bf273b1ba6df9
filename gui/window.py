"""The one window, put together."""

from PySide6.QtGui import QCloseEvent, QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QMainWindow

from engine.assets import ASSETS
from gui.appearance import Appearance
from gui.board import Board
from gui.clicker import Clicker
from gui.engine_link import EngineLink
from gui.player import Player
from gui.preferences import Preferences
from gui.sidebar import Sidebar
from gui.topbar import TopBar
from gui.transport import Transport
from gui.widgets.basics import stack
from gui.widgets.messages import Banner, Progress, float_over


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Lectern")
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "lectern.svg")))
        self.engine = EngineLink(self)
        self.player = Player(self.engine)
        self.clicker = Clicker(self.player)
        self.board = Board(self.player)
        self.banner = Banner()
        self.progress = Progress(self.engine.worker.cancel)
        float_over(self.board, self.banner, self.progress)
        self.preferences = Preferences()
        self.sidebar = Sidebar(self.player)
        self.transport = Transport(self.player, self.clicker)
        self.top = TopBar(self.player)
        page = QFrame()
        page.setObjectName("page")
        middle = stack(self.sidebar, self.board, across=True, gap=0)
        middle.setStretch(1, 1)
        column = stack(self.top, middle, self.transport, gap=0)
        column.setStretch(1, 1)
        page.setLayout(column)
        self.setCentralWidget(page)
        self.setFocusProxy(self.board)
        self.appearance = Appearance(self)
        self.engine.failed.connect(self.banner.complain)
        self.engine.progressed.connect(self.progress.follow)
        for keys, action in (
            ("Right PgDown", self.clicker.next),
            ("Left PgUp", self.clicker.back),
            ("Space", self.player.toggle),
            ("Home", self.player.reset),
            ("Ctrl+Z", self.player.undo),
            ("V", self.player.compare),
        ):
            for key in keys.split():
                self.addAction(key, key, action)
        self.menuBar().addMenu("File")
        self.player.switch(self.player.lab)
        self.board.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.fit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.engine.worker.close()
