"""One epoch opened up: a point's forward pass, its errors, and the update that they add up to."""

from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ..maths.objective import Objective, targets
from ..maths.propagation import Propagation
from ..notation import Notation
from ..training import Training, TrainingState


def route_of(layers: int, stride: str, working: bool) -> list[tuple[str, int]]:
    """The steps that come between two epochs: each a phase, and the l of its layer or matrix."""
    forward = [("input", 1), *(("forward", layer) for layer in range(2, layers + 1))]
    backward = [("cost", layers), *(("error", layer) for layer in range(layers, 1, -1))]
    matrices = range(1, layers)
    update = [(phase, layer) for phase in ("sum", "gradient", "update") for layer in matrices]
    if working and stride == "forward":
        forward = [("notation", 1), forward[0], ("row", 2), *forward[1:]]
    elif working:
        backward.insert(2, ("chain", layers - 1))
        backward += [("chain", 1)] if layers > 2 else []
        update.append(("moved", 1))
    return {"epoch": [], "forward": forward, "backprop": forward + backward + update}[stride]


class Walkthrough:
    """The numbers come from the very code that trains. Layers count from 1, as on the slides."""

    def __init__(self, training: Training, state: TrainingState, point: int) -> None:
        self.training, self.state, self.point = training, state, point
        self.network, examples = training.network, training.examples
        self.xy, self.label = examples.points.xy[:, [point]], examples.points.labels[[point]]
        x, self.y = examples.inputs.of(self.xy).T, targets(self.label, self.network.sizes[-1]).T
        self.passed = Propagation(self.network, 1).forward(state.theta, x)
        self.passed.backward(self.y)
        self.layer = state.layer

    @property
    def write(self) -> Notation:
        return self.training.settings.symbols

    @property
    def in_batch(self) -> bool:
        held_out = self.training.examples.held_out
        return not held_out[self.point] and np.count_nonzero(~held_out[: self.point]) in self._batch

    @property
    def Delta(self) -> Floats:
        return self._of_layer(self._sums)

    @cached_property
    def D(self) -> Floats:
        objective = self.training.objective
        return self._of_layer(objective.gradient(self.state.theta, self._sums, len(self._batch)))

    @property
    def edge(self) -> tuple[int, int]:
        """The row and column of the weight, biases aside, that this point's cost feels most."""
        slopes = abs(self.passed.Delta[self.layer][:, 1:])
        row, column = divmod(int(slopes.argmax()), slopes.shape[1])
        return row, column + 1

    @property
    def updated(self) -> Floats:
        return self._of_layer(self.new_theta)

    @cached_property
    def new_theta(self) -> Floats:
        """θ after the first batch."""
        return self.training.updated(self.state, batches=1)[0]

    @cached_property
    def cost_after(self) -> float:
        return self.training.objective.score(self.new_theta).cost

    def _of_layer(self, unrolled: Floats) -> Floats:
        return self.network.matrices(unrolled)[self.layer - 1]

    @cached_property
    def _batch(self) -> Ints:
        return self.training.order(self.state)[: self.training.batch]

    @cached_property
    def _sums(self) -> Floats:
        """In double precision whatever the size: a sum over many points shows many digits."""
        inputs, labels = self.training.examples.training
        batch = Objective(self.network, inputs[self._batch], labels[self._batch], exact=True)
        return batch.sums(self.state.theta, batch.x, batch.y)
