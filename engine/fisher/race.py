"""The bases of the races between the natural gradient and the plain one, a move at a time."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from ..core.caption import Caption
from ..core.lesson import Lesson
from ..core.setting_types import Integer, Number
from ..core.settings import Changes, Effect, Settings, setting
from ..core.state import State, Stop
from ..core.working import Working
from ..core.worksheet import Topic
from ..plots.controls import Edit
from ..plots.plot import Plot
from ..text.numbers import count
from .homework import FISHER_RULE, NATURAL_RULE, gradient_rule
from .maths.ascent import Likelihood, Slope
from .maths.families import FAMILIES
from .maths.geometry import theta_at_pointer
from .parameters import checked_point, likelihood_of
from .settings import PLANAR, family_setting, most_moves_setting, point_setting, tolerance_setting
from .worksheets.gaussian import natural_step

T = TypeVar("T", bound=State)


class Race(Lesson[T]):
    """Two methods that move in step. A subclass's settings must include `max_iterations`."""

    settings: Any
    stride = "iteration"  # where it is a setting, "phase" gives each phase a step of its own
    # Those that explain a move, and then "move", each with what the Next button calls it
    phases: ClassVar[Mapping[str, str]]
    worksheet = Topic(natural_step)

    @abstractmethod
    def moved(self, state: T) -> T:
        """The state after both methods' next move."""

    @abstractmethod
    def arrival(self, state: T) -> Stop | None:
        """Why the race is over, if it is."""

    def planned(self, state: T) -> T:
        """The state, with whatever this phase before a move adds to it."""
        return state

    def following(self, state: T) -> str:
        """The next phase."""
        phases = [*self.phases] if self.stride == "phase" else ["move"]
        return dict(pairwise(phases)).get(state.phase, phases[0])

    def step(self, state: T) -> T:
        if (phase := self.following(state)) != "move":
            return self.planned(replace(state, phase=phase, stop=None))
        return self.resume(replace(self.moved(state), iteration=state.iteration + 1, phase=phase))

    def resume(self, state: T) -> T:
        if state.phase != "move":
            return state
        limit = Stop.LIMIT if state.iteration >= self.settings.max_iterations else None
        stop = self.arrival(state) or limit
        return state if stop is state.stop else replace(state, stop=stop)

    @abstractmethod
    def remark(self, state: T) -> Caption:
        """The step's title, sentence and formula."""

    @abstractmethod
    def score(self, state: T) -> str:
        """The run in a few words."""

    def caption(self, state: T) -> Caption:
        planning, following = state.phase not in ("start", "move"), self.following(state)
        place = f"move {state.iteration + planning}"
        if self.stride == "phase" and state.phase != "start" and (planning or following != "move"):
            place += f" · part {[*self.phases].index(state.phase) + 1} of {len(self.phases)}"
        coming = self.phases[following]
        return replace(self.remark(state), next=coming, place=place, score=self.score(state))

    def verdict(self, state: T) -> str:
        return f"Still moving after {count(state.iteration, 'move')}, the most allowed."


@dataclass(frozen=True)
class ClimbSettings(Settings):
    family: str = family_setting(PLANAR)
    theta: tuple[float, ...] = point_setting("True θ", "What the sample is drawn from.")
    start: tuple[float, ...] = point_setting("Start", "The first θ.")
    samples: int = setting(200, "Sample size", Integer(10, 1000), "How many points are fitted.")
    rate: float = setting(
        0.1,
        "Rate η",
        Number(1e-4, 10, log=True, soft=(0.01, 2)),
        "What multiplies a gradient, unless a KL budget sets the step.",
        Effect.LIVE,
        when=lambda settings: vars(settings).get("rule") not in ("shared", "equal"),
    )
    tolerance: float = tolerance_setting(1e-4)
    max_iterations: int = most_moves_setting(300, 2000)


class Hill(NamedTuple):
    """What is climbed, and from where."""

    likelihood: Likelihood
    start: Floats


class Climb(Race[T]):
    """A race up the likelihood of a sample from a family, from a start that can be dragged."""

    settings: ClimbSettings
    data: Hill
    starts: ClassVar[Mapping[str, tuple[float, ...]]] = {}  # in place of the families' examples

    @classmethod
    def prepare(cls, settings: ClimbSettings) -> Hill:
        family = FAMILIES[settings.family]
        truth = settings.theta or family.example
        likelihood = likelihood_of(family, truth, settings.samples, settings.seed)
        start = settings.start or cls.starts.get(settings.family, family.example_start)
        return Hill(likelihood, checked_point(family, "start", start))

    @property
    def likelihood(self) -> Likelihood:
        return self.data.likelihood

    def slope(self, theta: Floats) -> Slope:
        return Slope(self.likelihood.family, theta, self.likelihood.x)

    def converged(self, theta: Floats) -> bool:
        return self.slope(theta).promise < self.settings.tolerance

    def edit(self, state: T, edit: Edit) -> Changes:
        family, summit = self.likelihood.family, self.likelihood.summit
        pointer, times = np.array(edit.values), self.settings.zoom[2]
        start = theta_at_pointer(family, pointer, self.data.start, summit, times=times)
        return {"start": start} if start else {}

    def start_on_click(self, plot: Plot) -> None:
        plot.pad(Edit("start"))
        if plot.zoomed:  # a drag elsewhere then pans
            plot.grip(self.data.start[0], self.data.start[1], Edit("start"), reach=22)

    def with_slopes(self, work: Working, natural: Floats, plain: Floats) -> Working:
        """Adds to the homework each climber's θ and gradient, and I(θ) at the natural one."""
        here = self.slope(natural)
        work.reads(theta=natural, theta_plain=plain)
        work.finds("g", here.gradient, gradient_rule("theta")).finds("I", here.fisher, FISHER_RULE)
        work.finds("natural", here.natural, NATURAL_RULE)
        return work.finds("g_plain", self.slope(plain).gradient, gradient_rule("theta_plain"))
