"""Work of several parts, such as to save and then close, done one task at a time."""

from collections import deque
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from lectern.engine.errors import LecternError, explain
from lectern.gui.engine_link import EngineLink

T = TypeVar("T")
Task = Coroutine[Any, Any, object]


@dataclass(frozen=True)
class OnThread(Generic[T]):
    """`await OnThread(link, work)` gives the result from that thread, while the window goes on.

    It raises LecternError if the work fails, and with no message if it is cancelled.
    """

    link: EngineLink
    work: Callable[[], T]

    def __await__(self) -> Generator["OnThread[T]", T, T]:
        return (yield self)


class TaskQueue:
    """Runs coroutines one after another. Each awaits only `OnThread`."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._queue: deque[Task] = deque()

    def add(self, task: Task) -> None:
        self._queue.append(task)
        if len(self._queue) == 1:
            self._resume(None)

    def abandon(self) -> None:
        while self._queue:
            self._queue.pop().close()

    def _resume(self, result: object, error: Exception | None = None) -> None:
        while self._queue:
            try:
                waiting = self._queue[0].throw(error) if error else self._queue[0].send(result)
            except StopIteration:
                pass
            except Exception as failure:
                self._report(explain(failure))
            else:
                waiting.link.submit(waiting.work, self._resume, self._fail)
                return
            del self._queue[0]
            result = error = None

    def _fail(self, message: str) -> None:
        self._resume(None, LecternError(message))
