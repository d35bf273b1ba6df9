"""Under the slide: the chosen scene's private notes, its title, and what the clicker does in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from lectern.engine.lecture import arranging
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.status import Screen
from lectern.gui.player import Player
from lectern.gui.widgets.basics import Button, Check, Combo, Field, TextBox, described, label, stack
from lectern.gui.widgets.controls import typed_number

MOST_ADDED = 200  # letters that can be typed into a line, beyond what it came with
DIFFERENCES = {
    Screen.VIEWED: "The view differs from this scene's. Update keeps it.",
    Screen.CHANGED: "The screen differs from this scene. Update keeps the changes.",
    Screen.ELSEWHERE: "The screen shows something else. Click the scene to see it.",
}


class SceneForm(QFrame):
    privacy_changed = Signal()

    def __init__(self, player: Player, enlarged: Callable[[], int | None]) -> None:
        super().__init__()
        self.setObjectName("pane")
        self._player, self._lecture, self._enlarged = player, player.lecture, enlarged
        self._shown: Scene | None = None  # what is typed is for the scene whose words are there
        self.title = described(Field(), "Scene title", "Shown to the class, above the slide.")
        self.title.setPlaceholderText("Title")
        tip = "Shown to the class, beside the title."
        self.subtitle = described(Field(), "Scene subtitle", tip)
        self.subtitle.setPlaceholderText("Subtitle, for the class")
        self.mode = described(Combo(), "The clicker", "What next does in this scene.")
        self.mode.addItem("Take steps", False)
        self.mode.addItem("Play steps", True)
        self.steps = described(Field(), "Steps", "How many steps the scene lasts.")
        self.steps.setObjectName("steps")
        asks = "While you present this scene, next asks for a prediction before each step."
        self.curtain = described(Check("Curtain"), "Curtain", asks)
        skipped = "The clicker skips this scene, and no export has it."
        self.hidden = described(Check("Hidden"), "Hidden", skipped)
        self.notes = described(TextBox(), "Private notes", "For the presenter's screen alone.")
        self.notes.setPlaceholderText("Private notes, for the presenter's screen")
        self.notes.setObjectName("private")
        tip = "They were put away, in case the class can still see this screen."
        self.show_notes = Button("Show private notes", tip, lambda: self.put_notes_away(False))
        self.show_notes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.show_notes.hide()
        self.difference = label(role="differs", wrap=True)
        self._fields: dict[str, Field | TextBox] = {
            "title": self.title,
            "subtitle": self.subtitle,
            "notes": self.notes,
            "steps": self.steps,
        }
        self._lay_out()
        for line in (self.title, self.subtitle, self.steps):
            line.setMaxLength(MOST_ADDED)
        for field in self._fields.values():
            field.editingFinished.connect(self.commit)
        self.mode.activated.connect(lambda: self._pace(plays=self.mode.currentData()))
        self.curtain.clicked.connect(lambda: self._pace(curtain=self.curtain.isChecked()))
        self.hidden.clicked.connect(self._toggle_hidden)
        self._lecture.changed.connect(self._follow)

    @property
    def in_private(self) -> bool:
        """False while the notes are put away, since the class may see this screen."""
        return self.show_notes.isHidden()

    def put_notes_away(self, away: bool = True) -> None:
        self.notes.setHidden(away)
        self.show_notes.setVisible(away)
        self.privacy_changed.emit()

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

    def _lay_out(self) -> None:
        """The controls keep to the top right corner, so that they hold still between scenes."""
        update = Button("Update", "Open this scene on what is on screen.", self._update)
        end_here = partial(self._player.amend, LectureModel.end_here)
        end = Button("End here", "End this scene at the step on screen.", end_here)
        self._for_demos = self.mode, self.steps, end, self.curtain, update
        for control in self._for_demos:
            policy = control.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            control.setSizePolicy(policy)
        pace = stack(self.mode, self.steps, end, across=True, grows=self.mode)
        checks = stack(self.hidden, self.curtain, None, update, across=True, gap=12)
        controls = QFrame()
        controls.setObjectName("controls")
        controls.setLayout(stack(self.title, self.subtitle, checks, pace, None))
        notes = stack(self.notes, self.show_notes, self.difference)
        self.setLayout(stack(notes, controls, across=True, gap=12, grows=notes))

    def _update(self) -> None:
        self._player.amend(partial(LectureModel.update, enlarged=self._enlarged()))

    def _pace(self, **changes: Any) -> None:
        if self._shown:
            self._player.amend(partial(LectureModel.pace, identity=self._shown.identity, **changes))

    def _amend(self, **words: Any) -> None:
        if self._shown:
            self._player.amend(partial(LectureModel.amend, identity=self._shown.identity, **words))

    def _toggle_hidden(self) -> None:
        change = partial(arranging.hidden_or_shown, which=self._lecture.status.entry)
        self._player.amend(lambda model: model.rearrange(change))

    def _follow(self) -> None:
        status = self._lecture.status
        scene, before = status.scene, self._shown
        if before and not (scene and scene.identity is before.identity):
            self.commit()
        self.difference.setText(DIFFERENCES.get(status.screen, "") if scene else "")
        self.difference.setVisible(bool(self.difference.text()))
        self._shown = scene
        if scene is not before:
            self._display(scene)

    def _display(self, scene: Scene | None) -> None:
        recording = scene.recording if scene else None
        words = (scene.title, scene.subtitle, scene.notes) if scene else ("", "", "")
        texts = (*words, str(recording.steps) if recording else "")
        for field, text in zip(self._fields.values(), texts, strict=True):
            if field.isModified() or field.text() == text:
                continue
            if isinstance(field, Field):
                field.setMaxLength(len(text) + MOST_ADDED)
            field.setText(text)
            if isinstance(field, Field) and not field.hasFocus():
                field.setCursorPosition(0)
        self.title.setPlaceholderText(scene.content.name if scene else "Title")
        for control in self._for_demos:
            control.setVisible(bool(recording or not scene))
        self.mode.setCurrentIndex(int(bool(recording and recording.plays)))
        self.hidden.setChecked(bool(scene and scene.hidden))
        self.curtain.setChecked(bool(recording and recording.curtain))
