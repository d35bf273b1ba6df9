"""The list of scenes, and the form for the chosen one."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from engine.lecture import Scene, captured, scene_here
from engine.wording import count
from gui.widgets.basics import Button, Combo, Field, described, label, stack
from gui.widgets.controls import typed_number

if TYPE_CHECKING:
    from gui.window import Window

MOST_LETTERS = 200


class SceneList(QFrame):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.setObjectName("scenes")
        self._window, self._lecture, self._clicker = window, window.lecture, window.clicker
        self.list = described(QListWidget(), "Scenes", "The lecture, in order. Click to go there.")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.title = described(Field(), "Scene title", "Shown to the class, above the slide.")
        self.note = described(Field(), "Scene note", "Shown to the class, beside the title.")
        self.title.setPlaceholderText("Title")
        self.note.setPlaceholderText("Note for the class")
        self.mode = described(Combo(), "The clicker", "What next does in this scene.")
        self.mode.addItem("Take steps", False)
        self.mode.addItem("Play steps", True)
        self.steps = described(Field(), "Steps", "How many steps the scene lasts.")
        clicks = stack(self.mode, self.steps, across=True)
        clicks.setStretch(0, 2)
        clicks.setStretch(1, 1)
        up = described(Button("↑", "", lambda: self.shift(-1), "small"), "Move up", "Earlier")
        down = described(Button("↓", "", lambda: self.shift(1), "small"), "Move down", "Later")
        self._form = QWidget()
        self._form.setLayout(
            stack(
                stack(up, down, Button("Delete", "Remove this scene.", self.delete), across=True),
                self.title,
                self.note,
                clicks,
                stack(
                    Button("Update", "Open this scene on what is on screen.", self.recapture),
                    Button("End here", "End this scene at the step on screen.", self.end_here),
                    across=True,
                ),
                gap=8,
            )
        )
        add = Button("Add scene", "Capture what is on screen (Ctrl+Return)", self.add, "primary")
        undo = Button("Undo", "Undo the last change to the scenes.", self._lecture.undo)
        heading = stack(label("Scenes", "heading"), None, undo, across=True)
        self.setLayout(stack(heading, add, self.list, self._form, gap=10))
        for field, key in ((self.title, "title"), (self.note, "note"), (self.steps, "steps")):
            field.setMaxLength(MOST_LETTERS)
            field.editingFinished.connect(lambda field=field, key=key: self._typed(field, key))
        self.mode.activated.connect(lambda: self._amend(plays=self.mode.currentData()))
        self.list.currentRowChanged.connect(self._clicker.go)
        self.list.clicked.connect(lambda index: self._clicker.go(index.row()))
        self._lecture.changed.connect(self._fill)
        self._clicker.changed.connect(self._select)
        self._fill()

    def add(self) -> None:
        window = self._window
        enlarged = window.board.slide.enlarged

        def done(scene: Scene) -> None:
            scenes = self._lecture.scenes
            at = min(self._clicker.index + 1, len(scenes))
            self._lecture.edit((*scenes[:at], scene, *scenes[at:]), at)
            window.show_scenes(True)

        window.player.ask(lambda stage: replace(scene_here(stage), enlarged=enlarged), done)

    def recapture(self) -> None:
        enlarged = self._window.board.slide.enlarged
        self._window.player.ask(captured, lambda stage: self._amend(stage=stage, enlarged=enlarged))

    def end_here(self) -> None:
        frame, scene = self._window.player.frame, self._clicker.scene
        if frame and scene and self._clicker.follows_scene(frame) and frame.cursor >= scene.start:
            self._amend(steps=frame.cursor - scene.start)
        else:
            self._window.banner.complain("Click the scene, then step or play to where it ends.")

    def delete(self) -> None:
        scenes, index = self._lecture.scenes, self._clicker.index
        self._lecture.edit(scenes[:index] + scenes[index + 1 :], index)

    def shift(self, by: int) -> None:
        scenes, index = list(self._lecture.scenes), self._clicker.index
        if 0 <= index + by < len(scenes):
            scenes.insert(index + by, scenes.pop(index))
            self._lecture.edit(tuple(scenes), index + by)

    def _typed(self, field: Field, key: str) -> None:
        if field.isModified():
            field.setModified(False)
            self._amend(**{key: typed_number(field.text()) if key == "steps" else field.text()})

    def _amend(self, **changes: Any) -> None:
        if not (old := self._clicker.scene):
            return

        def done(new: Scene) -> None:
            # Only what was asked for, since other changes may have landed meanwhile.
            landed = {key: getattr(new, key) for key in (*changes, "steps")}
            scenes = tuple(
                replace(each, **landed) if each.identity is old.identity else each
                for each in self._lecture.scenes
            )
            self._lecture.edit(scenes, self._clicker.index)

        if changes.keys() & {"stage", "steps"}:
            self._window.engine.submit(lambda: old.amended(changes), done)
            self._select()  # so that a refused number does not stay in its field
        else:
            done(replace(old, **changes))

    def _fill(self) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for number, scene in enumerate(self._lecture.scenes, 1):
                verb = "plays" if scene.plays else "takes"
                where = f"{scene.stage.lab.name} · {verb} {count(scene.steps, 'step')}"
                self.list.addItem(f"{number}. {scene.name}\n{where}")
        self._select()

    def _select(self) -> None:
        scene = self._clicker.scene
        self._form.setEnabled(scene is not None)
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(self._clicker.index)
        texts = (scene.title, scene.note, str(scene.steps)) if scene else ("", "", "")
        for field, text in zip((self.title, self.note, self.steps), texts, strict=True):
            if not field.isModified():
                field.setText(text)
                field.setCursorPosition(0)
        self.mode.setCurrentIndex(int(bool(scene and scene.plays)))
