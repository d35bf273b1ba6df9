"""The engine thread, as seen from Qt's."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lectern.engine.core.worker import Job, Worker

T = TypeVar("T")


class EngineLink(QObject):
    failed = Signal(str)
    progressed = Signal(object)  # (what is being done, fraction), or None
    _woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self._woken.emit)
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        key: object = None,
        quiet: bool = False,
    ) -> None:
        """Do `work` on the engine thread, then call `done` or `failed` on this one."""
        self.worker.submit(Job(work, done, failed or self.report, key, quiet=quiet))

    def when_idle(self, work: Callable[[], T], done: Callable[[T], object] = bool) -> None:
        """Work that nobody waits for, and that is dropped as soon as there is other work."""
        self.worker.submit(Job(work, done, bool, done, idle_only=True))

    def report(self, message: str) -> None:
        if message:
            self.failed.emit(message)

    def _deliver(self) -> None:
        self.worker.deliver()
        self.progressed.emit(self.worker.progress)
