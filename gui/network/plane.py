"""The plane of the data, with the network's map, its boundary and its units' lines."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.plane import Plane
from lectern.engine.network.pictures.sandbox import SandboxPicture
from lectern.engine.network.pictures.shading import UNIT_COLOURS
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import DATA
from lectern.engine.text.numbers import lowered, raised
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

NetworkRun = RunFrame[NetworkSettings, SandboxPicture]


def class_keys(classes: tuple[str, ...]) -> list[Key]:
    """The legend. A bare number would not say what it is."""
    prefix = "class " if len(classes) < 4 and all(len(name) < 3 for name in classes) else ""
    return [Key(prefix + name, CLASS_COLOURS[k], k) for k, name in enumerate(classes)]


def dot_size(points: int, width: float) -> float:
    return max(min(width / 38, 17 if points < 250 else 14 if points < 800 else 9), 6)


class PlanePanel(Panel[NetworkSettings, SandboxPicture]):
    axes: Axes

    def title(self, run: NetworkRun) -> str:
        diagram, enlarged = run.picture.diagram, run.picture.plane.enlarged
        if not enlarged:
            return "Decision boundary"
        layer, unit = enlarged
        if layer == 0:
            return f"Input {diagram.inputs[unit]}"
        if layer == len(diagram.thetas):
            return f"Output for {diagram.outputs[unit]}" if diagram.outputs else "Output h"
        return f"Unit a{lowered(unit + 1)}⁽{raised(layer + 1)}⁾"

    def note(self, run: NetworkRun) -> str | Sequence[Key]:
        return class_keys(run.picture.plane.classes)

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        plane, theme = run.picture.plane, canvas.theme
        # Where ticks would cost a made-up shape a quarter of its size, it does without.
        bare = plane.to_scale and area.width() < 520
        self.axes = axes = Axes(
            canvas, area, plane.extent, *plane.names, square=plane.to_scale, bare=bare, plot=DATA
        )
        axes.image(plane.shading, fade="map")
        if bare:
            canvas.box(axes.rect, edge=theme.rule, width=1.5)
        self.paint_lines(axes, plane)
        if plane.former:
            axes.lines((curve.T for curve in plane.former), theme.muted, 4, dashed=True)
        axes.lines((curve.T for curve in plane.boundary), theme.ink, 4)
        size = dot_size(len(plane.training.colours) + len(plane.test.colours), axes.rect.width())
        if len(plane.test.colours):
            axes.dots(plane.test, size * 0.8, "test", hollow=True)
        axes.dots(plane.training, size)
        if plane.circled is not None:
            x, y = canvas.glide("circled", plane.circled).tolist()
            axes.marker(x, y, edge=theme.card, size=size + 21)
            axes.marker(x, y, edge=theme.ink, size=size + 16)

    def paint_lines(self, axes: Axes, plane: Plane) -> None:
        for lines, dashed in ((plane.switches, True), (plane.tips, False)):
            for line in lines:
                x, y = axes.canvas.glide(f"line {line.unit} {dashed}", line.ends)
                axes.line(x, y, UNIT_COLOURS[line.unit], 3.5 if dashed else 3, dashed=dashed)

    def click(self, pointer: Pointer, run: NetworkRun) -> Response:
        return Edit("pick", self.axes.data(pointer.at)) if self.grabs(pointer.at, run) else None

    def grabs(self, at: QPointF, run: NetworkRun) -> bool:
        return run.picture.plane.circled is not None and self.axes.rect.contains(at)


class PickingPanel(PlanePanel):
    hint = "Click any point to follow it through the network."


class FollowingPanel(PickingPanel):
    def share_in(self, run: NetworkRun) -> float:
        """The diagram has the room, until the boundary moves."""
        return 1.2 if run.state.phase == "moved" else 0.4

    def note(self, run: NetworkRun) -> str | Sequence[Key]:
        return "dashed: before; solid: after" if run.state.phase == "moved" else ""
