"""The output layer: one unit for each class, and a straight cut through a warped plane."""

from dataclasses import dataclass, replace

import numpy as np

from ...core.history import History
from ...core.setting_types import Number
from ...core.settings import Effect, setting
from ...errors import LecternError
from ...plots.colours import CLASS_COLOURS
from ...text.formulas import lit, matrix, text
from ...text.numbers import number, percent
from ..demos.sandbox import Picture, Sandbox, Words
from ..demos.training import TrainingState
from ..maths.objective import targets
from ..maths.propagation import Propagation
from ..pictures.warp import Warp, warp_of
from ..settings.sandbox import NetworkSettings


class OneVsAll(Sandbox):
    def words(self, state: TrainingState) -> Words:
        points, outputs = self.examples.points, self.network.sizes[-1]
        if outputs == 1 or not self.training.m:
            return super().words(state)
        x = self.examples.inputs.of(points.xy[:, [self.point]]).T
        h = Propagation(self.network, 1).forward(state.theta, x).output.a[:, 0]
        winner = int(h.argmax())
        sentence = (
            "Softmax shares one unit of belief between the classes, and the largest share wins."
            if self.settings.loss == "softmax"
            else (
                "Each output asks “my class, or any other?”. "
                "They need not add up to 1, and the largest wins."
            )
        )
        name = rf"\swatch{{{CLASS_COLOURS[winner]}}} \, {text(f'{points.classes[winner]:.20}')}"
        y = targets(points.labels[[self.point]], outputs)
        # With many classes, the line has room only for the outputs.
        target = rf"y = {matrix(y, 0, columns=6)}^T \quad " if outputs <= 6 else ""
        formula = (
            rf"{target}h(x) = {matrix(h[None].round(3), columns=outputs)}^T \quad "
            rf"∑_k h_k = {number(h.sum())} \quad "
            rf"arg\,max_k\, h_k = {lit(name)}"
        )
        return f"{outputs} classes, {outputs} outputs", sentence, formula

    def picture(self, state: TrainingState, history: History) -> Picture:
        picture = super().picture(state, history)
        if not self.training.m:
            return picture
        circled = self.examples.points.xy[:, self.point]
        return replace(picture, plane=replace(picture.plane, circled=circled))


@dataclass(frozen=True)
class WarpSettings(NetworkSettings):
    warp: float = setting(
        1.0,
        "Warp",
        Number(0, 1),
        "Slide from the input plane, at 0, to the last hidden layer, at 1.",
        Effect.VIEW,
    )


@dataclass(frozen=True, eq=False)
class WarpPicture(Picture):
    warp: Warp


class HiddenSpace(Sandbox):
    settings_type = WarpSettings
    settings: WarpSettings

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("This lesson shows the last hidden layer. Add a hidden layer.")
        return super().start()

    def words(self, state: TrainingState) -> Words:
        last = len(self.network.sizes) - 1
        sentence = (
            (
                "The hidden layers have bent the plane so that one "
                "straight cut gets every training point right."
            )
            if state.accuracy == 1 and self.network.sizes[-1] == 1
            else (
                "The output can only cut straight, so the hidden layers "
                "must bend the plane until that is enough."
            )
        )
        formula = (
            rf"z^{{({last + 1})}} = Θ^{{({last})}} a^{{({last})}} = "
            rf"{matrix(self.network.matrices(state.theta)[-1], 2)} \, a^{{({last})}} \quad\quad "
            rf"\text{{accuracy}} = {lit(percent(state.accuracy))}"
        )
        return "What the hidden layer sees", sentence, formula

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> WarpPicture:
        picture = super().picture(state, history)
        warp = warp_of(self.examples, self.passes, state.theta, self.settings.warp)
        return WarpPicture(picture.plane, picture.diagram, warp)
