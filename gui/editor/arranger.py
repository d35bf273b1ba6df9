"""What can be done to the selected scenes. Each action is one undo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from lectern.engine.lecture import arranging
from lectern.engine.lecture.arranging import Identities
from lectern.engine.lecture.scene import Scenes
from lectern.gui.editor.clipboard import SceneClipboard
from lectern.gui.editor.scene_view import SceneView
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.player import Player

Change = Callable[[Scenes, Identities], Scenes]


class Arranger:
    """It acts on the last of its views that is visible, and never while you present."""

    def __init__(
        self, player: Player, clicker: Clicker, link: EngineLink, *views: SceneView
    ) -> None:
        self._player, self._clicker, self._views = player, clicker, views
        self._clipboard = SceneClipboard(link)
        self.commands: dict[str, tuple[Callable[[], None], str]] = {  # each with its key
            "Duplicate": (partial(self._change, arranging.duplicated), "Ctrl+D"),
            "Move up": (partial(self._change, partial(arranging.shifted, by=-1)), "Alt+Up"),
            "Move down": (partial(self._change, partial(arranging.shifted, by=1)), "Alt+Down"),
            "Hide or show": (partial(self._change, arranging.hidden_or_shown), "Ctrl+Shift+H"),
        }
        for view in views:
            view.delete_wanted.connect(self.delete)
            view.dropped.connect(self._move)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(partial(self._show_menu, view))

    @property
    def has_focus(self) -> bool:
        return any(view.hasFocus() for view in self._views)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def copy(self) -> None:
        """Copy from the model itself, which by then has the words that were last typed."""
        if selected := self._selected:
            pick = self._player.lecture.bound(lambda m: arranging.picked(m.status.scenes, selected))
            self._player.engine.submit(pick, self._clipboard.copy)

    def paste(self, or_else: Callable[[], object] = bool) -> None:
        """Paste scenes, if that is what the clipboard holds once any copy on its way is there."""

        def insert(new: Scenes) -> None:
            after = self._selected or self._player.lecture.status.entry
            if not self._clicker.presenting:
                self._send(partial(arranging.pasted, after=after, new=new))

        def decide(_: object) -> None:
            self._clipboard.paste(insert) if self._clipboard.has_scenes else or_else()

        self._player.engine.submit(bool, decide)

    def delete(self) -> None:
        self._change(arranging.deleted)

    @property
    def _selected(self) -> Identities:
        visible = [view for view in self._views if view.isVisible() and view.isEnabled()]
        return visible[-1].selected if visible and not self._clicker.presenting else ()

    def _change(self, change: Change) -> None:
        if selected := self._selected:
            self._send(lambda scenes: change(scenes, selected))

    def _move(self, which: Identities, before: object) -> None:
        self._send(partial(arranging.moved, which=which, before=before))

    def _send(self, change: Callable[[Scenes], Scenes]) -> None:
        self._player.amend(lambda model: model.rearrange(change), self._clicker.announce)

    def _show_menu(self, view: SceneView, at: QPoint) -> None:
        if self._clicker.presenting:
            return
        scenes = arranging.picked(self._player.lecture.scenes, view.selected)
        menu = QMenu(view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def add(words: str, command: Callable[[], None], key: str = "") -> None:
            action = menu.addAction(words, QKeySequence(key), command)
            action.setShortcutVisibleInContextMenu(True)
            action.setEnabled(self._clipboard.has_scenes if command == self.paste else bool(scenes))

        add("Cut", self.cut, "Ctrl+X")
        add("Copy", self.copy, "Ctrl+C")
        add("Paste", self.paste, "Ctrl+V")
        add("Delete", self.delete, "Del")
        menu.addSeparator()
        hide = "Show" if scenes and all(scene.hidden for scene in scenes) else "Hide"
        for words, (command, key) in self.commands.items():
            add(words.replace("Hide or show", hide), command, key)
        if len(scenes) > len(view.selectedIndexes()):
            add("Separate the overlays", partial(self._change, arranging.separated))
        menu.popup(view.viewport().mapToGlobal(at))
