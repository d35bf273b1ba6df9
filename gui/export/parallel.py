"""Jobs shared between this process and helper processes on the other cores."""

import atexit
import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from lectern.engine.progress import checkpoint, part_of

R = TypeVar("R")
DOING = "Exporting"
MOST_HELPERS = 5  # each takes some 200 MB
JOBS_OF_A_HELPER = 4  # with fewer, the work would be over before it had started


class _Helper:
    """A new process, which imports a module and then waits for jobs."""

    def __init__(self, module: str = __name__) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        spawning = multiprocessing.get_context("spawn")
        self._process = spawning.Process(target=_do_jobs, args=(theirs, module))
        self._process.start()
        theirs.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


_started_early: list[_Helper] = []


def tune_interpreter() -> None:
    """For a process that ends with its jobs. Python's usual settings suit a longer life."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)  # so that there is no last collection
    sys.setswitchinterval(0.001)  # a helper stands idle while its thread here waits for a turn


def spare_cores() -> int:
    """Those that this process may use, besides its own."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (allowed or 1) - 1


@contextmanager
def helper_started_early(module: str) -> Iterator[None]:
    """A helper imports `module` while the block prepares its jobs for `in_parallel`."""
    if spare_cores():
        _started_early.append(_Helper(module))
    try:
        yield
    finally:
        if _started_early:
            _started_early.pop().kill()


def helpers_for(jobs: int) -> int:
    """How many helpers are worth having for so many jobs."""
    worth_starting = min(spare_cores(), jobs // JOBS_OF_A_HELPER, MOST_HELPERS)
    return max(worth_starting, len(_started_early)) if jobs > 1 else 0


def in_parallel(jobs: Sequence[Callable[[], R]], helpers: int) -> list[R]:
    """Each job's result, in order. Jobs and results must be such as can be pickled.

    This process works from the first job, and the helpers from the last. It never waits for one to
    start, and does again a job at which one has failed, so every error is raised here.
    """
    waiting, pickled = deque(range(len(jobs))), pickle.dumps(jobs if helpers else ())
    helped: list[Future[R | None]] = [Future() for _ in jobs]
    own: list[R] = []

    def share_done() -> float:
        return (len(own) + sum(each.done() for each in helped)) / len(jobs)

    def hand_out_jobs(pipe: Any) -> None:
        with pipe, suppress(EOFError, OSError, IndexError):  # it has ended, or no job is left
            pipe.send_bytes(pickled)
            pipe.recv()
            while True:
                number, result = waiting.pop(), None
                try:
                    pipe.send(number)
                    result = pipe.recv()
                finally:
                    helped[number].set_result(result)

    with ExitStack() as stack:
        for _ in range(helpers):
            helper = _started_early.pop() if _started_early else _Helper()
            stack.callback(helper.kill)
            threading.Thread(target=hand_out_jobs, args=(helper.pipe,), daemon=True).start()
        for number in _taken_from(waiting):
            with part_of(DOING, share_done(), 1 / len(jobs)):
                own.append(jobs[number]())
        while wait(helped[len(own) :], 0.05).not_done:
            checkpoint(DOING, share_done())
    return own + [helped[n].result() or jobs[n]() for n in range(len(own), len(jobs))]


def _taken_from(waiting: deque[int]) -> Iterator[int]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _do_jobs(parent: Any, module: str) -> None:
    """A helper's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    tune_interpreter()
    with suppress(Exception):
        importlib.import_module(module)
        jobs = parent.recv()
        parent.send("ready")
        while True:
            parent.send(jobs[parent.recv()]())


def _exit_with_parent() -> None:
    """Killing a process leaves its children running."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
