"""A panel's view: it turns the panel's picture into marks, and says what pointing at it means.

`ChartView` does so for shapes. A lab's custom picture, a class NAME in engine/LAB/…/MODULE.py, has
its view in gui/LAB/MODULE.py, as the class NAMEView.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.tab import Intent
from lectern.engine.plots.controls import Dial
from lectern.gui.drawing.canvas import Canvas

S = TypeVar("S")
P = TypeVar("P")


@dataclass(frozen=True)
class Pointer:
    at: QPointF
    pressed_at: QPointF
    alternate: bool = False  # the right button, or Shift


Response = Intent | Dial | None  # a dial opens a field at the pointer, to type its number


class PanelView(ABC, Generic[S, P]):
    """It may remember where it drew things and what the pointer holds, but nothing that a saved
    scene would need: that belongs in the settings. Handlers run only after a `paint`."""

    hovered: QPointF | None = None  # kept up to date by the slide

    def title(self, run: RunFrame[S, P]) -> str:
        return run.panel.title

    @abstractmethod
    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[S, P]) -> None: ...

    def press(self, pointer: Pointer, run: RunFrame[S, P]) -> Response:
        return None

    def drag(self, pointer: Pointer, run: RunFrame[S, P]) -> Response:
        """Where this gives None, the drag pans a zoomed plot."""
        return None

    def click(self, pointer: Pointer, run: RunFrame[S, P]) -> Response:
        """A press and a release with no drag between."""
        return None

    def hover(self, at: QPointF | None, run: RunFrame[S, P]) -> Response:
        """Needed only to tell the engine. `at` is None when the pointer leaves."""
        return None

    def grabs(self, at: QPointF, run: RunFrame[S, P]) -> bool:
        """Whether there is something to take hold of here, which the cursor then shows."""
        return False
