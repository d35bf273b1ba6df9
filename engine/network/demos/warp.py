"""The sandbox, seen from its last hidden layer."""

import numpy as np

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
        inputs, _ = self.examples.keep("bent", None, lambda: self.examples.sample(400))
        passed = Propagation(self.network, len(inputs)).forward(state.theta, inputs.T)
        a, x = passed.a[passed.L - 1].T, inputs[:, :3]
        left = a - x @ np.linalg.lstsq(x, a)[0]
        return float(np.linalg.norm(left) / (np.linalg.norm(a - a.mean(axis=0)) + 1e-9))
