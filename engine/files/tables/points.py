"""Choosing x, y and label from a table."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ...arrays import Bools
from ...errors import LecternError
from ...text.numbers import count
from ..refusals import listed, quoted
from .cells import as_class_name, clean, read_number
from .guess import guess_features, guess_label
from .layout import NO_LABEL
from .profile import profiles
from .settled import as_points, columns_of
from .table import Column, Points, Table
from .wild import find_codes, find_wild

MOST_CLASSES = 100
LARGEST = 1e100  # so that squares, and sums of squares, stay finite


def guess(table: Table, x: str = "", y: str = "", label: str = "") -> tuple[str, str, str]:
    """Values for the settings x, y and label. Those given are kept, and the rest are guessed."""
    across, up, classes = _choose(table, x, y, label)
    return across.name, up.name, classes.name if classes else NO_LABEL


def select(
    table: Table,
    x: str = "",
    y: str = "",
    label: str = "",
    minus_one: str = "auto",
    wild: str = "auto",
) -> Points:
    """The rows that have both x and y. The arguments are the settings of the same names."""
    if table.settled and (x, y, label) == columns_of(table):
        return as_points(table)
    across, up, named = _choose(table, x, y, label)
    for column in (across, up):
        if column.levels:
            raise LecternError(
                f"The column {quoted(column.name)} holds text, such as "
                f"{quoted(column.levels[-1])}. Choose columns of numbers for x and y."
            )
    if across is up:
        raise LecternError(f"x and y are both {quoted(up.name)}. Choose two different columns.")
    kept = (np.abs(across.values) <= LARGEST) & (np.abs(up.values) <= LARGEST)
    if not kept.any():
        raise LecternError(
            f"No row of {table.name} has finite numbers in both {quoted(across.name)} and "
            f"{quoted(up.name)}. Choose other columns."
        )
    notices = [*_skipped(across, up, kept)]
    left_out = np.zeros_like(kept)
    for column in (across, up) if wild == "auto" else ():
        rows, remarks = _wild_rows(table, column, kept)
        left_out |= rows
        notices += remarks
    kept &= ~left_out
    if not kept.any():
        raise LecternError(
            f"Every row of {table.name} has a code for “missing” in {quoted(across.name)} or "
            f"{quoted(up.name)}. Choose other columns."
        )
    xy, strays = (np.stack([across.values[rows], up.values[rows]]) for rows in (kept, left_out))
    unlabelled = np.full(xy.shape[1], -1)
    points = Points(
        xy, unlabelled, (), (across.name, up.name), (*notices, *table.notices), wild=strays
    )
    return _labelled(points, named, kept, minus_one, wild) if named else points


def _wild_rows(table: Table, column: Column, kept: Bools) -> tuple[Bools, list[str]]:
    codes, far = find_wild(column.values[kept])
    coded, lone = (np.isin(column.values, each) & kept for each in (codes, far))
    notices = []
    if len(codes):
        rows = np.flatnonzero(coded)
        notices.append(
            f"Skipped {count(len(rows), 'row')} in which {quoted(column.name)} is "
            f"{_written(codes, ' or ')}, a code for “missing”: "
            f"{'first ' if len(rows) > 1 else ''}{_place(table, int(rows[0]))}."
        )
    if len(far):
        places = (
            f"{_written([column.values[i]])} {_place(table, i)}" for i in lone.nonzero()[0].tolist()
        )
        notices.append(
            f"Left out, as far from the rest of {quoted(column.name)}: {', '.join(places)}."
        )
    return coded | lone, notices


def _place(table: Table, row: int) -> str:
    return f"in row {row + 1:,}" if table.lines is None else f"on line {table.lines[row]:,}"


def _written(values: Iterable[float], between: str = "") -> str:
    return between.join(f"{value:.12g}" for value in values)


def _choose(table: Table, x: str, y: str, label: str) -> tuple[Column, Column, Column | None]:
    across, up = (_find(table, key) if key else None for key in (x, y))
    is_none = label.lower() == NO_LABEL and all(each.name != label for each in table.columns)
    classes = _find(table, label) if label and not is_none else None
    wanted = (across is None) + (up is None)
    free = [each for each in profiles(table) if each.column not in (across, up, classes)]
    if not label:
        classes = guess_label(free, wanted)
    features = guess_features([each for each in free if each.column is not classes], wanted)
    if len(features) < wanted:
        raise LecternError(f"{table.name} needs two columns of numbers, besides any label.")
    return across or features[0], up or features[-1], classes


def _find(table: Table, key: str) -> Column:
    """A column by its exact name, else in any case, else by number, else ignoring punctuation."""
    columns, key = table.columns, clean(key)
    matches = (
        *(each for each in columns if each.name == key),
        *(each for each in columns if each.name.casefold() == key.casefold()),
        *(each for i, each in enumerate(columns, 1) if str(i) == key),
        *(each for each in columns if _bare(each.name) == _bare(key) and not read_number(key)),
    )
    if matches:
        return matches[0]
    names = listed([quoted(each.name) for each in columns], 20)
    raise LecternError(
        f"{table.name} has no column {quoted(key)}. "
        f"Use a number from 1 to {len(columns)}, or one of {names}."
    )


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name


def _labelled(points: Points, column: Column, kept: Bools, minus_one: str, wild: str) -> Points:
    values = column.values[kept]
    present, sizes = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(present) > MOST_CLASSES:
        raise LecternError(
            f"The column {quoted(column.name)} has more than {MOST_CLASSES} different values. "
            "For the label, choose a column of classes, or none."
        )
    names = [column.levels[int(v)] if column.levels else as_class_name(v) for v in present.tolist()]
    counted = Counter(dict(zip(names, sizes.tolist(), strict=True)))
    slips, remarks = _slips(counted)
    notices = [*remarks[:3], *filter(None, [column.doubt])]
    codes = find_codes(present) if wild == "auto" and not column.levels else np.empty(0)
    blanks = {name: counted.pop(name) for name in map(as_class_name, codes.tolist())}
    reading = minus_one if "-1" in counted else ""
    if reading == "auto":
        reading = "unlabelled" if _marks_unlabelled(counted) else "class"
        if reading == "unlabelled":
            blanks["-1"] = counted["-1"]
        elif counted.keys() == {"-1", "0", "1"}:
            notices.append("The label -1 is read as a class, beside 0 and 1.")
    notices += [
        f"The label {k} is read as no label, in {count(n, 'row')}." for k, n in blanks.items()
    ]
    unlabelled = {*blanks, *(["-1"] if reading == "unlabelled" else [])}
    classes = tuple(name for name in names if name not in unlabelled and name not in slips)
    places = {name: index for index, name in enumerate(classes)}
    indices = [places.get(slips.get(name, name), -1) for name in names]
    # NaN sorts after every value, and so takes the last index.
    labels = np.array([*indices, -1])[np.searchsorted(present, values)]
    return replace(
        points,
        labels=labels,
        classes=classes,
        notices=(*points.notices, *notices),
        minus_one=reading,
        wild_labels=int(np.isin(values, codes).sum()),
    )


def _marks_unlabelled(sizes: Counter[str]) -> bool:
    """−1 is a class where it belongs to the labels' own scale, as in ±1 or −1, 0, 1."""
    others = sizes.keys() - {"-1"}
    if len(others) == 1 or any(name.startswith("-") for name in others):
        return False
    return others != {"0", "1"} or 2 * sizes["-1"] >= sizes.total()


def _slips(sizes: Counter[str]) -> tuple[dict[str, str], list[str]]:
    """The class that each rare misspelling means, and notices. Aa and aa may be two classes."""
    commonest: dict[str, str] = {}
    slips, notices = {}, []
    for name, size in sizes.most_common():
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        usual = commonest.setdefault(key, name)
        if len(key) > 2 and 5 * size <= sizes[usual]:
            slips[name] = usual
            notices.append(f"{quoted(name)} is read as {quoted(usual)} in {count(size, 'row')}.")
        elif usual != name:
            notices.append(f"{quoted(usual)} and {quoted(name)} are kept as two classes.")
    return slips, notices


def _skipped(across: Column, up: Column, kept: Bools) -> Iterator[str]:
    lacking = int(np.count_nonzero(np.isnan(across.values) | np.isnan(up.values)))
    huge = int(np.count_nonzero(~kept)) - lacking
    where = f"{quoted(across.name)} or {quoted(up.name)}"
    if lacking:
        yield f"Skipped {count(lacking, 'row')} with no number in {where}."
    if huge:
        yield f"Skipped {count(huge, 'row')} in which {where} is infinite or beyond ±10¹⁰⁰."
