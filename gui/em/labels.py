"""What labels change: the mistakes, against the true classes, and each component's weight."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.labels import LabelsPicture
from lectern.engine.em.settings import EMSettings
from lectern.engine.text.numbers import count, number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.em.mixture import MarkedMixture, MixtureRun
from lectern.gui.em.sketch import bare_axes, colour_of, draw_badge, draw_marks
from lectern.gui.slide.panel import Panel

LabelsRun = RunFrame[EMSettings, LabelsPicture]

LEAST_ROW = 30


class JudgedMixture(MarkedMixture):
    share = 1.35
    sigmas = (2,)
    bare = True
    fades = False

    def crosses(self, run: MixtureRun) -> bool:
        return bool(run.state.phase != "start")


class Truth(Panel[EMSettings, LabelsPicture]):
    share = 1.25

    def title(self, run: LabelsRun) -> str:
        return "True classes" if run.picture.agreement else "Labels given"

    def note(self, run: LabelsRun) -> str:
        return "" if run.picture.agreement else f"ℓ = {number(run.picture.objective, 2)}"

    def paint(self, canvas: Canvas, area: QRectF, run: LabelsRun) -> None:
        picture = run.picture
        axes = bare_axes(canvas, area, picture)
        axes.dots(picture.truth, 8, key="")
        if not picture.agreement:
            draw_marks(axes, picture, 16)


class Weights(Panel[EMSettings, LabelsPicture]):
    """Each component's N, as its unlabelled share and then its labels, α times over."""

    fixed_title = "What α does"
    fixed_note = "∑w + α × labels"

    def paint(self, canvas: Canvas, area: QRectF, run: LabelsRun) -> None:
        picture, theme = run.picture, canvas.theme
        weighed = picture.alpha * picture.labelled
        total = weighed.sum() + picture.unlabelled.sum()
        labels = count(int(picture.labelled.sum()), "label")
        words = f"{labels}: {weighed.sum() / total:.0%} of the weight"
        x, y = area.center().x(), area.bottom() - 16
        canvas.text(x, y, words, size=21, align="centre", bold=True, room=area.width())
        rows = max(int((area.height() - 36) / LEAST_ROW), 1)
        first = run.settings.focus // rows * rows
        shown = range(first, min(first + rows, len(weighed)))
        height = min((area.height() - 36) / len(shown), 48)
        left, room = area.left() + 44, area.width() - 200
        unit = room / max(total / 2, (weighed + picture.unlabelled).max())
        for place, j in enumerate(shown):
            y, colour = area.top() + (place + 0.5) * height, colour_of(picture.hues[j])
            free = round(unit * picture.unlabelled[j])
            draw_badge(canvas, QPointF(left - 24, y), j, hue=picture.hues[j])
            canvas.box(QRectF(left, y - 11, free, 22), colour, alpha=0.35)
            canvas.box(QRectF(left + free, y - 11, unit * weighed[j], 22), colour, theme.ink)
            words = f"{picture.unlabelled[j]:,.0f} + {picture.alpha:g} × {picture.labelled[j]:,.0f}"
            canvas.text(area.right() - 4, y, words, align="right", room=146)
