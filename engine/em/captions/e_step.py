"""The E-step, worked out for the circled point."""

import numpy as np

from ...arrays import Floats
from ...plots.colours import CLASS_COLOURS
from ...text.formulas import brackets, lit, text
from ...text.numbers import number
from ..demos.fitting import EMState, Fitter
from ..pictures.working import work_out
from ..settings import MANY
from .mixture import coloured


def e_step(fitter: Fitter, fit: EMState) -> tuple[str, str]:
    working = work_out(fitter, fit.mixture)
    point = "unlabelled point" if fitter.guided else "point"
    if working.label >= 0:
        sentence = "The circled point is labelled: it has weight α on its label, whatever the fit."
        z, weight = working.label + 1, lit(f"{fitter.alpha:g}")
        return sentence, rf"w_{{{z}}} = α · 1[\tilde{{z}} = {z}] = {weight}"
    if fitter.settings.hard:
        distances = np.square(fitter.units.means(fit.mixture) - working.xy).sum(axis=1)
        shown = likeliest(-distances)
        column = column_of(shown, [number(each) for each in distances])
        nearest = lit(str(working.w.argmax() + 1))
        sentence = (
            f"Each {point} goes wholly to its nearest mean. The numbers are for the circled one."
        )
        return sentence, rf"z = \arg\min_j ‖x − μ_j‖^2 = \arg\min {column} = {nearest}"
    shown = likeliest(working.w)
    sentence = (
        f"Each {point} is shared among the components by Bayes' rule, and takes their colours."
    )
    if len(shown) < len(working.w):
        sentence += " The four largest shares are shown."
    return sentence, (
        r"w_j = p(z = j \mid x) = \frac{φ_j\,N(x; μ_j, Σ_j)}{\sum_l φ_l\,N(x; μ_l, Σ_l)}"
        rf" = \frac{{1}}{{{working.evidence}}} {column_of(shown, list(working.joints))}"
        f" = {lit(column_of(shown, [f'{each:.3f}' for each in working.w]))}"
    )


def likeliest(scores: Floats) -> list[int]:
    """As many components as the caption has room for."""
    return sorted(np.argsort(-scores, kind="stable")[:4].tolist())


def column_of(shown: list[int], cells: list[str]) -> str:
    return brackets([_key(j, numbered=len(cells) > MANY), cells[j]] for j in shown)


def _key(j: int, numbered: bool) -> str:
    swatch = rf"\swatch{{{CLASS_COLOURS[j]}}}"
    return rf"{coloured(j, text(f'{j + 1}:'))}\,{swatch}" if numbered else swatch
