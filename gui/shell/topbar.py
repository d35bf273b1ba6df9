"""The bar along the top: the labs, and the ways into comparing, preparing and presenting."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from lectern.engine.core.frame import Frame
from lectern.engine.labs import TITLES
from lectern.gui.player import Player
from lectern.gui.shell.menus import Command
from lectern.gui.widgets.basics import Button, label, stack


class TopBar(QFrame):
    def __init__(self, player: Player, ready: dict[str, Command], *buttons: Button) -> None:
        super().__init__()
        self.setObjectName("top")
        self.tabs = {
            name: Button(title, f"Open the {title} tab", partial(player.switch, name), "tab")
            for name, title in TITLES.items()
        }
        tip = "Pin this run, then change one thing and step both together (V)"
        self.compare = Button("Compare", tip, player.compare)
        for button in (*self.tabs.values(), self.compare):
            button.setCheckable(True)
        tabs = stack(*self.tabs.values(), across=True, gap=0)
        tip = "Open a copy of this lecture, ready to give or to change."
        offers = (Button(name, tip, command, "link") for name, command in ready.items())
        self._ready = QWidget()
        self._ready.setLayout(
            stack(label("Ready lectures:", "aside"), *offers, across=True, gap=12)
        )
        self.setLayout(stack(tabs, None, self._ready, self.compare, *buttons, across=True, gap=12))
        player.lecture.changed.connect(lambda: self._ready.setHidden(bool(player.lecture.scenes)))
        self._mark(player.lab)
        player.switched.connect(self._mark)
        player.framed.connect(self._follow)

    def _mark(self, lab: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == lab)

    def _follow(self, frame: Frame) -> None:
        self.compare.setChecked(frame.stage.pinned)
