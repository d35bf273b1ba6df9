"""Every command, with its menu and its keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from lectern.engine.homework.code import LANGUAGES
from lectern.engine.labs import TITLES
from lectern.engine.lecture.scene import MOST_STEPS
from lectern.engine.plots.extent import WHOLE
from lectern.gui.drawing.theme import THEMES
from lectern.gui.editor.editor import LectureEditor
from lectern.gui.export.clipboard import copy_card
from lectern.gui.export.handouts import Handouts
from lectern.gui.export.request import PICTURED
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.lecture.files import READY, LectureFiles
from lectern.gui.lecture.pdf_commands import PdfCommands
from lectern.gui.lecture.pen import COLOURS
from lectern.gui.preferences import Preferences
from lectern.gui.presenter.podium import TOOLS
from lectern.gui.presenter.screens import ALONE
from lectern.gui.shell.about import show_about
from lectern.gui.shell.appearance import Appearance
from lectern.gui.shell.cover import Cover
from lectern.gui.shell.log import show_log
from lectern.gui.shell.menus import Command, Menus
from lectern.gui.shell.opener import Opener
from lectern.gui.shell.own_lessons import EXAMPLES, OwnLessons
from lectern.gui.shell.presentation import REHEARSE_KEY, Presentation
from lectern.gui.slide.card import Card
from lectern.gui.slide.view import SlideView

MENUS = "File", "Edit", "Run", "Lecture", "Pen", "View", "Help"


@dataclass
class Commands:
    menus: Menus
    view: SlideView
    clicker: Clicker
    scenes: LectureEditor
    cover: Cover
    presentation: Presentation
    appearance: Appearance
    files: LectureFiles
    pdfs: PdfCommands
    opener: Opener
    own_lessons: OwnLessons
    handouts: Handouts
    preferences: Preferences

    def fill(self, quit: Command) -> None:
        """Fill the menus, in the order in which "?" lists the keys."""
        named, add = self.menus.named, self.menus.add
        self._run(named["Run"])
        self._lecture(named["Lecture"])
        self._pen(named["Pen"])
        self._view(named["View"])
        self._file(named["File"])
        add(named["File"], "Quit", quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self._edit(named["Edit"])
        add(named["Help"], "Keys", lambda: self.cover.toggle(self.menus.keys), "?", "F1")
        named["Help"].addSeparator()
        for title, path in EXAMPLES.items():
            copy = partial(self.own_lessons.open_example, path)
            add(named["Help"], f"Write a lesson: {title}", copy)
        named["Help"].addSeparator()
        add(named["Help"], "Open the log", lambda: show_log(self.view.window()))
        about = add(named["Help"], "About Lectern", lambda: show_about(self.view.window()))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _file(self, menu: QMenu) -> None:
        add, dynamic, files = self.menus.add, self.menus.dynamic, self.files
        add(menu, "Open…", self.opener.browse, "Ctrl+O")
        dynamic(menu, "Open recent", self._recent)
        add(menu, "Recover unsaved work", lambda: files.recover(asked=True))
        menu.addSeparator()
        add(menu, "New lecture", files.new)
        add(menu, "Save lecture", files.save, "Ctrl+S")
        add(menu, "Save lecture as…", lambda: files.save(rename=True))
        add(menu, "Save a copy for students…", self.handouts.copy_for_students)
        menu.addSeparator()
        exports = menu.addMenu("Export")
        for suffix, name in PICTURED.items():
            add(exports, f"{name} ({suffix[1:].upper()})…", partial(self.export, suffix))
        add(exports, "Handout (PDF)…", self.handouts.export_handout)
        for what, whole in (("this step", False), ("the lecture", True)):
            add(exports, f"Notebook of {what}…", partial(self.handouts.export_notebook, whole))
        for name, key in (("Worksheet…", False), ("Worksheet's key…", True)):
            add(exports, name, partial(self.handouts.export_worksheet, key))
        add(exports, "Markdown…", self.handouts.export_markdown)
        dynamic(menu, "Save a panel's numbers", self._numbers)
        dynamic(menu, "This lesson's files", self._lesson_files)
        menu.addSeparator()

    def _edit(self, menu: QMenu) -> None:
        add, player, arranger = self.menus.add, self.view.player, self.scenes.arranger
        slide = self.view.slide

        def guarded(command: Callable[..., None]) -> Command:
            return lambda: command(runs_only=self.clicker.presenting)

        add(menu, "Undo", guarded(player.undo), "Ctrl+Z", repeats=True)
        add(menu, "Redo", guarded(player.redo), "Ctrl+Shift+Z", "Ctrl+Y", repeats=True)
        menu.addSeparator()
        # On macOS, only items of exactly these names lend their keys to the file dialogs.
        add(menu, "Cut", arranger.cut, "Ctrl+X")
        add(menu, "Copy", lambda: (arranger.copy if arranger.has_focus else self._copy)(), "Ctrl+C")
        self.menus.dynamic(menu, "Copy a panel", self._panels)
        for name in LANGUAGES:
            add(menu, f"Copy the step as {name}", partial(self.handouts.copy_numbers, name))
        add(menu, "Copy as Markdown", lambda: self.handouts.copy_as_markdown(slide.enlarged))
        add(menu, "Paste", partial(arranger.paste, or_else=self.opener.paste), "Ctrl+V")
        menu.addSeparator()
        add(menu, "Delete", arranger.delete)
        for words, (command, key) in arranger.commands.items():
            add(menu, words, command, key)
        add(menu, "Search the scenes", self.scenes.focus_search, "Ctrl+F")

    def _run(self, menu: QMenu) -> None:
        add, player, press = self.menus.add, self.view.player, self.presentation.press
        add(menu, "Next", partial(press, self.clicker.next), "Right", "PgDown", repeats=True)
        add(menu, "Back", partial(press, self.clicker.back), "Left", "PgUp", repeats=True)
        add(menu, "Play or pause", partial(press, player.toggle), "Space")
        add(menu, "Reset", player.reset, "Home")
        add(menu, "Run to the end", lambda: player.seek(MOST_STEPS), "End")
        menu.addSeparator()
        add(menu, "Compare: pin this run", player.compare, "V")
        add(menu, "Curtain: predict each step", self.presentation.toggle_curtain, "C")

    def _lecture(self, menu: QMenu) -> None:
        add, go_by, show = self.menus.add, self.clicker.go_by, self.presentation
        add(menu, "Present", show.enter, "F5", "Shift+F5")
        add(menu, "Present in two windows", partial(show.enter, rehearsing=True), REHEARSE_KEY)
        add(menu, "Stop presenting", self._escape, "Esc")
        self.menus.dynamic(menu, "Present on", self._screens)
        add(menu, "Blank the screen", show.toggle_blank, "B", ".")
        add(menu, "Freeze the class's screen", show.toggle_freeze, "F")
        add(menu, "Swap the screens", show.swap_screens, "D")
        add(menu, "Start the timer again", show.podium.restart_timer, "T")
        notes, turn = menu.addMenu("Your notes"), show.podium.notes.turn
        add(notes, "More of the notes", partial(turn, 1), "N")
        add(notes, "Back in the notes", partial(turn, -1), "Shift+N")
        add(notes, "Larger notes", partial(show.podium.notes.magnify, 1), "A")
        add(notes, "Smaller notes", partial(show.podium.notes.magnify, -1), "Shift+A")
        add(menu, "Number the scenes", show.toggle_numbers, "I")
        add(menu, "Show waiting messages", show.toggle_messages, "M")
        add(menu, "Spotlight", self.view.toggle_spotlight, "L")
        menu.addSeparator()
        add(menu, "Add scene", self.scenes.add, "Ctrl+Return")
        add(menu, "Add a slide of text", self.scenes.add_slide, "Ctrl+Shift+N")
        add(menu, "Add a demo…", self.scenes.add_demo, "Ctrl+Shift+D")
        add(menu, "Add a PDF's pages…", self.pdfs.add)
        add(menu, "Replace the PDF…", self.pdfs.replace)
        add(menu, "Where the PDF's notes are…", self.pdfs.ask_about_notes)
        add(menu, "Run its own lessons…", self.own_lessons.ask_again)
        add(menu, "Return to the scene", self.clicker.return_to_scene, "R")
        add(menu, "Next scene", partial(go_by, 1), "]")
        add(menu, "Previous scene", partial(go_by, -1), "[")
        ready = menu.addMenu("Open a ready lecture")
        for name, path in READY.items():
            add(ready, name, partial(self.files.open, path))

    def _pen(self, menu: QMenu) -> None:
        add, pen = self.menus.add, self.presentation.pen
        for tool, (words, key) in TOOLS.items():
            add(menu, words, partial(pen.toggle, tool), key)
        add(menu, "Blank board", pen.toggle_board, "W")
        add(menu, "Clear this step's ink", pen.clear, "Shift+E")
        menu.addSeparator()
        for name, colour in COLOURS.items():
            add(menu, f"{name} pen", partial(pen.use, colour))

    def _view(self, menu: QMenu) -> None:
        add, view, appearance = self.menus.add, self.view, self.appearance
        add(menu, "Settings", appearance.toggle_sidebar, "S")
        add(menu, "Scenes", self.scenes.toggle)
        add(menu, "Select in the scenes", self.scenes.focus_list, "F6")
        add(menu, "Overview", self._toggle_overview, "O")
        tabs = {title: partial(view.player.switch, name) for name, title in TITLES.items()}
        self.menus.numbered(menu, "Tab", "Ctrl+", tabs)
        self.menus.dynamic(menu, "Own lessons", self.own_lessons.tabs)
        panels = {f"Panel {i + 1}": partial(view.enlarge, i) for i in range(4)}
        self.menus.numbered(menu, "Enlarge a panel", "", panels)
        menu.addSeparator()
        zoom_out = partial(view.player.look, lambda _: {"zoom": WHOLE, "zooms": ()})
        toggle_log = partial(view.player.look, lambda old: {"log_curves": not old.log_curves})
        add(menu, "Zoom every plot out", zoom_out, "0")
        add(menu, "Value under the pointer", view.toggle_reading, "X")
        add(menu, "Log axis for curves", toggle_log, "G")
        menu.addSeparator()
        add(menu, "Larger", lambda: appearance.magnify(1), "Ctrl++", "Ctrl+=")
        add(menu, "Smaller", lambda: appearance.magnify(-1), "Ctrl+-")
        add(menu, "Usual size", lambda: appearance.magnify(0), "Ctrl+0")
        menu.addSeparator()
        for name in THEMES:
            add(menu, f"{name.title()} theme", partial(appearance.set_theme, name))

    def export(self, suffix: str) -> None:
        self.handouts.export(
            suffix, self.view.theme.name, self.view.slide, self.presentation.pen.all_ink
        )

    def _toggle_overview(self) -> None:
        self.cover.lift()
        self.scenes.toggle_overview(self.presentation.public)

    def _escape(self) -> None:
        if not (self.own_lessons.abandon() or self.scenes.overview.dismiss()):
            self.presentation.escape()

    def _copy(self, card: Card | None = None) -> None:
        if (card := card or self.view.pointed_card) and card.painted and not self.view.still:
            copy_card(card, self.view.theme)
            self.handouts.told.emit(f"Copied “{card.name}”.")

    def _recent(self) -> dict[str, Command]:
        return {name: partial(self.opener.open, Path(name)) for name in self.preferences.recent}

    def _panels(self) -> dict[str, Command]:
        cards = () if self.view.still else self.view.slide.visible
        return {card.name: partial(self._copy, card) for card in cards}

    def _numbers(self) -> dict[str, Command]:
        frame, cards = self.view.player.frame, self.view.slide.visible
        if not frame:
            return {}
        found = {card.name: frame.runs[card.run].panels[card.index].numbers() for card in cards}
        found |= {f"Every step {run.name}".strip(): run.history.columns for run in frame.runs}
        save = partial(self.handouts.save_numbers, frame.stage.lesson.name)
        return {f"{name}…": partial(save, each) for name, each in found.items() if len(each) > 1}

    def _lesson_files(self) -> dict[str, Command]:
        if not (frame := self.view.player.frame):
            return {}
        lesson = frame.stage.lesson
        saves = {f"{o.label}…": partial(self.handouts.save_output, o) for o in lesson.outputs}
        return {**saves, **{f"{i.label}…": partial(self.opener.load, i) for i in lesson.inputs}}

    def _screens(self) -> dict[str, Command]:
        preferences = self.preferences

        def choose(name: str) -> None:
            preferences.screen = name
            preferences.save()

        screens = {
            "": "The screen that is not the laptop's",
            ALONE: "This screen, with no presenter's view",
        } | {
            each.name(): f"{each.name()} ({each.size().width()}×{each.size().height()})"
            for each in QGuiApplication.screens()
            if each.name()
        }
        return {
            f"{words} ✓" if name == preferences.screen else words: partial(choose, name)
            for name, words in screens.items()
        }
