"""Which slide of a new version is which slide of the old one, by likeness of content and order.

1. Content that is the same, and occurs once, is that slide wherever it has gone.
2. So is content that is clearly more like one old slide than like any other.
3. difflib lines up the two versions around those, which tells equal slides apart.
4. The rest are paired by what likeness they have and by their places, mostly in doubt.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...progress import checkpoint

# Likeness is the cosine between two slides' words, with rare words counting most.
ALIKE = 0.45  # enough to recognise a slide anywhere
ALIKE_IN_PLACE = 0.3  # enough between the same neighbours; a title that no other has is worth this
FAINT = 0.15  # anything less is chance
CLEARLY = 0.7  # the most that the distance to the best may be, of that to the next best
NUMBER_WEIGHT = 0.5  # a number may be only that of a page or a section
Gap = tuple[list[int], list[int]]  # the new slides and the old that stand between the same two


class Fingerprint(NamedTuple):
    key: Hashable  # equal for slides that have not changed
    title: str
    words: tuple[str, ...]


class Match(NamedTuple):
    old: int
    sure: bool
    changed: bool


class Matching(NamedTuple):
    """Both are by the index of a new slide."""

    matches: dict[int, Match]
    nearest: dict[int, int]  # for one with no sure match, any old one that it most resembles


def match(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Matching:
    return _Matcher(old, new).matching()


class _Matcher:
    def __init__(self, old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> None:
        self._old, self._new = old, new
        self._pairs = _unique_pairs([each.key for each in old], [each.key for each in new])
        self._doubtful: set[int] = set()
        self._changed = [i for i in range(len(new)) if i not in self._pairs]
        self._likeness = _likeness(old, new, self._changed)

    def matching(self) -> Matching:
        self._pair_the_clearly_alike()
        self._pair_the_rest(self._line_up())
        matches = {
            i: Match(j, i not in self._doubtful, self._new[i].key != self._old[j].key)
            for i, j in self._pairs.items()
        }
        nearest = {
            i: int(row.argmax())
            for i, row in zip(self._changed, self._likeness, strict=True)
            if (i in self._doubtful or i not in matches) and row.max(initial=0) >= FAINT
        }
        return Matching(matches, nearest)

    def _unpaired(self) -> tuple[list[int], list[int], Floats]:
        """The new slides and the old ones that are left, and the likeness of each to each."""
        rows = [row for row, i in enumerate(self._changed) if i not in self._pairs]
        old = sorted(set(range(len(self._old))) - set(self._pairs.values()))
        return [self._changed[row] for row in rows], old, self._likeness[rows][:, old]

    def _pair_the_clearly_alike(self) -> None:
        new, old, likeness = self._unpaired()
        for row, column in enumerate(likeness.argmax(axis=1) if old else ()):
            best = likeness[row, column]
            if best >= ALIKE and 1 - best < CLEARLY * (1 - _rival(likeness, row, column)) - 1e-9:
                self._pairs[new[row]] = old[column]

    def _line_up(self) -> list[Gap]:
        """Pairs equal slides by their order, and returns the gaps that are left between pairs."""
        taken = set(self._pairs.values())
        old = [j if j in taken else (each.key,) for j, each in enumerate(self._old)]
        new = [self._pairs.get(i, (each.key,)) for i, each in enumerate(self._new)]
        gaps, at_an_edge = [], []
        for kind, olds, news in _stretches(old, new):
            if kind == "equal":
                at_an_edge += _outer_runs(news, new)
                self._pairs.update(zip(news, olds, strict=True))
            else:
                left = [i for i in news if i not in self._pairs]
                gaps.append((left, [j for j in olds if j not in taken]))
        # If one of several equal slides came, went or moved, it may be any with a new neighbour.
        news, olds, _ = self._unpaired()
        unsettled = {*(new[i] for i in news), *(old[j] for j in olds)}
        self._doubtful.update(i for i in at_an_edge if new[i] in unsettled)
        return gaps

    def _pair_the_rest(self, gaps: list[Gap]) -> None:
        new, old, likeness = self._unpaired()
        between = {i: olds for news, olds in gaps for i in news}
        in_place = {
            i: j for gap in gaps if len(gap[0]) == len(gap[1]) for i, j in zip(*gap, strict=True)
        }
        placed = np.equal.outer([in_place.get(i, -1) for i in new], old)
        worth = np.where(likeness >= FAINT, likeness, 0) + FAINT / 2 * placed
        # The likeliest first; of equals, the earliest.
        for cell in np.argsort(-worth, axis=None, kind="stable")[: np.count_nonzero(worth)]:
            row, column = divmod(int(cell), len(old))
            if not worth[row, column]:
                continue
            worth[row], worth[:, column], self._pairs[new[row]] = 0, 0, old[column]
            least = max(ALIKE_IN_PLACE, _rival(likeness, row, column) + 1e-9)
            if not (old[column] in between[new[row]] and likeness[row, column] >= least):
                self._doubtful.add(new[row])
            if len(self._pairs) == min(len(self._old), len(self._new)):
                return


def _unique_pairs(old: list[Hashable], new: list[Hashable]) -> dict[int, int]:
    """The new and the old index of each value that is once in both."""
    in_old, in_new, places = Counter(old), Counter(new), {each: j for j, each in enumerate(old)}
    return {i: places[each] for i, each in enumerate(new) if in_old[each] == in_new[each] == 1}


def _stretches(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> Iterator[tuple[str, list[int], list[int]]]:
    for kind, j, past_j, i, past_i in SequenceMatcher(None, old, new).get_opcodes():
        yield kind, list(range(j, past_j)), list(range(i, past_i))


def _outer_runs(stretch: list[int], labels: Sequence[Hashable]) -> list[int]:
    """The indices in the stretch's first and last run of equal labels."""
    runs = [list(run) for _, run in groupby(stretch, labels.__getitem__)]
    return runs[0] + runs[-1]


