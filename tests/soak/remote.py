"""A window in a process of its own, as the soak sees it."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).parents[2]
HUNG_SECONDS = 90
# The first of these that a question offers is the answer.
CAREFUL = ("Save", "Update the scene", "Save as…", "Open a copy")


class Remote:
    def __init__(self, name, home, folder, file, heard):
        """`heard` is called with this window and each event in it."""
        self.name, self.file, self._heard = name, file, heard
        self.answers, self.look = CAREFUL, {"rows": []}
        self.alive, self.failure = True, ""
        order = json.dumps([name, str(folder), CAREFUL, file and str(file)])
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.soak.puppet", order],
            cwd=ROOT, env={**os.environ, "LECTERN_HOME": str(home)},
            stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace",
        )  # fmt: skip
        self._lines, self._errors = queue.SimpleQueue(), []
        self._readers = [
            threading.Thread(target=self._read, args=pair, daemon=True)
            for pair in (
                (self._process.stdout, self._lines.put),
                (self._process.stderr, self._errors.append),
            )
        ]
        for reader in self._readers:
            reader.start()
        self._listen()

    @property
    def rows(self):
        return self.look["rows"]

    def do(self, method, *arguments):
        """Does nothing once the window has closed."""
        if self.alive:
            self._heard(self, "did", method, *arguments)
            order = json.dumps([method, arguments, self.answers], default=str)
            print(order, file=self._process.stdin, flush=True)
            self._listen()

    def kill(self):
        self._process.kill()
        self._end()

    def _listen(self):
        try:
            while line := self._lines.get(timeout=HUNG_SECONDS):
                event, *details = json.loads(line)
                if event == "look":
                    (self.look,) = details
                self._heard(self, event, *details)
                if event == "look":
                    return
        except queue.Empty:
            self.failure = "It hung."
            self._process.kill()
        if status := self._end():
            self.failure = self.failure or f"It ended with status {status}."

    def _end(self):
        self.alive = False
        status = self._process.wait()
        self._process.stdin.close()
        for reader in self._readers:
            reader.join()
        said = "".join(self._errors)
        if "Traceback" in said:
            self.failure = said[said.index("Traceback") :][:3000]
        return status

    @staticmethod
    def _read(stream, take):
        with stream:
            for line in stream:
                take(line)
        take("")
