"""Three ReLU units learn the triangle's three edges, if their start is lucky."""

from dataclasses import replace

from ....core.caption import Caption
from ....core.setting_types import AUTO, Choice
from ....core.settings import Effect, setting
from ....core.slide import Slide
from ....core.worksheet import Topic
from ....text.claims import Claim, say
from ....text.formulas import lit
from ....text.numbers import number
from ...drawing.curves import cost_panel, draw_costs
from ...drawing.shading import UNIT_COLOURS
from ...formulas import all_weights, factor
from ...lesson import TrainingLesson
from ...settings import DATA_KEYS, NEW_START, ON_TRIANGLE, TRAINING_KEYS
from ...training import TrainingState
from ...worksheets import WALKTHROUGH_QUESTIONS
from ...worksheets.layers import forward
from .ramps import Ramps
from .setbacks import NEARLY_RIGHT, edges_along, setback, units_on

MOST_RAMPS = 6


class Triangle(TrainingLesson):
    title = "3 neurons, 3 edges"
    point = "From a lucky start, each of three ReLU units learns one edge of the triangle."

    beside = setting(
        AUTO,
        "Beside the plane",
        Choice({AUTO: "Network, then ramps", "network": "The network", "ramps": "The ramps"}),
        "The ReLU units as ramps, and their sum. By default they show once the triangle is learnt.",
        Effect.VIEW,
    )
    preset = ON_TRIANGLE | {"lines": "both", "seed": 13615}
    shown = ("hidden", "activation", "rate", "l2", "lines", "beside")
    more = (
        "stride", "working", *DATA_KEYS, "test", "loss", "standardize", "init", "weights",
        "head_start", *TRAINING_KEYS, "notation", "seed",
    )  # fmt: skip
    buttons = NEW_START
    takes_file = False
    worksheet = Topic(forward, WALKTHROUGH_QUESTIONS)
    tips_from = NEARLY_RIGHT  # until the edges have formed, they would be three lines at random

    @property
    def is_plain(self) -> bool:
        """Whether the network is one layer of ReLU units on the plane, with one output."""
        settings = self.settings
        shallow = settings.activation == "relu" and len(settings.hidden) == 1
        return shallow and not settings.features and self.network.sizes[-1] == 1

    def ramps(self, state: TrainingState) -> Ramps | None:
        """The units as ramps, at the steps that show them."""
        learnt = state.stop and state.accuracy >= NEARLY_RIGHT
        wanted = self.beside == "ramps" or (self.beside == AUTO and learnt)
        if not (wanted and self.is_plain) or self.route or self.network.sizes[1] > MOST_RAMPS:
            return None
        (second,) = self.network.matrices(state.theta)[1]
        return Ramps(self.lines(state), second[1:], -second[0], self.examples.extent)

    def remark(self, state: TrainingState) -> Caption:
        settings, usual = self.settings, super().remark(state)
        if not self.is_plain or not self.training.m:
            return usual
        if state.epoch == 0:
            return self._opening(state)
        if settings.dataset != "triangle":
            return usual
        edges = edges_along(self.lines(state))
        if state.accuracy < NEARLY_RIGHT:
            why = setback(self.training, state, edges)
            title = say(Claim(why and state.stop, "No triangle this time"), otherwise=usual.title)
            return Caption(title, why or usual.sentence, usual.formula)
        bias, *weights = self.network.matrices(state.theta)[1][0].tolist()
        one_each = len(edges) == 3 and set(edges) == {0, 1, 2}
        if ramps := self.ramps(state):
            return _sum_of(ramps, is_bowl=one_each and bias < 0 < min(weights))
        if not (one_each and bias < 0 < min(weights) and settings.lines == "both"):
            return usual
        tips = r" \quad ".join(
            rf"\textcolor{{{UNIT_COLOURS[unit]}}}{{a_{unit + 1} = "
            rf"\frac{{{number(-bias)}}}{{{number(weight)}}} = {lit(number(-bias / weight))}}}"
            for unit, weight in enumerate(weights)
        )
        return Caption(
            "One unit, one edge",
            "A unit switches on at its dashed line, "
            "but alone it tips the output only at its solid one, where it beats the bias.",
            rf"{self.write.entry(2, 1, 0)} + {self.write.entry(2, 1, 'j')} a_j = 0 "
            rf"\quad \text{{at}} \quad {tips}",
        )

    def _opening(self, state: TrainingState) -> Caption:
        first, second = self.network.matrices(state.theta)
        on = units_on(self.training, state.theta)
        in_view = (on.any(axis=0) & ~on.all(axis=0)).any()
        drawn = in_view and self.settings.lines != "none" and len(first) <= len(UNIT_COLOURS)
        line = "its dashed line" if drawn else "a line"
        write, x = self.write, r"\frac{x − μ}{s}" if self.settings.standardised else "x"
        sentence = say(
            Claim(
                first[:, 1:].any(axis=1).all(),
                f"Each ReLU unit g is off on one side of {line}, and the output σ is a sigmoid. "
                "Where will training move the lines?",
            ),
            otherwise="The units g are ReLU, and the output σ is a sigmoid. "
            "A unit whose weights are all 0 has no line.",
        )
        return Caption(
            f"A {self.network.name} network",
            sentence,
            rf"h = σ({write.weighted(2, f'g({write.weighted(1, x)})')}) \quad "
            rf"{all_weights(write, (first, second))} \quad J = {lit(number(state.cost))}",
        )

    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane = self.plane(state)
        if ramps := self.ramps(state):
            plot = plane.axes(slide.panel(plane.title, "plane", note=plane.legend, share=0.8).plot)
            replace(plane, tips=()).draw_on(plot)
            if not plane.enlarged:
                ramps.draw_edges(plot)
            ramps.draw(slide.panel("The ramps, and their sum", "ramps", share=2.3))
        else:
            plane.draw(slide)
            self.diagram(state).draw(slide)
        draw_costs(cost_panel(slide))


def _sum_of(ramps: Ramps, is_bowl: bool) -> Caption:
    terms = " + ".join(
        rf"\textcolor{{{colour}}}{{{factor(weight)} \, a_{unit}}}"
        for unit, (weight, colour) in enumerate(zip(ramps.weights, UNIT_COLOURS, strict=False), 1)
    )
    formula = rf"h = ½ \quad \text{{where}} \quad {terms} = {lit(number(ramps.threshold))}"
    if is_bowl:
        sentence = "Each ReLU unit is a ramp that rises beyond one edge. Their sum is a bowl, "
        return Caption("Three ramps, one bowl", f"{sentence}which the threshold cuts.", formula)
    sentence = "Each ReLU unit is a ramp. The boundary is where the threshold cuts their sum."
    return Caption("A sum of ramps", sentence, formula)
