"""The soak's model: the words that the lecturer has typed, and has not agreed to give up.

Every word is typed once. `s4w9` is the ninth, and belongs in the scene that the fourth named.
"""

import json
import re
import zipfile
from contextlib import suppress

WORD = re.compile(r"\bs\d+w\d+\b")
TYPED_IN = "title", "subtitle", "text", "draft", "notes"


def words(*texts):
    return set(WORD.findall(" ".join(texts)))


def own_words(text):
    """Without those that a scene's notes have inherited."""
    return words(text.partition("From the removed page")[0])


def owners(found):
    return {word.partition("w")[0] for word in found}


def word_for(scene_text, serial):
    return f"{min(owners(words(scene_text)), default=f's{serial}')}w{serial}"


def titled(titles):
    """What a list's rows and a file's titles have in common."""
    return [sorted(words(title)) for title in titles]


class Lecture:
    """A file's words and ink, read without Lectern."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            scenes = json.loads(archive.read("lecture.json"))["scenes"]
        self.path = path
        self.titles = [scene.get("title", "") for scene in scenes]
        texts = [" ".join(scene.get(key, "") for key in TYPED_IN) for scene in scenes]
        self.scenes, self.words = [own_words(text) for text in texts], words(*texts)
        self.strokes = [len(scene.get("ink", ())) for scene in scenes]


def lectures(folder):
    found = []
    for path in sorted(folder.glob("*.lectern")):
        with suppress(FileNotFoundError):  # a recovery copy may be going just now
            found.append(Lecture(path))
    return found


def held(folder):
    return set().union(*(lecture.words for lecture in lectures(folder)))


class Ledger:
    def __init__(self, folder, recovery):
        self._folder, self._recovery = folder, recovery
        self._owed = set()
        self._typists = {}  # until a word is saved, the window that it was typed in
        self._saved = set()  # at the last balance
        self._fresh = set()  # typed since then
        self._may_be_lost = set()  # with the lecturer's consent, until the next

    def typed(self, word, window):
        self._owed.add(word)
        self._fresh.add(word)
        self._typists[word] = window

    def deleted(self, gone):
        self._owed -= gone

    def discarded(self, window, rows):
        """Its own words, and those that it may have recovered. Never another window's."""
        shown = owners(words(*rows))
        for word in self._owed - self._saved:
            typist = self._typists.get(word)
            orphaned = not (typist and typist.alive)
            if typist is window or (orphaned and owners([word]) <= shown):
                self._may_be_lost.add(word)

    def replaced(self, also=()):
        self._may_be_lost |= {*self._saved, *held(self._folder), *also}

    def killed(self, window):
        """Only what was typed in its last moments may go with it."""
        self._may_be_lost |= {word for word in self._fresh if self._typists[word] is window}

    def written_outside(self, word):
        self._owed.add(word)
        self._saved.add(word)

    def unsaved(self):
        return self._owed - self._may_be_lost - held(self._folder)

    def lost(self):
        return self.unsaved() - held(self._recovery)

    def misplaced(self):
        every = lectures(self._folder) + lectures(self._recovery)
        return [scene for lecture in every for scene in lecture.scenes if len(owners(scene)) > 1]

    def balance(self):
        """Start afresh from what there now is, so that one loss is reported once."""
        self._saved = held(self._folder)
        self._owed -= self.lost() | (self._may_be_lost - self._saved)
        self._typists = {w: each for w, each in self._typists.items() if w not in self._saved}
        self._fresh, self._may_be_lost = set(), set()
