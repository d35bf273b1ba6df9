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
                then=lambda frame: self.arrived.emit(scene.enlarged if frame else None),
            )
            self.changed.emit()

    def shows_scene(self, frame: Frame) -> bool:
        """Just as it was prepared, at any of its steps."""
        scene = self.follows_scene(frame)
        return bool(scene and not frame.stage.edited_since(scene.stage))

    def follows_scene(self, frame: Frame) -> Scene | None:
        """The scene, even if edited. None in a comparison or another lesson, which step freely."""
        scene, stage = self.scene, frame.stage
        same = scene and (stage.lesson, stage.pinned) == (scene.stage.lesson, scene.stage.pinned)
        return scene if same else None

    def coming(self, frame: Frame) -> str:
        """What next will do, or nothing at the very end."""
        scene = self._script(frame)
        if scene and (frame.finished or frame.cursor >= scene.end):
            number, total = self.index + 2, len(self.scenes)
            return f"scene {number} of {total}" if number <= total else ""
        if scene and scene.plays:
            return "skip to the end" if self._player.playing else "play"
        return "" if frame.finished else frame.caption.next

    def _script(self, frame: Frame) -> Scene | None:
        return self.follows_scene(frame) if self.presenting else None

    def _press(self, press: Callable[[], None]) -> None:
        self._presses.append(press)
        if len(self._presses) == 1:
            self._await_turn()

    def _await_turn(self) -> None:
        """A press is judged by the frame before it, so it waits for the commands ahead of it."""
        self._player.engine.submit(lambda: None, lambda _: self._take_turn())

    def _take_turn(self) -> None:
        self._presses.popleft()()
        if self._presses:
            self._await_turn()

    def _next(self) -> None:
        player, frame = self._player, self._player.frame
        scene = self._script(frame) if frame else None
        if not (frame and scene):
            player.next()
        elif frame.finished or frame.cursor >= scene.end:
            self.go(self.index + 1)
        elif scene.plays and player.playing:
            player.seek(scene.end)
        elif scene.plays and not player.asks_first:
            player.play(until=scene.end)
        else:
            player.next()

    def _back(self) -> None:
        player, frame = self._player, self._player.frame
        scene = self._script(frame) if frame else None
        if not (frame and scene) or frame.veiled:
            player.back()
        elif frame.cursor <= (scene.start if self.shows_scene(frame) else 0):
            self.go(self.index - 1, to_end=True)
        elif scene.plays and frame.cursor > scene.start:
            player.seek(scene.start)
        else:
            player.back()
