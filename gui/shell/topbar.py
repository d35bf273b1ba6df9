"""The bar along the top: the labs, and the ways into comparing, preparing and presenting."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from lectern.engine.labs import TITLES
from lectern.gui.player import Player
from lectern.gui.shell.menus import Command
from lectern.gui.widgets.basics import Button, stack

MOST_OWN_TABS = 3  # the View menu has them all


def _ready_lectures(ready: dict[str, Command]) -> QWidget:
    """A link that lists them, and one for the last, which is the short sample."""
    links = QWidget()
    menu = QMenu(links)
    *lectures, (sample, open_sample) = ready.items()
    for name, command in lectures:
        menu.addAction(name, command)

    def drop_down() -> None:
        menu.popup(listing.mapToGlobal(listing.rect().bottomLeft()))

    tip = "Open a copy of a whole lecture, ready to give or to change."
    listing = Button("Ready lectures ▼", tip, drop_down, "link")
    tour = Button(sample, "Open a short tour of the four tabs.", open_sample, "link")
    links.setLayout(stack(listing, tour, across=True, gap=12))
    return links


class TopBar(QFrame):
    tab_clicked = Signal()

    def __init__(self, player: Player, ready: dict[str, Command], *buttons: Button) -> None:
        super().__init__()
        self.setObjectName("top")
        self._player = player
        self.tabs: dict[str, Button] = {}
        self._row = tabs = stack(across=True, gap=0)
        for name, title in TITLES.items():
            self._add_tab(name, title, f"Open the {title} tab")
        tip = "Pin this run, then change one thing and step both together (V)"
        self.compare = Button("Compare", tip, player.compare)
        self.compare.setCheckable(True)
        self._ready = _ready_lectures(ready)
        self.setLayout(stack(tabs, None, self._ready, self.compare, *buttons, across=True, gap=12))
        player.lecture.changed.connect(self._offer_ready)
        self._check_tab(player.lab)
        player.switched.connect(self._check_tab)
        player.framed.connect(lambda frame: self.compare.setChecked(frame.stage.pinned))

    def _offer_ready(self) -> None:
        """Only to someone who has opened nothing yet. The Lecture menu always has them."""
        self._ready.setHidden(bool(self._player.lecture.scenes) or len(self.tabs) > len(TITLES))

    def _add_tab(self, lab: str, words: str, tip: str) -> None:
        tab = self.tabs[lab] = Button(words, tip, partial(self._player.switch, lab), "tab")
        tab.setCheckable(True)
        tab.clicked.connect(self.tab_clicked)
        self._row.addWidget(tab)

    def _check_tab(self, lab: str) -> None:
        if lab not in self.tabs:  # an own lesson
            for oldest in list(self.tabs)[len(TITLES) : 1 - MOST_OWN_TABS]:
                self.tabs.pop(oldest).deleteLater()
            self._add_tab(lab, lab if len(lab) <= 20 else f"{lab[:19]}…", f"Open the tab of {lab}")
            self._offer_ready()
        for name, tab in self.tabs.items():
            tab.setChecked(name == lab)
