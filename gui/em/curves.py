"""What rises and what shrinks as a run goes on."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from lectern.engine.em.pictures.mixture import MixturePicture
from lectern.engine.em.settings import EMSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ticks import round_step
from lectern.gui.em.mixture import MixtureRun
from lectern.gui.slide.curves import CurvePanel, Series
from lectern.gui.slide.panel import Key

BOUND_COLOUR = CLASS_COLOURS[4]


class Objective(CurvePanel[EMSettings, MixturePicture]):
    fixed_title = "Objective ℓ by iteration"

    def note(self, run: MixtureRun) -> str | Sequence[Key]:
        return f"ℓ = {number(run.picture.objective, 2)}"

    def y_range(self, run: MixtureRun, low: float, high: float) -> tuple[float, float]:
        """Tight, because the first M-step gains far more than all the others."""
        step = round_step(max(high - low or abs(high), abs(high) * 1e-9, 1), 10)
        return math.floor(low / step) * step, (math.floor(high / step) + 1) * step

    def reading(self, run: MixtureRun, series: Series, step: int) -> str:
        return number(run.history[series.name][step], 2)


class Staircase(Objective):
    """The bound meets ℓ at each E-step, and both rise at each M-step."""

    fixed_title = "Through the half-steps"
    first_span = 5.0

    def note(self, run: MixtureRun) -> str:
        return "by iteration"

    def series(self, run: MixtureRun) -> Sequence[Series]:
        return [Series("objective", "ℓ"), Series("bound", "bound B", BOUND_COLOUR)]

    def paint(self, canvas: Canvas, area: QRectF, run: MixtureRun) -> None:
        super().paint(canvas, area, run)
        x, y = run.history.curve("bound")
        if run.other is None and len(x) <= 40:
            for half_step, bound in zip(x, y, strict=True):
                self.axes.marker(half_step, bound, BOUND_COLOUR, size=10)
