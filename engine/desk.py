"""One tab's stage over time: what was done to it, and how to undo that."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .arrays import size_of
from .demo import Edit
from .frame import Frame, frame_of
from .labs import lab
from .settings import Changes
from .stage import Stage

MOST_UNDO = 40
MOST_FILE_BYTES = 64 << 20  # of files that only the undo history still holds


@dataclass(frozen=True)
class OpenLesson:
    name: str
    changes: Changes = field(default_factory=dict)
    at: int | None = None  # by default, where the lesson itself opens


Intent = Edit | Changes | OpenLesson


class Desk:
    """A change counts only once its frame has been made, so an error leaves the last good state."""

    def __init__(self, lab_name: str) -> None:
        self.lab_name = lab_name
        self._stage: Stage | None = None
        self._undo: list[Stage] = []
        self._redo: list[Stage] = []
        self._gesture: object = None
        self._last_file: Changes = {}

    @property
    def stage(self) -> Stage:
        return self._stage or self._opened(OpenLesson(lab(self.lab_name).lessons[0].name))

    def move(self, action: Callable[[Stage], Stage]) -> Frame:
        return self.show(action(self.stage))

    def apply(self, intent: Intent, gesture: object = None) -> Frame:
        """Changes that share a gesture, such as one drag, are undone together."""
        if isinstance(intent, OpenLesson):
            return self.show(self._opened(intent))
        if isinstance(intent, Edit):
            return self.show(self.stage.edit(intent), gesture)
        return self.show(self.stage.change(intent), gesture)

    def open_file(self, changes: Changes) -> Frame:
        """`changes` holds the file as `source`, and perhaps its columns."""
        if self._stage and self._stage.lesson.takes_file:
            return self.apply(changes)
        return self.apply(OpenLesson(lab(self.lab_name).file_lesson, changes))

    def show(self, stage: Stage, gesture: object = None) -> Frame:
        frame = frame_of(stage)
        if self._stage and stage.edited_since(self._stage):
            if gesture is None or gesture is not self._gesture:
                self._shelve(self._stage, self._undo, stage)
            self._redo.clear()
            self._gesture = gesture
        self._stage = stage
        if (file := stage.file) or stage.lesson.keeps_file:
            self._last_file = file
        return frame

    def anticipate(self) -> None:
        """Compute the coming step while the lecturer talks, so that it shows at once."""
        stage = self.stage
        if any(run.frontier == stage.cursor and not run.ended for run in stage.runs):
            frame_of(stage.seek(stage.cursor + 1))

    def undo(self) -> Frame:
        return self._swap(self._undo, self._redo)

    def redo(self) -> Frame:
        return self._swap(self._redo, self._undo)

    def _swap(self, source: list[Stage], target: list[Stage]) -> Frame:
        if not source:
            return self.show(self.stage)
        frame = frame_of(source[-1])
        self._shelve(self.stage, target, frame.stage)
        self._stage, self._gesture, self._last_file = source.pop(), None, frame.stage.file
        return frame

    def _shelve(self, stage: Stage, shelf: list[Stage], successor: Stage) -> None:
        shelf.append(stage.still())
        for run in stage.runs:
            if run not in successor.runs:
                run.forget()
        while len(shelf) > MOST_UNDO or _weight(shelf, successor) > MOST_FILE_BYTES:
            del shelf[0]

    def _opened(self, wish: OpenLesson) -> Stage:
        this = lab(self.lab_name)
        lesson = this.lesson(wish.name)
        keeps = lesson.keeps_file and "source" not in wish.changes
        changes = {**(self._last_file if keeps else {}), **wish.changes}
        return Stage.open(this, lesson, changes).seek(
            lesson.opens_at if wish.at is None else wish.at
        )


def _weight(shelf: list[Stage], in_use: Stage) -> int:
    files = {stage.file.get("source") for stage in shelf} - {in_use.file.get("source")}
    return sum(map(size_of, files))
