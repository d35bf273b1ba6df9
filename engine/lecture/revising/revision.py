"""A new version of a lecture's source, merged with the work that has been done in the window."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from enum import Enum
from typing import Any, Self

from ...files.refusals import listed, quoted
from ..scene import Scene, Scenes
from .fingerprint import fingerprints, same_value
from .matching import Match, Matching, match

FROM_THE_SOURCE = "content", "title", "subtitle", "notes", "hidden", "side_words"
MOST_NAMED = 8  # scenes, in one sentence of a notice
Row = tuple[int | None, list[Scene]]  # a new slide's index; its scene, and the lecturer's after it


@dataclass(frozen=True, eq=False)
class Baseline:
    """The scenes as the source last gave them. Whatever differs from these is the lecturer's."""

    scenes: Scenes
    departed: Scenes = ()  # gone from the source, and remembered in case they come back


class Doubt(Enum):
    """What the lecturer is told. Each value is a sentence, with a place for the scenes' names."""

    MATCH = "Check that your notes, ink and other changes are on the right slide: {}."
    DEPARTED = "Gone from the file, and kept hidden with your changes: {}."
    CLASH = "Changed both here and in the file, so your version is kept hidden: {}."
    HELD_BACK = "Like a slide that you deleted or hid, so hidden until you show it: {}."
    STAYS_OUT = "Changed in the file, but still left out because you deleted it: {}."


@dataclass(frozen=True)
class Merged:
    scenes: Scenes
    baseline: Baseline
    doubts: Mapping[Doubt, list[Scene]]
    added: int
    removed: int

    @property
    def notice(self) -> str:
        """For the lecturer alone. It is empty if nothing is in doubt."""
        numbers = {scene.identity: f"scene {n} " for n, scene in enumerate(self.scenes, 1)}
        return " ".join(
            doubt.value.format(
                listed([numbers.get(s.identity, "") + quoted(s.name) for s in scenes], MOST_NAMED)
            )
            for doubt, scenes in self.doubts.items()
        )


@dataclass(frozen=True)
class Revision:
    """A source's new scenes, matched with its old ones. It is slow to make, and quick to merge."""

    before: Baseline
    new: Scenes
    matching: Matching  # with the old scenes, followed by the departed ones
    # The identity, in the baseline, of the scene that one in the window came from
    source_of: Callable[[Scene], object] = field(default=lambda scene: scene.identity)

    @classmethod
    def between(cls, before: Baseline, new: Scenes) -> Self:
        matches, nearest = match(*fingerprints(before.scenes + before.departed, new))
        # A departed scene has no place, so only a likeness brings it back.
        matches = {
            i: each
            for i, each in matches.items()
            if each.old < len(before.scenes) or each.sure or nearest.get(i) == each.old
        }
        return cls(before, new, Matching(matches, nearest))

    @property
    def is_cut_short(self) -> bool:
        """Whether the source has lost its end, as it has while an editor is still writing it."""
        last = len(self.before.scenes) - 1
        return len(self.new) <= last and all(m.old != last for m in self.matching.matches.values())

    def merged(self, window: Scenes) -> Merged:
        return _Merger(self, window).merged()


