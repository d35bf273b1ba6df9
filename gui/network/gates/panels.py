"""The gates' units, their plane and their truth table. What makes a step's point is the largest."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.captions.gates import short
from lectern.engine.network.demos.gates import HEAVIEST
from lectern.engine.network.pictures.gates import GatesPicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE
from lectern.engine.network.settings.lessons import GatesSettings
from lectern.engine.text.numbers import lowered
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.gates import plots, units
from lectern.gui.network.geometry import Weight
from lectern.gui.network.weights import name_of
from lectern.gui.slide.panel import Ask, Panel, Pointer, Response

GatesRun = RunFrame[GatesSettings, GatesPicture]
DRAG = 6  # pixels for each 1 that a weight changes


class GatePanel(Panel[GatesSettings, GatesPicture]):
    hint = "Drag a weight up or down, or click it and type. Click a row of the table."
    share = 1.3

    def __init__(self) -> None:
        self.handles: dict[Weight, QRectF] = {}
        self._held: tuple[Weight, float] | None = None

    def view(self, run: GatesRun) -> str:
        return {"neuron": "neuron", "proof": "plane"}.get(run.state.phase, "units")

    def title(self, run: GatesRun) -> str:
        count = sum(map(len, run.picture.thetas))
        return {
            "neuron": "A neuron in the brain",
            "units": ("One unit", "Two units", "Three units")[count - 1],
            "plane": "The inputs as a plane",
            "sigmoid": "The sigmoid g(z)",
        }[self.view(run)]

    def note(self, run: GatesRun) -> str:
        return "a line is z = 0" if self.view(run) == "plane" else ""

    def paint(self, canvas: Canvas, area: QRectF, run: GatesRun) -> None:
        self.handles = {}
        match self.view(run):
            case "neuron":
                canvas.group(area, units.paint_neuron, area)
            case "units":
                self.handles = units.paint_units(canvas, area, run.picture)
            case "plane":
                plots.paint_plane(canvas, area, run.picture, run.state.phase == "proof")
            case "sigmoid":
                plots.paint_sigmoid(canvas, area, run.picture)

    def grabs(self, at: QPointF, run: GatesRun) -> bool:
        return any(box.contains(at) for box in self.handles.values())

    def press(self, pointer: Pointer, run: GatesRun) -> Response:
        under = (weight for weight, box in self.handles.items() if box.contains(pointer.at))
        values = ((each, float(run.picture.thetas[each.matrix][each[1:]])) for each in under)
        self._held = next(values, None)
        return None

    def drag(self, pointer: Pointer, run: GatesRun) -> Response:
        if not self._held or self._held[0] not in self.handles:
            return None
        weight, value = self._held
        value = round(value + (pointer.pressed_at - pointer.at).y() / DRAG)
        return Edit("weight", (*weight, min(max(value, -HEAVIEST), HEAVIEST)))

    def click(self, pointer: Pointer, run: GatesRun) -> Response:
        if not self._held:
            return None
        weight, value = self._held
        return Ask(name_of(weight), value, lambda typed: Edit("weight", (*weight, typed)))


class GateBesidePanel(GatePanel):
    share = 1.15

    def view(self, run: GatesRun) -> str:
        views = {"neuron": "units", "unit": "sigmoid", "not": "sigmoid", "proof": "units"}
        return views.get(run.state.phase, "plane")


class TruthTablePanel(Panel[GatesSettings, GatesPicture]):
    fixed_title = "Truth table"
    hint = "Click a row to work it through."

    def __init__(self) -> None:
        self.rows: list[QRectF] = []

    def paint(self, canvas: Canvas, area: QRectF, run: GatesRun) -> None:
        picture, theme = run.picture, canvas.theme
        x, *layers = picture.a
        columns = [(f"x{lowered(j)}", [*map(short, row)]) for j, row in enumerate(x, 1)]
        hidden = layers[0] if len(layers[0]) > 1 else ()
        outputs = [(f"a{lowered(j)}", row) for j, row in enumerate(hidden, 1)]
        if len(layers[-1]) == 1:
            outputs.append(("h", layers[-1][0]))
        if not len(hidden):
            columns.append(("z", [*map(short, picture.z[0])]))
        width = area.width() / (len(columns) + len(outputs) + 1.3 * bool(picture.goal))
        height = area.height() / 5
        self.rows = [
            QRectF(area.left(), area.top() + (row + 1) * height, area.width(), height)
            for row in range(x.shape[1])
        ]
        canvas.box(self.rows[picture.row], theme.highlight, radius=6)
        top, head = self.rows[0].top(), area.top() + height / 2
        canvas.segments([area.left(), top, area.right(), top], theme.rule, 2)
        across = area.left() + width / 2
        for name, cells in columns:
            canvas.text(across, head, name, theme.muted, 28, "centre")
            for box, cell in zip(self.rows, cells, strict=True):
                canvas.text(across, box.center().y(), cell, "", 28, "centre", room=width)
            across += width
        for name, values in outputs:
            canvas.text(across, head, name, theme.muted, 28, "centre")
            for box, value in zip(self.rows, values.tolist(), strict=True):
                colour = POSITIVE if value >= 0.5 else NEGATIVE
                canvas.text(
                    across, box.center().y(), f"{value:.2f}", colour, 28, "centre", bold=True
                )
            across += width
        if picture.goal:
            across += 0.15 * width
            canvas.text(across, head, "wanted", theme.muted, 26, "centre", room=1.3 * width)
            for box, wanted, z in zip(self.rows, picture.goal, picture.z[0], strict=True):
                sign, colour = ("✓", theme.good) if (z >= 0) == int(wanted) else ("✗", theme.bad)
                canvas.text(across, box.center().y(), f"{wanted} {sign}", colour, 28, "centre")

    def grabs(self, at: QPointF, run: GatesRun) -> bool:
        return any(box.contains(at) for box in self.rows)

    def click(self, pointer: Pointer, run: GatesRun) -> Response:
        for box, x in zip(self.rows, run.picture.a[0].T, strict=True):
            if box.contains(pointer.at):
                return {"inputs": "".join(map(short, x)) + run.settings.inputs[len(x) :]}
        return None
