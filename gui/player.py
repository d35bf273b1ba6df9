"""The transport's commands, sent to the engine for whichever tab is in front."""

import math
import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.desk import Desk, Intent, OpenLesson
from engine.frame import Frame, veiled_frame
from engine.labs import TITLES
from engine.stage import Stage
from gui.engine_link import EngineLink

T = TypeVar("T")

REFRESH_MS = 16
LULL_MS = 100
STEPPING_SECONDS = 0.009  # of each refresh; the rest is for the picture and the painting
GLIDE_SECONDS = 0.35
SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16, "Top": math.inf}


class Player(QObject):
    framed = Signal(object, float)  # the frame, and the seconds in which to glide to it
    switched = Signal(str)
    edited = Signal()  # a run was changed, as opposed to stepped through
    playing_changed = Signal(bool)

    def __init__(self, engine: EngineLink) -> None:
        super().__init__(engine)
        self.engine = engine
        self.lab = next(iter(TITLES))
        self.speed = 1.0
        self.curtain = False
        self._desks = {name: Desk(name) for name in TITLES}
        self._frames: dict[str, Frame] = {}
        self._clock = QTimer(self, interval=REFRESH_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._lull = QTimer(self, interval=LULL_MS, singleShot=True)
        self._lull.timeout.connect(lambda: engine.spare(self._desks[self.lab].anticipate))
        self.framed.connect(lambda: self._lull.start())
        self._ticked = self._owed = 0.0
        self._until = math.inf
        self._advancing = self._late = False

    @property
    def frame(self) -> Frame | None:
        return self._frames.get(self.lab)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def asks_first(self) -> bool:
        """Whether next will ask for a prediction, and take no step."""
        return bool(self.curtain and self.frame and not (self.frame.veiled or self.frame.finished))

    def send(
        self,
        command: Callable[[Desk], Frame],
        lab: str = "",
        key: object = None,
        glide: float = 0,
        then: Callable[[Frame | None], object] = lambda frame: None,
    ) -> None:
        """Run a command on a tab's desk. A tab that is named comes to the front with its frame."""
        desk = self._desks[lab or self.lab]
        key = None if key is None else (desk, key)

        def done(frame: Frame) -> None:
            before, self._frames[desk.lab_name] = self._frames.get(desk.lab_name), frame
            if lab and self.lab != lab:
                self._bring(desk.lab_name)
            if before and frame.stage.edited_since(before.stage):
                self.edited.emit()
            if self.lab == desk.lab_name:
                self.framed.emit(frame, glide)
            then(frame)

        def failed(message: str) -> None:
            self.pause()
            self.engine.report(message)
            if self.frame:
                self.framed.emit(self.frame, 0)  # so that the form drops the refused value
            then(None)

        self.engine.submit(lambda: command(desk), done, failed, key)

    def ask(self, question: Callable[[Stage], T], done: Callable[[T], object]) -> None:
        """Of the stage as it will be once every command so far has been carried out."""
        self.pause()
        desk = self._desks[self.lab]
        self.engine.submit(lambda: question(desk.stage), done)

    def switch(self, lab: str) -> None:
        self._bring(lab)
        if self.frame:
            self.framed.emit(self.frame, 0)
        else:
            self.send(lambda desk: desk.show(desk.stage))

    def apply(self, intent: Intent, gesture: object = None, key: object = None) -> None:
        if isinstance(intent, OpenLesson):
            self.pause()
            self.send(lambda desk: desk.apply(intent), key="lesson")
        elif seen := self.frame:

            def command(desk: Desk) -> Frame:
                # Meant for the lesson on screen, so dropped if another has been opened since.
                stale = desk.stage.lesson is not seen.stage.lesson
                frame = desk.apply({} if stale else intent, gesture)
                still_asking = seen.veiled and frame.cursor == seen.cursor and not stale
                return veiled_frame(frame.stage) if still_asking else frame

            self.send(command, key=key)

    def move(self, action: Callable[[Stage], Stage], key: object = None, glide: float = 0) -> None:
        self.pause()
        self.send(lambda desk: desk.move(action), key=key, glide=glide)

    def next(self) -> None:
        if self.asks_first:
            self.pause()
            self.send(lambda desk: veiled_frame(desk.stage))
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

    def undo(self) -> None:
        self.pause()
        self.send(Desk.undo)

    def redo(self) -> None:
        self.pause()
        self.send(Desk.redo)

    def toggle(self) -> None:
        if self.playing:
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

    def _bring(self, lab: str) -> None:
        self.pause()
        self.lab = lab
        self.switched.emit(lab)

    def _tick(self) -> None:
        self._late = self._advancing
        if self._advancing or not self.frame:
            return
        now, rate = time.perf_counter(), self.frame.pace * self.speed
        self._owed = min(self._owed + (now - self._ticked + 1e-9) * rate, 1e9)
        steps, until, self._ticked = int(self._owed), self._until, now
        if not steps:
            return
        self._owed -= steps  # steps that there is no time for are not owed later

        def advance(stage: Stage) -> Stage:
            return stage.advance(int(min(steps, until - stage.cursor)), STEPPING_SECONDS)

        self._advancing = True
        glide = min(1 / rate, 2 * GLIDE_SECONDS) if rate < 25 else 0
        self.send(lambda desk: desk.move(advance), glide=glide, then=self._advanced)

    def _advanced(self, frame: Frame | None) -> None:
        self._advancing = False
        if frame and frame is self.frame and (frame.finished or frame.cursor >= self._until):
            self.pause()
        if self.playing and self._late:
            self._tick()
