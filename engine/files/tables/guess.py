"""Which columns to take as features, and which as classes."""

from collections.abc import Sequence

from .profile import FEW, Profile
from .table import Column

_MOST_WITNESSES = 50


def guess_label(free: Sequence[Profile], features_wanted: int) -> Column | None:
    """The label: as the file declares; else by name; else the last, text, the first, or 0/1."""
    if declared := [each for each in free if each.is_target]:
        spare = sum(each.is_numeric for each in free if not each.is_target) >= features_wanted
        return declared[0].column if spare and declared[0].is_classes else None
    axes = _named_axes(free)
    telling = [each for each in free if each.is_classes or (each.is_numeric and each.distinct > 1)]
    inner = [each for each in telling if not each.is_bookkeeping]
    rivals = free if any(each.label_name for each in free) else inner
    spare = sum(each.is_numeric for each in rivals) > features_wanted
    witnesses = [each for each in inner if each.is_numeric][:_MOST_WITNESSES]

    def merit(each: Profile) -> tuple[int, ...]:
        first, last = each in inner[:1], each in inner[-1:]
        lettered = each.words in ("y", "z")
        return each.label_name, lettered, last, not each.is_numeric, first, each.distinct == 2

    def is_credible(each: Profile) -> bool:
        """Counts and ages repeat as classes do, but they do not part the points into groups."""
        if each.label_name:
            return True
        if each.is_numbered_feature and each not in inner[-1:]:
            return False
        if each.distinct > FEW:
            return each.has_no_rare_value and each.separates(witnesses)
        if not each.is_numeric or each.distinct == 2 or not each.is_described:
            return True
        return each.has_no_rare_value and (
            each.is_in_runs or each.is_coded or each.separates(witnesses)
        )

    def rank(each: Profile) -> tuple[int, ...]:
        return each.label_name, not each.is_sparse, *merit(each)

    available = [each for each in free if not each.is_numeric or (spare and each not in axes)]
    candidates = [each for each in available if each.is_classes and any(merit(each))]
    ranked = sorted(candidates, key=rank, reverse=True)
    return next((each.column for each in ranked if is_credible(each)), None)


def guess_features(free: Sequence[Profile], wanted: int) -> list[Column]:
    """The first full columns of measurements, and other numbers only if those are too few."""
    numeric = [each for each in free if each.is_numeric]
    serials = [each for each in numeric if each.is_serial]

    def demerit(each: Profile) -> tuple[float, ...]:
        is_key = serials == [each] and each.is_placed_as_key
        return (
            each.distinct < 2,
            each.is_bookkeeping or each.is_mixed or is_key,
            each.is_sparse,
            each.distinct == 2,
            max(round(each.commonest_share, 1), 0.5),
            each.is_few,
            serials == [each] and each.is_spread_evenly,
            each.filled < 0.75,
            not each.is_numbered_feature,
        )

    axes = _named_axes(numeric)
    best = sorted((each for each in numeric if each not in axes), key=demerit)
    # A year that has to serve as a feature keeps its place, so that it runs across.
    best[:2] = sorted(best[:2], key=numeric.index) if wanted == 2 and not axes else best[:2]
    return [each.column for each in (*axes, *best)][:wanted]


def _named_axes(free: Sequence[Profile]) -> list[Profile]:
    """The columns called x and y, or x1 and x2 where they have no fellows."""
    usable = [each for each in free if each.is_numeric and not each.is_sparse]
    numbered = [each for each in usable if each.is_numbered_feature]
    if len(numbered) == 2:
        return sorted(numbered, key=lambda each: int(each.words[2:]))
    named = {each.words: each for each in usable if not each.is_target}
    return [named["x"], named["y"]] if {"x", "y"} <= named.keys() else []
