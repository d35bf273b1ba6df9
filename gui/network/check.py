"""The gradient check's panels."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.check import SECTION, CheckPicture, Mark, Section
from lectern.engine.network.pictures.shading import signed
from lectern.engine.network.settings.lessons import CheckSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import lowered, number, raised
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.unroll import matrix_cells, vector_cells
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

CheckRun = RunFrame[CheckSettings, CheckPicture]
SECANT, TANGENT = CLASS_COLOURS[1], CLASS_COLOURS[0]
SIGNS = {Mark.AGREES: "✓", Mark.KINK: "~", Mark.WRONG: "×"}
MOST_CELLS = 60  # that are drawn one by one


def _probing(run: CheckRun) -> bool:
    return run.state.phase not in ("start", "unrolled")


class SectionPanel(Panel[CheckSettings, CheckPicture]):
    def share_in(self, run: CheckRun) -> float:
        return {"secant": 1.7, "parameter": 0.9}.get(run.state.phase, 0.55)

    def title(self, run: CheckRun) -> str:
        return f"J along θ{lowered(run.picture.current + 1)} alone"

    def note(self, run: CheckRun) -> list[Key]:
        keys = [Key("secant", SECANT), Key("tangent", TANGENT, dashed=True)]
        return keys if _probing(run) and self.share_in(run) > 0.6 else []

    def numbers(self, run: CheckRun) -> dict[str, Floats]:
        return dict(zip(("parameter", "cost"), run.picture.section.curve, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        section, theme = run.picture.section, canvas.theme
        name = f"θ{lowered(run.picture.current + 1)}"
        axes = Axes(canvas, area, section.extent, name, "J", plot=SECTION)
        if not _probing(run):
            axes.line(section.curve[0], section.curve[1], theme.ink, 4)
            return
        # Between two parameters the curve jumps, and so must what lies on it.
        secant = canvas.glide(f"secant {name}", section.secant)
        probes = canvas.glide(f"probes {name}", section.probes)
        (left, right), (low, high) = probes.tolist()
        apart = axes.point(right, low).x() - axes.point(left, low).x()
        side = 1 if low > high else -1  # on which a label above the secant is clear of it
        if apart > 50:
            run_and_rise = (
                ([left, right, right], [low, low, high])
                if side < 0
                else ([left, left, right], [low, high, high])
            )
            axes.line(*run_and_rise, theme.muted, 3, dashed=True)
        axes.line(secant[0], secant[1], SECANT, 8)
        axes.line(section.curve[0], section.curve[1], theme.ink, 4)
        axes.line(section.tangent[0], section.tangent[1], TANGENT, 5, dashed=True)
        for x, y in probes.T.tolist():
            axes.marker(x, y, SECANT, theme.ink, 20)
        middle, top = section.extent.left + section.extent.width / 2, section.extent.top
        names = ("secant", SECANT), ("tangent", theme.accent)
        for row, ((words, colour), slope) in enumerate(zip(names, section.slopes, strict=True)):
            words = f"{words}: slope {number(slope, 6)}"
            axes.label(middle, top, words, colour, "centre", shift=(0, 18 + 36 * row), size=24)
        if apart > 50:
            middle, floor = (left + right) / 2, min(low, high)
            axes.label(middle, floor, "2ε", theme.muted, "centre", shift=(0, 24), size=24)
            for x, y, sign in ((left, low, "−"), (right, high, "+")):
                words = f"J({name} {sign} ε)"
                axes.label(x, y, words, align="centre", shift=(50 * side, -42), size=22)
        else:
            axes.label(right, high, f"{name} ± ε", align="centre", shift=(50 * side, -40), size=22)
        if apart < 12 and run.state.phase == "parameter" and not axes.zoomed:
            _paint_lens(axes, run.picture.section, run.settings.epsilon)


def _paint_lens(axes: Axes, section: Section, epsilon: float) -> None:
    """The one dot, magnified until it is two, in the corner that the secant leaves free."""
    canvas, theme, rect = axes.canvas, axes.canvas.theme, axes.rect
    radius = min(rect.width() * 0.18, rect.height() * 0.2)
    along, tangent = (_direction(axes, line) for line in (section.secant, section.tangent))
    x = rect.left() + radius + 10 if along.y() > 0 else rect.right() - radius - 10
    centre, dot = QPointF(x, rect.bottom() - radius - 40), axes.point(*section.probes.mean(axis=1))
    canvas.segments([dot.x(), dot.y(), x, centre.y()], theme.muted, 2)
    lens = QRectF(x - radius, centre.y() - radius, 2 * radius, 2 * radius)
    canvas.box(lens, theme.card, theme.muted, 3, radius=radius)
    for way, colour, width in ((along, SECANT, 8), (tangent, TANGENT, 5)):
        one, other = centre - way * (radius - 6), centre + way * (radius - 6)
        xs, ys = [one.x(), other.x()], [one.y(), other.y()]
        canvas.line(xs, ys, colour, width, dashed=colour == TANGENT)
    for sign, words in ((-1, "−ε"), (1, "+ε")):
        at = centre + along * (sign * 0.55 * radius)
        canvas.marker(at, SECANT, theme.ink, 20)
        beside = at + QPointF(along.y(), -along.x()) * 32
        canvas.text(beside.x(), beside.y(), words, "", 22, "centre")
    words, room = f"2ε = {2 * epsilon:g}", 2 * radius + 16
    canvas.text(x, lens.bottom() + 20, words, "", 22, "centre", room=room, plate=theme.card)


def _direction(axes: Axes, line: Floats) -> QPointF:
    """On the slide, one pixel long."""
    way = axes.point(*line[:, 1]) - axes.point(*line[:, 0])
    angle = math.atan2(way.y(), way.x())
    return QPointF(math.cos(angle), math.sin(angle))


class UnrolledPanel(Panel[CheckSettings, CheckPicture]):
    fixed_title = "The matrices, unrolled"
    hint = "Click a parameter in the vector to check it."
    vector = QRectF()

    def share_in(self, run: CheckRun) -> float:
        return {"secant": 0.8, "parameter": 1.1, "epsilon": 0.6}.get(run.state.phase, 1.8)

    def note(self, run: CheckRun) -> str:
        return "✓ agrees   × wrong   ~ kink, unchecked" if run.state.iteration else ""

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        picture, theme = run.picture, canvas.theme
        total, unrolled = picture.offsets[-1], run.state.phase not in ("start", "secant")
        self.vector = QRectF(area.left() + 6, area.bottom() - 76, area.width() - 12, 36)
        width = self.vector.width() / total
        homes = self._paint_matrices(canvas, area.adjusted(0, 30, 0, -92), picture)
        places = vector_cells(self.vector, total)
        pixels = signed(np.tanh(np.concatenate([m.ravel("F") for m in picture.thetas]))[None], 0.6)
        if total > MOST_CELLS and unrolled:
            canvas.image(self.vector, pixels, smooth=False)
        elif total <= MOST_CELLS:
            moving = canvas.glide("cells", places if unrolled else homes)
            for cells in (homes, moving) if unrolled else (homes,):
                for index, cell in enumerate(QRectF(*row) for row in cells.tolist()):
                    canvas.image(cell.adjusted(1, 1, -1, -1), pixels[:, [index]], smooth=False)
                    if cell.width() >= 24:
                        canvas.text(
                            cell.center().x(), cell.center().y(), str(index + 1), "", 18, "centre"
                        )
        canvas.box(self.vector, edge=theme.rule)
        for offset in picture.offsets[1:-1]:
            x = self.vector.left() + offset * width
            canvas.segments([x, self.vector.top() - 5, x, self.vector.bottom() + 34], theme.ink, 2)
        self._paint_marks(canvas, picture, width)
        if _probing(run):
            for cell in (homes[picture.current], places[picture.current])[: 1 + unrolled]:
                canvas.box(QRectF(*cell.tolist()), edge=theme.ink, width=3, radius=2)

    def click(self, pointer: Pointer, run: CheckRun) -> Response:
        if not self.grabs(pointer.at, run):
            return None
        total = run.picture.offsets[-1]
        share = (pointer.at.x() - self.vector.left()) / self.vector.width()
        return Edit("parameter", (min(int(share * total), total - 1),))

    def grabs(self, at: QPointF, run: CheckRun) -> bool:
        return self.vector.adjusted(0, 0, 0, 34).contains(at)

    def _paint_matrices(self, canvas: Canvas, area: QRectF, picture: CheckPicture) -> Floats:
        """Returns every parameter's cell, in unrolled order."""
        boxes, cells = matrix_cells(area, tuple(theta.shape for theta in picture.thetas), 76)
        for index, (box, theta) in enumerate(zip(boxes, picture.thetas, strict=True)):
            name = f"Θ⁽{raised(index + 1)}⁾"
            canvas.text(box.center().x(), box.top() - 17, name, canvas.theme.muted, align="centre")
            if picture.offsets[-1] > MOST_CELLS:
                canvas.image(box, signed(np.tanh(theta), 0.8), smooth=False)
            canvas.box(box, edge=canvas.theme.rule)
        return cells

    def _paint_marks(self, canvas: Canvas, picture: CheckPicture, width: float) -> None:
        theme, y = canvas.theme, self.vector.bottom() + 20
        for mark, colour in zip(SIGNS, (theme.good, theme.muted, theme.bad), strict=True):
            xs = self.vector.left() + (np.flatnonzero(picture.marks == mark) + 0.5) * width
            if width < 16:
                ticks = [(x, y - 11, x, y + 11) for x in np.unique(xs.round()).tolist()]
                canvas.segments(ticks, colour, max(width - 1, 1))
            else:
                for x in xs.tolist():
                    canvas.text(x, y, SIGNS[mark], colour, 26, "centre", bold=True)


