"""Asking where to save an export, which must never replace the lecturer's own files."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lectern.engine.files.atomic import same_file
from lectern.engine.lecture.overwriting import Protected, protect_from_overwrite, source_names
from lectern.gui.player import Player
from lectern.gui.widgets.dialogs import ask_to_save, usual_folder


class DestinationPicker:
    def __init__(self, parent: QWidget, player: Player) -> None:
        self._parent, self._player = parent, player
        self._opened: set[Path] = set()

    def protect(self, paths: Iterable[Path]) -> None:
        """No export may replace these files, which the user has opened."""
        self._opened.update(path.resolve() for path in paths)

    def ask(self, title: str, name: str, with_notes: bool = False) -> Path | None:
        """The chosen path. None if the user cancels, or has been told that it is protected."""
        path = ask_to_save(self._parent, title, self._safe_name(name, with_notes))
        if path and (objection := self._objection(path, with_notes)):
            self._player.engine.report(f"{objection} Use another name.")
            return None
        return path

    def _safe_name(self, name: str, with_notes: bool) -> str:
        """The first of talk.pdf, talk-export.pdf, talk-export2.pdf… that may be written.

        The name of a source is not suggested even in another folder, where it would mislead.
        """
        sources, folder = source_names(self._player.lecture.scenes), usual_folder(self._parent)
        stem, suffix = Path(name).stem.removesuffix("-export"), Path(name).suffix
        for each in (name, *(f"{stem}-export{n}{suffix}" for n in ("", *range(2, 100)))):
            if each.casefold() not in sources and not self._objection(folder / each, with_notes):
                return each
        return name

    def _objection(self, target: Path, with_notes: bool) -> str:
        """Why an export must not replace this file, or "" if it may."""
        status = self._player.lecture.status
        if status.version and same_file(status.version.path, target):
            return f"{target.name} is your own copy, with its notes."
        try:
            protect_from_overwrite(target, status.scenes, self._opened, with_notes)
        except Protected as protected:
            return str(protected)
        return ""
