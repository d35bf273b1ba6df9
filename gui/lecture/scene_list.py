"""The list of scenes, and the form for the chosen one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Scene, Scenes
from lectern.engine.lecture.status import Screen
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.problem_list import ProblemList
from lectern.gui.lecture.slide_editor import SlideEditor
from lectern.gui.player import Player
from lectern.gui.widgets.basics import Button, Check, Combo, Field, Lines, described, label, stack
from lectern.gui.widgets.controls import typed_number

MOST_LETTERS = 200
DIFFERENCES = {
    Screen.VIEWED: "The view on screen differs from this scene's. Update keeps it.",
    Screen.CHANGED: "The screen differs from this scene. Update keeps the changes.",
    Screen.ELSEWHERE: "The screen shows something else. Click the scene to see it.",
}


class Rows(QListWidget):
    """The scenes, numbered, with the hidden ones marked. A click goes to one."""

    def __init__(self, clicker: Clicker, described: bool = False) -> None:
        super().__init__()
        self._described = described
        self._scenes: Scenes = ()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: clicker.go(index.row()))

    def display(self, scenes: Scenes, chosen: int) -> None:
        with QSignalBlocker(self):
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
        if self._described:
            words += f"\n{scene.content.description}"
        font = QFont()
        font.setItalic(scene.hidden)
        self.item(row).setText(words)
        self.item(row).setFont(font)


class SceneList(QFrame):
    toggled = Signal(bool)

    def __init__(
        self,
        player: Player,
        clicker: Clicker,
        reader: EngineLink,
        enlarged: Callable[[], int | None],
    ) -> None:
        super().__init__()
        self.setObjectName("scenes")
        self._player, self._lecture, self._enlarged = player, player.lecture, enlarged
        self._clicker = clicker
        self._listed: Scenes = ()
        self._shown: Scene | None = None  # what is typed is for the scene whose words are there
        rows = Rows(clicker, described=True)
        self.list = described(rows, "Scenes", "The lecture, in order. Click to go there.")
        self.difference = label(role="differs", wrap=True)
        self.title = described(Field(), "Scene title", "Shown to the class, above the slide.")
        self.note = described(Field(), "Scene subtitle", "Shown to the class, beside the title.")
        self.title.setPlaceholderText("Title")
        self.note.setPlaceholderText("Subtitle, for the class")
        self.mode = described(Combo(), "The clicker", "What next does in this scene.")
        self.mode.addItem("Take steps", False)
        self.mode.addItem("Play steps", True)
        self.steps = described(Field(), "Steps", "How many steps the scene lasts.")
        asks = "While you present this scene, next asks for a prediction before each step."
        self.curtain = described(Check("Curtain"), "Curtain", asks)
        skipped = "The clicker skips this scene, and no export has it."
        self.hidden = described(Check("Hidden"), "Hidden", skipped)
        self.notes = described(Lines(), "Private notes", "For the presenter's screen alone.")
        self.notes.setPlaceholderText("Private notes")
        self.notes.setObjectName("private")
        tip = "They were put away, in case the class can still see this screen."
        self.show_notes = Button("Show private notes", tip, lambda: self.put_notes_away(False))
        self.show_notes.hide()
        self._fields: dict[str, Field | Lines] = {
            "title": self.title,
            "subtitle": self.note,
            "notes": self.notes,
            "steps": self.steps,
        }
        clicks = stack(self.mode, self.steps, across=True)
        clicks.setStretch(0, 2)
        clicks.setStretch(1, 1)
        up = described(Button("↑", "", lambda: self._shift(-1), "small"), "Move up", "Earlier")
        down = described(Button("↓", "", lambda: self._shift(1), "small"), "Move down", "Later")
        delete = Button("Delete", "Remove this scene.", lambda: clicker.travel(LectureModel.delete))
        update = Button("Update", "Open this scene on what is on screen.", self._update)
        end_here = partial(player.amend, LectureModel.end_here)
        end = Button("End here", "End this scene at the step on screen.", end_here)
        self._form, self._for_demos = QWidget(), (self.mode, self.steps, self.curtain, update, end)
        notes = stack(self.notes, self.show_notes)
        top = stack(up, down, delete, across=True), self.title, self.note, notes, clicks
        checks = stack(self.hidden, self.curtain, across=True)
        self._form.setLayout(stack(*top, checks, stack(update, end, across=True), gap=8))
        add = Button("Add scene", "Capture what is on screen (Ctrl+Return)", self.add, "primary")
        undo = Button("Undo", "Undo the last change (Ctrl+Z)", player.undo)
        heading = stack(label("Scenes", "heading"), None, undo, across=True)
        self.editor = SlideEditor(player, reader)  # the window puts these two under the slide
        self.problems = ProblemList(self._lecture)
        self.toggled.connect(self._show_editor)
        adds = stack(add, Button("Add slide", "A slide of text.", self.editor.add), across=True)
        self.setLayout(stack(heading, adds, self.list, self.difference, self._form, gap=10))
        for line in (self.title, self.note, self.steps):
            line.setMaxLength(MOST_LETTERS)
        for field in self._fields.values():
            field.editingFinished.connect(self.commit)
        self.mode.activated.connect(lambda: self._pace(plays=self.mode.currentData()))
        self.curtain.clicked.connect(lambda: self._pace(curtain=self.curtain.isChecked()))
        self.hidden.clicked.connect(lambda: self._amend(hidden=self.hidden.isChecked()))
        self.list.currentRowChanged.connect(clicker.go)
        clicker.changed.connect(self._follow)
        self._follow()
        self.hide()

    def set_open(self, opened: bool) -> None:
        self.setVisible(opened)
        self.toggled.emit(opened)

    def put_notes_away(self, away: bool = True) -> None:
        self.notes.setHidden(away)
        self.show_notes.setVisible(away)
        self._show_editor()

    def _show_editor(self) -> None:
        opened, in_private = not self.isHidden(), not self.notes.isHidden()
        self.editor.set_open(opened, in_private)
        self.problems.set_open(opened and in_private and not self._clicker.presenting)

    def toggle(self) -> None:
        self.set_open(self.isHidden())

    def add(self) -> None:
        self._player.amend(partial(LectureModel.add, enlarged=self._enlarged()))

    def _update(self) -> None:
        self._player.amend(partial(LectureModel.update, enlarged=self._enlarged()))

    def _shift(self, by: int) -> None:
        self._player.amend(lambda model: model.shift(by))

    def _pace(self, **changes: Any) -> None:
        if self._shown:
            self._player.amend(partial(LectureModel.pace, identity=self._shown.identity, **changes))

    def _amend(self, **changes: Any) -> None:
        if self._shown:
            self._player.amend(
                partial(LectureModel.amend, identity=self._shown.identity, **changes)
            )

    def commit(self) -> None:
        """Send what is being typed, and leave the keyboard where it is."""
        for key, field in self._fields.items():
            if field.isModified() and self._shown:
                field.setModified(False)
                if key == "steps":
                    self._pace(steps=typed_number(field.text()))
                    self._display(self._shown)  # so that a refused number does not stay
                else:
                    self._amend(**{key: field.text()})

    def _follow(self) -> None:
        status = self._lecture.status
        scene, before = status.scene, self._shown
        if before and not (scene and scene.identity is before.identity):
            self.commit()
        self.list.display(status.scenes, status.index)
        if status.scenes is not self._listed:
            self._listed = status.scenes
            self.set_open(not self._clicker.presenting)  # a change must not go unseen
        self.difference.setText(DIFFERENCES.get(status.screen, "") if scene else "")
        self.difference.setVisible(bool(self.difference.text()))
        self._shown = scene
        self._form.setEnabled(scene is not None)
        if scene is not before:
            self._display(scene)

    def _display(self, scene: Scene | None) -> None:
        recording = scene.recording if scene else None
        words = (scene.title, scene.subtitle, scene.notes) if scene else ("", "", "")
        texts = (*words, str(recording.steps) if recording else "")
        for field, text in zip(self._fields.values(), texts, strict=True):
            if not field.isModified() and field.text() != text:
                field.setText(text)
                if isinstance(field, Field) and not field.hasFocus():
                    field.setCursorPosition(0)
        for control in self._for_demos:
            control.setVisible(bool(recording or not scene))
        self.mode.setCurrentIndex(int(bool(recording and recording.plays)))
        self.hidden.setChecked(bool(scene and scene.hidden))
        self.curtain.setChecked(bool(recording and recording.curtain))