def _rival(likeness: Floats, row: int, column: int) -> float:
    """The greatest likeness that either of the two has to any other."""
    others = np.delete(likeness[row], column), np.delete(likeness[:, column], row)
    return float(np.concatenate(others).max(initial=0))


def _likeness(old: Sequence[Fingerprint], new: Sequence[Fingerprint], rows: list[int]) -> Floats:
    """The likeness of each of these new slides to every old one."""
    likeness = np.zeros((len(rows), len(old)))
    if not rows:
        return likeness
    in_old, in_new = (Counter(w for each in side for w in set(each.words)) for side in (old, new))
    slides = max(len(old), len(new))
    weights = {
        word: math.log((slides + 1) / n) * (NUMBER_WEIGHT if word.isdigit() else 1)
        for word, n in (in_old | in_new).items()
    }

    def unit_vector(slide: Fingerprint) -> dict[str, float]:
        length = math.hypot(*map(weights.__getitem__, set(slide.words)))
        return {word: weights[word] / length for word in slide.words}

    wanted, found = {word for i in rows for word in new[i].words}, defaultdict(list)
    for j, slide in enumerate(old):
        for word, weight in unit_vector(slide).items():
            if word in wanted:
                found[word].append((j, weight))
    index = {word: tuple(map(np.array, zip(*at, strict=True))) for word, at in found.items()}
    titled = _unique_pairs([each.title for each in old], [each.title for each in new])
    for done, (i, row) in enumerate(zip(rows, likeness, strict=True)):
        checkpoint("Comparing the slides", done / len(rows))
        for word, weight in unit_vector(new[i]).items():
            if word in index:
                row[index[word][0]] += weight * index[word][1]
        if new[i].title and i in titled:
            row[titled[i]] = max(row[titled[i]], ALIKE_IN_PLACE)
    return likeness
