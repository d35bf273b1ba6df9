"""A lecturer's code runs on a thread of its own, so that the caller can stop waiting for it."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import FrozenInstanceError
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from ..errors import LecternError
from ..progress import RUNNING_LESSON, Cancelled, CancelledByUser, checkpoint

T = TypeVar("T")
STUCK_AFTER = 1.0  # seconds in one call; before that, Esc merely cancels what was asked for


class Place(NamedTuple):
    file: str
    line: int = 0

    def __str__(self) -> str:
        return Path(self.file).name + (f", line {self.line}" if self.line else "")


class LessonMistake(LecternError):
    """In a lecturer's code. It names the file and the line, and is for the lecturer alone."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(f"{place}: {problem}")


class Abandoned(LessonMistake):
    """The lecturer gave up waiting."""


def is_lesson_thread() -> bool:
    return isinstance(threading.current_thread(), _LessonThread)


def run_code(work: Callable[[], T], files: Collection[str], place: Place) -> T:
    """Whatever `work` raises becomes a LessonMistake, at its last line in `files` or at `place`."""
    try:
        thread = _idle.get_nowait()
    except Empty:
        thread = _LessonThread()
    future, began = Future[T](), time.monotonic()
    thread.jobs.put((work, future))
    try:
        while not wait([future], 0.03).done:
            waited = time.monotonic() - began
            try:
                checkpoint(RUNNING_LESSON, waited / (waited + 10))
            except Cancelled as cancelled:
                # A library that is interrupted while it loads may stay broken.
                if isinstance(cancelled, CancelledByUser) or not thread.is_importing():
                    raise
    except BaseException as error:
        stuck_at = _last_place(thread.stack(), files) or place
        thread.interrupt()
        if isinstance(error, CancelledByUser) and time.monotonic() - began > STUCK_AFTER:
            problem = "It was abandoned here, still running. Save the file to try again."
            raise Abandoned(stuck_at, problem) from None
        raise
    _idle.put(thread)
    if failure := future.exception():
        raise _mistake(failure, files, place) from failure
    return future.result()


class _LessonThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="lesson", daemon=True)
        self.jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        self.start()

    def run(self) -> None:
        with suppress(Cancelled):
            while job := self.jobs.get():
                work, future = job
                try:
                    future.set_result(work())
                except Cancelled:
                    return
                except BaseException as error:  # sys.exit() too
                    future.set_exception(error)

    def stack(self) -> list[Place]:
        """Where it is now, from the outermost call."""
        frame = sys._current_frames().get(self.ident or 0)
        frames = traceback.walk_stack(frame) if frame else ()
        return [Place(each.f_code.co_filename, line) for each, line in frames][::-1]

    def is_importing(self) -> bool:
        return any("importlib._bootstrap" in place.file for place in self.stack())

    def interrupt(self) -> None:
        """It ends at its next line of Python. Nobody waits for that, since it may never come."""
        ident, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(Cancelled)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
        self.jobs.put(None)


_idle = SimpleQueue[_LessonThread]()


def _mistake(error: BaseException, files: Collection[str], place: Place) -> LessonMistake:
    frames = traceback.walk_tb(error.__traceback__)
    stack = [Place(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        stack.append(Place(error.filename or "", error.lineno or 0))
    return LessonMistake(_last_place(stack, files) or place, _in_words(error))


def _last_place(stack: list[Place], files: Collection[str]) -> Place | None:
    return next((place for place in reversed(stack) if place.file in files), None)


def _in_words(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, LecternError):
        return words
    if isinstance(error, SystemExit):
        return "A lesson cannot exit. Its run ends after `steps` steps."
    if isinstance(error, FrozenInstanceError) or "is read-only" in words:
        return (
            "This changes the old state or kept data, which Back needs as they were. "
            "Make a new value: write x = x - d, not x -= d, or copy it first."
        )
    return f"{type(error).__name__}: {words:.300}".removesuffix(": ")
