"""KL and the log-likelihood, one above the other over the same θ."""

import math

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.likelihood import LikelihoodPicture
from lectern.engine.plots.extent import DATA
from lectern.engine.text.numbers import count, number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.scales import RIGHT_MARGIN, margin_for
from lectern.gui.drawing.ticks import ticks
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.dragging import DragPanel
from lectern.gui.fisher.marks import handle
from lectern.gui.slide.panel import Pointer, Response

LikelihoodRun = RunFrame[object, LikelihoodPicture]
MOST_TILES = 120


class ProfilesPanel(DragPanel[LikelihoodPicture]):
    hint = "Drag to try another θ."
    _whole = QRectF()

    def title(self, run: LikelihoodRun) -> str:
        return "Two ways to judge θ" if run.picture.shown else "The sample"

    def note(self, run: LikelihoodRun) -> str:
        picture, m = run.picture, len(run.picture.drawn)
        if picture.shown:
            return f"{picture.symbols[0]} = {number(picture.theta)}"
        return count(m, "outcome") if m <= MOST_TILES else f"the first {MOST_TILES} of {m:,}"

    def numbers(self, run: LikelihoodRun) -> Columns:
        picture = run.picture
        curves = {"KL": picture.kl.curve, "log-likelihood": picture.likelihood.curve}
        return side_by_side(picture.symbols[0], curves)

    def paint(self, canvas: Canvas, area: QRectF, run: LikelihoodRun) -> None:
        picture, muted = run.picture, canvas.theme.muted
        if not picture.shown:
            _outcomes(canvas, area.adjusted(16, 10, -16, -16), picture.drawn)
            return
        theta = float(canvas.glide("θ", picture.theta))
        along = ", with ".join(picture.symbols)
        along += " at its best" if len(picture.symbols) > 1 else ""
        upper, self.axes = _stacked(canvas, area, picture, along)
        self._whole = upper.rect | self.axes.rect
        ell = "log-likelihood ℓ" if self._whole.width() > 520 else "ℓ"
        plots = (
            (upper, picture.kl, "KL", colours.KL, 3),
            (self.axes, picture.likelihood, ell, colours.Q, 2),
        )
        for row, (axes, profile, name, colour, decimals) in enumerate(plots):
            middle, edge = sum(profile.extent[:2]) / 2, profile.extent[3 - row]
            known, inwards = row < picture.shown, (0, 24 - 48 * row)
            if known:
                axes.line(profile.curve[0], profile.curve[1], colour, 5)
                # It stops short of the label's row.
                near = QPointF(0, axes.rect.bottom() - 44 if row else axes.rect.top() + 44)
                ends = profile.extent[2 + row], axes.data(near)[1]
                ink = canvas.theme.ink if picture.arrived else muted
                axes.line([theta, theta], ends, ink, 2.5, dashed=True)
                handle(axes, theta, float(canvas.glide(name, profile.here)), colour)
            words = f"{name} = {number(profile.here, decimals) if known else '?'}"
            colour = colour if known else muted
            axes.label(middle, edge, words, colour, "centre", shift=inwards, size=24)

    def grabs(self, at: QPointF, run: LikelihoodRun) -> bool:
        return self._whole.contains(at) and run.picture.shown > 0

    def on_handle(self, at: QPointF, run: LikelihoodRun) -> bool:
        return abs(at.x() - self.axes.point(run.picture.theta, 0).x()) < 22

    def moved(self, pointer: Pointer, run: LikelihoodRun) -> Response:
        return Edit("move θ", self.axes.data(pointer.at)[:1])


def _stacked(
    canvas: Canvas, area: QRectF, picture: LikelihoodPicture, along: str
) -> tuple[Axes, Axes]:
    """Two plots that zoom together, indented so that θ lines up whatever their ticks say."""
    half, extents = area.height() / 2, (picture.kl.extent, picture.likelihood.extent)
    marks = [ticks(*extent[2:], 4) for extent in extents]
    margins = [margin_for(each) for each in marks]
    above, below = (max(margins) - margin for margin in margins)
    rect = area.adjusted(below, half - 24, 0, 0)
    lower = Axes(canvas, rect, extents[1], along, y_ticks=marks[1], plot=DATA)
    rect = area.adjusted(above, 0, lower.rect.right() + RIGHT_MARGIN - area.right(), -half)
    return Axes(canvas, rect, extents[0], x_ticks=(), y_ticks=marks[0], plot=DATA), lower


def _outcomes(canvas: Canvas, area: QRectF, drawn: Floats) -> None:
    drawn = drawn[:MOST_TILES]
    columns = max(math.ceil((len(drawn) * area.width() / area.height()) ** 0.5), 4)
    rows = math.ceil(len(drawn) / columns)
    side = min(area.width() / columns, area.height() / rows)
    corner = area.center() - QPointF(columns, rows) * side / 2
    for index, x in enumerate(drawn.tolist()):
        row, column = divmod(index, columns)
        tile = QRectF(corner.x() + column * side, corner.y() + row * side, side - 6, side - 6)
        canvas.box(tile, colours.P, alpha=0.16)
        at, size = tile.center(), round(side * 0.42)
        canvas.text(at.x(), at.y(), f"{x:.0f}", "", size, "centre", room=tile.width())
