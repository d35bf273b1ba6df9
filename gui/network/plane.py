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
from lectern.gui.network.points import dot_size, paint_points, paint_rings
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

NetworkRun = RunFrame[NetworkSettings, SandboxPicture]
WRONG = Key("wrong", "", 0, ring=True)


def class_keys(classes: tuple[str, ...]) -> list[Key]:
    """The legend. A bare number would not say what it is."""
    prefix = "class " if len(classes) < 4 and all(len(name) < 3 for name in classes) else ""
    return [Key(prefix + name, CLASS_COLOURS[k], k, on_map=True) for k, name in enumerate(classes)]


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
        keys = class_keys(run.picture.plane.classes)
        return keys if run.picture.plane.wrong is None or len(keys) > 6 else [*keys, WRONG]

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
        size = dot_size(len(plane.training.colours) + len(plane.test.colours), axes.rect.width())
        if plane.wrong is not None:
            paint_rings(axes, plane.wrong, size)
        self.paint_lines(axes, plane)
        if plane.former:
            axes.lines((curve.T for curve in plane.former), theme.muted, 4, dashed=True)
        axes.lines((curve.T for curve in plane.boundary), theme.ink, 4.5)
        if len(plane.test.colours):
            paint_points(axes, plane.test, size * 0.8, "hollow")
        paint_points(axes, plane.training, size)
        if plane.circled is not None:
            x, y = canvas.glide("circled", plane.circled).tolist()
            if axes.shows(x, y):
                _paint_sight(canvas, axes.point(x, y), size + 20)

    def paint_lines(self, axes: Axes, plane: Plane) -> None:
        for lines, dashed in ((plane.switches, True), (plane.tips, False)):
            for line in lines:
                x, y = axes.canvas.glide(f"line {line.unit} {dashed}", line.ends)
                axes.line(x, y, UNIT_COLOURS[line.unit], 4.5 if dashed else 3.5, dashed=dashed)

    def click(self, pointer: Pointer, run: NetworkRun) -> Response:
        return Edit("pick", self.axes.data(pointer.at)) if self.grabs(pointer.at, run) else None

    def grabs(self, at: QPointF, run: NetworkRun) -> bool:
        return run.picture.plane.circled is not None and self.axes.rect.contains(at)


def _paint_sight(canvas: Canvas, at: QPointF, size: float) -> None:
    """With four ticks, so that it is not taken for the ring round a wrong point."""
    x, y, near, far = at.x(), at.y(), size / 2, size / 2 + 11
    ways = (1, 0), (0, 1), (-1, 0), (0, -1)
    ticks = [(x + near * i, y + near * j, x + far * i, y + far * j) for i, j in ways]
    for colour, width in ((canvas.theme.card, 9), (canvas.theme.ink, 4)):
        canvas.marker(at, edge=colour, size=size, width=width)
        canvas.segments(ticks, colour, width)


class PickingPanel(PlanePanel):
    hint = "Click any point to follow it through the network."


class FollowingPanel(PickingPanel):
    def share_in(self, run: NetworkRun) -> float:
        """The diagram has the room, until the boundary moves."""
        return 1.2 if run.state.phase == "moved" else 0.4

    def note(self, run: NetworkRun) -> str | Sequence[Key]:
        return "dashed: before; solid: after" if run.state.phase == "moved" else ""
