"""A panel's view: it turns the panel's picture into marks, and says what pointing at it means.

`ChartView` does so for shapes. A lab's custom picture, a class NAME in engine/LAB/…/MODULE.py, has
its view in gui/LAB/MODULE.py, as the class NAMEView.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.core.tab import Intent
from lectern.engine.plots.shapes import Key as Key
from lectern.gui.drawing.canvas import Canvas

S = TypeVar("S")
P = TypeVar("P")


@dataclass(frozen=True)
class Pointer:
    at: QPointF
    pressed_at: QPointF
    alternate: bool = False  # the right button, or Shift


@dataclass(frozen=True)
class Ask:
    """Opens a field at the pointer, for the user to type a number."""

    label: str
    value: float
    then: Callable[[float], Intent]


Response = Intent | Ask | None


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


class Panel(PanelView[S, P]):
    """The earlier form, which goes when the last lab has left it."""

    fixed_title = ""
    fixed_note: str | Sequence[Key] = ""
    hint = ""  # what the pointer can do here
    share = 1.0  # its weight: in height among side panels, in width as the main one

    def title(self, run: RunFrame[S, P]) -> str:
        return self.fixed_title

    def share_in(self, run: RunFrame[S, P]) -> float:
        """For a panel that makes the point of only some steps."""
        return self.share

    def note(self, run: RunFrame[S, P]) -> str | Sequence[Key]:
        """A reading or a legend, at the right of the title."""
        return self.fixed_note

    def numbers(self, run: RunFrame[S, P]) -> Mapping[str, Floats]:
        """The named columns behind this panel's curves, all of one length, for saving as CSV."""
        return {}


def make_panel(lab: str, name: str) -> Panel[object, object]:
    panel: Panel[object, object] = import_module(f"lectern.gui.{lab}.panels").PANELS[name]()
    return panel
