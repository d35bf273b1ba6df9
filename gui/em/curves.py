"""What rises and what shrinks as a run goes on."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from engine.colours import CLASS_COLOURS
from engine.em.picture import MixturePicture
from engine.em.settings import EMSettings
from engine.wording import number
from gui.drawing.canvas import Canvas
from gui.em.mixture import MixtureShot
from gui.panel import Key
from gui.widgets.curves import CurvePanel, Series

BOUND_COLOUR = CLASS_COLOURS[4]


class Objective(CurvePanel[EMSettings, MixturePicture]):
    def title(self, shot: MixtureShot) -> str:
        return "Objective ℓ by iteration"

    def note(self, shot: MixtureShot) -> str | Sequence[Key]:
        return f"ℓ = {number(shot.picture.objective, 2)}"

    def reading(self, series: Series, value: float) -> str:
        return number(value, 2)


class Staircase(Objective):
    """The bound meets ℓ at each E-step, and both rise at each M-step."""

    first_span = 5.0

    def title(self, shot: MixtureShot) -> str:
        return "Through the half-steps"

    def note(self, shot: MixtureShot) -> str:
        return "by iteration"

    def series(self, shot: MixtureShot) -> Sequence[Series]:
        return [Series("objective", "ℓ"), Series("bound", "bound B", BOUND_COLOUR)]

    def paint(self, canvas: Canvas, area: QRectF, shot: MixtureShot) -> None:
        super().paint(canvas, area, shot)
        x, y = shot.history.curve("bound")
        for at in np.column_stack([x, y])[: 40 * (shot.other is None)]:
            self.axes.marker(*at, BOUND_COLOUR, size=10)


class Narrowest(CurvePanel[EMSettings, MixturePicture]):
    log_y = True
    first_span = 5.0

    def title(self, shot: MixtureShot) -> str:
        return "Least variance by iteration"

    def series(self, shot: MixtureShot) -> Sequence[Series]:
        return [Series("narrowest")]
