"""The gradient check's pictures: J along one parameter, the unrolled vector, and the error's V."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ...arrays import Floats, Ints
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.check import CheckDemo
from ..demos.training import TrainingState
from ..maths.check import Check

SMALLEST_ERROR = 1e-16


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
        ended = state.phase in ("verdict", "epsilon")
        index = check.worst if ended else max(state.iteration - 1, 0)
        marks = np.select([check.kinks, check.wrong], [Mark.KINK, Mark.WRONG], Mark.AGREES)
        marks[state.iteration :] = Mark.WAITING
        plots = section_of(check, index), errors_against_epsilon(check, index)
        return CheckPicture(network.matrices(state.theta), network.offsets, marks, index, *plots)


def section_of(check: Check, index: int) -> Section:
    epsilon, at = check.epsilon, check.theta[index]
    # A kink can be seen only from as close as ε.
    reach = 3 * epsilon if check.kinks[index] and epsilon > 1e-7 else 3.0
    shifts, ends = np.linspace(-reach, reach, 33), np.array([-reach, reach])
    costs = np.array([check.cost(index, shift) for shift in shifts.tolist()])
    probes = np.array([check.cost(index, -epsilon), check.cost(index, epsilon)])
    slopes = float(check.numerical[index]), float(check.gradient[index])
    secant = np.stack([at + ends, probes.mean() + slopes[0] * ends])
    tangent = np.stack([at + ends, costs[len(costs) // 2] + slopes[1] * ends])
    curve = np.stack([at + shifts, costs])
    extent = Extent.around(np.hstack([curve, secant, tangent]), 0.1)
    probed = np.stack([at + np.array([-epsilon, epsilon]), probes])
    return Section(extent, curve, secant, tangent, probed, slopes)


def errors_against_epsilon(check: Check, index: int) -> Floats:
    epsilons = [*np.logspace(-13, 0, 27).tolist(), check.epsilon]
    errors = np.abs([check.secant(index, each) - check.gradient[index] for each in epsilons])
    return np.stack([epsilons, np.maximum(errors, SMALLEST_ERROR)])
