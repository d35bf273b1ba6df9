"""Units that start alike get the same gradient, and so stay alike."""

from dataclasses import replace
from operator import attrgetter
from typing import Self

import numpy as np

from ...core.caption import Caption
from ...core.lesson import Versus
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...errors import LecternError
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix
from ...text.numbers import count, percent
from ..drawing.curves import cost_panel, draw_costs
from ..formulas import activation_name, clearly_beats
from ..lesson import TrainingLesson
from ..settings import DATA_KEYS, LAYERED, NEW_START, ON_TRIANGLE, TRAINING_KEYS
from ..training import TrainingState
from ..worksheets.layers import backward

ROW = 116  # pixels under the plane, for the units


class Symmetry(TrainingLesson):
    title = "Zero or random start"
    point = "Does it matter whether the units start alike?"

    preset = ON_TRIANGLE | {
        "activation": "sigmoid",
        "optimiser": "momentum",
        "rate": 0.5,
        "standardize": "true",
        "seed": 4,  # from which every kind of unit that can find the triangle does
        "epochs": 500,
        "goal": 0,
        "tolerance": 0,
    }
    versus = Versus({"init": "zeros", "weights": ()}, attrgetter("start_name"))
    shown = ("dataset", "hidden", "activation", "rate")
    more = (*DATA_KEYS, "standardize", "l2", *TRAINING_KEYS, "notation", "seed")
    offers = LAYERED
    buttons = NEW_START
    takes_file = False
    worksheet = Topic(backward)

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("Only hidden units can be alike. Add a hidden layer.")
        return super().start()

    @property
    def start_name(self) -> str:
        if self.settings.weights:
            return "Given weights"
        return "All zeros" if self.settings.init == "zeros" else "Random"

    def distinct(self, state: TrainingState) -> int:
        """How many different units the first hidden layer has."""
        units = self.network.matrices(state.theta)[0]
        alike = (abs(units[:, None] - units) <= 0.001).all(axis=2)  # to the decimals on the slide
        return len(units) - int(np.tril(alike, -1).any(axis=1).sum())

    def score(self, state: TrainingState) -> str:
        return f"{count(self.distinct(state), 'distinct unit')}, {percent(state.accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        chosen = self.start_name != "Random"
        distinct = self.distinct(state)
        if other.distinct(other_state) > 1 or (chosen and distinct == 1) or state.layer:
            return super().compare(state, other, other_state)
        left = other.network.matrices(other_state.theta)[0]
        right = self.network.matrices(state.theta)[0]
        still = not left.any() and other_state.epoch > 0
        zeros = say(
            Claim(still, "From zeros, no gradient has reached the units: they have not moved."),
            otherwise="Equal units get equal gradients, so on the left they act as one.",
        )
        ahead = clearly_beats(state.accuracy, other_state.accuracy, self.training.m)
        penalised = self.settings.l2 or self.settings.l1
        cause = "the penalty has pulled" if penalised else "training has brought"
        random = say(
            Claim(distinct == 1, f"On the right, {cause} them all together."),
            Claim(distinct < len(right), f"On the right, {cause} some together."),
            Claim(ahead, "On the right they differ, and get more points right."),
            Claim(state.stop, "On the right they differ, but that has not been enough."),
            otherwise="On the right they differ.",
        )
        sentence = say(
            Claim(state.epoch, f"{zeros} {random}"),
            otherwise=f"On the left the {activation_name(self.settings.activation)} units start "
            "alike, and on the right they do not. What will training make of each?",
        )
        name = " \\; ".join(self.write.names(1)[::-1])
        name = f"[{name}]" if self.write.apart else name
        formula = rf"{name} = {lit(matrix(left.round(3)))} \qquad {name} = {matrix(right.round(3))}"
        return replace(
            self.caption(state), title="Breaking the symmetry", sentence=sentence, formula=formula
        )

    def draw(self, state: TrainingState, slide: Slide) -> None:
        """The units go under the plane, since one diagram could not show both runs."""
        plane = self.plane(state)
        hint = "The small maps are the first hidden layer's units. A cross marks a dead one."
        card = slide.panel(plane.title, "units", note=plane.legend, hint=hint, share=1.1).diagram()
        plane.draw_on(plane.axes(card.inset, margin=(0, 0, 0, ROW)))
        self.diagram(state).draw_first_layer(card, (0, 1, 1, 1), (0, 18 - ROW, 0, 0))
        draw_costs(cost_panel(slide))
