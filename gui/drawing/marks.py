"""A picture is a list of marks, and each mark is a plain value.

So two pictures can be compared, and only what differs need be painted again. The window, a PNG
and a PDF all paint from the same list.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Placement = tuple[float, float, float]  # moved by x and y, then scaled

EVERYWHERE: Bounds = (-1e9, -1e9, 1e9, 1e9)
WORTH_A_PASS = 12_000  # in pixels: so many can be painted in the time that another pass takes


class Mark(NamedTuple):
    bounds: Bounds  # it touches nothing outside
    clip: Bounds | None
    placement: Placement | None
    draw: Callable[..., None]  # takes a painter and the values
    values: tuple[Any, ...]


Parts = list[list[Mark]]  # a picture's, from the back


def paint(painter: QPainter, marks: Iterable[Mark], within: Bounds = EVERYWHERE) -> None:
    """Paint the marks that touch `within`."""
    left, top, right, bottom = within
    setting = None
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.save()
    try:
        for (l, t, r, b), clip, placement, draw, values in marks:  # noqa: E741
            if l < right and r > left and t < bottom and b > top:
                if (clip, placement) != setting:
                    setting = clip, placement
                    _set(painter, clip, placement)
                draw(painter, *values)
    finally:
        painter.restore()


def changes(before: Sequence[Mark], now: Sequence[Mark]) -> list[Bounds]:
    """A few rectangles, outside which the two pictures are the same."""
    if before is now or before == now:
        return []
    places = {mark: place for place, mark in enumerate(before)}
    changed: list[Mark] = []
    expected = 0  # a mark is kept only in its old order, since marks overlap
    for mark in now:
        if expected < len(before) and mark == before[expected]:  # quicker than hashing it
            expected += 1
        elif (place := places.get(mark, -1)) > expected:
            changed += before[expected:place]
            expected = place + 1
        else:
            changed.append(mark)
    return gathered(mark.bounds for mark in (*changed, *before[expected:]))


def gathered(pieces: Iterable[Bounds]) -> list[Bounds]:
    """The rectangles, joined wherever one pass over both is quicker than two."""
    found: list[Bounds] = []
    for piece in sorted(set(pieces), key=_area, reverse=True):
        left, top, right, bottom = piece
        for index, other in enumerate(found):
            if other[0] <= left and other[1] <= top and right <= other[2] and bottom <= other[3]:
                break
            if _area(both := union(piece, other)) <= _area(piece) + _area(other) + WORTH_A_PASS:
                found[index] = both
                break
        else:
            found.append(piece)
    return found


def union(a: Bounds, b: Bounds) -> Bounds:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def overlap(a: Bounds, b: Bounds) -> Bounds:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def bounds_of(area: QRectF, margin: float = 0) -> Bounds:
    x, y, right, bottom = area.normalized().getCoords()  # type: ignore[misc]
    return x - margin, y - margin, right + margin, bottom + margin  # type: ignore[has-type]


def rect_of(bounds: Bounds) -> QRectF:
    left, top, right, bottom = bounds
    return QRectF(left, top, right - left, bottom - top)


def _area(bounds: Bounds) -> float:
    return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])


def _set(painter: QPainter, clip: Bounds | None, placement: Placement | None) -> None:
    painter.restore()
    painter.save()
    if clip:
        painter.setClipRect(rect_of(clip), Qt.ClipOperation.IntersectClip)
    if placement:
        x, y, scale = placement
        painter.translate(x, y)
        painter.scale(scale, scale)
