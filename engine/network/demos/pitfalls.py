"""Two ways for training to go wrong, each shown as two runs side by side."""

import numpy as np

from ...errors import LecternError
from .sandbox import SandboxDemo
from .training import TrainingState


class SymmetryDemo(SandboxDemo):
    """Units that start alike get the same gradient, and so stay alike."""

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("Only hidden units can be alike. Add a hidden layer.")
        return super().start()

    def distinct(self, state: TrainingState) -> int:
        """How many different units the first hidden layer has."""
        first = self.network.matrices(state.theta)[0]
        alike = np.isclose(first[:, None], first[None], rtol=1e-6, atol=1e-9).all(axis=2)
        return len(first) - int(np.tril(alike, -1).any(axis=1).sum())


class HighRateDemo(SandboxDemo):
    @property
    def pace(self) -> float:
        return 0.6 if self.route else 15
