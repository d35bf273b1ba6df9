"""The thread that reads lectures, which stops to ask the lecturer what a file leaves open."""

from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from lectern.engine.lecture.pdf.previews import previews
from lectern.engine.lecture.pdf.scenes import WhereAreTheNotes
from lectern.engine.lecture.questions import Answers, Undecided, answering
from lectern.engine.lecture.written.course import ALLOWED, REFUSED, MayItRead
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.notes_dialog import ask_where_notes_are
from lectern.gui.preferences import Preferences
from lectern.gui.widgets.dialogs import choose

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
        self._for_now: dict[str, str] = {}  # the answers that are not lasting
        self.root: Path | None = None  # from --root

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        key: object = None,
        quiet: bool = False,
    ) -> None:
        remembered, fail = self._preferences().answers | self._for_now, failed or self.report
        given = Answers(remembered, root=self.root, can_ask=not self._in_public())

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
            if question.is_lasting(answer):
                self._preferences().remember_answer(question.key, answer)
            else:
                self._for_now[question.key] = answer
            answered()
        else:
            failed("")

    def _asker(self, question: Undecided) -> Asker:
        """Made on this link's thread, since pictures are slow."""
        if isinstance(question, WhereAreTheNotes):
            return partial(ask_where_notes_are, self._window, question.wording, previews(question))
        assert isinstance(question, MayItRead)
        return partial(_ask_to_allow, self._window, str(question))


def _ask_to_allow(parent: QWidget, question: str) -> str:
    answer = choose(parent, question, "Allow", escape="Don't allow", cautious=True)
    return ALLOWED if answer == "Allow" else REFUSED
