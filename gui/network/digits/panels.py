"""The digits' main panel, which shows each picture in its turn, and the two beside it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.data.digits import DIGITS
from lectern.engine.network.pictures.digits import DigitsPicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE
from lectern.engine.network.settings.digits import DigitsSettings
from lectern.engine.text.numbers import percent
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.curves import TEST
from lectern.gui.network.digits import forward, sheets
from lectern.gui.slide.curves import CurvePanel, Series
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

DigitsRun = RunFrame[DigitsSettings, DigitsPicture]


class DigitsPanel(Panel[DigitsSettings, DigitsPicture]):
    hint = "Click an image to see its outputs. Draw on the pad; the right button wipes it."
    share = 1.75

    def __init__(self) -> None:
        self.targets: sheets.Targets = []
        self.pad = QRectF()
        self._inking = False

    def title(self, run: DigitsRun) -> str:
        kind = "held-out" if run.picture.tested else "training"
        return {
            "images": "Some of the images",
            "unrolled": "From image to vector",
            "network": "From pixels to an answer",
            "units": "Each row of Θ⁽¹⁾ as an image",
            "confusion": f"The {kind} images, counted",
            "mistakes": f"Misread {kind} images",
            "pad": "Draw a digit",
        }[run.picture.view]

    def note(self, run: DigitsRun) -> str | Sequence[Key]:
        if run.picture.view == "units":
            return [Key("ink excites", POSITIVE, 1), Key("ink inhibits", NEGATIVE, 1)]
        notes = {"mistakes": "the costliest first", "network": "a full unit has a = 1"}
        return notes.get(run.picture.view, "")

    def paint(self, canvas: Canvas, area: QRectF, run: DigitsRun) -> None:
        picture, self.targets, self.pad = run.picture, [], QRectF()
        match picture.view:
            case "images":
                canvas.glide(forward.UNROLLING, 0)
                self.targets = sheets.paint_samples(canvas, area, picture)
            case "unrolled":
                forward.paint_unrolled(canvas, area, picture, run.settings.by_rows, self.hovered)
            case "network":
                forward.paint_network(canvas, area, picture)
            case "units":
                sheets.paint_units(canvas, area, picture)
            case "confusion":
                self.targets = sheets.paint_confusion(canvas, area, picture)
            case "mistakes":
                self.targets = sheets.paint_mistakes(canvas, area, picture)
            case "pad":
                self.pad = forward.paint_pad(canvas, area, picture)

    def grabs(self, at: QPointF, run: DigitsRun) -> bool:
        return self.pad.contains(at) or any(box.contains(at) for box, _ in self.targets)

    def press(self, pointer: Pointer, run: DigitsRun) -> Response:
        on_pad = self.pad.contains(pointer.at)
        self._inking = on_pad and not pointer.alternate
        if on_pad:
            return self._ink(pointer.at, begins=True) if self._inking else Edit("wipe")
        return next(({"point": row} for box, row in self.targets if box.contains(pointer.at)), None)

    def drag(self, pointer: Pointer, run: DigitsRun) -> Response:
        return self._ink(pointer.at, begins=False) if self._inking and self.pad else None

    def _ink(self, at: QPointF, begins: bool) -> Edit:
        share = (at - self.pad.topLeft()) / self.pad.width()
        x, y = (round(min(max(each, 0), 1), 3) for each in (share.x(), share.y()))
        return Edit("draw", (x, y, float(begins)), adds=True)


class DigitOutputsPanel(Panel[DigitsSettings, DigitsPicture]):
    fixed_title = "The ten outputs h"

    def note(self, run: DigitsRun) -> str:
        guess = run.picture.guess
        return "" if guess is None else f"read as {DIGITS[guess]}"

    def paint(self, canvas: Canvas, area: QRectF, run: DigitsRun) -> None:
        picture, theme = run.picture, canvas.theme
        side = min(area.width() * 0.27, area.height() - 44)
        image = QRectF(area.left() + 6, area.center().y() - side / 2 - 16, side, side)
        canvas.image(image, picture.pixels, smooth=False)
        name = "your drawing" if picture.label is None else f"y = {picture.label + 1}"
        canvas.text(image.center().x(), image.bottom() + 20, name, align="centre", room=side + 20)
        bars = area.adjusted(side + 26, 28, -4, -34)
        step = bars.width() / len(DIGITS)
        for k, (digit, h) in enumerate(zip(DIGITS, picture.a[-1].tolist(), strict=True)):
            track = QRectF(bars.left() + (k + 0.1) * step, bars.top(), 0.8 * step, bars.height())
            x, wins = track.center().x(), k == picture.guess
            colour = forward.verdict_colour(theme, picture) if wins else theme.muted
            canvas.box(track, theme.back)
            canvas.text(x, bars.bottom() + 19, digit, colour, 24, "centre", bold=wins)
            if picture.guess is not None:
                canvas.box(track.adjusted(0, track.height() * (1 - h), 0, 0), colour)
            if wins:
                canvas.text(x, bars.top() - 15, f"{h:.2f}", colour, 21, "centre", bold=True)


class DigitAccuracyPanel(CurvePanel[DigitsSettings, Any]):
    fixed_title = "Accuracy"
    hint = "Hover to read the accuracy at any epoch."
    x_label = "epoch"
    first_span = 25

    def note(self, run: DigitsRun) -> str:
        shares = (
            f"{each.label} {percent(run.history[each.name][-1])}" for each in self.series(run)
        )
        return "" if run.other else ", ".join(shares)

    def series(self, run: DigitsRun) -> Sequence[Series]:
        tested = [Series("test accuracy", "test", TEST)] if run.picture.tested else []
        return [*tested, Series("accuracy", "train")]

    def reading(self, run: DigitsRun, series: Series, step: int) -> str:
        return percent(run.history[series.name][step])

    def y_range(self, run: DigitsRun, low: float, high: float) -> tuple[float, float]:
        return 0, 1.19  # with room above 1 for a label, but not for a tick
