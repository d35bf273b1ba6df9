"""Scores against the number of components."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.choosing import ChoosingPicture
from lectern.engine.em.settings import ChoosingSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ticks import round_step
from lectern.gui.slide.panel import Panel

ChoosingRun = RunFrame[ChoosingSettings, ChoosingPicture]


class ByK(Panel[ChoosingSettings, ChoosingPicture]):
    def numbers(self, run: ChoosingRun) -> Mapping[str, Floats]:
        picture = run.picture
        k = np.arange(len(picture.bic)) + 1.0
        return {"K": k, "objective": picture.objectives, "BIC": picture.bic, "AIC": picture.aic}


class Likelihoods(ByK):
    fixed_title = "Log-likelihood ℓ"
    share = 0.8

    def note(self, run: ChoosingRun) -> str:
        return f"ℓ = {number(run.picture.objective, 1)}"

    def paint(self, canvas: Canvas, area: QRectF, run: ChoosingRun) -> None:
        axes = _axes(canvas, area, run, run.picture.objectives)
        _draw_scores(axes, run.picture.objectives, canvas.theme.accent, 0)


class Criteria(ByK):
    fixed_title = "BIC and AIC"
    fixed_note = "lower is better"
    share = 1.6

    def paint(self, canvas: Canvas, area: QRectF, run: ChoosingRun) -> None:
        picture, (by_bic, by_aic) = run.picture, run.picture.chosen
        axes = _axes(canvas, area, run, picture.bic, picture.aic)
        both = (
            ("BIC", picture.bic, by_bic, CLASS_COLOURS[4], -40),
            ("AIC", picture.aic, by_aic, canvas.theme.muted, 32),
        )
        for shape, (_, scores, _, colour, _) in enumerate(both):
            _draw_scores(axes, scores, colour, shape)
        for name, scores, k, colour, shift in both:
            axes.marker(k, scores[k - 1], "", colour, 28)
            words = f"{name}: K = {k}" if k < len(scores) else f"{name}: lowest so far"
            axes.label(k, scores[k - 1], words, colour, "centre", shift=(0, shift), size=22)


def _axes(canvas: Canvas, area: QRectF, run: ChoosingRun, *scores: Floats) -> Axes:
    low, high = float(np.min(scores)), float(np.max(scores))
    step = round_step(max(high - low, abs(high) / 50, 1), 10)
    bottom, top = np.floor(low / step - 1.6) * step, np.ceil(high / step + 0.3) * step
    every = 1 if run.settings.k <= 16 else 5
    ticks = tuple((float(k), str(k)) for k in range(1, run.settings.k + 1) if k % every == 0)
    extent = Extent(0.6, run.settings.k + 0.4, bottom, top)
    curves = [(np.arange(len(each)) + 1.0, each) for each in scores]
    return Axes(canvas, area, extent, "K", grid=True, x_ticks=ticks, fit=curves)


def _draw_scores(axes: Axes, scores: Floats, colour: str, shape: int) -> None:
    axes.line(np.arange(len(scores)) + 1, scores, colour)
    for k, score in enumerate(scores.tolist(), 1):
        axes.marker(k, score, colour, size=13, shape=shape)
