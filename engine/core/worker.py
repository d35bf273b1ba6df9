"""The engine thread: it takes jobs in order, and sleeps when there are none."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..errors import explain
from ..progress import RUNNING_LESSON, Cancelled, CancelledByUser, watching

PATIENCE = 0.15  # seconds before a job shows its progress, and before a newer one may oust it
IDLE_PATIENCE = 0.03
LONGEST_UNSEEN = 3.0  # seconds for an own lesson in a lull, when Esc could not stop a runaway
PACE = 0.016  # seconds between jobs with one key: a mouse reports faster than a screen shows


@dataclass(frozen=True)
class Job:
    work: Callable[[], Any]  # on the engine thread
    done: Callable[[Any], object]  # these two on the thread that calls `deliver`
    failed: Callable[[str], object]  # with an empty message if it was cancelled
    key: object = None  # a newer job with the same key makes this one pointless
    idle_only: bool = False  # nobody waits for it: it shows no progress, and gives way to others
    quiet: bool = False  # nobody asked for it, so it shows progress only if it holds up another


class Worker:
    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` asks the owner to call `deliver`. It is not repeated until the owner has."""
        self.progress: tuple[str, float] | None = None
        self._wake = wake
        self._changed = threading.Condition()
        self._jobs: deque[Job] = deque()
        self._results: deque[Callable[[], object]] = deque()
        self._running: Job | None = None
        self._last_key: object = None
        self._started = self._reported = 0.0
        self._cancelled = self._closing = self._woken = False
        threading.stack_size(16 << 20)  # OpenBLAS overflows macOS's default
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        """Whether everything that was asked for has been delivered."""
        with self._changed:
            jobs = filter(None, (self._running, *self._jobs))
            return not self._results and all(job.idle_only for job in jobs)

    def submit(self, job: Job) -> None:
        with self._changed:
            if job.key is not None and self._jobs and self._jobs[-1].key == job.key:
                self._jobs.pop()
            self._jobs.append(job)
            self._changed.notify()

    def post(self, news: Callable[[], object], *, at_once: bool = False) -> None:
        """From within a job: have this called just before the job's own result, or `at_once`."""
        self._results.append(news)
        if at_once:
            self._notify()

    def deliver(self) -> None:
        self._woken = False
        try:
            while self._results:
                self._results.popleft()()
        finally:
            if self._results:  # one has raised, and the others are still owed
                self._notify()
            with self._changed:
                self._changed.notify()

    def cancel(self) -> None:
        self._cancelled = True

    def close(self) -> bool:
        """Whether the thread ended. A library call that cannot be cancelled is not waited for."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(0.5)
        self._jobs.clear()
        self._results.clear()
        return not self._thread.is_alive()

    def _serve(self) -> None:
        with watching(self._watch):
            while self._take():
                self._run()

    def _take(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._closing)
            key = self._jobs[0].key if len(self._jobs) == 1 else None
            if repeats := key is not None and key == self._last_key:
                # On a busy machine, frames that the window has no time for would slow it further.
                self._changed.wait_for(lambda: not self._results or self._closing, PATIENCE)
        if repeats:
            time.sleep(max(self._started + PACE - time.perf_counter(), 0))
        with self._changed:
            if not self._closing:
                self._running, self._cancelled = self._jobs.popleft(), False
                self._started, self._last_key = time.perf_counter(), self._running.key
            return not self._closing

    def _run(self) -> None:
        job = self._running
        assert job
        try:
            result = partial(job.done, job.work())
        except Cancelled:
            result = partial(job.failed, "")
        except Exception as error:
            result = partial(job.failed, explain(error))
        with self._changed:
            self._results.append(result)
            self._running = self.progress = None
        self._notify()

    def _watch(self, doing: str, fraction: float) -> None:
        if self._cancelled or self._closing:
            self._cancelled = False  # a save goes on after one lesson in it has been abandoned
            raise CancelledByUser
        now, job = time.perf_counter(), self._running
        assert job
        if job.idle_only and doing == RUNNING_LESSON and now - self._started > LONGEST_UNSEEN:
            raise Cancelled
        patience = IDLE_PATIENCE if job.idle_only else PATIENCE
        if now - self._started > patience and now - self._reported > 0.03:
            with self._changed:
                waiting = next((each for each in self._jobs if not each.idle_only), None)
            if waiting and (job.idle_only or (job.key is not None and waiting.key == job.key)):
                raise Cancelled
            if not job.idle_only and (waiting or not job.quiet):
                self.progress, self._reported = (doing, fraction), now
                self._notify()

    def _notify(self) -> None:
        if not self._woken and not self._closing:
            self._woken = True
            self._wake()
