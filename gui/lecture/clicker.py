"""What next and back mean: a step of the run or, in a presented lecture, also a change of scene."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from engine.frame import Frame
from engine.lecture import Scene, Scenes
from gui.player import Player


class Clicker(QObject):
    changed = Signal()
    arrived = Signal(object)  # at a scene, with the panel that it enlarges

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.scenes: Scenes = ()
        self.index = 0
        self.presenting = False
        self._player = player
        self._presses: deque[Callable[[], None]] = deque()
        player.settled.connect(self._take_presses)
        player.engine.progressed.connect(self._take_presses)

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.index] if self.scenes else None

    def next(self) -> None:
        self._press(self._next)

    def back(self) -> None:
        self._press(self._back)

    def go(self, index: int, *, to_end: bool = False) -> None:
        if 0 <= index < len(self.scenes):
            self.index, scene = index, self.scenes[index]
            position = scene.end if to_end else scene.start
            self._player.pause()
            self._player.send(
                lambda desk: desk.show(scene.at(position)),
                scene.stage.lab.name,
                key="scene",
                then=lambda: self.arrived.emit(scene.enlarged),
            )
            self.changed.emit()

    def shows_scene(self, frame: Frame) -> bool:
        """False during a "what if", or in another lesson: then the clicker steps freely."""
        prepared, stage = self.scene.stage if self.scene else None, frame.stage
        return bool(prepared and (stage.lesson, stage.pinned) == (prepared.lesson, prepared.pinned))

    def coming(self, frame: Frame) -> str:
        """What next will do, or nothing at the very end."""
        scene = self._script(frame)
        if scene and (frame.finished or frame.cursor >= scene.end):
            return "scene" if self.index + 1 < len(self.scenes) else ""
        if scene and scene.plays:
            return "skip to the end" if self._player.playing else "play"
        return "" if frame.finished else frame.caption.next

    def _script(self, frame: Frame) -> Scene | None:
        return self.scene if self.presenting and self.shows_scene(frame) else None

    def _press(self, press: Callable[[], None]) -> None:
        """A press is judged by the frame before it, so quick ones wait their turn."""
        self._presses.append(press)
        self._take_presses()

    def _take_presses(self) -> None:
        while self._presses and self._player.engine.worker.idle:
            self._presses.popleft()()

    def _next(self) -> None:
        player, frame = self._player, self._player.frame
        scene = self._script(frame) if frame else None
        if not (frame and scene):
            player.next()
        elif frame.finished or frame.cursor >= scene.end:
            self.go(self.index + 1)
        elif not scene.plays:
            player.next()
        elif player.playing:
            player.seek(scene.end)
        else:
            player.play(until=scene.end)

    def _back(self) -> None:
        player, frame = self._player, self._player.frame
        scene = self._script(frame) if frame else None
        if not (frame and scene) or frame.veiled:
            player.back()
        elif frame.cursor <= scene.start:
            self.go(self.index - 1, to_end=True)
        elif scene.plays:
            player.seek(scene.start)
        else:
            player.back()
