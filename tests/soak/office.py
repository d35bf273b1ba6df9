"""The windows and the folder that the lecturer works in, and what must always hold of them."""

import itertools
import json
import os
import re
import time
import zipfile

from tests.soak import marks
from tests.soak.ledger import Ledger, lectures, own_words, owners, word_for
from tests.soak.remote import Remote

PATIENCE = 2  # seconds in which a change must reach the disk
STEPS_SHOWN = 40
UNEXPECTED = re.compile(r"\wError\b|Traceback")


class Office:
    def __init__(self, root):
        self.home, self.folder = root / "home", root / marks.FOLDER
        self.recovery = self.home / "recovery"
        self.pdf, self.students = root / "slides.pdf", root / "students.lectern"
        self.folder.mkdir()
        self.ledger = Ledger(self.folder, self.recovery)
        self.faults, self.trail = {}, []
        self.answered, self.typed = [], []  # in the present episode
        self.serials = itertools.count(1)
        self._launched, self._searched = [], set()
        self._planted = marks.planted()

    @property
    def windows(self):
        return [window for window in self._launched if window.alive]

    @property
    def lectures(self):
        return lectures(self.folder)

    @property
    def copies(self):
        return lectures(self.recovery)

    def plant(self, name):
        (self.folder / name).write_bytes(self._planted[name])
        return self.folder / name

    def is_planted(self, path):
        return path.name in self._planted and path.read_bytes() == self._planted[path.name]

    def launch(self, file=None):
        name = f"window{len(self._launched) + 1}-"
        self.trail.append(f"{name} is launched on {file and file.name}")
        self._launched.append(Remote(name, self.home, self.folder, file, self._heard))
        return self._launched[-1]

    def kill(self, window):
        self.trail.append(f"{window.name} is killed")
        window.kill()
        self.ledger.killed(window)

    def change_outside(self, path, *, backdated):
        """As a synced folder does, which may also give the file an earlier time."""
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        index, before = json.loads(members["lecture.json"]), path.stat()
        if not index["scenes"]:
            return
        scene = index["scenes"][0]
        word = word_for(scene.get("title", ""), next(self.serials))
        scene["title"] = f"{scene.get('title', '')} {word}"
        if len(scene["title"]) > 150:
            return
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (members | {"lecture.json": json.dumps(index)}).items():
                archive.writestr(name, content)
        if backdated:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.trail.append(f"{word} is written into {path.name} from outside")
        self.ledger.written_outside(word)

    def expect(self, holds, fault, *details):
        """Each kind of fault is reported once, with the steps that led to it."""
        if not holds and fault not in self.faults:
            steps = "\n    ".join(self.trail[-STEPS_SHOWN:]).replace(f"{self.folder}{os.sep}", "")
            self.faults[fault] = f"{fault}: {' '.join(map(str, details))}\n    {steps}"

    def audit(self, after):
        """With every window at rest, so all that is owed must be on disk or in a recovery copy."""
        deadline = time.monotonic() + PATIENCE
        while self.ledger.lost() and time.monotonic() < deadline:
            time.sleep(0.1)
            for window in self.windows:
                window.do("settle")
        lost, misplaced = self.ledger.lost(), self.ledger.misplaced()
        self.expect(not lost, f"Work was lost unasked, after {after}", sorted(lost))
        self.expect(not misplaced, "Typing went into another scene", misplaced)
        self.ledger.balance()
        self.answered, self.typed = [], []
        self._search_outputs()
        for window in self._launched:
            self.expect(not window.failure, "A window failed", window.failure)
        for log in self.home.rglob("*.log"):
            said = log.read_text("utf-8")
            self.expect("Traceback" not in said, "An exception was logged", said[-3000:])

    def _search_outputs(self):
        for path in filter(os.path.isfile, self.folder.iterdir()):
            version = path, path.stat().st_mtime_ns
            if version not in self._searched and not self.is_planted(path):
                self._searched.add(version)
                own = {marks.PRIVATE} if path.suffix == ".lectern" else set()
                for mark in marks.in_file(path) - own:
                    self.expect(False, f"A {path.suffix} file holds {mark}", path.name)

    def _heard(self, window, event, *details):
        if event == "look":
            return self._looked_at(*details)
        if details != ("settle",):
            self.trail.append(f"{window.name} {event} {' '.join(map(str, details))}"[:200])
        match event, *details:
            case "typed", word:
                self.typed.append(word)
                self.ledger.typed(word, window)
            case "answered", answer, _, rows:
                self.answered.append(answer)
                if answer == "Discard":
                    self.ledger.discarded(window, rows)
                elif answer == "Replace":
                    self.ledger.replaced()
            case "named", path, held:
                window.file = self.folder / path
                if held is not None:  # the system's dialog has asked
                    self.ledger.replaced(held)

    def _looked_at(self, look):
        for mark in marks.in_text(look["drawn"]):
            self.expect(False, f"A slide shows {mark}")
        for text in (*look["rows"], look["chosen"]):
            self.expect(len(owners(own_words(text))) < 2, "Typing went into another scene", text)
        self.expect(not UNEXPECTED.search(look["error"]), "An unexpected error", look["error"])
