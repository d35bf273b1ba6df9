"""Every command, with its menu and its keys. The list that "?" shows is made from these."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from lectern.engine.labs import TITLES
from lectern.engine.lecture.scene import MOST_STEPS
from lectern.gui.drawing.theme import THEMES
from lectern.gui.export.request import PICTURED
from lectern.gui.lecture.files import SAMPLE
from lectern.gui.shell.log import show_log
from lectern.gui.widgets.basics import commit_typing

if TYPE_CHECKING:
    from lectern.gui.shell.window import Window

Command = Callable[[], object]


class Menus:
    """Shortcuts outrank the focused control, except for the keys that a text field needs."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.keys: list[tuple[str, str]] = []
        menus = {name: window.menuBar().addMenu(f"&{name}") for name in ("File", "Edit", "Run")}
        menus |= {
            name: window.menuBar().addMenu(f"&{name}") for name in ("Lecture", "View", "Help")
        }
        self._run(menus["Run"])
        self._lecture(menus["Lecture"])
        self._view(menus["View"])
        self._file(menus["File"])
        self._edit(menus["Edit"])
        self._add(menus["Help"], "Keys", lambda: window.cover.toggle(self.keys), "?", "F1")
        self._add(menus["Help"], "Open the log", lambda: show_log(window))

    def _file(self, menu: QMenu) -> None:
        window, files = self._window, self._window.files
        self._add(menu, "Open…", window.opener.browse, "Ctrl+O")
        self._changing(menu, "Open recent", self._recent)
        self._add(menu, "Recover unsaved work", lambda: files.recover(asked=True))
        menu.addSeparator()
        self._add(menu, "New lecture", files.new)
        self._add(menu, "Save lecture", files.save, "Ctrl+S")
        self._add(menu, "Save lecture as…", lambda: files.save(rename=True))
        menu.addSeparator()
        exports = menu.addMenu("Export")
        for suffix, name in PICTURED.items():
            self._add(exports, f"{name} ({suffix[1:].upper()})…", partial(window.export, suffix))
        self._changing(menu, "Save a panel's numbers", self._numbers)
        self._changing(menu, "This lesson's files", self._lesson_files)
        menu.addSeparator()
        self._add(menu, "Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "Undo", window.undo, "Ctrl+Z")
        self._add(menu, "Redo", window.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "Copy the panel under the pointer", window.copy, "Ctrl+C")
        self._changing(menu, "Copy a panel", self._panels)
        self._add(menu, "Paste cells or an image", window.opener.paste, "Ctrl+V")

    def _run(self, menu: QMenu) -> None:
        window, player = self._window, self._window.player
        self._add(menu, "Next", window.next, "Right", "PgDown")
        self._add(menu, "Back", window.back, "Left", "PgUp")
        self._add(menu, "Play or pause", window.play, "Space")
        self._add(menu, "Reset", player.reset, "Home")
        self._add(menu, "Run to the end", lambda: player.seek(MOST_STEPS), "End")
        menu.addSeparator()
        self._add(menu, "Compare: pin this run", player.compare, "V")
        self._add(menu, "Curtain: predict each step", window.presentation.toggle_curtain, "C")

    def _lecture(self, menu: QMenu) -> None:
        window, clicker = self._window, self._window.clicker
        self._add(menu, "Present", window.presentation.enter, "F5", "Shift+F5")
        self._add(menu, "Stop presenting", window.presentation.escape, "Esc")
        self._changing(menu, "Present on", self._screens)
        self._add(menu, "Blank the screen", window.cover.toggle, "B", ".")
        self._add(menu, "Spotlight", window.presentation.toggle_spotlight, "L")
        menu.addSeparator()
        self._add(menu, "Add scene", window.scenes.add, "Ctrl+Return")
        self._add(menu, "Return to the scene", lambda: clicker.go_by(0), "R")
        self._add(menu, "Next scene", lambda: clicker.go_by(1), "]")
        self._add(menu, "Previous scene", lambda: clicker.go_by(-1), "[")
        self._add(menu, "Open the sample lecture", lambda: window.files.open(SAMPLE))

    def _view(self, menu: QMenu) -> None:
        window, appearance = self._window, self._window.appearance
        self._add(menu, "Settings", window.presentation.toggle_settings, "S")
        self._add(menu, "Scenes", lambda: window.show_scenes(not window.scenes.isVisible()))
        self._numbered(
            menu,
            "Tab",
            "Ctrl+",
            {title: partial(window.player.switch, name) for name, title in TITLES.items()},
        )
        self._numbered(
            menu,
            "Enlarge a panel",
            "",
            {f"Panel {i + 1}": partial(window.view.enlarge, i) for i in range(4)},
        )
        menu.addSeparator()
        self._add(menu, "Larger", lambda: appearance.magnify(1), "Ctrl++", "Ctrl+=")
        self._add(menu, "Smaller", lambda: appearance.magnify(-1), "Ctrl+-")
        self._add(menu, "Usual size", lambda: appearance.magnify(0), "Ctrl+0")
        menu.addSeparator()
        for name in THEMES:
            self._add(menu, f"{name.title()} theme", partial(appearance.set_theme, name))

    def _recent(self) -> dict[str, Command]:
        window = self._window
        return {name: partial(window.opener.open, Path(name)) for name in window.preferences.recent}

    def _panels(self) -> dict[str, Command]:
        cards = self._window.view.slide.visible
        return {card.name: partial(self._window.copy, card) for card in cards}

    def _numbers(self) -> dict[str, Command]:
        frame, cards = self._window.player.frame, self._window.view.slide.visible
        if not frame:
            return {}
        found = {card.name: card.panel.numbers(frame.runs[card.run]) for card in cards}
        found |= {f"Every step {run.name}".strip(): run.history.columns for run in frame.runs}
        save = partial(self._window.handouts.save_numbers, frame.stage.lesson.name)
        return {f"{name}…": partial(save, each) for name, each in found.items() if len(each) > 1}

    def _lesson_files(self) -> dict[str, Command]:
        window, frame = self._window, self._window.player.frame
        if not frame:
            return {}
        lesson = frame.stage.lesson
        saves = {f"{o.label}…": partial(window.handouts.save_output, o) for o in lesson.outputs}
        return {**saves, **{f"{i.label}…": partial(window.opener.load, i) for i in lesson.inputs}}

    def _screens(self) -> dict[str, Command]:
        preferences = self._window.preferences

        def choose(name: str) -> None:
            preferences.screen = name
            preferences.save()

        screens = {"": "The window's screen"} | {
            each.name(): f"{each.name()} ({each.size().width()}×{each.size().height()})"
            for each in QGuiApplication.screens()
            if each.name()
        }
        return {
            words + " ✓" * (name == preferences.screen): partial(choose, name)
            for name, words in screens.items()
        }

    def _add(self, menu: QMenu, words: str, command: Command, *keys: str) -> None:
        action = self._action(menu, words, command, *keys)
        if keys:
            native = QKeySequence.SequenceFormat.NativeText
            self.keys.append(
                ("  or  ".join(key.toString(native) for key in action.shortcuts()), words)
            )

    def _numbered(self, menu: QMenu, words: str, held: str, commands: dict[str, Command]) -> None:
        submenu = menu.addMenu(words)
        for number, (name, command) in enumerate(commands.items(), 1):
            self._action(submenu, name, command, f"{held}{number}")
        first = QKeySequence(f"{held}1").toString(QKeySequence.SequenceFormat.NativeText)
        self.keys.append((f"{first} to {len(commands)}", words))

    def _changing(
        self, menu: QMenu, words: str, commands: Callable[[], dict[str, Command]]
    ) -> None:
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
        if keys:
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._window.addAction(action)  # so that it works while the menu bar is hidden
        return action
