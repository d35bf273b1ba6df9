"""The bases of the plots that can be dragged."""

from abc import abstractmethod

from PySide6.QtCore import QPointF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.gui.drawing.axes import Axes
from lectern.gui.fisher.marks import METHODS
from lectern.gui.slide.panel import Key, P, Panel, Pointer, Response


class DragPanel(Panel[object, P]):
    """A plot in which a press is the start of a drag. Zoomed in, only a handle is dragged: the
    ground pans, and a click on it does what a press did."""

    axes: Axes
    _pans = False

    def press(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        self._pans = self.grabs(pointer.at, run) and self.axes.zoomed
        self._pans = self._pans and not self.on_handle(pointer.at, run)
        return self.drag(pointer, run)

    def drag(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        held = self.grabs(pointer.pressed_at, run) and not self._pans
        return self.moved(pointer, run) if held else None

    def click(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        return self.moved(pointer, run) if self._pans else None

    def on_handle(self, at: QPointF, run: RunFrame[object, P]) -> bool:
        return False

    @abstractmethod
    def moved(self, pointer: Pointer, run: RunFrame[object, P]) -> Response: ...

    def grabs(self, at: QPointF, run: RunFrame[object, P]) -> bool:
        return self.axes.rect.adjusted(-14, -14, 14, 14).contains(at)


class StartPanel(DragPanel[P]):
    """A map on which a click sets where the natural and the plain climbers start."""

    fixed_note = tuple(Key(*method) for method in METHODS)

    def moved(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        return Edit("start", self.axes.data(pointer.at))


class GripsPanel(Panel[object, P]):
    """A plot with points that can be dragged. A drag that begins elsewhere pans it."""

    axes: Axes
    grips: Floats  # where they were drawn, 2 × n
    _held: tuple[int, Axes] | None = None

    @abstractmethod
    def moved(self, grip: int, x: float, y: float) -> Response: ...

    def grip_at(self, at: QPointF) -> int | None:
        return self.axes.nearest(at, self.grips[0], self.grips[1], 34)

    def grabs(self, at: QPointF, run: RunFrame[object, P]) -> bool:
        return self.grip_at(at) is not None

    def press(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        # The drag keeps these axes, or one that rescales the plot would run away.
        grip = self.grip_at(pointer.at)
        self._held = None if grip is None else (grip, self.axes)
        return None

    def drag(self, pointer: Pointer, run: RunFrame[object, P]) -> Response:
        return self._held and self.moved(self._held[0], *self._held[1].data(pointer.at))
