"""One logistic unit, met piece by piece and then trained."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.slide import Panel, Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...errors import LecternError
from ...plots.extent import Extent
from ...plots.plot import Options
from ...text.claims import Claim, say
from ...text.formulas import brackets, lit, matrix, text
from ...text.numbers import number, percent
from ..drawing.diagram import Diagram
from ..drawing.focus import Focus
from ..drawing.plane import PICKING_HINT, Plane
from ..drawing.view import class_dots
from ..formulas import class_coding
from ..homework import point_working
from ..lesson import TrainingLesson
from ..maths.activations import sigmoid
from ..settings import DATA_KEYS, DATASETS, TEXTBOOK, without
from ..training import TrainingState
from ..worksheets.one_unit import unit

LEAST_REACH = 8.0  # the sigmoid is drawn for z within ± this, or further if a point lies further


class Unit(TrainingLesson):
    title = "One logistic unit"
    point = "A weighted sum and a sigmoid draw one straight line."

    preset = (
        TEXTBOOK
        | {"dataset": "blobs", "points": 80, "noise": 0.45}
        | {"hidden": (), "rate": 0.5, "epochs": 60}
    )
    shown = ("dataset", "rate", "l2")
    more = (*DATA_KEYS, "seed", "optimiser", "standardize", "epochs", "stride", "notation")
    offers = {"dataset": without(DATASETS, "blank", "penguins")}
    worksheet = Topic(unit)

    prelude = {
        "start": "the input",
        "weights": "the weights",
        "score": "sum z",
        "squash": "g(z)",
        "line": "its line",
    }
    pace = 2
    steps = 64
    always_circles = True

    def start(self) -> TrainingState:
        if self.network.sizes != (2, 1) or not self.training.m:
            raise LecternError(
                "One logistic unit needs two classes of points, two inputs and no hidden layer. "
                "Use the sandbox for anything else."
            )
        return super().start()

    def circled(self, state: TrainingState) -> tuple[Floats, float, float]:
        """The circled point's x, z and h."""
        passed = self.walkthrough(state).passed
        return passed.with_bias[1][:, 0], passed.z[2].item(), passed.h.item()

    def has_met(self, state: TrainingState, piece: str) -> bool:
        """Whether the class has met this piece of the prelude."""
        pieces = [*self.prelude]
        return state.phase not in pieces[: pieces.index(piece)]

    def remark(self, state: TrainingState) -> Caption:
        if not self.training.m:
            return super().remark(state)
        x, z, h = self.circled(state)
        theta = [number(each) for each in state.theta]
        terms = " + ".join(
            f"({w})({number(each)})" for w, each in zip(theta[1:], x[1:], strict=True)
        )
        write = self.write
        names = [[write.of_unit(column)] for column in range(3)]
        first, letter = int(write.apart), names[1][0][0]  # the first entry of x, and of θ or w
        bias = rf" \qquad b = {theta[0]}" if write.apart else ""
        classes = self.examples.points.classes
        units = "standardised coordinates" if self.settings.standardised else "coordinates"
        return {
            "start": Caption(
                "The input x",
                f"The unit sees the circled point's two {units}"
                f"{'' if write.apart else ', and a 1 for the bias'}. Click any point.",
                f"x = {brackets([['1'], ['x_1'], ['x_2']][first:])} = {lit(matrix(x[first:]))}",
            ),
            "weights": Caption(
                f"The weights {letter}",
                "One weight for each input, and a bias. They are all that the unit can learn.",
                f"{letter} = {brackets(names[first:])} = {lit(matrix(state.theta[first:]))}{bias}",
            ),
            "score": Caption(
                "The weighted sum z",
                "Multiply each input by its weight, and add. The sum can be any number.",
                f"z = {write.unit_sum} = {theta[0]} + {terms} = {lit(number(z))}",
            ),
            "squash": Caption(
                "The sigmoid g(z)",
                "The sigmoid squeezes z between 0 and 1: "
                f"h is the probability of class {classes[1]:.20}.{class_coding(classes)}",
                rf"h = g(z) = \frac{{1}}{{1 + e^{{−z}}}} = g({number(z)}) = {lit(number(h))}",
            ),
            "line": Caption(
                "Its line",
                "Do the same for every point of the plane. "
                + say(
                    Claim(state.theta[1:].any(), "h passes ½ where z = 0, on a straight line."),
                    otherwise="With both weights at 0, h is the same everywhere.",
                ),
                rf"h = ½ \quad {text('where')} \quad "
                + lit(f"{theta[0]} + ({theta[1]}) x_1 + ({theta[2]}) x_2 = 0"),
            ),
        }.get(state.phase) or Caption(
            f"Learning {'w and b' if write.apart else letter}",
            self._learning(state),
            rf"h = g({write.unit_sum}) = g\left({theta[0]} + {terms}\right) "
            f"= g({number(z)}) = {lit(number(h))}",
        )

    def _learning(self, state: TrainingState) -> str:
        inputs, labels = self.examples.training
        sure = abs(sigmoid(inputs @ state.theta) - labels) < 0.25
        parted = all(2 * sure[labels == k].sum() > (labels == k).sum() for k in (0, 1))
        right = percent(state.accuracy)
        return say(
            Claim(
                parted and state.accuracy >= 0.85,
                f"The line gets {right} right, "
                "and most of each class lies out at its own end of the sigmoid.",
            ),
            otherwise="Training can turn and slide the line, but never bend it. "
            f"It gets {right} right.",
        )

    def plane(self, state: TrainingState) -> Plane:
        plane = super().plane(state)
        return plane if self.has_met(state, "line") else plane.without_network()

    def diagram(self, state: TrainingState) -> Diagram:
        diagram = super().diagram(state)
        if diagram.focus or not self.training.m:
            return diagram
        x, _, h = self.circled(state)
        focus = Focus(
            values=[x[1:], np.array([h])] if self.has_met(state, "squash") else [x[1:]],
            layer={"start": 0, "squash": 1}.get(state.phase),
            matrix=0 if self.has_met(state, "weights") else None,
            flow=int(state.phase == "score"),
        )
        return replace(diagram, focus=focus)

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        self.plane(state).draw(slide, "picking", PICKING_HINT)
        self.diagram(state).draw(slide)
        self._draw_sigmoid(state, slide.panel("The sigmoid g(z)", "sigmoid", share=1.9))

    def _draw_sigmoid(self, state: TrainingState, panel: Panel) -> None:
        """With the circled point on it, and in the end every point."""
        inputs, labels = self.examples.keep("on curve", None, lambda: self.examples.sample(400))
        sums = inputs @ state.theta
        reach = max(LEAST_REACH, 2 ** float(np.ceil(np.log2(abs(sums).max(initial=1)))))
        whole, zoom = Extent(-reach, reach, -0.1, 1.1), self.settings.zoom_of(panel.name)
        zs = reach * np.linspace(-1, 1, 81) ** 3  # closest where it bends
        options: Options = {"yticks": ((0, "0"), (0.5, "½"), (1, "1"))}
        if zoom[2] > 1:
            zs = np.linspace(*whole.zoomed(zoom)[:2], 161)
            options = {"fit": [(zs, sigmoid(zs))]}
        options |= {"xlabel": "z", "grid": True, "glides": False}
        plot = panel.plot(whole[:2], whole[2:], **options)
        panel.numbers = lambda: {"z": zs, "g(z)": sigmoid(zs)}

        squashed, view = self.has_met(state, "squash"), plot.view
        plot.vertical(0, "rule", dashed=False)
        plot.line(zs, sigmoid(zs), "ink" if squashed else "rule", 4)
        if self.has_met(state, "line"):
            plot.cloud(class_dots(np.array([sums, sigmoid(sums)]), labels, view), 15, look="on map")
        if self.has_met(state, "score") and self.training.m:
            _, z, h = self.circled(state)
            up = h if squashed else view.bottom
            plot.line([z, z], [view.bottom, up], "accent", 3, dashed=True, key="up")
            plot.label(z, view.bottom, f"z = {number(z)}", "accent", shift=(26, -18), key="z")
            if squashed:
                plot.line([view.left, z], [h, h], "accent", 3, dashed=True, key="across")
                plot.label(view.left, h, f"h = {number(h)}", "accent", key="h")
            plot.marker(z, up, edge="ink", size=28, key="circled")

    def working(self, before: TrainingState | None, state: TrainingState) -> Working:
        if state.phase in self.prelude and self.has_met(state, "weights"):
            return point_working(self.walkthrough(state))
        return super().working(before, state)
