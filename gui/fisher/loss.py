"""KL and the loss over θ, and the counts that they judge the model by."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.loss import PLOT, LossPicture
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Align, Canvas
from lectern.gui.fisher.dragging import GripsPanel
from lectern.gui.fisher.light import light_box, light_line
from lectern.gui.fisher.marks import SQUARE, STAR, bar_axes, handle
from lectern.gui.slide.panel import Key, Response

LossRun = RunFrame[object, LossPicture]


class LossPanel(GripsPanel[LossPicture]):
    fixed_title = "KL and the loss"
    fixed_note = "in nats"
    hint = "Drag θ along the axis."

    def numbers(self, run: LossRun) -> dict[str, Floats]:
        return dict(zip((run.picture.symbol, "KL", "loss"), run.picture.curves, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: LossRun) -> None:
        picture, theme, so_far = run.picture, canvas.theme, run.picture.so_far
        self.axes = axes = Axes(canvas, area, picture.extent, picture.symbol, plot=PLOT)
        (across, kls, losses), (theta, kl, loss) = picture.curves, picture.here.tolist()
        best, least, lowest = picture.best.tolist()
        lit = {
            "kl": ([theta, theta], [0, kl]),
            "entropy": ([theta, theta], [kl, loss]),
            "samples": (across, losses),
            "optimum": ([best, best], [0, lowest]),
            "floor": (axes.extent[:2], [picture.entropy] * 2),
        }
        if run.caption.lit in lit:
            light_line(axes, *lit[run.caption.lit])
        axes.line(across, kls, colours.KL, 4)
        axes.line([theta, theta], [0, kl], colours.KL, 7)
        if "split" in so_far:
            axes.band(across, kls, losses, colours.P, 0.1)
            axes.line(across, losses, colours.CROSS, 4)
            axes.line([theta, theta], [kl, loss], colours.P, 7)
            axes.marker(theta, loss, colours.CROSS, size=20)
        if "floor" in so_far:
            axes.horizontal(picture.entropy, theme.legible(colours.P), 4)
        if "optimum" in so_far:
            axes.line([best, best], [0, lowest], theme.ink, 2, dashed=True)
            for height in (least, lowest):
                axes.marker(best, height, theme.ink, size=24, shape=STAR)
        self.grips = np.array([[theta], [kl]])
        handle(axes, theta, kl, colours.KL)
        if "floor" in so_far:
            axes.label(best, picture.entropy, "floor", colours.P, "right", shift=(-16, 24), size=22)
        side: Align = "left" if theta < axes.extent.left + 0.7 * axes.extent.width else "right"
        aside = 22 if side == "left" else -22
        words = f"KL {number(kl)}" if "kl" in so_far else "KL"
        axes.label(theta, kl, words, colours.KL, side, shift=(aside, 22), size=24)
        if "split" in so_far:
            words = f"{'loss' if 'samples' in so_far else 'cross-entropy'} {number(loss)}"
            axes.label(theta, loss, words, colours.CROSS, "centre", shift=(0, -36), size=24)
            words = f"entropy {number(picture.entropy)}"
            axes.label(theta, (kl + loss) / 2, words, colours.P, side, shift=(aside, 0), size=24)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("slide", (0, x))


class CountsPanel(GripsPanel[LossPicture]):
    fixed_title = "Counts"
    hint = "Drag the top of a bar, to change how often that outcome was seen."
    share = 0.55

    def note(self, run: LossRun) -> list[Key]:
        return [Key("seen", colours.P, SQUARE), Key("expected by the model", colours.Q, SQUARE)]

    def paint(self, canvas: Canvas, area: QRectF, run: LossRun) -> None:
        seen, expected = run.picture.counts
        outcomes = [str(x) for x in range(len(seen))]
        self.axes = axes = bar_axes(canvas, area, outcomes, 0, run.picture.most * 1.1)
        self.grips = np.array([np.arange(len(seen)) - 0.2, seen])
        if run.caption.lit == "samples":
            light_box(canvas, axes.rect)
        for x, (count, model) in enumerate(zip(seen.tolist(), expected.tolist(), strict=True)):
            axes.box(Extent(x - 0.38, x - 0.02, 0, count), colours.P)
            axes.box(Extent(x + 0.02, x + 0.38, 0, model), colours.Q)
            axes.marker(x - 0.2, count, canvas.theme.card, colours.P, 18)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("count", (grip, y))
