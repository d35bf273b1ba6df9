"""Checks captions and shapes against their own annotations, before the window draws them.

They may come from a lecturer's code, or from a file, where a record is a dict that names its class
under `KIND`. Only the classes that the annotations name are ever built.
"""

import math
import types
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np

from ..core.caption import Caption
from ..core.derivation import Line
from ..core.slide import MOST_PANELS, Derivation, Panel
from ..errors import LecternError
from ..plots import shapes
from ..plots.colours import checked
from ..plots.extent import Extent
from ..plots.scatter import Dots
from ..plots.shapes import Chart, Group, Key
from ..text.tex import typeset

KIND = "is"
MOST_MARKS = 5_000
MOST_POINTS = 500_000
MOST_PIXELS = 4096 * 4096
MOST_LETTERS = 2_000
LARGEST_SIZE = 2_000  # pixels, of a marker, a pen or a letter
Check = Callable[[Any], Any]

_SCALARS: dict[type, tuple[str, tuple[type, ...]]] = {
    str: ("a string", (str,)),
    bool: ("True or False", (bool, np.bool_, int)),
    int: ("a whole number", (int, np.integer)),
    float: ("a number", (float, int, np.floating, np.integer)),
}
_POINTS = {"Box": 2, "Arrow": 2, "Paragraph": 2, "Formula": 2, "Ellipse": 3}
_POINTS |= dict.fromkeys(("Text", "Label", "Badge", "Pie"), 1)


class Card(NamedTuple):
    """What the class sees of a panel."""

    title: str
    name: str
    note: str | Sequence[Key]
    share: float
    picture: Chart | Derivation

    @classmethod
    def of(cls, panel: Panel) -> "Card":
        return cls(panel.title, panel.name, panel.note, panel.share, panel.picture)


def conforming(hint: Any, value: Any, name: str) -> Any:
    """The value as that type, or a LecternError that calls it `name`."""
    try:
        return _check_for(hint)(value)
    except ValueError as expected:
        raise LecternError(f"{name} {expected}.") from None


def check_size(cards: Sequence[Card]) -> None:
    """Refuses a slide that would stall the window."""
    if not 0 < len(cards) <= MOST_PANELS:
        raise LecternError(f"A slide has from 1 to {MOST_PANELS} panels.")
    marks = points = pixels = 0
    for shape in within([card.picture for card in cards]):
        count = shape.xy.shape[1] if hasattr(shape, "xy") else 0
        marks += count if isinstance(shape, shapes.Markers) else 1
        points += count
        if isinstance(shape, shapes.Image):
            pixels += shape.pixels[..., 0].size
        elif isinstance(shape, shapes.Cloud):
            points += shape.dots.xy.shape[1] if shape.dots.image is None else MOST_POINTS // 100
    for found, most, what, remedy in (
        (marks, MOST_MARKS, "shapes", "One call of `points` or `lines` draws many at once."),
        (points, MOST_POINTS, "points on lines", "Draw every tenth, say."),
        (pixels, MOST_PIXELS, "pixels in images", "Shrink them."),
    ):
        if found > most:
            raise LecternError(f"The slide has {found:,} {what}; the limit is {most:,}. {remedy}")


def within(drawn: Sequence[Any]) -> Iterator[Any]:
    """These shapes, and all those inside them."""
    for shape in drawn:
        yield shape
        if isinstance(shape, Chart | Group):
            yield from within(shape.shapes)


def field_names(kind: type) -> tuple[str, ...]:
    """The names of the fields of a dataclass or a named tuple."""
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else vars(kind)["_fields"]
    return tuple(names)


def _refuse(expected: str, value: Any) -> ValueError:
    shown = "an array" if isinstance(value, np.ndarray) else f"{value!r:.40}"
    return ValueError(f"must be {expected}, not {shown}")


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and (is_dataclass(hint) or hasattr(hint, "_fields"))


@cache
def _check_for(hint: Any) -> Check:
    origin, parts = get_origin(hint), get_args(hint)
    if hasattr(origin or hint, "__value__"):  # a `type` alias, as numpy's NDArray is
        hint = getattr(origin or hint, "__value__")  # noqa: B009
        origin = get_origin(hint)
    if hint in _SCALARS:
        return _scalar(hint)
    if _is_record(hint):
        return _record(hint)
    if origin in (Union, types.UnionType):
        return _either(parts)
    if origin is Literal:
        return _only(" or ".join(map(repr, parts)), lambda each: str(each) in parts)
    if origin in (tuple, list, Sequence):
        return _sequence(origin, parts)
    if origin is np.ndarray:
        return _only("an array", lambda x: type(x) is np.ndarray and x.dtype.kind in "biuf")
    if origin or hint is Any:  # a mapping or a function, which only a control holds
        return _only("something else", lambda each: isinstance(each, origin or object))
    return _only(f"a {hint.__name__}", lambda each: isinstance(each, hint))


