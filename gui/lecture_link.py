"""The lecture's model, as seen from Qt's thread."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Scenes
from lectern.engine.lecture.status import Status
from lectern.gui.engine_link import EngineLink

T = TypeVar("T")


class LectureLink(QObject):
    """Views read `status` and follow `changed`. Only commands, sent in order, touch the model."""

    changed = Signal()

    def __init__(self, engine: EngineLink) -> None:
        super().__init__(engine)
        self.engine = engine
        self.status = Status()
        self._model = LectureModel()
        self._model.subscribe(lambda status: engine.worker.post(partial(self._follow, status)))

    @property
    def scenes(self) -> Scenes:
        return self.status.scenes

    def bound(self, command: Callable[[LectureModel], T]) -> Callable[[], T]:
        """The command with the model as its argument, to run on the engine thread."""
        return partial(command, self._model)

    def _follow(self, status: Status) -> None:
        self.status = status
        self.changed.emit()
