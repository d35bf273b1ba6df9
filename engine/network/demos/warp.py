"""The sandbox, seen from its last hidden layer."""

import numpy as np

from ...arrays import Floats
from ...errors import LecternError
from ..maths.propagation import Propagation
from ..settings.lessons import WarpSettings
from .sandbox import SandboxDemo
from .training import TrainingState


class WarpDemo(SandboxDemo):
    settings_type = WarpSettings
    settings: WarpSettings

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("This lesson shows the last hidden layer. Add a hidden layer.")
        return super().start()

    def bend(self, state: TrainingState) -> float:
        """The share of the last hidden layer's spread that no straight map of the points gives."""
        inputs, fit, propagation = self.examples.keep("bent", None, self._sample)
        a = propagation.forward(state.theta, inputs.T).a[propagation.L - 1].T
        left = a - inputs[:, :3] @ (fit @ a)
        return float(np.linalg.norm(left) / (np.linalg.norm(a - a.mean(axis=0)) + 1e-9))

    def _sample(self) -> tuple[Floats, Floats, Propagation]:
        """Some inputs, what fits a straight map to them, and their pass."""
        inputs, _ = self.examples.sample(400)
        return inputs, np.linalg.pinv(inputs[:, :3]), Propagation(self.network, len(inputs))
