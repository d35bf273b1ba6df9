"""A panel on its card: the title row, and what it remembers between frames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from lectern.engine.core.frame import RunFrame
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.motion import Motion
from lectern.gui.slide.panel import Key, Panel

PADDING = 22
TITLE_SIZE = 22


@dataclass(eq=False)
class Card:
    make: Callable[[], Panel[Any, Any]]
    run: int  # which of the frame's runs it draws
    headed_by_run: bool = False
    area: QRectF = field(default_factory=QRectF)
    painted: RunFrame[Any, Any] | None = None
    motion: Motion = field(default_factory=Motion)
    layers: dict[str, tuple[object, QImage]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.panel = self.make()

    @property
    def name(self) -> str:
        if not self.painted:
            return ""
        return self.painted.name if self.headed_by_run else self.panel.title(self.painted)

    def paint(self, canvas: Canvas, run: RunFrame[Any, Any]) -> None:
        canvas = replace(canvas, motion=self.motion, layers=self.layers)
        draw_plate(canvas, self.area)
        left, right = self.area.left() + PADDING, self.area.right() - PADDING
        y = self.area.top() + 29
        top = 52
        if self.headed_by_run:
            canvas.text(left, y, run.name, size=TITLE_SIZE + 2, bold=True, room=right - left)
            score = run.caption.score or run.caption.place
            canvas.text(left, y + 31, score, canvas.theme.muted, room=right - left)
            top += 30
        else:
            title, note = self.panel.title(run), self.panel.note(run)
            room = (right - left) * (0.62 if note else 1)
            left = canvas.text(left, y, title, size=TITLE_SIZE, bold=True, room=room).right() + 24
            if isinstance(note, str):
                canvas.text(right, y, note, canvas.theme.muted, 20, "right", room=right - left)
            else:
                _legend(canvas, note, left, right, y)
        with canvas.clipped(self.area):
            self.panel.paint(canvas, self.area.adjusted(16, top, -16, -10), run)
        self.painted = run


def draw_plate(canvas: Canvas, area: QRectF) -> None:
    canvas.box(area, canvas.theme.card, canvas.theme.faint, 1, radius=10)


def _legend(canvas: Canvas, keys: Sequence[Key], left: float, right: float, y: float) -> None:
    signs = [42 if key.shape is None else 24 for key in keys]
    widths = [text_width(key.words, 19) for key in keys]
    squeeze = min(max(right - left - sum(signs) - 14 * (len(keys) - 1), 0) / (sum(widths) or 1), 1)
    x = right - sum(signs) - 14 * (len(keys) - 1) - squeeze * sum(widths)
    for key, sign, width in zip(keys, signs, widths, strict=True):
        if key.shape is None:
            canvas.line([x + 2, x + 32], [y, y], key.colour, dashed=key.dashed)
        else:
            canvas.marker(QPointF(x + 9, y), key.colour, size=15, shape=key.shape)
        canvas.text(x + sign, y, key.words, canvas.theme.muted, 19, room=width * squeeze)
        x += sign + width * squeeze + 14
