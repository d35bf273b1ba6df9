"""Where each parameter is: in its matrix, or in the vector."""

from dataclasses import dataclass

from ...arrays import Bools, Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from ..demos.unroll import UnrollDemo


@dataclass(frozen=True, eq=False)
class UnrollPicture:
    theta: Floats
    shapes: tuple[tuple[int, ...], ...]
    offsets: tuple[int, ...]
    unrolled: Bools
    moving: range


class UnrollPictures(Pictures[UnrollDemo, State]):
    def picture(self, state: State, history: History) -> UnrollPicture:
        demo = self.demo
        shapes = tuple(theta.shape for theta in demo.network.matrices(demo.theta))
        offsets = demo.network.offsets
        return UnrollPicture(demo.theta, shapes, offsets, demo.unrolled(state), demo.moving(state))
