"""Long work reports how far it is, and is cancelled at those same points."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

RUNNING_LESSON = "Running the lesson. Esc abandons it."  # what waits for a lecturer's own code
Watcher = Callable[[str, float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """Not an Exception, so that a reader's handler for damaged files cannot swallow it."""


class CancelledByUser(Cancelled):
    """As opposed to giving way to newer work."""


def checkpoint(doing: str, fraction: float) -> None:
    """Call every few tens of milliseconds in long work. May raise Cancelled."""
    if watcher := _watcher.get():
        watcher(doing, fraction)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part_of(doing: str, start: float, length: float) -> Iterator[None]:
    """Within this, a fraction of what is being done counts only from `start`, and for `length`."""
    outer = _watcher.get()

    def scaled(what: str, fraction: float) -> None:
        if outer:
            outer(what, start + length * fraction if what == doing else fraction)

    with watching(scaled):
        yield
