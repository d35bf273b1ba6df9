"""The sandbox, seen from its last hidden layer."""

from ...errors import LecternError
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
