"""The gradient check's panels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.check import CheckPicture, Mark
from lectern.engine.network.pictures.shading import signed
from lectern.engine.network.settings.lessons import CheckSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import lowered, number, raised
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

CheckRun = RunFrame[CheckSettings, CheckPicture]
SECANT, TANGENT = CLASS_COLOURS[1], CLASS_COLOURS[0]
SIGNS = {Mark.AGREES: "✓", Mark.KINK: "~", Mark.WRONG: "×"}
MOST_CELLS = 60  # that are drawn one by one


class SectionPanel(Panel[CheckSettings, CheckPicture]):
    share = 0.9

    def title(self, run: CheckRun) -> str:
        return f"J along θ{lowered(run.picture.current + 1)} alone"

    def note(self, run: CheckRun) -> list[Key]:
        keys = [Key("secant", SECANT), Key("tangent", TANGENT, dashed=True)]
        return keys if run.state.iteration else []

    def numbers(self, run: CheckRun) -> dict[str, Floats]:
        return dict(zip(("parameter", "cost"), run.picture.section.curve, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        section, theme = run.picture.section, canvas.theme
        axes = Axes(canvas, area, section.extent, f"θ{lowered(run.picture.current + 1)}", "J")
        if run.state.iteration:
            axes.line(section.secant[0], section.secant[1], SECANT, 11)
        axes.line(section.curve[0], section.curve[1], theme.ink, 4)
        if not run.state.iteration:
            return
        axes.line(section.tangent[0], section.tangent[1], TANGENT, 5, dashed=True)
        for x, y in section.probes.T.tolist():
            axes.marker(x, y, SECANT, theme.card, 22)
        middle, top = section.probes[0].mean(), section.extent.top
        names = ("secant", SECANT), ("tangent", theme.accent)
        for row, ((name, colour), slope) in enumerate(zip(names, section.slopes, strict=True)):
            words = f"{name}: slope {number(slope, 6)}"
            axes.label(middle, top, words, colour, "centre", shift=(0, 18 + 34 * row), size=22)


class UnrolledPanel(Panel[CheckSettings, CheckPicture]):
    hint = "Click a parameter in the vector to check it."
    share = 1.1
    vector = QRectF()

    def title(self, run: CheckRun) -> str:
        return "The matrices, unrolled"

    def note(self, run: CheckRun) -> str:
        return "✓ agrees   × wrong   ~ kink" if run.state.iteration else ""

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        picture, theme = run.picture, canvas.theme
        total, unrolled = picture.offsets[-1], run.state.phase != "start"
        self.vector = QRectF(area.left() + 6, area.bottom() - 76, area.width() - 12, 36)
        width = self.vector.width() / total
        homes = self._paint_matrices(canvas, area.adjusted(0, 30, 0, -92), picture)
        places = np.array(
            [(self.vector.left() + i * width, self.vector.top(), width, 36) for i in range(total)]
        )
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
        if run.state.iteration:
            for cell in (homes[picture.current], places[picture.current]):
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
        thetas, gap = picture.thetas, 24 + 60 / len(picture.thetas)
        columns, rows = sum(m.shape[1] for m in thetas), max(len(m) for m in thetas)
        side = min((area.width() - gap * len(thetas)) / columns, area.height() / rows, 56)
        left = area.center().x() - (side * columns + gap * (len(thetas) - 1)) / 2
        cells: list[tuple[float, ...]] = []
        for index, theta in enumerate(thetas):
            box = QRectF(left, area.top(), side * theta.shape[1], side * len(theta))
            name = f"Θ⁽{raised(index + 1)}⁾"
            canvas.text(box.center().x(), box.top() - 17, name, canvas.theme.muted, align="centre")
            if picture.offsets[-1] > MOST_CELLS:
                canvas.image(box, signed(np.tanh(theta), 0.8), smooth=False)
            canvas.box(box, edge=canvas.theme.rule)
            cells += [
                (left + j * side, box.top() + i * side, side, side)
                for j, i in np.ndindex(theta.T.shape)
            ]
            left = box.right() + gap
        return np.array(cells)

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
    hint = "Drag along the curve of errors to change ε."
    axes: Axes

    def title(self, run: CheckRun) -> str:
        return "|secant − tangent| against ε"

    def numbers(self, run: CheckRun) -> dict[str, Floats]:
        return dict(zip(("epsilon", "error"), run.picture.errors[:, :-1], strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: CheckRun) -> None:
        (epsilons, errors), theme = run.picture.errors, canvas.theme
        self.axes = axes = Axes(
            canvas, area, Extent(1e-13, 1, 1e-16, 1), "ε", log_x=True, log_y=True, grid=True
        )
        if not run.state.iteration:
            return
        axes.line(epsilons[:-1], 10 ** canvas.glide("errors", np.log10(errors[:-1])), theme.accent)
        axes.marker(epsilons[-1], errors[-1], SECANT, theme.card, 22)
        if run.picture.marks[run.picture.current] == Mark.WRONG:
            axes.label(1e-7, errors[-1], "the bug: no ε helps", theme.bad, "centre", shift=(0, 28))
        else:
            axes.label(epsilons[2], errors[2], "rounding", theme.muted, shift=(24, -22))
            axes.label(
                epsilons[-4], errors[-4], "truncation", theme.muted, "right", shift=(-24, -22)
            )

    def press(self, pointer: Pointer, run: CheckRun) -> Response:
        if not self.grabs(pointer.pressed_at, run):
            return None
        return {"epsilon": float(f"{self.axes.data(pointer.at)[0]:.0e}")}

    drag = press

    def grabs(self, at: QPointF, run: CheckRun) -> bool:
        return self.axes.rect.contains(at)
