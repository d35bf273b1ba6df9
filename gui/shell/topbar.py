"""The bar along the top: the labs, and the ways into comparing, preparing and presenting."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from lectern.engine.core.frame import Frame
from lectern.engine.labs import TITLES
from lectern.gui.player import Player
from lectern.gui.shell.menus import Command
from lectern.gui.widgets.basics import Button, label, stack

MOST_OWN_TABS = 3  # the View menu has them all


class TopBar(QFrame):
    def __init__(self, player: Player, ready: dict[str, Command], *buttons: Button) -> None:
        super().__init__()
        self.setObjectName("top")
        self._player = player
        self.tabs = {
            name: Button(title, f"Open the {title} tab", partial(player.switch, name), "tab")
            for name, title in TITLES.items()
        }
        tip = "Pin this run, then change one thing and step both together (V)"
        self.compare = Button("Compare", tip, player.compare)
        for button in (*self.tabs.values(), self.compare):
            button.setCheckable(True)
        self._row = tabs = stack(*self.tabs.values(), across=True, gap=0)
        tip = "Open a copy of this lecture, ready to give or to change."
        offers = (Button(name, tip, command, "link") for name, command in ready.items())
        self._ready = QWidget()
        self._ready.setLayout(
            stack(label("Ready lectures:", "aside"), *offers, across=True, gap=12)
        )
        self.setLayout(stack(tabs, None, self._ready, self.compare, *buttons, across=True, gap=12))
        player.lecture.changed.connect(self._offer_ready)
        self._mark(player.lab)
        player.switched.connect(self._mark)
        player.framed.connect(self._follow)

    def _offer_ready(self) -> None:
        """Only to someone who has opened nothing yet. The Lecture menu always has them."""
        self._ready.setHidden(bool(self._player.lecture.scenes) or len(self.tabs) > len(TITLES))

    def _add_own_tab(self, name: str) -> None:
        for oldest in list(self.tabs)[len(TITLES) : 1 - MOST_OWN_TABS]:
            self.tabs.pop(oldest).deleteLater()
        words = name if len(name) <= 20 else f"{name[:19]}…"
        tab = Button(words, f"Open the tab of {name}", partial(self._player.switch, name), "tab")
        tab.setCheckable(True)
        self.tabs[name] = tab
        self._row.addWidget(tab)
        self._offer_ready()

    def _mark(self, lab: str) -> None:
        if lab not in self.tabs:
            self._add_own_tab(lab)
        for name, tab in self.tabs.items():
            tab.setChecked(name == lab)

    def _follow(self, frame: Frame) -> None:
        self.compare.setChecked(frame.stage.pinned)
