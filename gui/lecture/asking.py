"""The thread that reads lectures, which stops to ask the lecturer what a file leaves open."""

from collections.abc import Callable
from functools import partial
from operator import call
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from lectern.engine.lecture.pdf.previews import previews
from lectern.engine.lecture.pdf.scenes import WhereAreTheNotes
from lectern.engine.lecture.questions import Answers, Undecided, answering
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.notes_dialog import ask_where_notes_are
from lectern.gui.preferences import Preferences

T = TypeVar("T")
Q = TypeVar("Q", bound=Undecided)
Asker = Callable[[], str | None]  # shows a question, and returns the answer unless it is cancelled


class AskingLink(EngineLink):
    """Work that raises `Undecided` is done again with the answer, so every way in asks alike."""

    def __init__(
        self, window: QWidget, preferences: Callable[[], Preferences], in_public: Callable[[], bool]
    ) -> None:
        super().__init__(window)
        self._window, self._preferences, self._in_public = window, preferences, in_public
        # An answer that overrules a file lasts only while this window does: it may be undone.
        self._overruling: dict[str, str] = {}

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        key: object = None,
        quiet: bool = False,
    ) -> None:
        given, fail = Answers(self._preferences().answers | self._overruling), failed or self.report

        def attempt() -> Callable[[], object]:
            try:
                with answering(given):
                    return partial(done, work())
            except Undecided as question:
                again = partial(self.submit, work, done, failed, key, quiet)
                return partial(self._ask, question, self._asker(question), again, fail)

        super().submit(attempt, call, failed, key, quiet)

    def ask_again(self, make: Callable[[], Q], answered: Callable[[Q], object]) -> None:
        """Put a question that already has an answer. `make` runs on this link's thread."""

        def prepare() -> Callable[[], object]:
            question = make()
            then = partial(answered, question)
            return partial(self._ask, question, self._asker(question), then, self.report)

        super().submit(prepare, call)

    def _ask(
        self,
        question: Undecided,
        asker: Asker,
        answered: Callable[[], object],
        failed: Callable[[str], object],
    ) -> None:
        if self._in_public():  # the question may show the notes
            failed("Lectern must ask you about a file first. Stop presenting, and open it again.")
        elif answer := asker():
            if question.is_open:
                self._preferences().remember_answer(question.key, answer)
            else:
                self._overruling[question.key] = answer
            answered()
        else:
            failed("")

    def _asker(self, question: Undecided) -> Asker:
        """Made on this link's thread, since pictures are slow."""
        assert isinstance(question, WhereAreTheNotes)
        return partial(ask_where_notes_are, self._window, question.wording, previews(question))
