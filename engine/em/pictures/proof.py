"""ℓ and its bound along θ, and the points that they sum over."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.scatter import Scatter
from ..demos.proof import ProofDemo
from ..maths.bound import SIGMA
from ..settings import REACH
from .mixture import UNASSIGNED, Ground

BOUND = "bound"


class Place(NamedTuple):
    theta: float
    objective: float
    bound: float


@dataclass(frozen=True, eq=False)
class ProofPicture(Ground):
    view: Extent
    across: Floats
    likelihood: Floats
    bound: Floats | None  # this and `old` and `new` are None until the proof reaches them
    probe: Place | None  # None once the proof has left it
    old: Place | None
    new: Place | None
    means: tuple[float, float]
    radius: float  # of a component at 2σ
    example: Floats
    shares: Floats  # its w


class ProofPictures(Pictures[ProofDemo, State]):
    def picture(self, state: State, history: History) -> ProofPicture:
        demo, settings, problem = self.demo, self.demo.settings, self.demo.problem
        thetas = [settings.theta, settings.old, demo.new]
        levels = problem.objective(thetas), problem.bound(thetas, demo.log_w)
        probe, old, new = (Place(*each) for each in np.array([thetas, *levels]).T.tolist())
        view = self._view()
        across = np.linspace(view.left, view.right, 97)
        probing = not demo.reached(state, "bayes")
        stepped = demo.reached(state, "top")
        return ProofPicture(
            **vars(self._ground(coloured=demo.reached(state, "weighted"))),
            view=view,
            across=across,
            likelihood=problem.objective(across),
            bound=problem.bound(across, demo.log_w) if demo.reached(state, "jensen") else None,
            probe=probe if probing else None,
            old=old if demo.reached(state, "weighted") else None,
            new=new if stepped else None,
            means=((probe if probing else new if stepped else old).theta, settings.other),
            radius=2 * SIGMA,
            example=problem.x[:, demo.example],
            shares=np.exp(demo.log_w[:, demo.example]),
        )

    def _view(self) -> Extent:
        """It holds still while either θ is dragged, and leaves room for the bound under ℓ."""
        demo, left, right = self.demo, REACH[0] - 0.2, REACH[1] + 0.2
        heights = demo.problem.objective(np.linspace(left, right, 25))
        span = np.ptp(heights)
        whole = Extent(left, right, heights.min() - 0.45 * span, heights.max() + 0.14 * span)
        return whole.zoomed(demo.settings.zoom_of(BOUND))

    def _ground(self, coloured: bool) -> Ground:
        demo, problem = self.demo, self.demo.problem
        extent = Extent(REACH[0] - 2, REACH[1] + 2, -2.3, 2.3).zoomed(demo.settings.zoom)
        scatter = Scatter(problem.x, extent)
        blends = np.exp(demo.log_w[:, scatter.shown]).T @ CLASS_RGB[:2]
        colours = blends if coloured else np.full_like(blends, UNASSIGNED)
        dots = scatter.coloured(colours.round().astype(np.uint8))
        return Ground(extent, True, dots, problem.x_tilde, problem.z_tilde)
