"""The base of the derivations whose lines are averages under p_θ, with a slider for θ."""

from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats
from ..core.settings import Changes, Effect
from ..core.slide import Slide
from ..plots.controls import Edit
from ..text.numbers import number
from . import colours
from .maths.expectation import SUPPORTS, Expectation
from .maths.families import FAMILIES
from .parameters import checked_on_sliders, slider_ranges, with_parameter
from .proof import Proof, ProofState
from .settings import along_setting, family_setting, point_setting


class AveragingProof(Proof):
    family = family_setting(SUPPORTS)
    theta = point_setting("θ", "Where the averages are taken.", Effect.SUBJECT)
    along = along_setting("Parameter varied", "The pictures vary this one.", Effect.SUBJECT)
    shown = ("family", "along")
    more = ("theta",)

    @cached_property
    def under(self) -> Expectation:
        """Takes averages under p_θ."""
        family = FAMILIES[self.family]
        return Expectation(self.family, checked_on_sliders(family, self.theta or family.example))

    @cached_property
    def fisher(self) -> Floats:
        return self.under.family.fisher(self.under.theta)

    @property
    def varied(self) -> int:
        """The index of the parameter that the pictures vary."""
        return 0 if self.along == "first" else len(self.under.theta) - 1

    @property
    def axis(self) -> Floats:
        """A shift of 1 in that parameter."""
        return np.asarray(np.eye(len(self.under.theta))[self.varied])

    def numbers(self, state: ProofState) -> dict[str, Any]:
        return {"theta": self.under.theta, "fisher": self.fisher}

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        return with_parameter(
            self.under.family, self.under.theta, int(edit.values[0]), edit.values[1]
        )

    def draw_sliders(self, slide: Slide) -> None:
        family, theta = self.under.family, self.under.theta
        hint = "Drag θ, and every line follows."
        rows = slide.panel(f"{family.name}: drag θ", "sliders", hint=hint, share=0.26).diagram()
        for row, (low, high) in enumerate(slider_ranges(family).tolist()):
            area = 0, row / len(theta), 1, (row + 1) / len(theta)
            track = rows.inset((low, high), style="diagram", area=area, margin=(170, 3, 30, 5))
            words = f"{family.symbols[row]} = {number(theta[row], 2)}"
            track.text(low, 0.5, words, colours.P, 24, bold=True, shift=(-162, 0))
            track.box((low, high), (0.5, 0.5), "rule", radius=4, pad=(0, 4, 0, 4))
            track.handle((theta[row], 0.5), colours.P)
            track.pad(Edit("slide", (row,)))
