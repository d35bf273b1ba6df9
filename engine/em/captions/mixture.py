"""What every lesson of the lab says."""

from ...core.demo import T
from ...core.showing import Captions
from ...plots.colours import CLASS_COLOURS
from ...text.formulas import text
from ...text.numbers import count
from ..demos.mixture import M
from ..pictures.mixture import chosen_alpha
from ..settings import MOST_COMPONENTS


class MixtureCaptions(Captions[M, T]):
    @property
    def notices(self) -> tuple[str, ...]:
        data, notices = self.demo.data, []
        if (classes := len(data.points.classes)) > MOST_COMPONENTS:
            notices.append(
                f"There are {classes} classes, but EM takes at most {MOST_COMPONENTS} components."
            )
        notices += [f"{name} is constant: its variance is the floor." for name in data.constant]
        if data.left_out:
            notices.append(f"Fitted, but too far out to be drawn: {count(data.left_out, 'point')}.")
        fitter = self.demo.fitter
        asked = fitter.settings.reveal and fitter.settings.uses_labels
        if asked and not data.classes_hidden and not fitter.sample.m_tilde:
            notices.append("No labels are hidden, so there are none to reveal.")
        return tuple(notices)

    def with_alpha(self, score: str) -> str:
        alpha = chosen_alpha(self.demo.fitter)
        return f"{score} · {alpha}" if alpha else score


def side_by_side(left: str, right: str) -> str:
    return rf"{text('left: ')} {left} \qquad {text('right: ')} {right}"


def coloured(j: int, formula: str) -> str:
    return rf"\textcolor{{{CLASS_COLOURS[j]}}}{{{formula}}}"
