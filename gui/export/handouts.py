"""The window's commands that export, save or copy something to hand out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lectern.engine import batch
from lectern.engine.arrays import Floats
from lectern.engine.core.frame import Frame
from lectern.engine.core.lesson import Output
from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.engine.files.spreadsheet import write_csv
from lectern.engine.homework.code import LANGUAGES
from lectern.engine.homework.steps import title_of, working_of
from lectern.engine.lecture.capture import as_usual
from lectern.engine.lecture.file import for_students, write_lecture
from lectern.engine.lecture.ink import Ink
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.own_scenes import check_runs, own_recordings
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.recording import record
from lectern.engine.lecture.scene import SUFFIX, Scene, Scenes, without_hidden
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.lecture.status import Screen, Status
from lectern.engine.lecture.to_markdown.lecture import Loss, demo_as_markdown, write_markdown
from lectern.gui.engine_link import EngineLink
from lectern.gui.export.destination import DestinationPicker
from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from lectern.gui.export.process import export_apart
from lectern.gui.export.request import MARKDOWN, NO_SCENES, NOTEBOOK, Look
from lectern.gui.player import Player
from lectern.gui.slide.layout import Slide
from lectern.gui.widgets.basics import commit_typing
from lectern.gui.widgets.dialogs import choose

NO_DEMO = "This scene has no numbers. Go to a step of a demo."
FOR_STUDENTS, WITH_NOTES = "Without them", "With them"
Choice = Callable[[LectureModel], Scenes]  # picks the scenes to export
LeftOut = list[str] | None  # a sentence for each thing that a file could not hold


class Handouts(QObject):
    told = Signal(str)

    def __init__(self, parent: QWidget, player: Player, exporter: EngineLink) -> None:
        super().__init__(parent)
        self._parent, self._player, self._exporter = parent, player, exporter
        self._destination = DestinationPicker(parent, player)
        self.protect = self._destination.protect
        self._sheet_seed = 0  # kept, so that a key matches the worksheet before it

    def export(self, suffix: str, theme: str, slide: Slide, ink: Ink) -> None:
        player, frame, status = self._player, self._player.frame, self._player.lecture.status
        player.pause()
        names = [card.name or f"Panel {n}" for n, card in enumerate(slide.cards, 1)]
        cursor, panels = (frame.cursor, names) if frame else (0, [])
        dialog = ExportDialog(self._parent, suffix, cursor, bool(status.scenes), panels)
        if not dialog.ask():
            return
        what, first, last = dialog.what.currentData(), dialog.first.value(), dialog.last.value()
        options = dialog.look(theme).options + ([] if dialog.ink.isChecked() else ["--no-ink"])
        enlarged, words = slide.enlarged, slide.beside[0]
        name = frame.stage.lesson.name if frame and what != "lecture" else status.name

        def scenes(model: LectureModel) -> Scenes:
            if what == "lecture":
                return model.status.scenes
            if not frame:
                chosen = model.status.scenes[model.status.index :][:1]
                return tuple(replace(scene, hidden=False) for scene in chosen)  # it is on screen
            recording = record(frame.stage.seek(first))
            steps = max(last - recording.start, 0)
            return (
                Scene(
                    replace(recording, steps=steps, plays=what == "play", enlarged=enlarged),
                    ink=tuple(each for each in ink if first <= each.step <= last),
                    side_words=words,
                ),
            )

        self._export(scenes, name + suffix, options)

    def export_handout(self) -> None:
        """It is for paper, and so light whatever the window's theme."""
        status = self._player.lecture.status
        self._player.pause()
        if not status.scenes:
            self._player.engine.report(NO_SCENES)
            return
        name, options = f"{status.name}-handout.pdf", Look(handout=True).options
        self._export(_whole_lecture, name, options)

    def export_notebook(self, whole: bool) -> None:
        """An exercise on the present step, or on each demo of the `whole` lecture."""
        player, frame = self._player, self._player.frame
        player.pause()
        if not (whole or frame):
            player.engine.report(NO_DEMO)
            return
        frame = None if whole else frame
        name = f"{frame.stage.lesson.name}-{frame.cursor}" if frame else player.lecture.status.name
        if path := self._destination.ask("Export", name + NOTEBOOK):
            self._write(path, partial(_step_or_lecture, frame), partial(_write_notebook, path))

    def export_worksheet(self, key: bool) -> None:
        player, frame, status = self._player, self._player.frame, self._player.lecture.status
        player.pause()
        if not (frame or status.scenes):
            player.engine.report(NO_DEMO)
            return
        kind = "key" if key else "worksheet"
        dialog = WorksheetDialog(
            self._parent, f"Export a {kind}", self._sheet_seed, bool(frame), bool(status.scenes)
        )
        if not dialog.ask():
            return
        (whole, suffix), self._sheet_seed = dialog.what.currentData(), dialog.seed.value()
        frame = None if whole else frame
        name = frame.stage.lesson.name if frame else status.name
        options = [f"--{kind}", f"--set=seed={self._sheet_seed}"]
        name = f"{name}-key-{self._sheet_seed}{suffix}" if key else f"{name}-worksheet{suffix}"
        chosen = partial(_step_or_lecture, frame)
        if not (frame.stage.lab.is_own if frame else any(own_recordings(status.scenes))):
            self._export(chosen, name, options)
        elif path := self._destination.ask("Export", name):
            self._write_worksheet_here(path, chosen, key)

    def copy_numbers(self, language: str) -> None:
        if not (frame := self._player.frame):
            self._player.engine.report(NO_DEMO)
            return

        def script() -> str:
            title = f"Step {frame.cursor}: {title_of(frame.stage)}"
            return LANGUAGES[language].script(title, working_of(frame.stage))

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.told.emit(f"Copied the numbers of step {frame.cursor:,} as {language}.")

        self._player.pause()
        self._player.engine.submit(script, copy)

    def copy_as_markdown(self, enlarged: int | None) -> None:
        """The chosen scene while it is on screen as prepared, or else a scene of this step."""
        frame, status = self._player.frame, self._player.lecture.status
        if not frame:
            self._player.engine.report("There is no demo on screen. Choose a tab first.")
            return

        def written() -> tuple[str, bool]:
            if status.scene and status.screen is Screen.PREPARED:
                return demo_as_markdown(status.scene)
            return demo_as_markdown(Scene(as_usual(frame.stage.still(), enlarged)))

        def copy(result: tuple[str, bool]) -> None:
            QGuiApplication.clipboard().setText(result[0])
            if not result[1]:
                self._player.engine.report(f"Copied. {Loss.RUN.value.format('this demo')}")
            elif source := frame.stage.file.get("source"):
                self.told.emit(f"Copied as Markdown. Keep {source.name} beside the lecture.")
            else:
                self.told.emit("Copied as Markdown.")

        self._player.pause()
        self._player.engine.submit(written, copy)

    def export_markdown(self) -> None:
        commit_typing()
        self._player.pause()
        self._player.engine.submit(
            self._player.lecture.bound(lambda model: model.status),
            # Later, so that no dialog holds up the engine's other answers.
            lambda status: QTimer.singleShot(0, self, partial(self._export_markdown, status)),
        )

    def _export_markdown(self, status: Status) -> None:
        if not status.scenes:
            self._player.engine.report(NO_SCENES)
            return
        answer = FOR_STUDENTS
        if any(scene.all_notes or scene.hidden for scene in status.scenes):
            question = "This lecture has private notes or hidden scenes. Export it:"
            answer = choose(self._parent, question, FOR_STUDENTS, WITH_NOTES)
        if answer not in (FOR_STUDENTS, WITH_NOTES):
            return
        notes = answer == WITH_NOTES
        if path := self._destination.ask("Export", f"{status.name}-export{MARKDOWN}", notes):
            write = partial(write_markdown, status.scenes, path, notes)
            self._exporter.submit(write, self._saved(path))

    def copy_for_students(self) -> None:
        """The lecture without its notes, and never in the lecture's own place."""
        status = self._player.lecture.status
        if path := self._destination.ask(
            "Save a copy for students", f"{status.name}-students{SUFFIX}"
        ):
            self._write(path, _whole_lecture, partial(_write_students_copy, path))

    def save_output(self, output: Output) -> None:
        if not (frame := self._player.frame):
            return
        self._player.pause()
        stage, source = frame.stage, frame.stage.file.get("source")
        stem = f"{Path(source.name).stem}-{stage.lab.name}" if source else stage.lesson.name
        if path := self._destination.ask(output.label, stem + output.suffix):

            def save() -> None:
                batch.save(output, stage.demo_of(stage.runs[-1]), frame.live.state, path)

            self._player.engine.submit(save, self._saved(path))

    def save_numbers(self, name: str, columns: Mapping[str, Floats]) -> None:
        def save(path: Path) -> None:
            with replacing(path) as draft, draft.open("wb") as file:
                write_csv(file, list(columns), list(columns.values()))

        if path := self._destination.ask("Save numbers", f"{name}-numbers.csv"):
            self._exporter.submit(partial(save, path), self._saved(path))

    def _export(self, chosen: Choice, suggestion: str, options: list[str]) -> None:
        def write(path: Path, scenes: Scenes) -> None:
            export_apart(scenes, path, options)

        if path := self._destination.ask("Export", suggestion):
            self._write(path, chosen, partial(write, path))

    def _write_worksheet_here(self, path: Path, chosen: Choice, key: bool) -> None:
        """An own lesson's questions come from its code, which no other process may run."""
        from lectern.engine.homework.sheets import Sheet, sheets
        from lectern.gui.export.worksheets.files import write_sheets

        def draw(questions: list[Sheet]) -> None:
            try:
                write_sheets(questions, path, key)
                self._saved(path)(None)
            except LecternError as error:
                self._exporter.report(str(error))

        def ask(scenes: Scenes) -> None:
            self._exporter.submit(partial(sheets, scenes, SceneCache(), self._sheet_seed), draw)

        self._player.engine.submit(self._player.lecture.bound(chosen), ask)

    def _write(self, path: Path, chosen: Choice, write: Callable[[Scenes], LeftOut]) -> None:
        """The scenes are chosen on the engine's thread, and written on the exporter's."""
        self._player.engine.submit(
            self._player.lecture.bound(chosen),
            lambda scenes: self._exporter.submit(partial(write, scenes), self._saved(path)),
        )

    def _saved(self, path: Path) -> Callable[[LeftOut], None]:
        """What to call once the file is written."""

        def tell(left_out: LeftOut) -> None:
            say = self._player.engine.report if left_out else self.told.emit
            say(" ".join([f"Saved {path.name}.", *(left_out or ())]))

        return tell


def _write_notebook(path: Path, scenes: Scenes) -> LeftOut:
    """An own lesson's numbers come from its code, which no other process may run."""
    from lectern.engine.homework.notebook import write_notebook

    if any(own_recordings(shown := without_hidden(scenes))):
        check_runs(shown)
        return write_notebook(Pages(shown, SceneCache()), path)
    return export_apart(scenes, path, [])


def _write_students_copy(path: Path, scenes: Scenes) -> None:
    write_lecture(for_students(scenes), path, exported=True)


def _whole_lecture(model: LectureModel) -> Scenes:
    return model.status.scenes


def _step_or_lecture(frame: Frame | None, model: LectureModel) -> Scenes:
    return (Scene(record(frame.stage)),) if frame else model.status.scenes
