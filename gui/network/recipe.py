"""The recipe's panels: its steps beside the one network, and what each step has to show."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.network.pictures.recipe import RecipePicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import raised
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.curves import CostPanel
from lectern.gui.network.diagram import DiagramPanel
from lectern.gui.network.plane import NetworkRun, PlanePanel
from lectern.gui.slide.panel import Key

STEPS = (
    "Architecture",
    "1  Random start",
    "2  Forward pass",
    "3  Cost J",
    "4  Backpropagation",
    "5  Gradient check",
    "6  Minimise J",
)
LIT = {"start": 0, "random": 1, "forward": 2, "cost": 3, "backward": 4, "check": 5, "check off": 5}
CHECK, MINIMISE = 5, 6
LIST = 270  # its width
MOST_SHOWN = 200  # of one matrix's weights, or of the slopes


def _lit(run: NetworkRun) -> int:
    return LIT.get(run.state.phase, MINIMISE)


class RecipePanel(DiagramPanel):
    share = 2.3

    def title(self, run: NetworkRun) -> str:
        return "The recipe"

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        theme, lit, pitch = canvas.theme, _lit(run), min(area.height() / len(STEPS), 84)
        width = min(LIST, area.width() / 3)
        band = canvas.glide("step", (area.left(), area.top() + pitch * lit, width, pitch))
        canvas.box(QRectF(*band), theme.highlight, radius=10)
        for index, words in enumerate(STEPS):
            x, y = area.left() + 12, area.top() + pitch * (index + 0.5)
            off = index == CHECK and (run.state.phase == "check off" or lit == MINIMISE)
            colour = theme.ink if index <= lit and not off else theme.muted
            y -= 12 if off else 0
            canvas.text(x, y, words, colour, 26, bold=index == lit, room=width - 20)
            if off:
                canvas.text(x + 30, y + 28, "now off", theme.bad, 24, bold=True)
        super().paint(canvas, area.adjusted(width + 14, 0, 0, 0), run)


class EvidencePanel(PlanePanel):
    hint = "From the forward pass to backpropagation, click any point to follow it."

    def __init__(self) -> None:
        self._cost = CostPanel()

    def title(self, run: NetworkRun) -> str:
        titles = {"start": "The data", "random": "The start, in [−ε, ε]"}
        titles |= {"check": "Secants against D", "check off": "Passes for one gradient"}
        return titles.get(run.state.phase) or super().title(run)

    def note(self, run: NetworkRun) -> str | Sequence[Key]:
        return ""

    def numbers(self, run: NetworkRun) -> dict[str, Floats]:
        return dict(self._cost.numbers(run))

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        picture = cast(RecipePicture, run.picture)
        thetas = picture.diagram.thetas
        if run.state.phase == "random":
            _paint_start(canvas, area, thetas, picture.reaches)
        elif picture.slopes is not None:
            _paint_slopes(canvas, area, picture.slopes)
        elif run.state.phase == "check off":
            _paint_passes(canvas, area, sum(theta.size for theta in thetas))
        elif _lit(run) < MINIMISE:
            super().paint(canvas, area, run)
        else:
            curve = area.adjusted(0, area.height() * 0.66, 0, 0)
            super().paint(canvas, area.adjusted(0, 0, 0, -curve.height() - 34), run)
            canvas.text(
                curve.left() + 6, curve.top() - 14, self._cost.title(run), size=22, bold=True
            )
            self._cost.hovered = self.hovered
            self._cost.paint(canvas, curve, run)


def _paint_start(
    canvas: Canvas, area: QRectF, thetas: list[Floats], reaches: tuple[float, ...]
) -> None:
    """A band for each matrix, with a dot for each of its weights."""
    widest = 1.3 * max(*reaches, *(float(abs(theta).max()) for theta in thetas))
    whole = Extent(-widest, widest, 0, len(thetas))
    axes = Axes(canvas, area, whole, "weight", y_ticks=())
    for j, (theta, reach) in enumerate(zip(thetas, reaches, strict=True)):
        top, bottom = whole.top - j - 0.22, whole.top - j - 0.92
        axes.box(Extent(-reach, reach, bottom, top), canvas.theme.highlight)
        for x, words in ((-reach, "−ε"), (0, f"Θ⁽{raised(j + 1)}⁾"), (reach, "ε")):
            axes.label(x, top, words, align="centre", shift=(0, -18), size=24)
        values = theta.ravel()[:MOST_SHOWN].tolist()
        for value, y in zip(values, np.linspace(bottom, top, len(values) + 2)[1:], strict=False):
            axes.marker(value, y, POSITIVE if value > 0 else NEGATIVE, canvas.theme.card, 20)


def _paint_slopes(canvas: Canvas, area: QRectF, slopes: Floats) -> None:
    reach = 1.15 * float(abs(slopes).max(initial=0)) or 1
    axes = Axes(canvas, area, Extent(-reach, reach, -reach, reach), "D", "secant", square=True)
    axes.line([-reach, reach], [-reach, reach], canvas.theme.muted, 3, dashed=True)
    for x, y in slopes.T[:MOST_SHOWN].tolist():
        axes.marker(x, y, canvas.theme.accent, canvas.theme.card, 20)
    axes.label(-reach, reach, "on the line, they agree", canvas.theme.muted, shift=(10, 20))


def _paint_passes(canvas: Canvas, area: QRectF, parameters: int) -> None:
    theme, room = canvas.theme, area.adjusted(10, 0, -10, 0)
    bars = ("Gradient check", 2 * parameters, theme.bad), ("Backpropagation", 2, theme.good)
    for index, (name, passes, colour) in enumerate(bars):
        top = room.center().y() - 110 + 170 * index
        canvas.text(room.left(), top - 26, f"{name}: {passes:,}", colour, 28, bold=True)
        canvas.box(QRectF(room.left(), top, max(room.width() * passes / bars[0][1], 2), 80), colour)
