"""The cost's main panel, which shows each term in its turn, and the two beside it."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.cost import CostPicture
from lectern.engine.network.settings.lessons import CostSettings
from lectern.engine.text.numbers import lowered, number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.cost import examples, penalty
from lectern.gui.network.geometry import Weight
from lectern.gui.network.weights import name_of
from lectern.gui.slide.panel import Ask, Panel, Pointer, Response

CostRun = RunFrame[CostSettings, CostPicture]


class TermsPanel(Panel[CostSettings, CostPicture]):
    hint = "Click an example to follow it. Click a weight or a bias to change it."
    share = 1.9

    def __init__(self) -> None:
        self.examples: list[QRectF] = []
        self.cells: dict[Weight, QRectF] = {}

    def title(self, run: CostRun) -> str:
        return {
            "recode": "Labels, recoded",
            "outputs": f"The terms of example {run.picture.example + 1}",
            "mean": "The cost of every output, for every example",
            "biases": "The weights",
            "penalty": "The weights, squared",
            "total": "What J is made of",
        }.get(run.state.phase, "The cost of one output")

    def paint(self, canvas: Canvas, area: QRectF, run: CostRun) -> None:
        picture, phase, self.examples, self.cells = run.picture, run.state.phase, [], {}
        match phase:
            case "one" | "zero":
                examples.paint_logs(canvas, area, picture)
            case "recode":
                self.examples = examples.paint_vectors(canvas, area, picture)
            case "outputs":
                examples.paint_outputs(canvas, area, picture)
            case "mean":
                self.examples = examples.paint_table(canvas, area, picture)
            case "biases" | "penalty":
                self.cells = penalty.paint_matrices(canvas, area, picture.terms, phase == "penalty")
            case "total":
                penalty.paint_total(canvas, area, picture.terms)

    def grabs(self, at: QPointF, run: CostRun) -> bool:
        return any(box.contains(at) for box in (*self.examples, *self.cells.values()))

    def click(self, pointer: Pointer, run: CostRun) -> Response:
        if weight := next((w for w, box in self.cells.items() if box.contains(pointer.at)), None):
            value = float(run.picture.terms.thetas[weight.matrix][weight[1:]])
            return Ask(name_of(weight), value, lambda typed: Edit("weight", (*weight, typed)))
        under = (i for i, box in enumerate(self.examples) if box.contains(pointer.at))
        return next(({"point": i} for i in under), None)


class TargetsPanel(Panel[CostSettings, CostPicture]):
    fixed_note = "bars are h, lines are y"

    def title(self, run: CostRun) -> str:
        return f"Example {run.picture.example + 1}"

    def paint(self, canvas: Canvas, area: QRectF, run: CostRun) -> None:
        picture, theme = run.picture, canvas.theme
        ys, hs = (each[picture.example].tolist() for each in (picture.terms.y, picture.terms.h))
        bars = area.adjusted(0, 34, 0, -34)
        step = min(bars.width() / len(ys), 130)
        for k, (y, h) in enumerate(zip(ys, hs, strict=True)):
            x = bars.center().x() + (k + 0.5 - len(ys) / 2) * step
            track = QRectF(x - 0.3 * step, bars.top(), 0.6 * step, bars.height())
            if k == picture.output:
                canvas.box(QRectF(x - step / 2, area.top(), step, area.height()), theme.highlight)
            canvas.box(track, theme.faint)
            canvas.box(track.adjusted(0, (1 - h) * bars.height(), 0, 0), examples.COLOURS[int(y)])
            target = bars.bottom() - y * bars.height()
            canvas.segments([x - 0.42 * step, target, x + 0.42 * step, target], theme.ink, 5)
            canvas.text(x, bars.top() - 19, f"{h:.2f}", size=22, align="centre", room=step - 7)
            canvas.text(x, bars.bottom() + 19, f"h{lowered(k + 1)}", size=24, align="centre")


class LadderPanel(Panel[CostSettings, CostPicture]):
    """Each rung gets its number as the lesson reaches it."""

    fixed_title = "Building J"

    def paint(self, canvas: Canvas, area: QRectF, run: CostRun) -> None:
        terms, theme, step = run.picture.terms, canvas.theme, run.state.iteration
        i, k = run.picture.example, run.picture.output
        k = int(terms.y[i].argmax()) if k is None else k
        rungs = (  # with the steps at which each is begun and is known
            ("one output", terms.costs[i, k], 0, 0),
            (f"sum over K = {terms.y.shape[1]}", terms.costs[i].sum(), 2, 3),
            (f"mean over m = {terms.m:,}", terms.mean, 4, 4),
            (f"+ penalty, λ = {terms.l2:g}", sum(terms.penalties), 5, 6),
            ("= J(Θ)", terms.J, 7, 7),
        )
        height, now = area.height() / len(rungs), sum(rung[2] <= step for rung in rungs) - 1
        for index, (words, value, _, known) in enumerate(rungs):
            row = QRectF(area.left(), area.top() + index * height, area.width(), height)
            colour, y, lit = (
                theme.ink if index <= now else theme.muted,
                row.center().y(),
                index == now,
            )
            if lit:
                canvas.box(row, theme.highlight, radius=6)
            canvas.text(row.left() + 10, y, words, colour, 24, bold=lit, room=0.68 * row.width())
            if known <= step:
                room = 0.3 * row.width()
                canvas.text(
                    row.right() - 10, y, number(value), "", 24, "right", bold=lit, room=room
                )
