"""KL and the log-likelihood, one above the other over the same θ."""

from PySide6.QtCore import QPointF, QRectF

from engine.demo import Edit
from engine.fisher import colours
from engine.fisher.demos.likelihood import LikelihoodPicture
from engine.frame import Shot
from engine.wording import number
from gui.drawing.axes import Axes
from gui.drawing.canvas import Canvas
from gui.drawing.ticks import linear_ticks
from gui.fisher.marks import handle
from gui.fisher.shared import DragPanel
from gui.panel import Pointer, Response

LikelihoodShot = Shot[object, LikelihoodPicture]
MARGIN = 76  # both plots' own, so that θ lines up


class ProfilesPanel(DragPanel[LikelihoodPicture]):
    hint = "Drag to try another θ."
    _whole = QRectF()

    def title(self, shot: LikelihoodShot) -> str:
        return "Two ways to judge θ"

    def note(self, shot: LikelihoodShot) -> str:
        return f"{shot.picture.symbol} = {number(shot.picture.theta)}"

    def paint(self, canvas: Canvas, area: QRectF, shot: LikelihoodShot) -> None:
        picture, muted = shot.picture, canvas.theme.muted
        theta = float(canvas.glide("θ", picture.theta))
        self._whole = whole = area.adjusted(MARGIN, 12, -22, -56)
        height = (whole.height() - 24) / 2
        plots = (
            (picture.kl, "KL, data to model", "least", colours.KL, 3),
            (picture.likelihood, "log-likelihood ℓ", "greatest", colours.Q, 2),
        )
        for row, (profile, name, best, colour, decimals) in enumerate(plots):
            rect = QRectF(whole.left(), whole.top() + row * (height + 24), whole.width(), height)
            self.axes = axes = Axes(canvas, rect, profile.extent, bare=True)
            canvas.box(rect, edge=canvas.theme.faint)
            for value, words in linear_ticks(*profile.extent[2:], 4):
                y = axes.point(0, value).y()
                canvas.text(rect.left() - 10, y, words, muted, 18, "right", room=MARGIN - 4)
            if row >= picture.shown:
                canvas.text(
                    rect.center().x(), rect.center().y(), f"{name}: to come", muted, 22, "centre"
                )
                continue
            axes.line(profile.curve[0], profile.curve[1], colour, 5)
            here = float(canvas.glide(name, profile.here))
            axes.vertical(theta, muted)
            handle(axes, theta, here, colour)
            middle, edge = sum(profile.extent[:2]) / 2, profile.extent[3 - row]
            axes.label(middle, edge, name, colour, "centre", shift=(0, 22 - 44 * row), size=24)
            words = (
                f"{best} {number(profile.here, decimals)}"
                if picture.arrived
                else number(profile.here, decimals)
            )
            axes.label(theta, here, words, colour, "right", shift=(-16, 68 * row - 34), size=22)
        for value, words in linear_ticks(*picture.kl.extent[:2], 6):
            canvas.text(axes.point(value, 0).x(), whole.bottom() + 17, words, muted, 18, "centre")
        canvas.text(whole.center().x(), whole.bottom() + 42, picture.symbol, muted, 21, "centre")

    def grabs(self, at: QPointF, shot: LikelihoodShot) -> bool:
        return self._whole.contains(at) and shot.picture.shown > 0

    def moved(self, pointer: Pointer, shot: LikelihoodShot) -> Response:
        return Edit("move θ", self.axes.data(pointer.at)[:1])
