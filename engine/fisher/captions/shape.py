"""The words for the shape of parameter space."""

import math

import numpy as np

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number, percent
from ..data import named
from ..demos.shape import ShapeDemo
from ..maths.ascent import is_singular
from ..maths.geometry import kl_range
from .formulas import KL_OF_SHIFT, NATS, quadratic_form

TITLES = {
    "ellipse": "The Fisher ellipse",
    "tenth": "A tenth of c",
    "hundredth": "A hundredth of c",
    "field": "Ellipses everywhere",
}


class ShapeCaptions(ScriptedCaptions[ShapeDemo, State]):
    names = (
        "equal distance",
        "equal KL",
        "the Fisher ellipse",
        "shrink c",
        "shrink c again",
        "ellipses everywhere",
    )
    fixed_verdict = "I(θ) is a ruler that changes from place to place."

    def remark(self, state: State) -> Caption:
        d, kls = self.demo.ring(state)
        c = self.demo.level(state)
        decimals = max(4, 2 - math.floor(math.log10(c)))
        least, most = (number(each, decimals) for each in kl_range(kls))
        between = rf"{lit(least)} ≤ {KL_OF_SHIFT} ≤ {lit(most)} {NATS}"
        if state.phase == "circle":
            sentence = "Every point on the circle is equally far from θ" + say(
                Claim(least != most, ", but not equally different."),
                otherwise=". Here KL is alike all round too.",
            )
            return Caption("Equal distance", sentence, rf"‖d‖ = {number(d[0, 0])} \quad {between}")
        if state.phase == "contour":
            loops = sum(np.allclose(line[0], line[-1]) for line in self.demo.contour(c))
            sentence = say(
                Claim(loops > 1, "The contour has a second loop, where the two means are swapped."),
                otherwise="These are the distributions that differ from θ's by the same amount.",
            )
            formula = rf"{KL_OF_SHIFT} = c = {lit(number(c, 4))} {NATS}"
            return Caption("Equal KL", sentence, formula)
        error = max(abs(each / c - 1) for each in kl_range(kls))
        sentence = say(
            Claim(
                is_singular(self.demo.fisher),
                "I(θ) is singular here, so the ellipse opens into two lines.",
            ),
            Claim(
                np.isnan(kls).any(),
                "The ellipse runs out of θ's range, which the exact contour never does.",
            ),
            Claim(
                state.phase == "ellipse",
                "Replace KL by its quadratic, and the contour is an ellipse.",
            ),
            Claim(
                state.phase == "field",
                "Each holds the same quadratic KL. A small one means a sensitive θ.",
            ),
            otherwise=f"Shrink c and zoom in: on the ellipse, KL is within {percent(error)} of c.",
        )
        equation = f"{quadratic_form(self.demo.fisher)} = {number(c, decimals)}"
        formula = rf"{equation} \quad {text('on it,')} \, {between}"
        return Caption(TITLES[state.phase], sentence, formula)

    def score(self, state: State) -> str:
        return named(self.demo.data, self.demo.theta)
