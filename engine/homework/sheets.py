"""A lecture's questions: one of each kind that its demos teach, in the order that they do."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from .. import labs
from ..core.stage import Stage
from ..core.worksheet import Kind, Question, Topic, ask
from ..errors import LecternError
from ..lecture.scene import Recording, Scenes
from ..lecture.scene_cache import SceneCache
from ..progress import checkpoint

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # which spell no words
MOST_STEPS = 60  # of a scene; by then a run only repeats its phases


@dataclass(frozen=True)
class Sheet:
    question: Question
    source: str  # the lab, the lesson and the seed. They yield the answers, so only a key has them.

    @property
    def code(self) -> str:
        """Pairs a sheet with its key. It is made from what the sheet shows, so it tells no more."""
        shown = "\n".join([self.question.title, self.question.story, *self.question.given])
        digest = sha256(shown.encode()).digest()
        return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:4])


def topics(lab: str) -> dict[str, Topic]:
    """The worksheet topic of each lesson that has one, by the lesson's name."""
    return {each.name: each.worksheet for each in labs.lab(lab).lessons if each.worksheet}


def sheets(scenes: Scenes, cache: SceneCache, seed: int | None = None) -> list[Sheet]:
    """A sheet for each kind of question taught. A `seed` stands in for each demo's own."""
    demos = list(_demos(scenes, cache))
    # A demo that takes no step may be a glimpse of what is to come, so it yields to one that does.
    stepped = {kind for recording, _, kinds in demos if recording.steps for kind in kinds}
    made: dict[Kind, Sheet] = {}
    for recording, stage, kinds in demos:
        own = stage.settings.seed if seed is None else seed
        source = labs.TITLES.get(recording.lab), stage.lesson.title, f"seed {own}"
        for kind in kinds:
            if kind not in made and (recording.steps or kind not in stepped):
                # Each page draws afresh, so that none is given another's answers.
                question = ask(kind, vars(stage.settings), (own, len(made)))
                made[kind] = Sheet(question, " · ".join(filter(None, source)))
    if not made:
        raise LecternError(_why_none(scenes))
    return list(made.values())


def _demos(scenes: Scenes, cache: SceneCache) -> Iterator[tuple[Recording, Stage, list[Kind]]]:
    for done, scene in enumerate(scenes):
        checkpoint("Exporting", done / len(scenes))
        if scene.hidden or not (recording := scene.recording):
            continue
        try:
            stage = cache.stage(recording)
        except LecternError as problem:
            raise LecternError(f"Scene {done + 1}, {scene.name}: {problem}") from None
        yield recording, stage, _kinds_taught(stage, recording)


def _kinds_taught(stage: Stage, recording: Recording) -> list[Kind]:
    """The kind of question for each step. A run's start teaches nothing, if steps follow it."""
    if not (topic := stage.lesson.worksheet):
        return []
    if not topic.phases:
        return [topic.usual]
    steps = range(recording.start or min(recording.end, 1), recording.end + 1)[:MOST_STEPS]
    return [topic.phases.get(stage.seek(step).progress.phase, topic.usual) for step in steps]


def _why_none(scenes: Scenes) -> str:
    if len(scenes) == 1 and (only := scenes[0].recording) and not only.is_own:
        others = ", ".join(topics(only.lab))
        return f"The lesson {only.lesson!r} has no step to do by hand. These have: {others}."
    return "There is no demo here with a step to do by hand, so there is no worksheet."
