"""What only the lecturer can say about a file, and how their answers reach the code that reads it.

Reading raises `Undecided`. The window then asks and reads again; the command line prints the
message, which names the option that answers it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import LecternError


class Undecided(LecternError):
    """Reading cannot go on safely without an answer. Let it pass: it is no fault of the file."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key  # under which the answer is remembered

    def is_lasting(self, answer: str) -> bool:
        """Whether the answer is kept for later launches, or only while this window is open."""
        return True


@dataclass(frozen=True)
class Answers:
    remembered: Mapping[str, str] = field(default_factory=dict)  # by each question's key
    notes: str | None = None  # from --set notes=
    root: Path | None = None  # from --root, as a real path
    can_ask: bool = False  # whether to stop for a question that reading could do without


_answers: ContextVar[Answers | None] = ContextVar("answers", default=None)


def answers() -> Answers:
    return _answers.get() or Answers()


@contextmanager
def answering(given: Answers) -> Iterator[None]:
    token = _answers.set(given)
    try:
        yield
    finally:
        _answers.reset(token)
