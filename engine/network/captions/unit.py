"""One logistic unit, met piece by piece and then trained."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...core.history import History
from ...core.showing import Caption
from ...errors import LecternError
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.scatter import Dots, Scatter
from ...text.formulas import lit, matrix, text
from ...text.numbers import number
from ..demos.sandbox import Picture, Sandbox, Words
from ..demos.training import TrainingState
from ..maths.propagation import Propagation
from ..pictures.diagram import Focus

# Each piece, and what the button calls it.
PIECES = {
    "start": "",
    "weights": "weights θ",
    "score": "sum z",
    "squash": "g(z)",
    "line": "its line",
}
REACH = 8.0  # the sigmoid is drawn for z within ± this, or further if a point lies further


@dataclass(frozen=True, eq=False)
class UnitPicture(Picture):
    sigmoid: Floats  # 2 × n
    on_curve: Dots  # every point, at its z and g(z)
    circled: tuple[float, float]
    pieces: int  # how many have been met


class LogisticUnit(Sandbox):
    def start(self) -> TrainingState:
        if self.network.sizes != (2, 1) or not self.training.m:
            raise LecternError(
                "One logistic unit needs two classes of points, two inputs and no hidden layer. "
                "Use the sandbox for anything else."
            )
        return super().start()

    def step(self, state: TrainingState) -> TrainingState:
        upcoming = self._upcoming(state)
        return replace(state, phase=upcoming) if upcoming else super().step(state)

    @property
    def pace(self) -> float:
        return 2

    @property
    def horizon(self) -> int:
        return 64

    def caption(self, state: TrainingState) -> Caption:
        caption, upcoming = super().caption(state), self._upcoming(state)
        return replace(caption, next=PIECES[upcoming]) if upcoming else caption

    def words(self, state: TrainingState) -> Words:
        if not self.training.m:
            return super().words(state)
        x, z, h = self._circled(state)
        theta = [number(each) for each in state.theta]
        terms = " + ".join(
            f"({w})({number(each)})" for w, each in zip(theta[1:], x[1:], strict=True)
        )
        units = "standardised coordinates" if self.settings.standardised else "coordinates"
        return {
            "start": (
                "The input x",
                (
                    f"The unit sees the circled point's two {units}, "
                    "and a 1 for the bias. Click any point."
                ),
                rf"x = \matrix{{1 \\ x_1 \\ x_2}} = {lit(matrix(x))}",
            ),
            "weights": (
                "The weights θ",
                "One weight for each input. They are all that the unit can learn.",
                rf"θ = \matrix{{θ_0 \\ θ_1 \\ θ_2}} = {lit(matrix(state.theta))}",
            ),
            "score": (
                "The weighted sum z",
                "Multiply each input by its weight, and add. The sum can be any number.",
                f"z = θ^T x = {theta[0]} + {terms} = {lit(number(z))}",
            ),
            "squash": (
                "The sigmoid g(z)",
                "The sigmoid squeezes z between 0 and 1: the unit's probability that y = 1.",
                rf"h = g(z) = \frac{{1}}{{1 + e^{{−z}}}} = g({number(z)}) = {lit(number(h))}",
            ),
            "line": (
                "Its line",
                (
                    "Do the same for every point of the plane. "
                    "h passes ½ where z = 0, on a straight line."
                ),
                rf"h = ½ \quad {text('where')} \quad "
                + lit(f"{theta[0]} + ({theta[1]}) x_1 + ({theta[2]}) x_2 = 0"),
            ),
        }.get(state.phase) or (
            "Learning θ",
            "Training turns the line, and pushes each class out to its own end of the sigmoid.",
            rf"h = g(θ^T x) = g\paren{{{theta[0]} + {terms}}} = g({number(z)}) = {lit(number(h))}",
        )

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> UnitPicture:
        picture = super().picture(state, history)
        pieces = list(PIECES).index(state.phase) + 1 if state.phase in PIECES else len(PIECES)
        inputs, labels = self._sample
        output = Propagation(self.network, len(labels)).forward(state.theta, inputs.T).output
        reach = max(REACH, 2 ** float(np.ceil(np.log2(np.abs(output.z).max(initial=1)))))
        scatter = Scatter(np.vstack([output.z, output.a]), Extent(-reach, reach, -0.1, 1.1))
        zs = reach * np.linspace(-1, 1, 81) ** 3
        plane, diagram, circled = picture.plane, picture.diagram, (0.0, 0.5)
        if self.training.m:
            x, z, h = self._circled(state)
            plane, circled = replace(plane, circled=self.examples.points.xy[:, self.point]), (z, h)
            layer, edges = {1: 0, 4: 1}.get(pieces), 0 if pieces > 1 else None
            values = [x[1:], np.array([h])][: 1 + (pieces > 3)]
            focus = Focus(values, {}, None, layer, edges, int(pieces == 3))
            diagram = replace(diagram, focus=diagram.focus or focus)
        if pieces < len(PIECES):
            plane = replace(plane, shading=np.zeros((1, 1, 4), np.uint8), boundary=[])
        return UnitPicture(
            plane,
            diagram,
            np.stack([zs, 0.5 + 0.5 * np.tanh(zs / 2)]),
            scatter.coloured(CLASS_RGB[labels[scatter.shown]], labels[scatter.shown]),
            circled,
            pieces,
        )

    @cached_property
    def _sample(self) -> tuple[Floats, Ints]:
        return self.examples.sample(400)

    def _circled(self, state: TrainingState) -> tuple[Floats, float, float]:
        x = self.examples.inputs.of(self.examples.points.xy[:, [self.point]])
        output = Propagation(self.network, 1).forward(state.theta, x.T).output
        return x[0], output.z.item(), output.a.item()

    def _upcoming(self, state: TrainingState) -> str:
        names = list(PIECES)
        return names[names.index(state.phase) + 1] if state.phase in names[:-1] else ""
