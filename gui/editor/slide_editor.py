"""The Markdown of the chosen slide. The slide itself is the preview."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame

from lectern.engine.lecture.members import Member
from lectern.engine.lecture.pictures import FIGURE_SUFFIXES, read_picture
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide, named_apart
from lectern.engine.lecture.slide_markdown import as_address
from lectern.engine.lecture.status import Screen
from lectern.gui.drawing.theme import Theme
from lectern.gui.editor.highlighter import MarkdownHighlighter
from lectern.gui.engine_link import EngineLink
from lectern.gui.player import Player
from lectern.gui.stills.side_words import problem_beside
from lectern.gui.stills.slide import problem_of
from lectern.gui.widgets.basics import Button, TextBox, described, label, stack
from lectern.gui.widgets.dialogs import ask_to_open

NEW = "## New slide\n\n"


class SlideEditor(QFrame):
    def __init__(self, player: Player, reader: EngineLink) -> None:
        super().__init__()
        self._player, self._lecture, self._reader = player, player.lecture, reader
        self._scene: Scene | None = None
        self._pictures: dict[str, Member] = {}  # with those whose line has been cut, for a paste
        self._open = False  # whenever the chosen scene is a slide
        self._in_private = True
        self._edits_in_flight, self._unsent = 0, False
        self._undo_group = object()  # of typing, which is undone as one
        tip = "Markdown, with TeX between dollars. A line of . . . waits for a press."
        self.text = described(TextBox(), "Slide text", tip)
        self.text.setObjectName("source")
        self.problem = label(role="differs", wrap=True)
        image = Button("Image…", "Put an image on this slide.", self._browse)
        self._highlighter = MarkdownHighlighter(self.text.document())
        head = stack(label("Markdown", "name"), None, image, across=True)
        self.setLayout(stack(head, self.text, self.problem))
        self.setObjectName("pane")
        self.text.textChanged.connect(self._typed)
        self.text.editingFinished.connect(self._end_undo_group)
        self._lecture.changed.connect(self._follow)
        self.hide()

    def add(self) -> None:
        """Add a slide after the chosen scene, with its heading ready to be typed over."""

        def begin(_: object) -> None:
            self.text.setFocus()
            self.text.find(slide.title)

        slide = TextSlide(NEW)
        self._player.amend(lambda model: model.insert(Scene(slide, slide.title)), begin)

    def set_theme(self, theme: Theme) -> None:
        with QSignalBlocker(self.text):  # or new colours would count as typing
            self._highlighter.set_theme(theme)

    def _browse(self) -> None:
        from lectern.engine.files.images.reader import SUFFIXES

        def insert(picture: Member) -> None:
            picture = named_apart(picture, self._pictures.__contains__)
            self._pictures[picture.name] = picture
            self.text.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
            self.text.insertPlainText(f"\n\n![]({as_address(picture.name)})\n")

        if path := ask_to_open(self, "Images", (*SUFFIXES, *FIGURE_SUFFIXES)):
            self._reader.submit(lambda: read_picture(path), insert)

    def set_open(self, opened: bool, in_private: bool) -> None:
        """While the class may see the screen, a text with private words stays away."""
        self._open, self._in_private = opened, in_private
        self._follow()

    def _typed(self) -> None:
        """A long formula is slow to set, so keys that come meanwhile are sent together."""
        self._unsent = True
        if not self._edits_in_flight:
            self._send()

    def _send(self) -> None:
        if not (self._scene and self._unsent):
            return
        self._unsent = False
        text, pictures = self.text.text(), tuple(self._pictures.values())
        caret = self.text.textCursor().blockNumber() + 1
        change = self._scene.identity, text, pictures, caret, self._undo_group
        self._edits_in_flight += 1
        self._player.amend(lambda model: model.retype(*change), self._edit_applied)

    def _end_undo_group(self) -> None:
        self._send()
        self._undo_group = object()

    def _edit_applied(self, _: object) -> None:
        self._edits_in_flight -= 1
        self._send()
        self._follow()

    def _follow(self) -> None:
        scene, before = self._lecture.status.scene, self._scene
        if before and not (scene and scene.identity is before.identity):
            self._send()
        slide = scene.still if scene else None
        is_safe = isinstance(slide, TextSlide) and (
            self._in_private or self.text.hasFocus() or not slide.holds_back
        )
        on_screen = self._lecture.status.screen is not Screen.ELSEWHERE
        self.setVisible(self._open and is_safe and on_screen)
        if not (scene and isinstance(slide, TextSlide)):
            self._scene = None
            return
        self._scene, another = scene, not before or before.identity is not scene.identity
        if another:
            self._pictures = {}
        if another or not self._edits_in_flight:
            self._pictures |= {picture.name: picture for picture in slide.pictures}
            if self.text.text() != slide.typed or another:
                self._undo_group = object()
                with QSignalBlocker(self.text):
                    self.text.setPlainText(slide.typed)
            problem = self._open and (problem_of(scene) or problem_beside(scene.side_words))
            self.problem.setText(slide.mistake or problem or "")
            self.problem.setVisible(bool(self.problem.text()))
