"""What `proof` and `m-step` share: a derivation on two clusters, with a few labels."""

from abc import abstractmethod
from typing import Any, NamedTuple

from ..core.derivation import Sides
from ..core.schema import state as schema_of
from ..core.scripted import ScriptedLesson
from ..core.setting_types import Integer, Number
from ..core.settings import Effect, setting
from ..core.state import State
from .data.dataset import Dataset, load
from .settings import EMSettings


class Wording(NamedTuple):
    """A step of a derivation, without its numbers."""

    title: str
    rule: str
    left: str
    right: str
    lights: str  # the part of the picture that it is about
    sentence: str


class DerivationLesson(ScriptedLesson[State]):
    alpha = setting(
        5.0, "Label weight α", Number(0, 50), "A label counts this many times.", Effect.LIVE
    )
    reveal = setting(
        3, "Labels for each class", Integer(0, 10), "How many are revealed.", Effect.LIVE
    )
    points = setting(100, "Points", Integer(30, 1000), "How many are drawn.", Effect.DATA)
    schema = schema_of(State)

    @classmethod
    def prepare(cls, settings: Any) -> Dataset:
        return load(EMSettings(dataset="pair", points=settings.points, data_seed=settings.seed))

    @property
    @abstractmethod
    def lines(self) -> dict[str, Sides]:
        """Both sides of every line in numbers, by phase."""

    def derived(self, state: State) -> dict[str, Sides]:
        """The lines so far."""
        return {phase: sides for phase, sides in self.lines.items() if self.reached(state, phase)}
