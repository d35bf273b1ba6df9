"""Commands in menus, with their keys. The list that "?" shows is made from these."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from lectern.gui.widgets.basics import commit_typing

Command = Callable[[], object]


class Menus:
    """Shortcuts outrank the focused control, except for the keys that a text field needs."""

    def __init__(self, bar: QMenuBar, *names: str) -> None:
        self.keys: list[tuple[str, str]] = []
        self.named = {name: bar.addMenu(f"&{name}") for name in names}
        self.actions: list[QAction] = []  # those with keys
        self._bar = bar

    def add(
        self, menu: QMenu, words: str, command: Command, *keys: str, repeats: bool = False
    ) -> QAction:
        """A held key acts once, unless it `repeats`."""
        action = self._action(menu, words, command, *keys)
        action.setAutoRepeat(repeats)
        if keys:
            self.keys.append(("  or  ".join(map(_as_written, keys)), words))
        return action

    def numbered(self, menu: QMenu, words: str, held: str, commands: Mapping[str, Command]) -> None:
        submenu = menu.addMenu(words)
        for number, (name, command) in enumerate(commands.items(), 1):
            self._action(submenu, name, command, f"{held}{number}")
        self.keys.append((f"{_as_written(held + '1')} to {len(commands)}", words))

    def dynamic(self, menu: QMenu, words: str, commands: Callable[[], dict[str, Command]]) -> None:
        """A submenu that is filled afresh whenever its menu opens."""
        submenu = menu.addMenu(words)

        def fill() -> None:
            submenu.clear()
            for name, command in commands().items():
                self._action(submenu, name, command)
            submenu.setEnabled(not submenu.isEmpty())

        menu.aboutToShow.connect(fill)

    def _action(self, menu: QMenu, words: str, command: Command, *keys: str) -> QAction:
        action = menu.addAction(words.replace("&", "&&"))
        action.triggered.connect(commit_typing)
        action.triggered.connect(lambda: command())
        action.setAutoRepeat(False)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would move it, going by its words
        if keys:
            self.actions.append(action)
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._bar.window().addAction(action)  # so that it works while the menu bar is hidden
        return action


def _as_written(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
