"""What only the lecturer can say about a file, and how their answers reach the code that reads it.

Reading raises `Undecided`. The window then asks and reads again; the command line prints the
message, which names the option that answers it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from ..errors import LecternError


class Undecided(LecternError):
    """Reading cannot go on safely without an answer. Let it pass: it is no fault of the file."""

    def __init__(self, message: str, key: str, is_open: bool = True) -> None:
        super().__init__(message)
        self.key = key  # under which the answer is remembered
        self.is_open = is_open  # false if the file answers it, and the lecturer asked to be asked


@dataclass(frozen=True)
class Answers:
    remembered: Mapping[str, str] = field(default_factory=dict)  # by each question's key
    notes: str | None = None  # from --set notes=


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
