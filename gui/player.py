"""The transport's commands, sent to the engine for whichever tab is in front."""

import math
import time
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lectern.engine.core.frame import Frame, veiled_frame
from lectern.engine.core.settings import Changes, Settings, declarations
from lectern.engine.core.stage import Stage
from lectern.engine.core.tab import Intent, OpenLesson, TabModel
from lectern.engine.labs import TITLES
from lectern.engine.lecture.model import LectureModel
from lectern.gui.lecture_link import LectureLink

REFRESH_MS = 16
LULL_MS = 30
WAIT_MS = 30  # for an answer, after which the slide says that it is coming
STEPPING_SECONDS = 0.009  # of each refresh; the rest is for the picture and the painting
TOP_STEPPING_SECONDS = 0.021  # at top speed, of every second refresh
LATE_FROM_MS, MISSED_FROM_MS = 17.5, 22.5
DROPPING_FROM = 1.9  # missed refreshes, of which each counts for less as it recedes
GLIDE_SECONDS = 0.35
GLIDES_BELOW = 25  # steps a second
SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16, "Top": math.inf}


class Player(QObject):
    framed = Signal(object, float)  # the frame, and the seconds in which to glide to it
    switched = Signal(str)
    edited = Signal()  # a run was changed, as opposed to stepped through
    playing_changed = Signal(bool)
    waiting_changed = Signal()
    habits_changed = Signal(object)

    def __init__(self, lecture: LectureLink) -> None:
        super().__init__(lecture)
        self.lecture, self.engine = lecture, lecture.engine
        self.lab = next(iter(TITLES))
        self.speed = 1.0
        self.curtain = False
        self.habits: Changes = {}  # the last choice of each setting that is remembered
        self.changing_scenes = 0  # commands on their way that may do so
        self.waiting = False  # for a step or a scene that is slow to come
        self._switches = 0
        self._wait = QTimer(self, interval=WAIT_MS, singleShot=True)
        self._wait.timeout.connect(lambda: self._set_waiting(True))
        self._frames: dict[str, Frame] = {}
        self._clock = QTimer(self, interval=REFRESH_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._lull = QTimer(self, interval=LULL_MS, singleShot=True)
        self._lull.timeout.connect(
            lambda: self.engine.when_idle(lecture.bound(LectureModel.prefetch))
        )
        self.framed.connect(lambda: self._lull.start())
        lecture.changed.connect(lambda: self._lull.start())
        self.framed.connect(lambda: self._set_waiting(False))
        self.engine.progressed.connect(self._answered)
        self._ticked = self._owed = self._missed = 0.0
        self._until = math.inf
        self._advancing = self._late = False

    @property
    def frame(self) -> Frame | None:
        """The frame of the tab in front, or None while a still is on screen."""
        return None if self.lecture.status.still else self._frames.get(self.lab)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def dropping_frames(self) -> bool:
        """Whether this machine has lately been too slow to show every frame of a run or a drag."""
        return self._missed > DROPPING_FROM

    def time_frame(self, seconds: float) -> None:
        """Note how long a frame took to come, for `dropping_frames`."""
        # A frame that is only a little late counts for a little, since a run of them adds up.
        late = (1000 * seconds - LATE_FROM_MS) / (MISSED_FROM_MS - LATE_FROM_MS)
        self._missed = 0.998 * min(self._missed, 4) + min(max(late, 0), 1)

    @property
    def asks_first(self) -> bool:
        """Whether next will ask for a prediction, and take no step."""
        return bool(self.curtain and self.frame and not (self.frame.veiled or self.frame.finished))

    def direct(
        self,
        command: Callable[[LectureModel], Frame | None],
        key: object = None,
        glide: float = 0,
        then: Callable[[Frame | None], object] = lambda frame: None,
    ) -> None:
        """Run a command on the model, and show the frame that it gives, in whichever tab."""
        switches = self._switches

        def done(frame: Frame | None) -> None:
            if frame:
                lab = frame.stage.lab.name
                before, self._frames[lab] = self._frames.get(lab), frame
                if self.lab != lab and switches == self._switches:
                    self._bring(lab)
                if before and frame.stage.edited_since(before.stage):
                    self.edited.emit()
                if self.lab == lab:
                    self.framed.emit(frame, glide)
                    self.engine.report(frame.mistake)
            then(frame)

        def failed(message: str) -> None:
            self.pause()
            self.engine.report(message)
            if self.frame:
                self.framed.emit(self.frame, 0)  # so that the form drops the refused value
            then(None)

        self.engine.submit(self.lecture.bound(command), done, failed, key)

    def send(self, command: Callable[[TabModel], Frame], lab: str = "", key: object = None) -> None:
        """Run a command at the tab in front, or at one that is named and comes to the front."""
        habits = self.habits

        def with_habits(tab: TabModel) -> Frame:
            tab.habits = habits
            return command(tab)

        self.direct(lambda model: model.work(with_habits, lab), key)

    def amend(
        self,
        command: Callable[[LectureModel], Frame | None],
        then: Callable[[Frame | None], object] = bool,
    ) -> None:
        """Pause, and run a command that may change the scenes."""

        def landed(frame: Frame | None) -> None:
            self.changing_scenes -= 1
            then(frame)

        self.pause()
        self.changing_scenes += 1
        self.direct(command, then=landed)

    def switch(self, lab: str) -> None:
        self._switches += 1
        self._bring(lab)
        if self.frame:
            self.framed.emit(self.frame, 0)
        self.send(lambda tab: tab.show(tab.stage), lab)

    def look(self, changes: Callable[[Settings], Changes], key: object = None) -> None:
        """Change how the run is viewed, given the settings as they will be by then."""
        self._change(lambda tab: tab.apply(changes(tab.stage.settings)), None, key)

    def apply(self, intent: Intent, gesture: object = None, key: object = None) -> None:
        """Changes that share a gesture, such as one drag, are undone together."""
        if isinstance(intent, OpenLesson):
            self.pause()
            self.send(lambda tab: tab.apply(intent), self.lab, key="lesson")
        else:
            self._change(lambda tab: tab.apply(intent), gesture, key)
        if isinstance(intent, Mapping) and self.frame:
            declared = declarations(self.frame.stage.lesson.settings_type)
            if chosen := {k: intent[k] for k in intent if k in declared and declared[k].remembered}:
                self.habits = {**self.habits, **chosen}
                self.habits_changed.emit(self.habits)

    def _change(self, change: Callable[[TabModel], Frame], gesture: object, key: object) -> None:
        if seen := self.frame:

            def command(model: LectureModel) -> Frame | None:
                # Meant for the lesson on screen, so dropped if another has been opened since.
                if model.status.still or model.tab.stage.lesson is not seen.stage.lesson:
                    return None
                frame = model.work(change, gesture=gesture)
                still_asking = seen.veiled and frame.cursor == seen.cursor
                return veiled_frame(frame.stage) if still_asking else frame

            self.direct(command, key)

    def move(self, action: Callable[[Stage], Stage], key: object = None, glide: float = 0) -> None:
        self.pause()
        self.direct(lambda model: model.move(action), key, glide)

    def expect(self) -> None:
        """A key has been pressed: if its answer is slow, say at once that it is coming."""
        if not (self._wait.isActive() or self.waiting):
            self._wait.start()

    def next(self) -> None:
        if self.asks_first:
            self.pause()
            self.send(lambda tab: veiled_frame(tab.stage))
        else:
            self.move(lambda stage: stage.seek(stage.cursor + 1), glide=GLIDE_SECONDS)

    def back(self) -> None:
        steps = 0 if self.frame and self.frame.veiled else 1
        self.move(lambda stage: stage.seek(stage.cursor - steps), glide=GLIDE_SECONDS)

    def seek(self, position: int) -> None:
        self.move(lambda stage: stage.seek(position), key="seek")

    def reset(self) -> None:
        self.move(Stage.reset)

    def compare(self) -> None:
        self.move(Stage.compare)

    def undo(self, *, runs_only: bool = False) -> None:
        self.amend(lambda model: model.undo(runs_only=runs_only))

    def redo(self, *, runs_only: bool = False) -> None:
        self.amend(lambda model: model.redo(runs_only=runs_only))

    def toggle(self) -> None:
        if self.playing or self.lecture.status.still:
            self.pause()
            return
        if self.frame and self.frame.finished:
            self.seek(0)
        self.play()

    def play(self, until: float = math.inf) -> None:
        self._until, self._owed, self._ticked = until, 1.0, time.perf_counter()
        self._clock.start()
        self.playing_changed.emit(True)
        self._tick()

    def pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self.playing_changed.emit(False)

    def _set_waiting(self, waiting: bool) -> None:
        self._wait.stop()
        if self.waiting != waiting:
            self.waiting = waiting
            self.waiting_changed.emit()

    def _answered(self) -> None:
        if self.engine.worker.idle:
            self._set_waiting(False)

    def _bring(self, lab: str) -> None:
        self.pause()
        self.lab = lab
        self.switched.emit(lab)

    def _tick(self) -> None:
        self._late = self._advancing
        if self._advancing or not self.frame:
            return
        now, rate = time.perf_counter(), self.frame.pace * self.speed
        self.time_frame(now - self._ticked)
        self._owed = min(self._owed + (now - self._ticked + 1e-9) * rate, 1e9)
        steps, until, self._ticked = int(self._owed), self._until, now
        if not steps:
            return
        self._owed -= steps  # steps that there is no time for are not owed later

        seconds = TOP_STEPPING_SECONDS if math.isinf(self.speed) else STEPPING_SECONDS

        def advance(stage: Stage) -> Stage:
            return stage.advance(int(min(steps, until - stage.cursor)), seconds)

        self._advancing = True
        glide = min(1 / rate, 2 * GLIDE_SECONDS) if rate < GLIDES_BELOW else 0
        self.direct(lambda model: model.move(advance), glide=glide, then=self._advanced)

    def _advanced(self, frame: Frame | None) -> None:
        self._advancing = False
        if frame and frame is self.frame and (frame.finished or frame.cursor >= self._until):
            self.pause()
        if self.playing and self._late:
            self._tick()
