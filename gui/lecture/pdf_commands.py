"""A PDF becomes the lecture, joins it, or replaces the one that it has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from lectern.engine.core.frame import Frame
from lectern.engine.errors import LecternError
from lectern.engine.lecture.correction import pdf_in, replacing_pdf
from lectern.engine.lecture.members import Member
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.pdf import PdfPage, pdf_scenes, read_pdf
from lectern.engine.lecture.pdf.relayout import Relayout
from lectern.engine.lecture.pdf.scenes import WhereAreTheNotes
from lectern.engine.lecture.revising.revision import Merged, Revision
from lectern.engine.lecture.scene import Scenes
from lectern.engine.text.numbers import count
from lectern.gui.lecture.asking import AskingLink
from lectern.gui.lecture.files import LectureFiles
from lectern.gui.player import Player
from lectern.gui.widgets.basics import commit_typing
from lectern.gui.widgets.dialogs import ask_to_open, choose

REPLACE, ADD, OPEN = "Replace the PDF", "Add its pages", "Open as a new lecture"


def about_notes(scenes: Scenes) -> str:
    """A sentence to add to a message, if some of a PDF is kept from the class."""
    layouts = (scene.content.layout for scene in scenes if isinstance(scene.content, PdfPage))
    if not (layout := next((each for each in layouts if each not in ("", "none")), None)):
        return ""
    private = (
        "The PDF's pages of notes are" if layout == "pages" else f"The {layout} of each page is"
    )
    return f" {private} private; the Lecture menu can change that."


class PdfCommands(QObject):
    used = Signal(Path)
    told = Signal(str)

    def __init__(
        self, parent: QWidget, player: Player, files: LectureFiles, reader: AskingLink
    ) -> None:
        super().__init__(parent)
        self._parent, self._player, self._files, self._reader = parent, player, files, reader
        self._lecture = player.lecture

    def take(self, path: Path) -> None:
        """Open a PDF as the lecture or, if there is one, ask what to do with it."""
        if self._lecture.scenes:
            # Later, or the question would hold up the program that it was dragged from.
            QTimer.singleShot(0, self, partial(self._ask, path))
        else:
            self._open(path)

    def add(self) -> None:
        if path := ask_to_open(self._parent, "PDF", (".pdf",)):
            self._add(path)

    def replace(self) -> None:
        what = "The corrected PDF"
        if self._current_pdf() and (path := ask_to_open(self._parent, what, (".pdf",))):
            self.replace_with(path)

    def ask_about_notes(self) -> None:
        """Ask where the notes of the lecture's PDF are, to put a wrong guess or answer right."""

        def apply(relayout: Relayout) -> None:
            def rewrite(model: LectureModel) -> Frame | None:
                return model.rewrite(relayout.applied(model.status.scenes), model.status.index)

            private = about_notes(tuple(relayout.after.values())).strip()
            self._amend(rewrite, private or "The class sees the whole of every page.")

        def answered(question: WhereAreTheNotes) -> None:
            scenes = self._lecture.scenes
            self._reader.submit(lambda: Relayout.of(scenes, question, question.answer()), apply)

        if pdf := self._current_pdf():
            self._reader.ask_again(partial(WhereAreTheNotes, pdf), answered)

    def _ask(self, path: Path) -> None:
        status = self._lecture.status
        question = f"The pages of {path.name} can go after scene {status.index + 1}"
        actions: dict[str, Callable[[Path], None]] = {ADD: self._add, OPEN: self._open}
        if old := pdf_in(status.scenes, status.index, path.name):
            question += f", or replace the lecture's {old.name}. Demos and notes keep their places"
            actions = {REPLACE: self.replace_with, **actions}
        if action := actions.get(choose(self._parent, f"{question}.", *actions)):
            action(path)

    def _open(self, path: Path) -> None:
        self.used.emit(path)
        self._files.open(path)

    def _add(self, path: Path) -> None:
        def insert(pages: Scenes) -> None:
            self.used.emit(path)
            told = f"Added {count(len(pages), 'page')} of {path.name}.{about_notes(pages)}"
            self._amend(lambda model: model.insert(*pages), told)

        self._reader.submit(lambda: pdf_scenes(path), insert)

    def replace_with(self, path: Path) -> None:
        if old := self._current_pdf(path.name):
            scenes, apply = self._lecture.scenes, partial(self._apply_replacement, path)
            self._reader.submit(lambda: replacing_pdf(old, read_pdf(path), scenes), apply)

    def _apply_replacement(self, path: Path, revision: Revision) -> None:
        self.used.emit(path)
        outcomes: list[Merged] = []

        def revise(model: LectureModel) -> Frame | None:
            if not any(map(revision.source_of, model.status.scenes)):
                raise LecternError("The lecture no longer has that PDF.")
            if not (merged := revision.merged(model.status.scenes)).scenes:
                raise LecternError("The new PDF has only pages that you have deleted.")
            outcomes.append(merged)
            return model.revise(merged)

        def tell(_: object) -> None:
            for merged in outcomes:  # a doubt stays until it is dismissed
                say = self._player.engine.report if merged.notice else self.told.emit
                counts = f"{count(merged.added, 'page')} added, {merged.removed} removed"
                say(f"Replaced the PDF: {counts}. {merged.notice}".strip())

        commit_typing()
        self._player.amend(revise, tell)

    def _amend(self, command: Callable[[LectureModel], Frame | None], told: str) -> None:
        def tell(_: object) -> None:
            if self._lecture.scenes is not before:
                self.told.emit(told)

        commit_typing()
        before = self._lecture.scenes
        self._player.amend(command, tell)

    def _current_pdf(self, name: str = "") -> Member | None:
        status = self._lecture.status
        if not (pdf := pdf_in(status.scenes, status.index, name)):
            self._player.engine.report("This lecture has no PDF. Add one from the Lecture menu.")
        return pdf
