"""The transport's commands, sent to the engine for whichever tab is in front."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from engine.desk import Desk, Intent, OpenLesson
from engine.frame import Frame, veiled_frame
from engine.labs import TITLES
from engine.stage import Stage
from gui.engine_link import EngineLink

REFRESH_MS = 16
STEPPING_SECONDS = 0.008  # of each refresh; the rest is for the picture and the painting
GLIDE_SECONDS = 0.35
SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "16×": 16, "Top": math.inf}


class Player(QObject):
    framed = Signal(object, float)  # the frame, and the seconds in which to glide to it
    switched = Signal(str)
    edited = Signal()  # the user asked for a change, as opposed to a step
    playing_changed = Signal(bool)
    settled = Signal()  # a command has been answered, with a frame or without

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
        self._ticked = self._owed = 0.0
        self._until = math.inf
        self._advancing = self._late = False

    @property
    def frame(self) -> Frame | None:
        return self._frames.get(self.lab)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def send(
        self,
        command: Callable[[Desk], Frame],
        lab: str = "",
        key: object = None,
        glide: float = 0,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Run a command on a tab's desk. A tab that is named comes to the front with its frame."""
        desk = self._desks[lab or self.lab]
        key = None if key is None else (desk, key)

        def done(frame: Frame) -> None:
            self._frames[desk.lab_name] = frame
            if lab and self.lab != lab:
                self._bring(desk.lab_name)
            if self.lab == desk.lab_name:
                self.framed.emit(frame, glide)
                then()
            self._answered(key)

        def failed(message: str) -> None:
            self.pause()
            self.engine.report(message)
            if self.frame:
                self.framed.emit(self.frame, 0)  # so that the form drops the refused value
            self._answered(key)

        self.engine.submit(lambda: command(desk), done, failed, key)

    def switch(self, lab: str) -> None:
        self._bring(lab)
        if self.frame:
            self.framed.emit(self.frame, 0)
        else:
            self.send(lambda desk: desk.show(desk.stage))

    def apply(self, intent: Intent, gesture: object = None, key: object = None) -> None:
        if key not in ("hover", "leave"):
            self.edited.emit()
        if isinstance(intent, OpenLesson):
            self.pause()
            self.send(lambda desk: desk.apply(intent), key="lesson")
        elif self.frame:
            # Meant for the lesson on screen, so dropped if another has been opened since.
            seen = self.frame.stage.lesson
            self.send(
                lambda desk: desk.apply(intent if desk.stage.lesson is seen else {}, gesture),
                key=key,
            )

    def move(self, action: Callable[[Stage], Stage], key: object = None, glide: float = 0) -> None:
        self.pause()
        self.send(lambda desk: desk.move(action), key=key, glide=glide)

    def next(self) -> None:
        if self.curtain and self.frame and not (self.frame.veiled or self.frame.finished):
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
        self.send(lambda desk: desk.move(advance), key="advance", glide=glide)

    def _answered(self, key: object) -> None:
        if isinstance(key, tuple) and key[1] == "advance":
            self._advancing = False
            if self.frame and (self.frame.finished or self.frame.cursor >= self._until):
                self.pause()
        self.settled.emit()
        if self.playing and self._late:
            self._tick()
