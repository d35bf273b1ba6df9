"""KL and the log-likelihood, one above the other over the same θ."""

import math

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.likelihood import LikelihoodPicture
from lectern.engine.text.numbers import count, number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ticks import ticks
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.marks import handle
from lectern.gui.fisher.shared import DragPanel
from lectern.gui.slide.panel import Pointer, Response

LikelihoodRun = RunFrame[object, LikelihoodPicture]
MOST_TILES = 120
MARGIN = 76  # both plots' own, so that θ lines up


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
        self._whole = whole = area.adjusted(MARGIN, 12, -22, -56)
        height = (whole.height() - 24) / 2
        plots = (
            (picture.kl, "KL", colours.KL, 3),
            (picture.likelihood, "log-likelihood ℓ" if whole.width() > 520 else "ℓ", colours.Q, 2),
        )
        for row, (profile, name, colour, decimals) in enumerate(plots):
            rect = QRectF(whole.left(), whole.top() + row * (height + 24), whole.width(), height)
            self.axes = axes = Axes(canvas, rect, profile.extent, bare=True)
            canvas.box(rect, edge=canvas.theme.faint)
            for value, words in ticks(*profile.extent[2:], 4):
                y = axes.point(0, value).y()
                canvas.text(rect.left() - 10, y, words, muted, 18, "right", room=MARGIN - 4)
            middle, edge = sum(profile.extent[:2]) / 2, profile.extent[3 - row]
            known, inwards = row < picture.shown, (0, 24 - 48 * row)
            if known:
                axes.line(profile.curve[0], profile.curve[1], colour, 5)
                axes.vertical(theta, canvas.theme.ink if picture.arrived else muted, 2.5)
                handle(axes, theta, float(canvas.glide(name, profile.here)), colour)
            words = f"{name} = {number(profile.here, decimals) if known else '?'}"
            axes.label(
                middle, edge, words, colour if known else muted, "centre", shift=inwards, size=24
            )
        for value, words in ticks(*picture.kl.extent[:2], 6):
            canvas.text(axes.point(value, 0).x(), whole.bottom() + 17, words, muted, 18, "centre")
        along = ", with ".join(picture.symbols) + (
            " at its best" if len(picture.symbols) > 1 else ""
        )
        canvas.text(whole.center().x(), whole.bottom() + 42, along, muted, 21, "centre")

    def grabs(self, at: QPointF, run: LikelihoodRun) -> bool:
        return self._whole.contains(at) and run.picture.shown > 0

    def moved(self, pointer: Pointer, run: LikelihoodRun) -> Response:
        return Edit("move θ", self.axes.data(pointer.at)[:1])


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
