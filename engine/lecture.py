"""A lecture is a row of scenes. A scene is a stage, and what the clicker does in it."""

from dataclasses import dataclass, field, replace

from . import batch
from .errors import LecternError
from .kinds import Integer
from .lab import Lab, Lesson
from .progress import checkpoint
from .settings import Changes
from .stage import Stage

SUFFIX = ".lectern"
MOST_STEPS = 10_000_000
LONG_RUN = 200  # steps, beyond which nobody wants to see each one unless they ask


@dataclass(frozen=True, eq=False)
class Scene:
    stage: Stage  # as it opens
    steps: int = 0
    plays: bool = False  # one press plays all the steps, instead of taking one
    title: str = ""
    note: str = ""
    enlarged: int | None = None  # the panel that fills the slide
    identity: object = field(default_factory=object)  # stays the same through every amendment

    @property
    def start(self) -> int:
        return self.stage.cursor

    @property
    def end(self) -> int:
        return self.start + self.steps

    @property
    def name(self) -> str:
        source, lesson = self.stage.file.get("source"), self.stage.lesson.title
        return self.title or (f"{lesson}: {source.name}" if source else lesson)

    def rehearsed(self) -> "Scene":
        """With its steps computed, so that the lecture never waits, and cut to the run's end."""
        return replace(self, steps=self.stage.seek(self.end).cursor - self.start)

    def amended(self, changes: Changes) -> "Scene":
        """With another opening stage, or another number of steps."""
        try:
            steps = Integer(0, MOST_STEPS).parse(changes.get("steps", self.steps))
        except ValueError as expected:
            raise LecternError(f"A scene's steps must be {expected}.") from None
        return replace(self, **{**changes, "steps": steps}).rehearsed()

    def at(self, position: int) -> Stage:
        """A stage of its own, which can be changed without touching the scene."""
        runs = tuple(run.twin() for run in self.stage.runs)
        return replace(self.stage, runs=runs).seek(position)


Scenes = tuple[Scene, ...]


def captured(stage: Stage) -> Stage:
    """The stage with its present state pinned, so that it never needs recomputing."""
    runs = tuple(run.anchored(stage.position(run)) for run in stage.runs)
    return replace(stage.still(), runs=runs)


def scene_here(stage: Stage) -> Scene:
    """A run too brisk to step through plays; any other takes a few steps."""
    demo = stage.demo_of(stage.runs[-1])
    plays = demo.pace > 5
    return Scene(captured(stage), demo.horizon if plays else 4, plays).rehearsed()


def scene_of(lab: Lab, lesson: Lesson, changes: Changes, iterations: int | None) -> Scene:
    """From the start through so many whole iterations, or to the end of the run."""
    stage = Stage.open(lab, lesson, changes)
    for run in stage.runs:
        run.ignores_stop = iterations is not None
    at, live = stage, stage.runs[-1]
    while not at.finished:
        if iterations is not None and batch.arrived(live.state_at(at.position(live)), iterations):
            break
        at = at.seek(at.cursor + 1)
        checkpoint("Running", at.cursor / (at.cursor + 100))
    if iterations is not None and live.failure:
        raise LecternError(live.failure)
    return Scene(stage, at.cursor, plays=iterations is None and at.cursor > LONG_RUN)
