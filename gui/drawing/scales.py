"""Where a plot lies on its card, and the ticks and names around it."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

from lectern.engine.plots.shapes import Ticks
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.marks import Bounds, rect_of
from lectern.gui.drawing.ticks import ticks

TICK_SIZE = 18
RIGHT_MARGIN = 22


class Scale(NamedTuple):
    """One axis. If it is `log`, its ends are powers of ten. Without ticks, it may run backwards."""

    low: float
    high: float
    log: bool
    label: str
    given: Ticks | None  # in place of the usual ticks
    whole: bool  # only whole numbers get a tick

    @classmethod
    def of(
        cls, low: float, high: float, log: bool, label: str, given: Ticks | None, whole: bool
    ) -> "Scale":
        if log:
            low, high = (math.log10(max(each, 1e-300)) for each in (low, high))
        # A span too narrow for floating point would have no ticks, and divide by zero.
        least = max(abs(low) * 1e-14, 1e-290)
        high = high if abs(high - low) > least else low + least
        return cls(float(low), float(high), log, label, given, whole)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def is_named_inline(self) -> bool:
        """Whether its name is short enough to stand by the ticks, with no row of its own."""
        return text_width(self.label) < 44

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        placed = math.log10(max(value, 1e-300)) if self.log else float(value)
        return (placed - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        value = self.low + share * self.span
        return float(10 ** min(value, 300)) if self.log else value

    def ticks(self, most: float) -> Ticks:
        if self.given is not None:
            return tuple(each for each in self.given if -1e-9 <= self.share(each[0]) <= 1 + 1e-9)
        return ticks(self.low, self.high, min(max(int(most), 3), 7), self.log, self.whole)


def place_plot(area: QRectF, x: Scale, y: Scale, aspect: float | None) -> tuple[QRectF, Ticks]:
    """The rectangle that ticks and names leave for a plot, and the ticks of its y-axis."""
    inner = area.adjusted(
        0,
        12 if y.is_named_inline else 38,
        -52 if x.label and x.is_named_inline else -RIGHT_MARGIN,
        -30 if x.is_named_inline else -54,
    )
    y_ticks = y.ticks(fitted(inner, aspect).height() / 52)
    name = text_width(y.label) + 16 if y.label and y.is_named_inline else 0
    margin = max(_widest(y_ticks) + 12 + name, 58)
    return fitted(inner.adjusted(min(margin, area.width() / 2), 0, 0, 0), aspect), y_ticks


def draw_scales(
    canvas: Canvas, bounds: Bounds, x: Scale, y: Scale, aspect: float | None, grid: bool
) -> QRectF:
    """Draw the axes, ticks and names. Returns the rectangle that is left for the plot."""
    area, muted = rect_of(bounds), canvas.theme.muted
    rect, y_ticks = place_plot(area, x, y, aspect)
    widest = _widest(y_ticks)
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    heights = [bottom - y.share(at) * rect.height() for at, _ in y_ticks]
    if grid:
        for height in heights:
            canvas.segments([left, height, right, height], canvas.theme.faint, 1.5)
    for ends in ((left, top, left, bottom), (left, bottom, right, bottom)):
        canvas.segments(ends, canvas.theme.rule, 2)
    last = math.inf
    for height, (_, words) in zip(heights, y_ticks, strict=True):
        if abs(height - last) >= TICK_SIZE:  # a low plot has no room for every number
            canvas.text(left - 10, last := height, words, muted, TICK_SIZE, "right")
    room = _widest(x.ticks(4)) + 64
    taken = -math.inf
    for at, words in x.ticks(rect.width() / room):
        half = text_width(words, TICK_SIZE) / 2
        if (middle := min(left + x.share(at) * rect.width(), right + 22 - half)) - half > taken:
            canvas.text(middle, bottom + 17, words, muted, TICK_SIZE, "centre")
            taken = middle + half + 6
    if x.is_named_inline:
        canvas.text(right + 50, bottom + 17, x.label, muted, align="right")
    else:
        canvas.text(rect.center().x(), bottom + 42, x.label, muted, 19, "centre", room=rect.width())
    if y.is_named_inline:
        canvas.text(left - widest - 24, rect.center().y(), y.label, muted, align="right")
    else:
        start = left - widest - 10
        canvas.text(start, top - 26, y.label, muted, 19, room=area.right() - start)
    return rect


def _widest(ticks: Ticks) -> float:
    return max((text_width(words, TICK_SIZE) for _, words in ticks), default=0)


def fitted(area: QRectF, aspect: float | None) -> QRectF:
    width, height = max(area.width(), 1), max(area.height(), 1)
    if aspect:
        width, height = max(min(width, height * aspect), 1), max(min(height, width / aspect), 1)
    return QRectF(area.center().x() - width / 2, area.center().y() - height / 2, width, height)
