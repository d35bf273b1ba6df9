"""Which columns look like features, and which like classes."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats
from .layout import is_unnamed
from .table import Column, Table

_MOST_UNNAMED_CLASSES = 12
_MOST_NAMED_CLASSES = 100
_SAMPLE = 20_000

# These match a column's name in lower case, with single spaces between its words.
_LABEL = re.compile(
    r"\b(labels?|class(es)?|target|species|outcome|category|cluster|group|diagnosis|variety"
    r"|survived|admit(ted)?|klasse|classe|clase|espèce|especie)\b|标签|类别"
)
_BOOKKEEPING = re.compile(
    r"(.* )?(id|idx|uid|no|nr|num|number|year|date|timestamp)( \d)?|(id|date|unnamed) .*"
    r"|index|row ?(names?|id)?|obs|observation|sample|case|subject|yr|jahr|année|año|#"
)
_NOT_CLASSES = re.compile(r"(.* )?(comments?|notes?|remarks?|split|fold|units?)")
_AXES = (("x 0", "x 1"), ("x 1", "x 2"), ("x", "y"))


class Profile:
    """What a column's name and a sample of its values say about it."""

    def __init__(self, table: Table, position: int) -> None:
        self.column = table.columns[position]
        self._table, self._position = table, position
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-zD]|\d)", " ", self.column.name)
        self.words = " ".join(re.findall(r"[^\W_]+|^#$", spaced.lower()))

    @cached_property
    def _sample(self) -> Floats:
        values = self.column.values
        if len(values) > _SAMPLE:
            values = values[np.random.default_rng(0).integers(len(values), size=_SAMPLE)]
        return values[np.isfinite(values)]

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self._sample))

    @cached_property
    def _whole(self) -> bool:
        return bool((self._sample == self._sample.round()).all())

    @property
    def is_numeric(self) -> bool:
        return self.column.levels is None and self.distinct > 0

    @property
    def is_sparse(self) -> bool:
        return 2 * len(self._sample) < min(len(self.column.values), _SAMPLE)

    @property
    def is_named_label(self) -> bool:
        return bool(_LABEL.search(self.words))

    @cached_property
    def is_bookkeeping(self) -> bool:
        """A row number, an identifier, a year or a date."""
        if not self._whole or not self.distinct:
            return False
        if _BOOKKEEPING.fullmatch(self.words):
            return True
        if self.column.levels or any(self.words in pair for pair in _AXES):
            return False
        top = self.column.values[:_SAMPLE]
        top = top[np.abs(top) < 1e15]
        # Row numbers may skip or start again, but so do a few classes that take turns.
        share = 0.8 if self.distinct > _MOST_UNNAMED_CLASSES else 1
        counts_up = len(top) > 2 and np.mean(np.diff(top) == 1) >= share
        if not is_unnamed(self.column.name):
            return bool(counts_up)
        # pandas leaves its index unnamed beside named columns, even when it is shuffled.
        index = self._position == 0 and not is_unnamed(self._table.columns[-1].name)
        return bool(counts_up or index or ((top >= 1900) & (top <= 2100)).all())

    @cached_property
    def is_classes(self) -> bool:
        if self.is_named_label and self._whole and self.distinct:
            varied = self.distinct == len(self._sample) > _MOST_UNNAMED_CLASSES
            return self.distinct <= _MOST_NAMED_CLASSES and not varied
        fractions = not self._whole and not self.is_named_label
        if fractions or self.is_bookkeeping or _NOT_CLASSES.fullmatch(self.words):
            return False
        # Numbers must repeat more than words before they look like classes.
        most = len(self._sample) - 1 if self.column.levels else len(self._sample) // 2
        return 2 <= self.distinct <= min(max(most, 2), _MOST_UNNAMED_CLASSES)


def profiles(table: Table) -> list[Profile]:
    return [Profile(table, position) for position in range(len(table.columns))]


def guess_label(free: Sequence[Profile], features_wanted: int) -> Column | None:
    """By name; else the last column; else text; else the first column; else a 0/1 column."""
    axes = _named_axes(free)
    telling = [each for each in free if each.is_classes or (each.is_numeric and each.distinct > 1)]
    inner = [each for each in telling if not each.is_bookkeeping]
    rivals = free if any(each.is_named_label for each in free) else inner
    spare = sum(each.is_numeric for each in rivals) > features_wanted

    def merit(each: Profile) -> tuple[bool, ...]:
        first, last = each in inner[:1], each in inner[-1:]
        lettered = each.words in ("y", "z")
        return each.is_named_label, lettered, last, not each.is_numeric, first, each.distinct == 2

    available = [each for each in free if not each.is_numeric or (spare and each not in axes)]
    candidates = [each for each in available if each.is_classes and any(merit(each))]
    return max(candidates, key=merit).column if candidates else None


def guess_features(free: Sequence[Profile], wanted: int) -> list[Column]:
    """The first columns of measurements, and other numbers only if those are too few."""
    numeric = [each for each in free if each.is_numeric]

    def demerit(each: Profile) -> tuple[bool, ...]:
        return each.distinct < 2, each.is_bookkeeping, each.is_sparse, each.is_classes

    axes = _named_axes(numeric)
    best = sorted((each for each in numeric if each not in axes), key=demerit)
    # A year that has to serve as a feature keeps its place, so that it runs across.
    best[:2] = sorted(best[:2], key=numeric.index) if wanted == 2 and not axes else best[:2]
    return [each.column for each in (*axes, *best)][:wanted]


def _named_axes(free: Sequence[Profile]) -> list[Profile]:
    """The columns called x and y, or x1 and x2."""
    named = {each.words: each for each in free if each.is_numeric}
    return next(([named[x], named[y]] for x, y in _AXES if x in named and y in named), [])
