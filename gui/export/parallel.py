"""Jobs shared between this process and helpers on the other cores."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from lectern.engine.progress import checkpoint, part_of

R = TypeVar("R")
DOING = "Exporting"


def in_parallel(jobs: Sequence[Callable[[], R]], helpers: int) -> list[R]:
    """Each job's result, in order. Jobs and results must be such as can be pickled.

    This process works from the first job, and the helpers from the last. It never waits for one to
    start, and does again a job at which one has failed, so every error is raised here.
    """
    waiting, pickled = deque(range(len(jobs))), pickle.dumps(jobs if helpers else ())
    helped: list[Future[R | None]] = [Future() for _ in jobs]
    results: dict[int, R] = {}

    def share_done() -> float:
        return (len(results) + sum(each.done() for each in helped)) / len(jobs)

    def serve(helper: Any) -> None:
        with suppress(EOFError, OSError, IndexError):  # it has ended, or no job is left
            helper.send_bytes(pickled)
            helper.recv()
            while True:
                number, result = waiting.pop(), None
                try:
                    helper.send(number)
                    result = helper.recv()
                finally:
                    helped[number].set_result(result)

    with ExitStack() as stack:
        for _ in range(helpers):
            stack.enter_context(_helper(serve))
        for number in _taken_from(waiting):
            with part_of(DOING, share_done(), 1 / len(jobs)):
                results[number] = jobs[number]()
        while wait(helped[len(results) :], 0.05).not_done:
            checkpoint(DOING, share_done())
    own = [*results.values()]
    return own + [helped[n].result() or jobs[n]() for n in range(len(own), len(jobs))]


def _taken_from(waiting: deque[int]) -> Iterator[int]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


@contextmanager
def _helper(serve: Callable[[Any], None]) -> Iterator[None]:
    """A new process, which a thread talks to. It is killed when the block ends."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_help, args=(theirs,))
    process.start()
    theirs.close()
    (thread := threading.Thread(target=serve, args=(ours,), daemon=True)).start()
    try:
        yield
    finally:
        process.kill()
        process.join()
        thread.join()
        ours.close()


def _help(parent: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(Exception):
        jobs = parent.recv()
        parent.send("ready")
        while True:
            parent.send(jobs[parent.recv()]())


def _exit_with_parent() -> None:
    """Killing a process leaves its children running."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
