"""The scenes as a list of names, for the presenter's screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QListWidget

from lectern.engine.lecture.scene import Scene, Scenes
from lectern.gui.lecture.clicker import Clicker


class SceneList(QListWidget):
    """The scenes, numbered, with the hidden ones marked. A click goes to one."""

    def __init__(self, clicker: Clicker) -> None:
        super().__init__()
        self._scenes: Scenes = ()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: clicker.go(index.row()))

    def display(self, scenes: Scenes, chosen: int) -> None:
        before, self._scenes = self._scenes, scenes
        for row in range(len(before), len(scenes), -1):
            self.takeItem(row - 1)
        self.addItems([""] * (len(scenes) - len(before)))
        for row, scene in enumerate(scenes if scenes is not before else ()):
            if row >= len(before) or scene is not before[row]:
                self._fill(row, scene)
        self.setCurrentRow(chosen)

    def _fill(self, row: int, scene: Scene) -> None:
        words = f"{row + 1}. {'Hidden: ' * scene.hidden}{scene.name}"
        font = QFont()
        font.setItalic(scene.hidden)
        self.item(row).setText(words)
        self.item(row).setFont(font)
