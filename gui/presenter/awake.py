"""The screen does not sleep while a lecture is presented."""

import threading
from contextlib import suppress


class KeepAwake:
    """It works on a thread of its own, since asking the desktop can take a second."""

    def __init__(self) -> None:
        self._over: threading.Event | None = None

    def set(self, awake: bool) -> None:
        if self._over:
            self._over.set()
        self._over = threading.Event() if awake else None
        if self._over:
            threading.Thread(target=_hold, args=(self._over,), name="awake", daemon=True).start()


def _hold(over: threading.Event) -> None:
    with suppress(Exception):  # a desktop that cannot be asked is no reason to interrupt
        from wakepy import keep

        with keep.presenting(on_fail="error"):
            over.wait()
