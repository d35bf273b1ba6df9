"""A random lecturer, who must lose nothing unasked, and hand out nothing private."""

import itertools
import platform
import random
import re
import sys

from tests.engine.lecture.pdfs import TOPICS, slide, write_pdf
from tests.soak import marks
from tests.soak.ledger import Lecture, held, owners, titled, words
from tests.soak.office import Office
from tests.soak.remote import CAREFUL

ACTIONS_AN_EPISODE = 10
MOST_SCENES = 5
QUICK_LESSONS = ("fisher", "entropy"), ("fisher", "chain"), ("em", "steps"), ("em", "sandbox")
OWN_FILE_LESSONS = (
    ("em", "choosing"),
    ("em", "sandbox"),
    ("fisher", "logistic"),
    ("network", "unit"),
)
ANSWERS = (
    ("Save", "Save", "Save", "Discard"),
    ("Update the scene", "Add as a new scene", "Leave it out"),
    ("Save as…", "Replace"),
    ("Open a copy",),
)
# What may be slow, and the most jobs or flushes that it does first.
SLOW = {"engine": 5, "saver": 3, "disk": 2}
FIELDS = "title", "note", "notes", "text", "mistake"
CLICKER_KEYS = "PageDown", "Down", "Return", "PageUp", "Up", "Backspace", "B", "Period", "F", "F5"
MISHAPS = "saving", "saving", "typing", "sync", "full disk", "elsewhere"


