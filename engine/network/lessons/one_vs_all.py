"""An output layer with one unit for each class."""

import math
from itertools import pairwise

import numpy as np

from ...arrays import Bytes, Floats
from ...core.caption import Caption
from ...core.setting_types import Integer
from ...core.slide import Slide
from ...plots.colours import CLASS_COLOURS
from ...plots.plot import Plot
from ...plots.scatter import Dots
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import number
from ..drawing.matrices import centre_of
from ..drawing.plane import PICKING_HINT, Plane, class_keys
from ..drawing.shading import BEHIND_POINTS
from ..drawing.view import View, class_dots
from ..formulas import one_output
from ..lesson import TrainingLesson
from ..settings import DATASETS, MOST_CLASSES, TEXTBOOK, without
from ..training import TrainingState

SUM_HEIGHT = 96  # pixels, for the bar that adds the outputs up


class OneVsAll(TrainingLesson):
    title = "One-vs-all"
    point = "From three classes on, each has its own output, and the largest wins."

    preset = (
        TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "points": 240, "noise": 0.2, "hidden": (4,)}
        | {"rate": 0.3, "epochs": 500, "head_start": 100, "point": 235}
    )
    shown = ("dataset", "classes", "hidden", "loss", "rate")
    offers = {
        "dataset": without(DATASETS, "blank", "triangle", "xor", "moons"),
        "classes": Integer(3, MOST_CLASSES),
    }
    always_circles = True

    def h(self, state: TrainingState) -> Floats:
        """The outputs at the circled point, if there is one."""
        return self.walkthrough(state).passed.h[:, 0] if self.training.m else np.empty(0)

    def winner(self, state: TrainingState) -> int:
        """The largest output at the circled point. It goes by z, since h can round to 0 or 1."""
        passed = self.walkthrough(state).passed
        return int(passed.z[passed.L].argmax())

    def remark(self, state: TrainingState) -> Caption:
        points, outputs = self.examples.points, self.network.sizes[-1]
        if not self.training.m:
            return super().remark(state)
        if outputs == 1:
            return Caption(
                "One output is enough", one_output(points.classes), self.cost_formula(state)
            )
        walk = self.walkthrough(state)
        h, winner = self.h(state), self.winner(state)
        asks = "Each output asks “my class, or any other?”, and the largest wins."
        sentence = say(
            Claim(
                self.settings.loss == "softmax",
                "Softmax shares one unit of belief between the classes, "
                "and the largest share wins.",
            ),
            Claim(
                abs(h.sum() - 1) > 0.1, f"{asks} Here they add up to {number(h.sum(), 2)}, not 1."
            ),
            otherwise=f"{asks} Nothing makes them add up to 1: click another point.",
        )
        name = rf"\swatch{{{CLASS_COLOURS[winner]}}} \, {text(f'{points.classes[winner]:.20}')}"
        # With many classes, the line has room only for the outputs.
        target = rf"y = {matrix(walk.y.T, 0, columns=6)}^T \quad " if outputs <= 6 else ""
        formula = (
            rf"{target}h(x) = {matrix(h[None].round(3), columns=outputs)}^T \quad "
            rf"\sum_k h_k = {number(h.sum())} \quad "
            rf"\arg\max_k\, h_k = {lit(name)}"
        )
        return Caption(f"{outputs} classes, {outputs} outputs", sentence, formula)

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane, diagram, h = self.plane(state), self.diagram(state), self.h(state)
        plane.draw(slide, "picking", PICKING_HINT)
        hint = "Hover over an output to see it large."
        card = slide.panel("Each class against the rest", "outputs", hint=hint, share=2.2).diagram()
        self._draw_outputs(state, card, plane, diagram.maps[-1])
        if len(h) > 1:
            _draw_sum(card, h)
        diagram.draw(slide)

    def _draw_outputs(self, state: TrainingState, card: Plot, plane: Plane, maps: Bytes) -> None:
        """A tile for each output, with its own class in colour and the rest in grey."""
        keys, view = class_keys(self.examples.points.classes)[-len(maps) :], plane.view.extent
        h = self.h(state)
        margin = 0, 4, 0, 34 + (SUM_HEIGHT if len(h) > 1 else 0)
        row = card.inset((0, len(maps)), (1, 0), style="diagram", margin=margin)
        faint = maps.copy()
        faint[..., 3] = maps[..., 3] * (BEHIND_POINTS / 0.9)
        for k, (pixels, key) in enumerate(zip(faint, keys, strict=True)):
            tile = row.inset(
                view[:2],
                view[2:],
                style="bare",
                aspect="square",
                area=(k / len(maps), 0, (k + 1) / len(maps), 1),
                margin=(5, 0, 5, 0),
            )
            tile.image(pixels)
            if plane.view.training.image is None:  # else they would bury the map
                own, rest = self._one_and_rest(plane.view, key.shape)
                with tile.group():
                    tile.cloud(rest, 5, fades=False, colour="muted")
                    tile.cloud(own, 9, fades=False, look="on map")
            tile.box(view[:2], view[2:], edge=key.colour, width=3, radius=3)
            if plane.circled is not None:
                tile.marker(plane.circled[0], plane.circled[1], "ink", "card", 18)
            tile.hover(view[:2], view[2:], {"unit": (len(self.network.sizes) - 1, k)})

            words = f"{h[k]:.2f}" if len(h) else key.words
            if len(h) and len(maps) <= 5:
                words = f"{key.words}:  h = {words}"
            wins = len(h) > 1 and k == self.winner(state)
            tile.text(
                centre_of(view)[0],
                view.bottom,
                words,
                align="centre",
                bold=wins,
                shift=(0, 19),
                room=1.05 * view.width,
                plate="highlight" if wins else "",
            )

    def _one_and_rest(self, view: View, label: int | None) -> list[Dots]:
        """The training points of one class, and all the others."""
        xy, labels = view.training.xy, np.asarray(view.training.shapes)

        def split() -> list[Dots]:
            parts = labels == label, labels != label
            return [class_dots(xy[:, part], labels[part], view.extent) for part in parts]

        return self.examples.keep(f"class {label}", view, split)


def _draw_sum(card: Plot, h: Floats) -> None:
    """The outputs laid end to end, against a length of 1."""
    bar = card.inset(
        (0, max(math.ceil(h.sum()), 2)),
        style="diagram",
        area=(0, 1, 1, 1),
        margin=(10, 16 - SUM_HEIGHT, 180, 36),
    )
    bar.box((0, 1), (0, 1), "back")
    for k, ends in enumerate(pairwise(np.r_[0, h.cumsum()])):
        bar.box(ends, (0, 1), CLASS_COLOURS[k], key="output")
    bar.box((0, 1), (0, 1), edge="ink", width=3)
    for x in (0, 1):
        bar.text(x, 0, x, size=22, align="centre", shift=(0, 20))
    words = f"sum = {number(h.sum(), 2)}"
    bar.text(max(h.sum(), 1), 0.5, words, size=26, bold=True, shift=(16, 0), key="sum")
