"""Natural against plain gradient on the likelihood's contours, and the KL that each spends."""

from PySide6.QtCore import QRectF

from engine.demo import Edit
from engine.extent import Extent
from engine.fisher import colours
from engine.fisher.demos.natural import NaturalPicture
from engine.fisher.totals import ceiling
from engine.frame import Shot
from engine.wording import number
from gui.drawing.axes import Axes
from gui.drawing.canvas import Canvas
from gui.fisher.marks import METHODS, grown, plane_axes, progress_lines
from gui.fisher.shared import DragPanel
from gui.panel import Key, Panel, Pointer, Response

NaturalShot = Shot[object, NaturalPicture]
MOST_DOTS = 60


class ClimbPanel(DragPanel[NaturalPicture]):
    hint = "Click to start both climbers there."
    share = 1.15

    def title(self, shot: NaturalShot) -> str:
        return "Log-likelihood"

    def note(self, shot: NaturalShot) -> list[Key]:
        return [Key(*method) for method in METHODS]

    def paint(self, canvas: Canvas, area: QRectF, shot: NaturalShot) -> None:
        picture, theme = shot.picture, canvas.theme
        self.axes = axes = plane_axes(canvas, area, picture.plane, picture.landscape)
        here = float(picture.natural[0, -1]), float(picture.natural[1, -1])
        if picture.ellipse is not None:
            x, y = canvas.glide("ellipse", picture.ellipse)
            axes.polygon(x, y, colours.FISHER, 0.18)
            axes.line(x, y, colours.FISHER, 3.5)
        for path, (name, colour, shape) in zip(
            (picture.plain, picture.natural), METHODS[::-1], strict=True
        ):
            x, y = grown(canvas, name, path)
            axes.line(x, y, colour, 4.5)
            for step in range(min(len(x) - 1, MOST_DOTS)):
                axes.marker(x[step], y[step], colour, size=11, shape=shape)
            axes.marker(x[-1], y[-1], colour, theme.card, 22, shape)
        if picture.gradient is not None:
            x, y = picture.gradient
            axes.arrow(here, (x, y), theme.ink)
            axes.label(
                x, y, "g", theme.ink, "centre", shift=(0, -20 if y > here[1] else 20), size=24
            )
        if picture.best is not None and picture.level is not None:
            x, y = picture.best
            axes.line(picture.level[0], picture.level[1], theme.ink, 2.5, dashed=True)
            axes.arrow(here, (x, y), colours.FISHER, 5)
            axes.marker(x, y, theme.card, colours.FISHER, 12)
            axes.label(x, y, "d*", colours.FISHER, shift=(20, -20), size=24)

    def moved(self, pointer: Pointer, shot: NaturalShot) -> Response:
        return Edit("start", self.axes.data(pointer.at))


class SpentPanel(Panel[object, NaturalPicture]):
    def title(self, shot: NaturalShot) -> str:
        return "KL that each move really spent"

    def note(self, shot: NaturalShot) -> str:
        return "in nats"

    def paint(self, canvas: Canvas, area: QRectF, shot: NaturalShot) -> None:
        spent, budget = shot.picture.spent, shot.picture.budget
        extent = Extent(0, ceiling(spent.shape[1], least=10), 1e-5, 10)
        axes = Axes(canvas, area, extent, "move", log_y=True, whole_x=True)
        if budget is not None:
            axes.horizontal(budget, colours.FISHER, 2.5)
            axes.label(extent.right, budget, f"c = {number(budget)}", colours.FISHER)
        progress_lines(axes, spent)
