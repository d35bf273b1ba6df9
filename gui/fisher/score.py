"""Each sample's log-likelihood, the scores that are its slopes, and two estimates of I(θ)."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.demos.score import SIZES
from lectern.engine.fisher.pictures.score import MOST_CURVES, ScorePicture
from lectern.engine.plots.extent import DATA, Extent
from lectern.engine.text.numbers import count, number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.shared import histogram
from lectern.gui.slide.panel import Key, Panel

ScoreRun = RunFrame[object, ScorePicture]


class FanPanel(Panel[object, ScorePicture]):
    fixed_title = "Each sample's log-likelihood"

    def note(self, run: ScoreRun) -> str:
        n = run.picture.n
        return count(n, "sample") if n <= MOST_CURVES else f"{MOST_CURVES} of {n:,} samples"

    def numbers(self, run: ScoreRun) -> Columns:
        curves = {f"sample {i}": curve.T for i, curve in enumerate(run.picture.fan, 1)}
        return side_by_side(run.picture.symbol, curves)

    def paint(self, canvas: Canvas, area: QRectF, run: ScoreRun) -> None:
        picture, theme = run.picture, canvas.theme
        names = picture.symbol, "change from θ, in nats"
        axes = Axes(canvas, area, picture.extent, *names, plot=DATA)
        axes.vertical(picture.theta, theme.rule)
        few, faded = picture.tangent is not None, picture.parabola is not None
        # A curve that comes alone is bold, and needs no fade. The many fade in from three.
        fade = "fan" if picture.n >= 3 else ""
        axes.group(_fan, picture.fan, few, 0.25 if faded else 0.55, fade=fade)
        if picture.tangent is not None:
            x, y = canvas.glide("tangent", picture.tangent)
            axes.line(x, y, theme.ink, 3.5, dashed=True)
            words = f"slope = score = {number(picture.newest)}"
            axes.label(picture.theta, picture.extent.top, words, theme.ink, "centre", size=26)
            for name, curve in zip(picture.names, picture.fan, strict=True):
                x, y = curve[-1]
                axes.label(x, y, name, colours.P, "right", shift=(0, -22), size=22)
        if picture.parabola is not None and picture.limit is not None:
            x, y = canvas.glide("parabola", picture.parabola)
            axes.line(x, y, colours.CURVATURE, 7)
            limit = picture.limit[1]
            axes.line(x, limit, colours.FISHER, 5, dashed=True)
            axes.label(x[0], y[0], "mean slope and bend", colours.CURVATURE, shift=(0, 36), size=23)
            axes.label(x[-1], limit[-1], "−½ I(θ) d²", colours.FISHER, shift=(0, 36), size=23)
        axes.marker(picture.theta, 0, theme.ink, theme.card, 18)


class ScoresPanel(Panel[object, ScorePicture]):
    def title(self, run: ScoreRun) -> str:
        return f"Scores for {run.picture.symbol}"

    def note(self, run: ScoreRun) -> str:
        picture = run.picture
        spread = "" if picture.spread is None else f", variance {number(picture.spread**2)}"
        return f"mean {number(picture.mean)}{spread}"

    def numbers(self, run: ScoreRun) -> Columns:
        return side_by_side("score", {"height": run.picture.histogram})

    def paint(self, canvas: Canvas, area: QRectF, run: ScoreRun) -> None:
        picture, ink = run.picture, canvas.theme.ink
        axes = Axes(canvas, area, Extent(-picture.reach, picture.reach, 0, 1.3), "s", y_ticks=())
        histogram(axes, canvas.glide("scores", picture.histogram), colours.P, 0.6)
        axes.vertical(0, canvas.theme.rule)
        mean = float(canvas.glide("mean", picture.mean))
        axes.line([mean, mean], [0, 1.12], ink, 4)
        if picture.spread is not None:
            spread = float(canvas.glide("spread", picture.spread))
            for end in (-spread, spread):
                axes.arrow((0, 1.12), (end, 1.12), colours.P)
            axes.label(spread, 1.12, "spread", colours.P, shift=(14, 0))
        axes.label(mean, 0.85, "mean", ink, shift=(12, 0))


class EstimatesPanel(Panel[object, ScorePicture]):
    fixed_title = "Two roads to I(θ)"

    def note(self, run: ScoreRun) -> list[Key]:
        return [Key("variance", colours.P), Key("curvature", colours.CURVATURE)]

    def numbers(self, run: ScoreRun) -> Columns:
        picture = run.picture
        return side_by_side("n", {"variance": picture.covariance, "curvature": picture.curvature})

    def paint(self, canvas: Canvas, area: QRectF, run: ScoreRun) -> None:
        picture = run.picture
        extent = Extent(1, max(SIZES.values()), 0, 2 * picture.fisher)
        trails = [each for each in (picture.covariance, picture.curvature) if each is not None]
        fit = [*trails, np.array([extent[:2], [picture.fisher] * 2])]
        axes = Axes(canvas, area, extent, "n", log_x=True, fit=fit)
        axes.horizontal(picture.fisher, colours.FISHER, 3.5)
        for (n, estimate), colour in zip(trails, (colours.P, colours.CURVATURE), strict=False):
            axes.line(n, estimate, colour)
            axes.marker(n[-1], estimate[-1], colour)
        words = f"I(θ) = {number(picture.fisher)}"
        axes.label(axes.extent.right, picture.fisher, words, colours.FISHER, shift=(0, -30))


def _fan(axes: Axes, curves: Floats, few: bool, alpha: float) -> None:
    axes.lines(curves, colours.P, 3 if few else 2.2, alpha=alpha)
    if few:
        axes.lines(curves[-1:], colours.P, 6)