class _Merger:
    def __init__(self, revision: Revision, window: Scenes) -> None:
        self._revision, self._present = revision, len(revision.before.scenes)
        self._old = revision.before.scenes + revision.before.departed
        places = {scene.identity: j for j, scene in enumerate(self._old)}
        self._window = [(places.get(revision.source_of(scene)), scene) for scene in window]
        self._deleted = set(range(len(self._old))) - {j for j, _ in self._window}
        self._shown = {j for j, scene in self._window if not scene.hidden}
        # Only a slide that is surely one that the lecturer deleted is left out.
        self._matches: dict[int, Match] = {
            i: each
            for i, each in revision.matching.matches.items()
            if each.old not in self._deleted or (each.sure and each.old < self._present)
        }
        self._new = [
            _succeeding(self._old[self._matches[i].old], scene)
            if i in self._matches
            else replace(scene, identity=object())
            for i, scene in enumerate(revision.new)
        ]
        self._doubts: dict[Doubt, list[Scene]] = defaultdict(list)
        self._departed: dict[int, Scene] = {}

    def merged(self) -> Merged:
        becomes = {each.old: i for i, each in self._matches.items()}
        rows: list[Row] = [(None, [])]
        for j, scene in self._window:
            if j is None:
                rows[-1][1].append(scene)
            elif j in becomes:
                rows.append((becomes[j], self._revised(scene, becomes[j])))
            else:
                rows[-1][1].extend(self._left_behind(scene, j))
        scenes = tuple(scene for _, row in self._in_order(rows) for scene in row)
        matched = {each.old for each in self._revision.matching.matches.values() if each.sure}
        for j in self._deleted:
            if j in becomes and self._matches[becomes[j]].changed:
                self._doubts[Doubt.STAYS_OUT].append(self._new[becomes[j]])
            elif j not in matched and not self._old[j].hidden:
                self._departed[j] = self._old[j]
        return Merged(
            scenes,
            Baseline(tuple(self._new), tuple(self._departed.values())),
            self._doubts,
            added=len(self._new) - len(self._matches),
            removed=sum(j is not None and j not in becomes for j, _ in self._window),
        )

    def _revised(self, own: Scene, i: int) -> list[Scene]:
        """The scene with the source's changes, and a hidden copy if both changed the same part."""
        old, new = self._old[self._matches[i].old], self._new[i]
        theirs, ours = _changes(old, new), _changes(old, own)
        if not (ours or own.ink) and own.identity is new.identity:
            return [new]
        if "notes" in theirs:
            theirs["notes"] = _merged_notes(old.notes, new.notes, own.notes)
        revised = replace(own, **theirs) if theirs else own
        if (ours or own.ink) and not self._matches[i].sure:
            self._doubts[Doubt.MATCH].append(revised)
        if all(
            same_value(theirs[key], ours[key]) for key in theirs.keys() & ours.keys() - {"notes"}
        ):
            return [revised]
        self._doubts[Doubt.CLASH].append(kept := replace(own, hidden=True, identity=object()))
        return [revised, kept]

    def _left_behind(self, own: Scene, j: int) -> list[Scene]:
        """What stays of a scene that the source no longer has."""
        old = self._departed[j] = self._old[j]
        if j >= self._present:
            return [own]
        if not (own.ink or _changes(old, own)):
            del self._departed[j]
            return []
        if not own.hidden:  # as if the source had hidden it, so that it shows if it comes back
            self._departed[j], own = replace(old, hidden=True), replace(own, hidden=True)
        self._doubts[Doubt.DEPARTED].append(own)
        return [own]

    def _arriving(self, i: int) -> Scene:
        """A new slide. It is held back if it may be one that the lecturer deleted or hid."""
        matches, nearest = self._revision.matching
        j = matches[i].old if i in matches and matches[i].sure else nearest.get(i)
        if j is None or j in self._shown or self._old[j].hidden or self._new[i].hidden:
            return self._new[i]
        self._doubts[Doubt.HELD_BACK].append(held := replace(self._new[i], hidden=True))
        return held

    def _in_order(self, rows: list[Row]) -> list[Row]:
        """The window's order; but a slide that is new, or has moved in the source, goes after the
        one before it there.
        """
        present = {each.old: i for i, each in self._matches.items() if each.old < self._present}
        order = [present[j] for j in sorted(present)]
        blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
        steady = {None, *(i for start, _, size in blocks for i in order[start : start + size])}
        own: dict[int | None, list[Row]] = defaultdict(list)
        for row in rows:
            own[row[0]].append(row)
        following: dict[int | None, list[Row]] = defaultdict(list)
        anchor = None
        for i in range(len(self._new)):
            if i not in steady:
                following[anchor] += own[i] if i in self._matches else [(i, [self._arriving(i)])]
            elif own[i]:
                anchor = i
        return [
            each for row in rows if row[0] in steady for each in (row, *following.pop(row[0], ()))
        ]


def _changes(old: Scene, new: Scene) -> dict[str, Any]:
    values = ((key, getattr(new, key)) for key in FROM_THE_SOURCE)
    return {key: value for key, value in values if not same_value(value, getattr(old, key))}


def _succeeding(old: Scene, new: Scene) -> Scene:
    """The new scene, with the old one's identity and every part of it that has not changed."""
    return replace(old, **changes) if (changes := _changes(old, new)) else old


def _merged_notes(old: str, new: str, own: str) -> str:
    """The source's notes are replaced, but not what the lecturer has typed."""
    if own in (old, new):
        return new
    if old and f"\n{old}\n" in f"\n{own}\n":
        return f"\n{own}\n".replace(f"\n{old}\n", f"\n{new}\n", 1).strip("\n")
    return "\n\n".join(filter(None, (own, new)))