def soak(seed, actions, folder):
    """Returns the faults, as text."""
    return Lecturer(seed, folder).run(actions // ACTIONS_AN_EPISODE)


class Lecturer:
    def __init__(self, seed, folder):
        self.random, self.office = random.Random(seed), Office(folder)
        self.expect = self.office.expect
        self.window, self.mishaps = None, self._dealt(MISHAPS)
        self.clicks_between = self._dealt([True, True, False])  # undoing and redoing
        self.episodes = {
            self.editing: 2, self.deleting: 2, self.undoing: 3, self.painting: 3, self.hurrying: 12,
            self.typing_while_leaving: 2, self.arranging: 3,
            self.reopening: 2, self.sharing_a_file: 1, self.syncing: 2, self.crashing: 3,
            self.handing_out_a_table: 1, self.handing_out_an_image: 1,
            self.correcting_a_pdf: 2, self.inking: 2, self.copying_for_students: 1,
        }  # fmt: skip

    def run(self, count):
        office = self.office
        pack = [episode for episode, share in self.episodes.items() for _ in range(share)]
        try:
            for number, episode in enumerate(itertools.islice(self._dealt(pack), count)):
                self._play(number, episode)
            self._rescue()
        finally:
            for window in office.windows:
                window.kill()
        return list(office.faults.values())

    def editing(self):
        for _ in range(self.random.randint(1, 3)):
            self._edit()

    def deleting(self):
        window = self.window
        self._add()
        self._click_a_scene()
        before, doomed = titled(window.rows), words(window.look["chosen"])
        window.do("arrange", "Delete")
        self.expect(len(window.rows) == len(before) - 1, "Delete did not delete one scene")
        if self.random.random() < 0.5:
            window.do("control", "Z")
            self.expect(titled(window.rows) == before, "Undo did not bring back a deleted scene")
        else:
            self.office.ledger.deleted(doomed)
            shown = self._slide()
            window.do("menu", "Lecture", "Return to the scene")
            self.expect(shown == self._slide(), "After Delete, the chosen scene is not on screen")

    def arranging(self):
        """Several scenes at once. Each action is one undo, and what is cut comes back whole."""
        window = self.window
        self._add_anything()
        self._add()
        self._click_a_scene()
        window.do("click_scene", self.random.randrange(len(window.rows)), "Shift")
        before = titled(window.rows)
        command = self.random.choice(["Cut", "Cut", "Duplicate", "Hide or show", "Delete"])
        listed = window.rows
        window.do("arrange", command)
        self.expect(window.rows != listed, f"{command} did nothing")
        if command == "Cut":
            window.do("arrange", "Paste")
            self.expect(sorted(titled(window.rows)) == sorted(before), "Paste lost a scene")
        else:
            window.do("control", "Z")
            self.expect(window.rows == listed, f"One undo did not take back {command}")

    def undoing(self):
        window, times = self.window, self.random.randint(2, 8)
        self.editing()
        self._add()  # so that there is nothing left to redo

        def walk(key):
            seen = [titled(window.rows)]
            for _ in range(times):
                window.do("control", key)
                seen.append(titled(window.rows))
            return [rows for rows, _ in itertools.groupby(seen)]

        back = walk("Z")
        if next(self.clicks_between):
            self._click_a_scene()
        forth = walk("Y")
        self.expect(len(back) > 1, "Undo did nothing")
        self.expect(forth == back[::-1], "Redo did not retrace undo", back, forth)

    def painting(self):
        window, office = self.window, self.office
        self._add(("em", "sandbox"))
        window.do("set", "tool", "paint")
        before = self._slide()
        for _ in range(5):  # a click on a mean's handle paints nothing
            if self._slide() == before:
                window.do("paint", self.random.uniform(0.2, 0.8), self.random.uniform(0.2, 0.8))
        after, point = self._slide(), window.look["painted"][-1:]
        self.expect(after != before, "Painting did nothing")
        if self.random.random() < 0.3:
            window.do("control", "Z")
            self.expect(self._slide() == before, "Undo did not take back a painted point")
            window.do("control", "Y")
            self.expect(self._slide() == after, "Redo did not bring back a painted point")
        if updates := self.random.random() < 0.4:
            window.do("hold", "engine")
            window.do("press_in_scenes", "Update")
        self.random.choice([self._save] * 3 + [self._quit])()
        window.do("let_go")
        given_up = {"Cancel", "Discard", *([] if updates else ["Leave it out"])}
        if point and not given_up & {*office.answered}:
            saved = any(marks.holds_number(each.path, *point) for each in office.lectures)
            how = "taken by Update" if updates else "painted after Add scene"
            self.expect(saved, f"A point {how} was not saved")

    def hurrying(self):
        """A command on the heels of a change, and perhaps more while it is under way."""
        window, office, pick = self.window, self.office, self.random.choice
        self._edit()
        office.audit("editing")
        commands = [self._save, self._save_as, self._open, self._open_again] * 2
        commands += [self._new, self._quit]
        before, command = window.rows, pick(commands)
        if slow := self.random.random() < 0.85:
            self._hold(pick([*SLOW]))
        if first := pick([None, self._half_type, self._add_untitled]):
            first()
        typed = set(office.typed)
        command()
        later = [self._type, self._half_type, self._half_type, self._add_untitled, pick(commands)]
        if meanwhile := slow and pick([None, None, self._change_outside, *later]):
            meanwhile()
        window.do("let_go")
        given_up = "Discard" in office.answered or meanwhile == self._save_as
        if first == self._add_untitled and not given_up:
            places = [window.rows] * window.alive + [each.titles for each in office.lectures]
            named = owners(words(*before))
            kept = any(len(each) > len(before) and named <= owners(words(*each)) for each in places)
            self.expect(kept, "A scene that was still being added was lost")
        if command in (self._save, self._save_as) and not meanwhile:
            self._expect_saved(typed)
        return f"{_name(command)}, in a hurry"

    def typing_while_leaving(self):
        """At each of the moments between the command and its end."""
        window, office = self.window, self.office
        leave = self.random.choice([self._open, self._open, self._new, self._new, self._quit])
        for jobs in self.random.sample(range(4), 4):
            if window.alive:
                self._edit()
                self._save()
                window.do("hold", "engine", jobs)
                leave()
                self._half_type()
                window.do("let_go")
                window.do("enter")
                office.audit(f"typing during {_name(leave)}")

    def reopening(self):
        window, office = self.window, self.office
        self._save()
        self._edit()
        file = self._own_file()
        self._open_again()
        if file and "Cancel" not in office.answered:
            files = [each for each in office.lectures if each.path == file] + office.copies
            current = titled(window.rows) in [titled(each.titles) for each in files]
            self.expect(current, "Opening showed an older lecture than the file's")
        self._edit()
        self._save()

    def sharing_a_file(self):
        first, office = self.window, self.office
        self._edit()
        self._save()
        others = [each for each in office.windows if each is not first]
        second = others[0] if others else office.launch(first.file)
        second.answers, self.window = first.answers, second
        if others:
            self._open(first.file)
        for step in (self._edit, self._save):
            for window in self.random.sample([first, second], 2):
                self.window = window
                step()
                office.audit("two windows shared a file")

    def syncing(self):
        self._edit()
        self._save()
        self.office.audit("saving")
        self._change_outside()
        self._edit()
        self._save()

    def crashing(self):
        window, office, file = self.window, self.office, None
        if self.random.random() < 0.7:
            window.answers = CAREFUL
            self._edit()
            window.do("menu", "File", "Save lecture as…")
            file = window.file
        self._add_anything()
        office.audit("editing")
        unsaved = words(*window.rows) & office.ledger.unsaved()
        mishap = next(self.mishaps)
        if mishap == "full disk" and sys.platform != "win32":
            window.do("fill_disk")
            self._type()
        elif mishap in ("saving", "typing"):
            self._hold("disk")
            self._save() if mishap == "saving" else self._type()
        office.kill(window)
        if mishap == "sync":
            self._change_outside()
        alone = len(office.copies) == 1
        locks = self._lock_from_elsewhere() if mishap == "elsewhere" and alone else {}
        self.window = office.launch(file)
        for path, content in locks.items():
            if path.exists() and b"elsewhere" in path.read_bytes():
                path.write_bytes(content)
        # Otherwise the copy may wait for a later launch.
        if (file and mishap != "sync") or (alone and not file):
            missing = unsaved - words(*self.window.rows) - held(office.folder)
            self.expect(not missing, f"A relaunch did not recover ({mishap})", sorted(missing))
        office.audit("a kill")
        self._save()
        return "saving what was recovered"

    def handing_out_a_table(self):
        lab, lesson = self.random.choice(OWN_FILE_LESSONS)
        self.window.do("open", lab, lesson)
        table = self.office.plant(marks.TABLE)
        self.window.do("open_table", table, marks.COLUMNS)
        self._hand_out(table, "Slides (PDF)…")

    def handing_out_an_image(self):
        image = self.office.plant(marks.IMAGE)
        self.window.do("drop", image)
        self._hand_out(image, self.random.choice(["Picture (PNG)…", None, None]))

    def correcting_a_pdf(self):
        window = self.window
        self._give_a_pdf("Add a PDF's pages…")
        self.editing()
        self.office.audit("adding pages")
        before, old = titled(window.rows), self.office.pdf.read_bytes()
        self._give_a_pdf("Replace the PDF…")
        changed = self.office.pdf.read_bytes() != old  # or there is nothing to undo
        if self.random.random() < 0.3 and changed and not window.look["error"]:
            window.do("control", "Z")
            self.expect(titled(window.rows) == before, "Undo did not bring back the old PDF")

    def inking(self):
        """In the editor or in two windows, on a scene or its board."""
        window, chance = self.window, self.random.random
        self._add_anything()
        index, strokes = window.look["index"], 2
        window.do("click_scene", index)
        if presents := chance() < 0.6:
            window.do("control", "F5")
        window.do("key", self.random.choice("PHW"))
        for height in (200, 400):
            window.do("stroke", height)
        if chance() < 0.5:
            window.do("key", "E")
            window.do("stroke", 400)
            strokes -= 1
            if chance() < 0.5:
                window.do("control", "Z")
                strokes += 1
        window.do("key", "Escape")
        if presents:
            for key in self.random.choices(CLICKER_KEYS, k=6):
                window.do("key", key)
            window.do("key", "Escape")
        window.answers = CAREFUL
        window.do("menu", "File", "Save lecture as…")
        saved = Lecture(window.file).strokes[index : index + 1]
        self.expect(saved == [strokes], "The saved ink is not what was drawn", saved, strokes)

    def copying_for_students(self):
        window, copy = self.window, self.office.students
        self._add_anything()
        window.do("type_word", "notes", next(self.office.serials))
        window.do("choosing", copy)
        window.do("menu", "File", "Save a copy for students…")
        self.expect(not (found := marks.in_file(copy)), "The students' copy holds", found)
        whole = titled(Lecture(copy).titles) == titled(window.rows)
        self.expect(whole, "The students' copy is not the lecture")

    def _give_a_pdf(self, command):
        note = self.random.choice([None, marks.PRIVATE])
        topics = self.random.sample(sorted(TOPICS)[:3], 2)
        self.window.do("choosing", write_pdf(self.office.pdf, *(slide(t, note) for t in topics)))
        self.window.do("menu", "Lecture", command)
        self.window.do("choosing", None)

    def _add_anything(self):
        kind = self.random.choice(["demo", "demo", "slide", "slide", "pages"])
        if kind == "demo":
            return self._add()
        if kind == "slide":
            self.window.do("menu", "Lecture", "Add a slide of text")
        else:
            self._give_a_pdf("Add a PDF's pages…")
        self._type()
        self._type()

    def _dealt(self, pack):
        """Shuffled again each time round, so that even a short run has every kind."""
        while True:
            yield from self.random.sample(pack, len(pack))

    def _play(self, number, episode):
        office = self.office
        office.trail.append(f"— {number}: {_name(episode)}")
        self.window = self.random.choice(office.windows or [office.launch()])
        self._prune()
        self.window.answers = [self.random.choice(each) for each in ANSWERS]
        if self.random.random() < 0.1:
            self.window.answers = ["Cancel"]
        what = episode() or _name(episode)
        self.window.do("enter")
        self.window.do("choosing", None)
        office.audit(what)

    def _rescue(self):
        """Recoverable means that launches bring it back, and that it can then be saved."""
        office = self.office
        office.trail.append("— rescue")
        for window in office.windows:
            office.kill(window)
        for _ in range(len(office.copies) or 1):
            self.window = office.launch()
            self._add()
            self.window.do("menu", "File", "Save lecture as…")
            self._quit()
            self.expect(not self.window.alive, "A saved lecture's window would not close")
            office.audit("a rescue")
            if not office.ledger.unsaved():
                break
        unsaved = office.ledger.unsaved()
        self.expect(not unsaved, "No launch offered a recovery copy", sorted(unsaved))
        left = list(office.folder.glob(".*/*"))
        self.expect(not left, "A killed writer's draft outlived the next save", left)

    def _hand_out(self, source, export):
        window, office = self.window, self.office
        window.do("key", "PageDown", 2)
        self._add_untitled()
        self._type()
        self._save()
        window.do("save_each", "Save a panel's numbers")
        window.do("save_each", "This lesson's files")
        if export:
            window.do("menu", "File", "Export", export)
        kept = office.is_planted(source) or "Replace" in office.answered
        self.expect(kept, f"An output, under its suggested name, replaced the open {source.name}")

    def _expect_saved(self, typed):
        window, office = self.window, self.office
        if window.rows and "Cancel" not in office.answered:
            saved = titled(window.rows) in [titled(each.titles) for each in office.lectures]
            self.expect(saved, "Saving left out a change that was on its way", window.rows)
            self.expect(typed <= held(office.folder), "Saving left out what was being typed")

    def _lock_from_elsewhere(self):
        """As if another computer shared the home folder. Returns the locks as they were."""
        locks = {path: path.read_bytes() for path in self.office.recovery.glob("*.lock")}
        here = rb"(?m)^(%b|[0-9a-f-]{32,36})$" % re.escape(platform.node().encode())
        for path, content in locks.items():
            path.write_bytes(re.sub(here, b"elsewhere", content))
        return locks

    def _hold(self, what):
        """At its next job, or part of the way through a command that takes several."""
        self.window.do("hold", what, max(self.random.randint(-1, SLOW[what]), 0))

    def _slide(self):
        return self.window.look["lesson"], self.window.look["painted"]

    def _prune(self):
        while self.window.alive and len(self.window.rows) > MOST_SCENES:
            self._click_a_scene()
            self.office.ledger.deleted(words(self.window.look["chosen"]))
            self.window.do("arrange", "Delete")

    def _edit(self):
        if not self.window.rows or self.random.random() < 0.4:
            return self._add_anything()
        self._click_a_scene()
        self._type()
        if self.random.random() < 0.2:
            self.window.do("arrange", self.random.choice(["Move up", "Move down"]))

    def _add(self, lesson=None):
        before = len(self.window.rows)
        self.window.do("open", *(lesson or self.random.choice(QUICK_LESSONS)))
        self._add_untitled()
        self.expect(len(self.window.rows) == before + 1, "Add scene did not add one scene")
        self._type()

    def _add_untitled(self):
        if self.window.look["still"]:
            self.window.do("menu", "Lecture", "Add a slide of text")
        else:
            self.window.do("control", "Return")

    def _click_a_scene(self):
        if self.window.rows:
            self.window.do("click_scene", self.random.randrange(len(self.window.rows)))

    def _half_type(self):
        self.window.do("type_word", self.random.choice(FIELDS), next(self.office.serials))

    def _type(self):
        self._half_type()
        self.window.do("enter")

    def _save(self):
        self.window.do("control", "S")

    def _save_as(self):
        self.window.do("choosing", self._any_file() if self.random.random() < 0.3 else None)
        self.window.do("menu", "File", "Save lecture as…")

    def _open(self, file=None):
        if file := file or self._any_file():
            self.window.file = file
            if self.random.random() < 0.5:
                self.window.do("drop", file)
            else:
                self.window.do("choosing", file)
                self.window.do("control", "O")

    def _open_again(self):
        self._open(self._own_file())

    def _new(self):
        self.window.do("menu", "File", "New lecture")

    def _quit(self):
        self.window.do("control", "Q")

    def _change_outside(self):
        if file := self._own_file():
            self.office.change_outside(file, backdated=self.random.random() < 0.5)

    def _own_file(self):
        """The one last opened or named in this window."""
        file = self.window.file
        return file if file and file.exists() else None

    def _any_file(self):
        return self.random.choice(sorted(self.office.folder.glob("*.lectern")) or [None])


def _name(method):
    return method.__name__.replace("_", " ").strip()
