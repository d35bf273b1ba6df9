"""The words for the shape of parameter space."""

import numpy as np

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.formulas import lit, text
from ...text.numbers import number
from ..data import named
from ..demos.shape import ShapeDemo, kl_range
from ..maths.ascent import is_singular
from .formulas import KL_OF_SHIFT, NATS, quadratic_form

ABOUT_THE_ELLIPSE = {
    "ellipse": (
        "The Fisher ellipse",
        "Replace KL by its quadratic, and the contour is an ellipse.",
    ),
    "tenth": ("A tenth of c", "Shrink c and zoom in: the contour draws closer to the ellipse."),
    "hundredth": ("A hundredth of c", "The smaller c is, the better the ellipse fits."),
    "field": ("Ellipses everywhere", "Each holds the same KL. A small one means a sensitive θ."),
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

    def remark(self, state: State) -> Caption:
        d, kls = self.demo.ring(state)
        c = self.demo.level(state)
        least, most = (number(each, 4) for each in kl_range(kls))
        between = rf"{lit(least)} ≤ {KL_OF_SHIFT} ≤ {lit(most)} {NATS}"
        if state.phase == "circle":
            sentence = "Every point on the circle is equally far from θ, but not equally different."
            return Caption("Equal distance", sentence, rf"‖d‖ = {number(d[0, 0])} \quad {between}")
        if state.phase == "contour":
            sentence = "These are the distributions that differ from θ's by the same amount."
            if sum(np.allclose(line[0], line[-1]) for line in self.demo.contour(c)) > 1:
                sentence = "There are two loops, because far-off parameters give the same density."
            formula = rf"{KL_OF_SHIFT} = c = {lit(number(c, 4))} {NATS}"
            return Caption("Equal KL", sentence, formula)
        title, sentence = ABOUT_THE_ELLIPSE[state.phase]
        if is_singular(self.demo.fisher):
            sentence = "I(θ) is singular here, so the ellipse opens into two lines."
        elif np.isnan(kls).any():
            sentence = "The ellipse runs out of θ's range, which the exact contour never does."
        equation = f"{quadratic_form(self.demo.fisher)} = {number(c, 4)}"
        return Caption(title, sentence, rf"{equation} \quad {text('on it,')} \, {between}")

    def score(self, state: State) -> str:
        return named(self.demo.data, self.demo.theta)

    def verdict(self, state: State) -> str:
        return "I(θ) is a ruler that changes from place to place."