class EpsilonPanel(Panel[CheckSettings, CheckPicture]):
    fixed_title = "|secant − tangent| against ε"
    hint = "Drag along the curve of errors to change ε."
    axes: Axes
    _held = False

    def numbers(self, run: CheckRun) -> dict[str, Floats]:
        return dict(zip(("epsilon", "error"), run.picture.errors[:, :-1], strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        (epsilons, errors), theme = run.picture.errors, canvas.theme
        self.axes = axes = Axes(
            canvas,
            area,
            Extent(1e-13, 1, 1e-16, 1),
            "ε",
            log_x=True,
            log_y=True,
            grid=True,
            fit=[(epsilons[:-1], errors[:-1])],
        )
        if not _probing(run):
            return
        axes.line(epsilons[:-1], 10 ** canvas.glide("errors", np.log10(errors[:-1])), theme.accent)
        axes.marker(epsilons[-1], errors[-1], SECANT, theme.card, 22)
        if run.picture.marks[run.picture.current] == Mark.WRONG:
            axes.label(1e-7, errors[-1], "the bug: no ε helps", theme.bad, "centre", shift=(0, 28))
        elif errors[:-1].min() < min(errors[2], errors[-4]) / 100:
            axes.label(epsilons[2], errors[2], "rounding", theme.muted, shift=(24, -22))
            axes.label(
                epsilons[-4], errors[-4], "truncation", theme.muted, "right", shift=(-24, -22)
            )

    def press(self, pointer: Pointer, run: CheckRun) -> Response:
        self._held = self.grabs(pointer.at, run)
        return self.drag(pointer, run)

    def drag(self, pointer: Pointer, run: CheckRun) -> Response:
        return {"epsilon": float(f"{self.axes.data(pointer.at)[0]:.0e}")} if self._held else None

    def grabs(self, at: QPointF, run: CheckRun) -> bool:
        """The opening secants have their own ε. When zoomed, only the dot is a handle."""
        on_dot = self.axes.nearest(at, *run.picture.errors[:, -1]) is not None
        within = self.axes.rect.contains(at) and (on_dot or not self.axes.zoomed)
        return within and run.state.phase != "secant"
