"""A panel on its card: the title row, the panel's marks, and the value under the pointer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.slide import Derivation
from lectern.engine.plots.colours import checked
from lectern.engine.plots.shapes import Chart, Key
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.ground import draw_plate
from lectern.gui.drawing.marks import Mark
from lectern.gui.drawing.motion import Motion
from lectern.gui.drawing.theme import Theme
from lectern.gui.drawing.zoom import Plots
from lectern.gui.slide.chart import ChartView
from lectern.gui.slide.derivation import DerivationView
from lectern.gui.slide.panel import PanelView

PADDING = 22
TITLE_SIZE = 22


@dataclass(eq=False)
class Card:
    index: int  # which of the run's panels it shows
    run: int  # which of the frame's runs
    headed_by_run: bool = False
    area: QRectF = field(default_factory=QRectF)
    painted: RunFrame[Any, Any] | None = None
    motion: Motion = field(default_factory=Motion)
    plots: Plots = field(default_factory=Plots)

    def __post_init__(self) -> None:
        self.view: PanelView[Any, Any] = ChartView()
        self._view_of: type = Chart  # the kind of picture
        self._marks: list[Mark] = []
        self._kept: dict[Hashable, list[Mark]] = {}
        self._drawn_for: object = None
        self._drawn_at: float | None = None  # the motion's moment

    @property
    def name(self) -> str:
        if not self.painted:
            return ""
        return self.painted.name if self.headed_by_run else self.view.title(self.painted)

    def touch(self) -> None:
        """The pointer may have changed what its panel draws."""
        self._drawn_for = None

    def forget(self) -> None:
        """Keep no marks from earlier pictures."""
        self._drawn_for, self._kept = None, {}

    def marks(
        self, run: RunFrame[Any, Any], theme: Theme, handout: bool, reading: bool = False
    ) -> list[Mark]:
        """The very same list, while nothing that it shows has changed."""
        shown, motion = (run, self.area, theme, handout, reading), self.motion
        if shown != self._drawn_for or motion.moment != self._drawn_at:
            run = run.for_panel(self.index)
            if type(run.picture) is not self._view_of:
                self.view, self._view_of = _view_for(run.picture), type(run.picture)
            self.plots = Plots(run.panel.name, run.settings.zoom_of)
            self._draw(canvas := Canvas(theme, handout, self.motion, self.plots, self._kept), run)
            if reading and self.view.hovered is not None:
                self._read_out(canvas, self.view.hovered)
            self._marks, self._kept, self.painted = canvas.marks, canvas.kept, run
            self._drawn_for, self._drawn_at = shown, motion.moment
        return self._marks

    def _draw(self, canvas: Canvas, run: RunFrame[Any, Any]) -> None:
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
            title, note = self.view.title(run), run.panel.note
            room = (right - left) * (0.62 if note else 1)
            left = canvas.text(left, y, title, size=TITLE_SIZE, bold=True, room=room).right() + 24
            if isinstance(note, str):
                canvas.text(right, y, note, canvas.theme.muted, 20, "right", room=right - left)
            else:
                canvas.reuse(_legend, tuple(note), left, right, y)
        with canvas.clipped(self.area):
            self.view.paint(canvas, self.area.adjusted(16, top, -16, -10), run)

    def _read_out(self, canvas: Canvas, at: QPointF) -> None:
        plot, theme, (x, y) = self.plots.at(at), canvas.theme, (at.x(), at.y())
        if plot and plot.reading:
            rect, words = plot.rect, plot.reading(at)
            canvas.segments([rect.left(), y, rect.right(), y], theme.muted, 1.5)
            canvas.segments([x, rect.top(), x, rect.bottom()], theme.muted, 1.5)
            width = min(text_width(words, 22, True), self.area.width() - 2 * PADDING)
            left = min(x + 16, self.area.right() - PADDING - width)
            y += -22 if y > rect.top() + 40 else 34
            canvas.text(left, y, words, size=22, bold=True, room=width, plate=theme.highlight)


def _view_for(picture: object) -> PanelView[Any, Any]:
    if isinstance(picture, Chart | Derivation):
        return ChartView() if isinstance(picture, Chart) else DerivationView()
    _, _, lab, *_, module = type(picture).__module__.split(".")
    views = vars(import_module(f"lectern.gui.{lab}.{module}"))
    view: PanelView[Any, Any] = views[f"{type(picture).__name__}View"]()
    return view


def _legend(canvas: Canvas, keys: Sequence[Key], left: float, right: float, y: float) -> None:
    signs = [42 if key.shape is None else 24 for key in keys]
    widths = [text_width(key.words, 19) for key in keys]
    squeeze = min(max(right - left - sum(signs) - 14 * (len(keys) - 1), 0) / (sum(widths) or 1), 1)
    x = right - sum(signs) - 14 * (len(keys) - 1) - squeeze * sum(widths)
    for key, sign, width in zip(keys, signs, widths, strict=True):
        colour = canvas.theme.colour(checked(key.colour))
        if key.shape is None:
            canvas.line([x + 2, x + 32], [y, y], colour, dashed=key.dashed)
        elif key.ring:
            canvas.marker(QPointF(x + 9, y), edge=canvas.theme.ink, size=19, width=2)
        else:
            colour = canvas.theme.on_map(colour) if key.on_map else colour
            canvas.marker(QPointF(x + 9, y), colour, size=15, shape=key.shape)
        canvas.text(x + sign, y, key.words, canvas.theme.muted, 19, room=width * squeeze)
        x += sign + width * squeeze + 14
