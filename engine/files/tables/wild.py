"""Values that are no measurements: codes for "missing", and lone values far from the rest."""

import numpy as np

from ...arrays import Bools, Floats, Ints

# 99, 999, 99.9, 999.99 and so on, with either sign, and also as single precision has them
_WRITTEN = [
    f"{s}{'9' * whole}.{'9' * part}" for s in "+-" for whole in range(2, 11) for part in range(4)
]
_SHORT = [each for each in _WRITTEN if each.count("9") <= 6]  # longer ones would round up
_NINES = np.union1d(np.array(_WRITTEN, float), np.array(_SHORT, np.float32))
_MOST_FAR = 5
_LEAST_SPANS = 4  # the gap before a far value, in units of the range of the rest
_FLUKE = 0.001  # the chance that a tail goes further than it is thought to reach


def find_wild(values: Floats) -> tuple[Floats, Floats]:
    """The codes and the far values among these finite numbers."""
    distinct, sizes = np.unique(values, return_counts=True)
    # Nines are set aside first, so that a code and a far value cannot hide each other.
    nines = _nines(distinct)
    rest, weights = np.delete(distinct, nines), np.delete(sizes, nines)
    low, high = _far_above(-rest[::-1], weights[::-1]), len(rest) - _far_above(rest, weights)
    far = np.r_[:low, high : len(rest)]
    repeated = weights[far] > 2  # no slip is made the same way so often
    codes = _standing_clear(distinct[nines], sizes[nines], rest[low:high])
    return np.union1d(codes, rest[far[repeated]]), rest[far[~repeated]]


def find_codes(values: Floats) -> Floats:
    """The codes that are written in nines, which can be told even among a few classes."""
    distinct, sizes = np.unique(values, return_counts=True)
    nines = _nines(distinct)
    return _standing_clear(distinct[nines], sizes[nines], np.delete(distinct, nines))


def _nines(rising: Floats) -> Ints:
    near = np.unique(np.searchsorted(rising, _NINES))
    near = near[near < len(rising)]
    return near[np.isin(rising[near], _NINES)]


def _standing_clear(nines: Floats, sizes: Ints, rest: Floats) -> Floats:
    """The nines that lie well clear of the other values. An age or a price of 99 is real."""
    if len(rest) < 2:
        return nines[:0]
    low, high = rest[0], rest[-1]
    # Measurements that seldom repeat do not land on one outlying value again and again.
    needed = np.where((sizes > 2) & (len(rest) > 30), 0.5, 1) * (high - low)
    clear: Bools = np.maximum(nines - high, low - nines) > needed
    return np.extract(clear | ((nines < 0) & (low >= 0)), nines)


def _far_above(distinct: Floats, sizes: Ints) -> int:
    """How many of the highest values lie beyond a gap that the tail below cannot explain."""
    n = int(sizes.sum())
    few = min(max(n // 25, 1), _MOST_FAR)
    for k in range(min(few, len(distinct) - 5), 0, -1):
        rest, rows = distinct[:-k], int(sizes[-k:].sum())
        # Many equal values are a code among measurements, but a level among a few levels.
        is_code = k == 1 and distinct[-1] != 0 and len(rest) >= 20 and 3 * rows < n
        if rows > few and not is_code:
            continue
        # Zeros that most rows have, with values rising from them, are the foot of a tail.
        is_foot = 2 * sizes[0] > n and 2 * (rest[1] - rest[0]) < rest[-1] - rest[0]
        skip = 0 if is_foot else min(few, len(rest) // 10)  # whatever is wild at the other end
        span = float(rest[-1] - rest[skip])
        spans = float(distinct[-k] - rest[-1]) / span / max(20 / n, 1)
        if spans <= _LEAST_SPANS:
            continue
        fullness = _fullness((rest[skip:] - rest[skip]) / span, sizes[skip:-k])
        if spans * fullness**4 > _LEAST_SPANS or not _tail_reaches(rest, float(distinct[-k])):
            return k
    return 0


def _fullness(fractions: Floats, weights: Ints) -> float:
    """About 1 or more if values fill their range, as heights do. Incomes huddle at its foot."""
    mean = np.average(fractions, weights=weights)
    return float(min(3 * mean, 9 * np.average(abs(fractions - mean), weights=weights)))


def _tail_reaches(rising: Floats, value: float) -> bool:
    """Whether a power law, the heaviest of honest tails, could go on from these to the value.

    In one, the log of the ratio between neighbours, times its rank from the top, is exponentially
    distributed. Hill's estimator is their mean.
    """
    m = min(len(rising) // 4, 50)
    logs = np.log(np.append(rising[-m - 1 :], value) - rising[(len(rising) - 1) // 2])[::-1]
    steps = -np.diff(logs) * np.arange(1, m + 2)
    return bool(steps[0] < steps[1:].sum() * (_FLUKE ** (-1 / m) - 1))
