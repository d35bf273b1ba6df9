"""One tab: its stage, and the file that its next lesson may open on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from ..errors import LecternError
from ..plots.controls import Edit
from ..plots.controls import OpenLesson as OpenLesson
from .frame import Frame, frame_of
from .lab import Lab
from .lesson import AnyLesson
from .settings import Changes, declarations
from .stage import Stage

Intent = Edit | Changes | OpenLesson


@dataclass(eq=False)
class TabModel:
    """A change counts only once its frame has been made, so an error leaves the last good state."""

    lab: Lab
    _stage: Stage | None = None
    _last_file: Changes = field(default_factory=dict)
    habits: Changes = field(default_factory=dict, kw_only=True)  # settings that are remembered

    @property
    def stage(self) -> Stage:
        return self._stage or self._opened(OpenLesson(self.lab.lessons[0].name))

    def move(self, action: Callable[[Stage], Stage]) -> Frame:
        """A step that an own lesson cannot draw ends its run, so that a clicker can go on."""
        before = self.stage
        after = action(before)
        try:
            return self.show(after)
        except LecternError as mistake:
            if not (before.lab.is_own and after.cursor == before.cursor + 1):
                raise
            for run in before.runs:
                run.fail_after(before.position(run), str(mistake))
            return self.show(before)

    def apply(self, intent: Intent) -> Frame:
        if isinstance(intent, OpenLesson):
            return self.show(self._opened(intent))
        if isinstance(intent, Edit):
            return self.show(self.stage.edit(intent))
        return self.show(self.stage.change(intent))

    def open_file(self, changes: Changes) -> Frame:
        """Show the file that `changes` holds as `source`, in a lesson that takes it."""
        present = self._stage.lesson if self._stage else None
        lesson = self.lab.lesson_for(changes, present)
        return self.apply(changes if lesson is present else OpenLesson(lesson.name, changes))

    def show(self, stage: Stage) -> Frame:
        frame = frame_of(stage)
        self.lab, self._stage = stage.lab, stage
        file = {} if stage.lesson.whole_table else stage.file
        if file or stage.lesson.keeps_file:
            self._last_file = file
        return frame

    def prefetch(self) -> None:
        """Compute the coming steps while the lecturer talks, so that they show at once."""
        stage = self.stage
        for ahead in range(stage.cursor, stage.cursor + stage.lesson.lookahead):
            if any(run.frontier == ahead and not run.ended for run in stage.runs):
                frame_of(stage.seek(ahead + 1))

    def _habits_for(self, lesson: type[AnyLesson]) -> Changes:
        """The remembered settings that a lesson can take. Another version may have saved them."""
        habits = {}
        for key, declaration in declarations(lesson.settings_type).items():
            if declaration.remembered and key in self.habits:
                with suppress(ValueError):
                    habits[key] = declaration.kind.parse(self.habits[key])
        return habits

    def _opened(self, wish: OpenLesson) -> Stage:
        lesson = self.lab.lesson(wish.name)
        keeps = lesson.keeps_file and lesson.takes(self._last_file.get("source"))
        keeps &= "source" not in wish.changes
        changes = {**self._habits_for(lesson), **(self._last_file if keeps else {}), **wish.changes}
        return Stage.open(self.lab, lesson, changes).seek(
            lesson.opens_at if wish.at is None else wish.at
        )
