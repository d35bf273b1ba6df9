"""The gradient check's pictures: J along one parameter, the unrolled vector, and the error's V."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ...arrays import Floats, Ints
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent, Zoom
from ..demos.check import CheckDemo
from ..demos.training import TrainingState
from ..maths.check import Check

SMALLEST_ERROR = 1e-16
SECTION = "section"  # the plot's name


class Mark(IntEnum):
    WAITING = 0
    AGREES = 1
    KINK = 2
    WRONG = 3


@dataclass(frozen=True, eq=False)
class Section:
    """J as one parameter moves and all the others stay. Every array is 2 × n."""

    extent: Extent
    curve: Floats
    secant: Floats
    tangent: Floats
    probes: Floats  # at θ ± ε
    slopes: tuple[float, float]  # the secant's and the tangent's


@dataclass(frozen=True, eq=False)
class CheckPicture:
    thetas: list[Floats]
    offsets: tuple[int, ...]
    marks: Ints
    current: int
    section: Section
    errors: Floats  # ε, and |secant − tangent| there; the last column is the chosen ε


class CheckPictures(Pictures[CheckDemo, TrainingState]):
    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> CheckPicture:
        check, network = self.demo.check(state), self.demo.network
        index, epsilon = self.demo.probe(state)
        # A kink can be seen only from as close as ε.
        kink = state.iteration and check.kinks[index] and epsilon > 1e-7
        reach = 3 * epsilon if kink else 1.5 if state.phase == "secant" else 3.0
        section = section_of(check, index, epsilon, reach, self.demo.settings.zoom_of(SECTION))
        marks = np.select([check.kinks, check.wrong], [Mark.KINK, Mark.WRONG], Mark.AGREES)
        marks[state.iteration :] = Mark.WAITING
        plots = section, errors_against_epsilon(check, index, epsilon)
        return CheckPicture(network.matrices(state.theta), network.offsets, marks, index, *plots)


def section_of(check: Check, index: int, epsilon: float, reach: float, zoom: Zoom) -> Section:
    at, ends = check.theta[index], np.array([-reach, reach])

    def along(places: Floats) -> Floats:
        return np.stack([places, [check.cost(index, place - at) for place in places.tolist()]])

    curve, probes = (
        along(at + np.linspace(-reach, reach, 41)),
        along(at + np.array([-epsilon, epsilon])),
    )
    slopes = check.secant(index, epsilon), float(check.gradient[index])
    secant = np.stack([at + ends, probes[1].mean() + slopes[0] * ends])
    tangent = np.stack([at + ends, check.cost(index, 0) + slopes[1] * ends])
    # While ε shrinks, the axes hold still.
    extent = Extent.around(np.hstack([curve, tangent]), 0.12)
    if zoom[2] > 1:
        curve = along(np.linspace(*extent.zoomed(zoom)[:2], 41))
        extent = extent.zoomed(zoom, [curve, tangent])
    return Section(extent, curve, secant, tangent, probes, slopes)


def errors_against_epsilon(check: Check, index: int, epsilon: float) -> Floats:
    epsilons = [*np.logspace(-13, 0, 27).tolist(), epsilon]
    errors = np.abs([check.secant(index, each) - check.gradient[index] for each in epsilons])
    return np.stack([epsilons, np.maximum(errors, SMALLEST_ERROR)])
