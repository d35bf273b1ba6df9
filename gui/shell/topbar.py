"""The bar along the top: the labs, and the ways into comparing, preparing and presenting."""

from functools import partial

from PySide6.QtWidgets import QFrame

from lectern.engine.core.frame import Frame
from lectern.engine.labs import TITLES
from lectern.gui.player import Player
from lectern.gui.widgets.basics import Button, stack


class TopBar(QFrame):
    def __init__(self, player: Player, *buttons: Button) -> None:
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
        self.setLayout(stack(tabs, None, self.compare, *buttons, across=True, gap=12))
        self._mark(player.lab)
        player.switched.connect(self._mark)
        player.framed.connect(self._follow)

    def _mark(self, lab: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == lab)

    def _follow(self, frame: Frame) -> None:
        self.compare.setChecked(frame.stage.pinned)