def _only(expected: str, holds: Callable[[Any], bool]) -> Check:
    def check(value: Any) -> Any:
        if not holds(value):
            raise _refuse(expected, value)
        return value

    return check


def _scalar(kind: type) -> Check:
    expected, accepted = _SCALARS[kind]

    def check(value: Any) -> Any:
        if not (isinstance(value, accepted) or (isinstance(value, float) and kind is int)):
            raise _refuse(expected, value)
        if isinstance(value, str) and len(value) > MOST_LETTERS:
            raise ValueError(f"has more than {MOST_LETTERS:,} characters")
        if kind is int and isinstance(value, float) and not value.is_integer():
            raise _refuse(expected, value)
        return kind(value)

    return check


def _sequence(origin: Any, parts: tuple[Any, ...]) -> Check:
    fixed = origin is tuple and parts[-1] is not ...
    expected = f"{len(parts)} values" if fixed else "a tuple or a list"

    def check(value: Any) -> Any:
        if not isinstance(value, tuple | list | np.ndarray) or (fixed and len(value) != len(parts)):
            raise _refuse(expected, value)
        items = (_check_for(parts[i * fixed])(each) for i, each in enumerate(value))
        return list(items) if origin is list else tuple(items)

    return check


def _either(options: tuple[Any, ...]) -> Check:
    records = {each.__name__: each for each in options if _is_record(each)}
    others = [each for each in options if not _is_record(each) and each is not type(None)]

    def check(value: Any) -> Any:
        name = value.get(KIND) if isinstance(value, dict) else type(value).__name__
        if value is None and type(None) in options:
            return None
        if name in records:
            return _check_for(records[name])(value)
        refusals = []
        for option in others:
            try:
                return _check_for(option)(value)
            except ValueError as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else _refuse(" or ".join(records)[:60], value)

    return check


def _record(kind: type) -> Check:
    @cache
    def checks() -> dict[str, Check]:  # not at once, since a chart holds charts
        hints = get_type_hints(kind)
        return {name: _check_for(hints[name]) for name in field_names(kind)}

    def check(value: Any) -> Any:
        if isinstance(value, kind):
            value = {name: getattr(value, name) for name in checks()}
        elif not isinstance(value, dict) or value.get(KIND) != kind.__name__:
            raise _refuse(f"a {kind.__name__}", value)
        given = {}
        for name, check_field in checks().items():
            try:
                if name in value:  # a field that is newer than the file takes its default
                    given[name] = check_field(value[name])
                    _check_field(kind.__name__, name, given[name])
            except ValueError as expected:
                raise LecternError(f"{kind.__name__}: `{name}` {expected}.") from None
        _check_whole(made := kind(**given))
        return made

    return check


def _check_field(kind: str, name: str, value: Any) -> None:
    """What an annotation cannot say. Fields of one name mean the same in every shape."""
    if name == "xy":
        if value.ndim != 2 or value.shape != (2, _POINTS.get(kind, value.shape[1])):
            raise ValueError("has the wrong number of points")
    elif name in ("colour", "fill", "edge", "plate"):
        checked(value)
    elif name in ("size", "width", "radius") and not 0 <= value <= LARGEST_SIZE:
        raise _refuse(f"from 0 to {LARGEST_SIZE:,}", value)
    elif name == "alpha" and not 0 <= value <= 1:
        raise _refuse("from 0 to 1", value)
    elif (kind, name) == ("Card", "share") and not 0 < value <= 100:
        raise _refuse("above 0, and at most 100", value)
    elif name in ("tex", "formula", "aim"):
        typeset(value)
    elif name in ("pixels", "image") and value is not None:
        if value.dtype != np.uint8 or value.shape[2:] not in ((3,), (4,)) or not value.size:
            raise ValueError("must be rows × columns × 3 or 4 bytes")
    elif name == "ticks" and len(value or ()) > 200:
        raise ValueError("are more than 200")


def _check_whole(made: Any) -> None:
    match made:
        case Extent() if not all(0 < abs(each) < math.inf for each in (made.width, made.height)):
            raise LecternError("An axis needs two finite ends that differ, as in x=(0, 1).")
        case Chart(view, x, y) if (x.log and min(view[:2]) <= 0) or (y.log and min(view[2:]) <= 0):
            raise LecternError("A log axis must lie above 0.")
        case Dots(xy=xy, colours=colours) if len(colours) != xy.shape[1]:
            raise LecternError("Each point needs one colour.")
        case Line():
            for tex in (made.left, made.relation, made.right, made.left_value, made.right_value):
                typeset(tex)
        case Caption(lines=lines) if len(lines) > 100:
            raise LecternError("A derivation has at most 100 lines.")
