"""What a column's name and a sample of its values say about it."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from .layout import is_unnamed
from .table import Table
from .wild import find_codes

FEW = 12  # so few values may be classes on no further evidence
_MOST_UNNAMED_CLASSES = 32
_MOST_NAMED_CLASSES = 100
_SAMPLE = 20_000

# These match a column's name in lower case, with single spaces between its words.
_OUTCOME = re.compile(
    r"\b(labels?|target|species|outcome|diagnosis|survived|admit(ted)?|espèce|especie)\b|标签"
)
_GROUPING = re.compile(r"\b(class(es)?|category|cluster|group|variety|klasse|classe|clase)\b|类别")
_CATEGORY = re.compile(
    r"(.* )?(origin|type|kind|sort|region|country|site|brand|breed|cultivar|colou?r|status|code)"
)
_BOOKKEEPING = re.compile(
    r"(.* )?(id|idx|uid|no|nr|num|number|year|date|timestamp)( \d)?|(id|date|unnamed) .*"
    r"|index|row ?(names?|id)?|obs|observation|sample|case|subject|yr|jahr|année|año|#"
)
_MOMENT = re.compile(r"(.* )?(date|time|datetime|timestamp)")
_SPLIT = r"train(ing)?|test(ing)?|val(id(ation)?)?|dev|hold ?out"
_NOT_CLASSES = re.compile(
    rf"(.* )?(comments?|notes?|remarks?|units?|split|fold)|((is|in) )?({_SPLIT})( set| flag)?"
)


class Profile:
    def __init__(self, table: Table, position: int, rows: Ints | slice) -> None:
        self.column = table.columns[position]
        self.is_target = self.column.name == table.target
        self._is_last = position == len(table.columns) - 1
        self._table, self._position, self._rows = table, position, rows
        self.words = _words(self.column.name)

    @cached_property
    def values(self) -> Floats:
        """Its sample, from the same rows as every other column's, with NaN for any kind of gap."""
        values = self.column.values[self._rows]
        usable = abs(values) < 1e100
        if not self.column.levels:
            usable &= ~np.isin(values, find_codes(values[usable]))
        return np.where(usable, values, np.nan)

    @cached_property
    def _sample(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def _sizes(self) -> Ints:
        return np.unique(self._sample, return_counts=True)[1]

    @cached_property
    def _whole(self) -> bool:
        return bool((self._sample == self._sample.round()).all())

    @property
    def distinct(self) -> int:
        return len(self._sizes)

    @property
    def filled(self) -> float:
        return len(self._sample) / len(self.values)

    @property
    def commonest_share(self) -> float:
        return float(self._sizes.max() / len(self._sample))

    @property
    def is_numeric(self) -> bool:
        return self.column.levels is None and self.distinct > 0

    @property
    def is_sparse(self) -> bool:
        return self.filled < 0.5

    @property
    def is_mixed(self) -> bool:
        """Ticket numbers and the like: a measurement has few different words among its numbers."""
        return self.column.words > max(len(self.values) / 50, 2)

    @property
    def is_described(self) -> bool:
        """Its name says more than k, V3 or Column 3 does."""
        return not re.fullmatch(r"([a-z]|col|column)? ?\d*", self.words)

    @property
    def is_numbered_feature(self) -> bool:
        return bool(re.fullmatch(r"x \d{1,4}", self.words))

    @cached_property
    def label_name(self) -> int:
        return 0 if self._is_split else label_name(self.column.name)

    @property
    def _is_split(self) -> bool:
        levels = self.column.levels or ()
        return len(levels) > 1 and all(re.fullmatch(_SPLIT, each.lower()) for each in levels)

    @cached_property
    def is_bookkeeping(self) -> bool:
        """A row number, an identifier, a year or a date."""
        if _MOMENT.fullmatch(self.words) and (abs(self._sample - 45_000) < 15_000).all():
            return True  # days since 1900, as spreadsheets count them
        if not self._whole or not self.distinct:
            return False
        if _BOOKKEEPING.fullmatch(self.words):
            return True
        if self.column.levels or self.is_numbered_feature or self.words in ("x", "y"):
            return False
        top = self._top
        # Row numbers may skip or start again, but so do a few classes that take turns.
        most = _MOST_UNNAMED_CLASSES if self._is_last and self._sizes.min() > 2 else FEW
        share = 0.8 if self.distinct > most else 1
        counts_up = len(top) > 2 and np.mean(np.diff(top) == 1) >= share
        if not is_unnamed(self.column.name):
            return bool(counts_up)
        # pandas leaves its index unnamed beside named columns, even when it is shuffled.
        others = self._table.columns[1:]
        named = any(not is_unnamed(c.name) and c.name != self._table.target for c in others)
        index = self._position == 0 and named
        return bool(counts_up or index or ((top >= 1900) & (top <= 2100)).all())

    @property
    def _top(self) -> Floats:
        top = self.column.values[:_SAMPLE]
        return top[np.abs(top) < 1e15]

    @cached_property
    def is_serial(self) -> bool:
        """Long whole numbers that hardly repeat and, unlike prices, are not round."""
        sample = self._sample
        long = self._whole and sample.min() >= 0 and np.median(sample) >= 10_000
        varied = self.distinct >= 0.9 * len(sample) or self.distinct > _SAMPLE / 2
        return bool(long and varied and np.mean(sample % 10 == 0) < 0.5)

    @property
    def is_spread_evenly(self) -> bool:
        """True of numbers that are handed out, but not of incomes, which crowd together."""
        low, first, third, high = np.percentile(self._sample, (0, 25, 75, 100))
        return bool(third - first > 0.4 * (high - low))

    @property
    def is_placed_as_key(self) -> bool:
        steps = np.diff(self._top)
        rises = np.count_nonzero(steps > 0) >= 0.8 * len(steps)
        return self._position == 0 and bool(rises or is_unnamed(self.column.name))

    @cached_property
    def is_few(self) -> bool:
        return self.is_classes and (self.distinct <= FEW or self.label_name > 0)

    @cached_property
    def is_classes(self) -> bool:
        """Its values repeat as classes do."""
        named = self.label_name or self.is_target
        if named and self._whole and self.distinct:
            varied = self.distinct > max(len(self._sample) / 2, FEW)
            return self.distinct <= _MOST_NAMED_CLASSES and not varied
        if self.is_bookkeeping or _NOT_CLASSES.fullmatch(self.words) or self._is_split:
            return False
        if not self._whole and not named:
            return False
        # Numbers must repeat more than words before they look like classes.
        most = len(self._sample) - 1 if self.column.levels else len(self._sample) // 2
        if FEW < self.distinct <= min(most, _MOST_UNNAMED_CLASSES):
            # So many classes are words, or come last and are numbered from the start.
            low, high = self._sample.min(), self._sample.max()
            numbered = self._whole and low in (-1, 0, 1) and high - low <= self.distinct
            return bool(self.column.levels or (self._is_last and numbered))
        return 2 <= self.distinct <= min(max(most, 2), FEW)

    @property
    def has_no_rare_value(self) -> bool:
        """Its highest value is common too, whereas a count thins out towards the top."""
        return bool(self._sizes[-1] >= max(2, self._sizes.max() / 20))

    @property
    def is_coded(self) -> bool:
        """Its numbers stand for kinds: by its name, or as they dip and rise, unlike a count's."""
        sizes, falls = self._sizes, np.diff(self._sizes) < 0
        dips = len(sizes) <= 4 and 2 * sizes.max() > sizes.sum() and (falls[:-1] > falls[1:]).any()
        return bool(dips or _CATEGORY.fullmatch(self.words))

    @property
    def is_in_runs(self) -> bool:
        """The file lists one class after another."""
        return bool(np.count_nonzero(np.diff(self._top)) < self.distinct)

    def separates(self, others: Sequence["Profile"]) -> bool:
        """Its groups account for most of the variance of some other column."""
        # Many whole numbers may be a measurement that merely correlates with another.
        least = 0.8 if self.is_numeric and self.distinct > FEW else 0.5
        return any(_explained(self.values, o.values) >= least for o in others if o is not self)


def profiles(table: Table) -> list[Profile]:
    n = table.height
    rows = np.random.default_rng(0).integers(n, size=_SAMPLE) if n > _SAMPLE else slice(None)
    return [Profile(table, position, rows) for position in range(len(table.columns))]


def label_name(name: str) -> int:
    """How surely it is a label's name, from 0. A class or a group may be a mere feature."""
    words = _words(name)
    tests = _GROUPING.search, _OUTCOME.search, _GROUPING.fullmatch, _OUTCOME.fullmatch
    ranks = (rank for rank, test in enumerate(tests, 1) if test(words))
    return 0 if _NOT_CLASSES.fullmatch(words) else max(ranks, default=0)


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-zD])|(?<=[a-zX])(?=\d)", " ", name)
    return " ".join(re.findall(r"[^\W_]+|^#$", spaced.lower()))


def _explained(groups: Floats, values: Floats) -> float:
    """The adjusted R² of the groups' means, which is about 0 by chance."""
    both = ~np.isnan(groups + values)
    _, group, sizes = np.unique(groups[both], return_inverse=True, return_counts=True)
    values = values[both]
    if len(values) <= len(sizes) or not (total := values.var(ddof=1)):
        return 0
    residuals = values - (np.bincount(group, values) / sizes)[group]
    return float(1 - residuals @ residuals / (len(values) - len(sizes)) / total)
