"""A question for each demo of a lecture that has one, of the kind that its last step teaches."""

from collections import Counter
from dataclasses import dataclass

from .. import labs
from ..core.stage import Stage
from ..core.worksheet import Kind, Question, Topic, ask
from ..errors import LecternError
from ..lecture.scene import Recording, Scenes
from ..lecture.scene_cache import SceneCache
from ..progress import checkpoint


@dataclass(frozen=True)
class Sheet:
    question: Question
    source: str  # the lab, the lesson and the seed, by which a sheet and its key are paired


def topics(lab: str) -> dict[str, Topic]:
    """By the names of the lessons that have a question."""
    return {each.name: each.worksheet for each in labs.lab(lab).lessons if each.worksheet}


def sheets(scenes: Scenes, cache: SceneCache, seed: int | None = None) -> list[Sheet]:
    """`seed` stands in for each demo's own."""
    made: list[Sheet] = []
    asked = Counter[Kind]()
    for done, scene in enumerate(scenes):
        checkpoint("Exporting", done / len(scenes))
        if scene.hidden or not (recording := scene.recording):
            continue
        try:
            stage = cache.stage(recording)
        except LecternError as problem:
            raise LecternError(f"Scene {done + 1}, {scene.name}: {problem}") from None
        if not (topic := stage.lesson.worksheet):
            continue
        # Most runs end on the same half-step, so take the one before if it has had less practice.
        kind = min(_last_kinds(topic, stage, recording), key=lambda each: asked[each])
        own = stage.settings.seed if seed is None else seed
        question = ask(kind, vars(stage.settings), (own, asked[kind]))
        asked[kind] += 1
        source = labs.TITLES.get(recording.lab), stage.lesson.title, f"seed {own}"
        made.append(Sheet(question, " · ".join(filter(None, source))))
    if not made:
        raise LecternError(_why_none(scenes))
    return made


def _last_kinds(topic: Topic, stage: Stage, recording: Recording) -> list[Kind]:
    if not topic.phases:
        return [topic.usual]
    stages = (stage.seek(max(recording.end - back, recording.start)) for back in (0, 1))
    return [topic.phases.get(at.progress.phase, topic.usual) for at in stages]


def _why_none(scenes: Scenes) -> str:
    if len(scenes) == 1 and (only := scenes[0].recording) and not only.is_own:
        others = ", ".join(topics(only.lab))
        return f"The lesson {only.lesson!r} has no step to do by hand. These have: {others}."
    return "There is no demo here with a step to do by hand, so there is no worksheet."
