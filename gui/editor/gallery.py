"""The gallery of demos: a picture and the point of every lesson, and a search."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QDialog, QWidget

from lectern.engine.labs import TITLES
from lectern.engine.lecture.catalogue import Offer
from lectern.gui.editor.search_field import SearchField
from lectern.gui.editor.thumbnails import Thumbnails
from lectern.gui.editor.tiles import Tile, TileLayout, TileView
from lectern.gui.widgets.basics import Button, described, stack


class Gallery(QDialog):
    def __init__(self, parent: QWidget, offers: Sequence[Offer], thumbnails: Thumbnails) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a demo")
        self._offers, self._lab = offers, ""
        self._listed: list[Offer] = []
        tiles = TileView(thumbnails, TileLayout(330, lines=4, panel=1))
        self.list = described(tiles, "Demos", "Double-click one to add it.")
        self.list.if_empty = "No demo has that."
        self.search = SearchField("Search the demos", "Find words in titles and points.")
        self.search.setObjectName("search")
        self.add = Button("Add demo", "Add it after the chosen scene.", self.accept, "primary")
        cancel = Button("Cancel", "Add nothing.", self.reject)
        top = stack(*self._tabs(), None, self.search, across=True, gap=0)
        foot = stack(None, cancel, self.add, across=True, gap=10)
        self.setLayout(stack(top, self.list, foot, gap=10, margin=14))
        self.add.setDefault(True)
        self.search.textChanged.connect(lambda: self._filter(self._lab))
        self.search.finished.connect(self.list.setFocus)
        self.list.doubleClicked.connect(self.accept)
        self.resize(parent.window().size() * 0.9)
        self._filter("")
        self.search.setFocus()

    @property
    def chosen(self) -> Offer:
        return self._listed[self.list.currentIndex().row()]

    def _tabs(self) -> list[Button]:
        tabs = [
            Button(title, f"List {title}", partial(self._filter, lab), "tab")
            for lab, title in {"": "All", **TITLES}.items()
        ]
        group = QButtonGroup(self)
        for tab in tabs:
            tab.setCheckable(True)
            tab.setAutoDefault(False)
            group.addButton(tab)
        tabs[0].setChecked(True)
        return tabs

    def _filter(self, lab: str) -> None:
        self._lab, query = lab, self.search.text()
        self._listed = [o for o in self._offers if lab in ("", o.lab) and o.matches(query)]
        self.list.rows.replace([Tile(o.pictured, o.title, o.point) for o in self._listed])
        self.list.setCurrentIndex(self.list.rows.index(0))
        self.add.setEnabled(bool(self._listed))
