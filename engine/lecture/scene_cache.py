"""A cache of the stages of the few demos around the clicker, so that they show at once."""

from collections import OrderedDict

from ..core.frame import frame_of
from ..core.stage import Stage
from ..errors import LecternError, explain
from .recording import rebuild
from .scene import Recording, Scene

KEPT = 4


class SceneCache:
    def __init__(self) -> None:
        self._ready: OrderedDict[object, tuple[Recording, Stage | str]] = OrderedDict()

    def stage(self, recording: Recording) -> Stage:
        """The shared stage at which a demo opens. Raises the reason, if it cannot be rebuilt."""
        kept = self._ready.get(_key(recording))
        ready = kept[1] if kept else self._continued(recording) or _ready(recording)
        self.keep(recording, ready)
        if isinstance(ready, str):
            raise LecternError(ready)
        return ready

    def prepare(self, scene: Scene) -> None:
        """Compute a scene's steps or unpack its pictures, before the clicker gets there."""
        if scene.side_words:
            scene.side_words.slide.prepare()
        if isinstance(scene.content, Recording):
            self.stage(scene.content).seek(scene.content.end)
        else:
            scene.content.prepare()

    def keep(self, recording: Recording, ready: Stage | str) -> None:
        key = _key(recording)
        self._ready[key] = recording, ready
        self._ready.move_to_end(key)
        if len(self._ready) > KEPT:
            self._ready.popitem(last=False)

    def _continued(self, recording: Recording) -> Stage | None:
        """Its stage, from another scene of the same run, so that a network is not trained twice."""
        for other, ready in self._ready.values():
            if isinstance(ready, Stage) and is_same_run(other, recording):
                return ready.seek(recording.start)
        return None


def is_same_run(first: Recording | None, second: Recording | None) -> bool:
    """Whether both were written as text, with one built-in lesson and the same settings."""
    if not (first and second and first.recipe and second.recipe) or first.is_own:
        return False
    same_lesson = (first.lab, first.lesson) == (second.lab, second.lesson)
    return same_lesson and vars(first.recipe) == vars(second.recipe)


def _key(recording: Recording) -> object:
    """An own lesson is made ready again whenever its code has been run again."""
    version = recording.own_lab.version if recording.own_lab else recording.slides
    return recording.recipe or recording.runs, recording.start if recording.is_own else 0, version


def _ready(recording: Recording) -> Stage | str:
    try:
        return frame_of(rebuild(recording)).stage
    except MemoryError:
        raise
    except LecternError as error:
        return explain(error)
    except Exception as error:  # damage can surface as any error at all
        return f"It is damaged ({error!s:.100})."
