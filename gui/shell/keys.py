"""Keys that menus' shortcuts cannot hear: clickers', other layouts', and a scene's number."""

from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from lectern.gui.editor.scene_view import SceneView
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.shell.menus import Command, Menus
from lectern.gui.widgets.basics import ENTER, delay

Key, Held = Qt.Key, Qt.KeyboardModifier
# A clicker sends a key's place, so these stand for what an American keyboard has there.
_RUSSIAN = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЯЧСМИТЬЮ", "QWERTYUIOP[]ASDFGHJKLZXCVBNM."
_AZERTY = "&É\"'(-§È_!ÇÀ:", "123456678890."
_ELSEWHERE = {ord(a): ord(b) for pair in (_RUSSIAN, _AZERTY) for a, b in zip(*pair, strict=True)}
_ON_A_CLICKER = {
    Key.Key_Down: Key.Key_PageDown,
    Key.Key_Return: Key.Key_PageDown,
    Key.Key_Enter: Key.Key_PageDown,
    Key.Key_Up: Key.Key_PageUp,
    Key.Key_Backspace: Key.Key_PageUp,
}
_UP_AND_DOWN = Key.Key_Up, Key.Key_Down
ALONE_MS = 450  # after which a single digit is taken as a key of its own
NUMBER_MS = 2500


class Keys(QObject):
    def __init__(
        self, window: QWidget, class_screen: QWidget, menus: Menus, clicker: Clicker
    ) -> None:
        super().__init__(clicker)
        self._window, self._menus, self._clicker = window, menus, clicker
        self._number = ""
        self._alone = delay(self, ALONE_MS, self._digit_alone)
        self._typing = QTimer(self, interval=NUMBER_MS, singleShot=True)
        for each in (window, class_screen):
            each.winId()  # which gives it a handle
            each.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        if not (command := self._command(event, watched is not self._window.windowHandle())):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            command()
        return True

    def _command(self, event: QKeyEvent, no_menus: bool) -> Command | None:
        # Not with ~, which loses the higher of these flags on Windows.
        key, held = event.key(), (event.modifiers() | Held.KeypadModifier) ^ Held.KeypadModifier
        writing = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit)
        if writing and key not in _UP_AND_DOWN:
            return None
        focus = self._window.focusWidget()
        # On Wayland, the overview cannot take the keyboard from the class's window.
        moves = isinstance(focus, SceneView) and key in (*focus.own_keys, *_UP_AND_DOWN, *ENTER)
        if no_menus and moves and not self._typing.isActive():
            return partial(QApplication.sendEvent, focus, event)
        known = self._action(key, held, event)
        if not (known or held & Held.ShiftModifier):
            key = _ELSEWHERE.get(key, key)
        if self._clicker.presenting and held in (Held.NoModifier, Held.ShiftModifier):
            if Key.Key_0 <= key <= Key.Key_9 and self._clicker.has_scenes:
                return bool if event.isAutoRepeat() else partial(self._digit, chr(key))
            if key in ENTER and self._typing.isActive():
                return self._go
            if key != Key.Key_Shift:  # which a French keyboard holds for its digits
                self._typing.stop()
            if not isinstance(QApplication.focusWidget(), SceneView):  # which needs its arrows
                key = _ON_A_CLICKER.get(key, key)  # type: ignore[call-overload]
        return self._action(key, held, event) if no_menus or key != event.key() else None

    def _action(
        self, key: int, held: Qt.KeyboardModifier, event: QKeyEvent | None = None
    ) -> Command | None:
        pressed = QKeySequence(QKeyCombination(held, Key(key)))
        for action in self._menus.actions:
            if pressed in action.shortcuts():
                repeated = event and event.isAutoRepeat() and not action.autoRepeat()
                return bool if repeated else action.trigger
        return None

    def _digit(self, digit: str) -> None:
        self._number = (self._number if self._typing.isActive() else "") + digit
        self._typing.start()
        self._alone.start()

    def _digit_alone(self) -> None:
        if len(self._number) == 1 and (command := self._action(ord(self._number), Held.NoModifier)):
            command()

    def _go(self) -> None:
        self._alone.stop()
        self._typing.stop()
        self._clicker.go(int(self._number) - 1)
