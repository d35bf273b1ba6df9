"""What next and back mean: a step of the run or, in a presented lecture, also a change of scene."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from lectern.engine.core.frame import Frame
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Recording, SideWords, next_shown
from lectern.engine.lecture.status import Screen
from lectern.gui.player import Player


class Clicker(QObject):
    changed = Signal()  # what a press would do
    arrived = Signal()  # at the chosen scene

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.presenting = False
        self._player, self._lecture = player, player.lecture
        self._presses: deque[Callable[[], None]] = deque()
        self._curtained: object = None  # the identity of the scene that has lowered the curtain
        self._curtain_before = False
        self._lecture.changed.connect(self.changed)
        self.changed.connect(self._follow_scene_curtain)

    @property
    def has_scenes(self) -> bool:
        return bool(self._lecture.scenes)

    def next(self) -> None:
        self._press(self._next)

    def back(self) -> None:
        self._press(self._back)

    def go(self, index: int) -> None:
        self.travel(lambda model: model.go(index), key="scene")

    def go_by(self, by: int, *, to_end: bool = False) -> None:
        self.travel(lambda model: model.go_by(by, to_end=to_end))

    def return_to_scene(self) -> None:
        self.travel(LectureModel.return_to_scene)

    def travel(self, command: Callable[[LectureModel], Frame | None], key: object = None) -> None:
        """Run a command that may put another scene on screen."""
        self._player.pause()
        self._player.expect()
        self._player.direct(command, key, then=self.announce)

    def announce(self, frame: Frame | None) -> None:
        """Tell the views that a command is done. With a frame, it has arrived at a demo."""
        (self.arrived if frame else self.changed).emit()

    def coming(self) -> str:
        """What next will do, or nothing at the very end."""
        status, frame, recording = self._lecture.status, self._player.frame, self._recording
        page = status.still
        if self._has_pause_due or (page and page.still and page.step < page.still.end):
            return "more of this slide"
        if not frame or (recording and (frame.finished or frame.cursor >= recording.end)):
            index = next_shown(status.scenes, status.index)
            return "" if index is None else f"scene {index + 1} of {len(status.scenes)}"
        if recording and recording.plays and self._player.playing:
            return "skip to the end"
        if self._player.asks_first:
            return "ask for a prediction"
        if recording and recording.plays:
            return "play"
        return "" if frame.finished else frame.caption.next

    @property
    def _recording(self) -> Recording | None:
        """The demo whose steps the presses follow. None while another run steps freely."""
        status = self._lecture.status
        follows = self.presenting and status.screen is not Screen.ELSEWHERE
        return status.scene.recording if follows and status.scene else None

    @property
    def _side_words(self) -> SideWords | None:
        scene = self._lecture.status.scene
        return scene.side_words if scene and self._recording and self._player.frame else None

    @property
    def _has_pause_due(self) -> bool:
        """Whether the next press belongs to the words beside the demo."""
        frame, recording, words = self._player.frame, self._recording, self._side_words
        if not (frame and recording and words):
            return False
        at_end = frame.finished or frame.cursor >= recording.end
        return self._lecture.status.revealed < words.due(at_end)

    def _reveal(self, pauses: int) -> None:
        self._player.pause()
        self._player.direct(lambda model: model.reveal(pauses))

    def _follow_scene_curtain(self) -> None:
        """A clicker has no key for it, so a scene may lower it for as long as it is presented."""
        scene, player = self._lecture.status.scene, self._player
        asks = self.presenting and scene and scene.recording and scene.recording.curtain
        curtained = scene.identity if scene and asks else None
        if curtained is not self._curtained:
            if self._curtained is None:
                self._curtain_before = player.curtain
            self._curtained = curtained
            player.curtain = bool(asks) or self._curtain_before

    def _press(self, press: Callable[[], None]) -> None:
        self._player.expect()
        self._presses.append(press)
        if len(self._presses) == 1:
            self._await_turn()

    def _await_turn(self) -> None:
        """A press is judged by the frame before it, so it waits for the commands ahead of it."""
        self._player.engine.submit(lambda: None, lambda _: self._take_turn())

    def _take_turn(self) -> None:
        try:
            self._presses.popleft()()
        finally:
            if self._presses:
                self._await_turn()

    def _next(self) -> None:
        player, frame, recording = self._player, self._player.frame, self._recording
        if self._lecture.status.still:
            self.travel(lambda model: model.turn(1))
        elif not (frame and recording):
            player.next()
        elif self._has_pause_due:
            self._reveal(self._lecture.status.revealed + 1)
        elif frame.finished or frame.cursor >= recording.end:
            self.go_by(1)
        elif recording.plays and player.playing:
            player.seek(recording.end)
        elif recording.plays and not player.asks_first:
            player.play(until=recording.end)
        else:
            player.next()

    def _back(self) -> None:
        player, frame, recording = self._player, self._player.frame, self._recording
        status, words = self._lecture.status, self._side_words
        revealed = min(status.revealed, words.slide.end) if words else 0
        if status.still:
            self.travel(lambda model: model.turn(-1))
        elif not (frame and recording) or frame.veiled:
            player.back()
        elif frame.cursor <= (recording.start if status.screen.is_scene else frame.stage.first):
            self._reveal(revealed - 1) if revealed else self.go_by(-1, to_end=True)
        elif words and revealed > words.pauses_before:
            self._reveal(revealed - 1)
        elif recording.plays and frame.cursor > recording.start:
            player.seek(recording.start)
        else:
            player.back()
