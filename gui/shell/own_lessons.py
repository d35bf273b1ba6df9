"""Own lessons in the window: opening one, asking before a lecture's is run, and following saves.

A file is trusted by its place and its contents. One that the lecturer has opened, or has said
is being edited, is run again at each save until the window closes.
"""

from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtWidgets import QWidget

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import Frame
from lectern.engine.errors import LecternError
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.own_scenes import lesson_files
from lectern.engine.own.loading import LessonFile, OwnLab, load
from lectern.engine.own.source import Source
from lectern.engine.progress import RUNNING_LESSON
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.file_watcher import FileWatcher
from lectern.gui.player import Player
from lectern.gui.preferences import Preferences
from lectern.gui.shell.menus import Command
from lectern.gui.shell.presentation import Presentation
from lectern.gui.widgets.dialogs import choose

EXAMPLES = {
    "Linear regression": ASSETS / "examples" / "regression.py",
    "EM for two coins": ASSETS / "examples" / "coins.py",
    "Vanishing gradients": ASSETS / "examples" / "vanishing.py",
}
RUN, RUN_EVERY_SAVE, REFUSE = "Run it", "Run it, and each later save", "Do not run it"
SETTLE_MS = 40  # an editor saves in several moves


@dataclass(eq=False)
class WatchedLesson:
    """A lesson's file, and what this window has done about it."""

    file: LessonFile
    in_scenes: WeakSet[LessonFile] = field(default_factory=WeakSet)  # the same path, in lectures
    paths: tuple[Path, ...] = ()  # with the modules that it imports
    stamps: object = None  # of those, when they were last read
    being_edited: bool = False
    refused: bool = False
    wants_front: bool = False  # it was opened, and has not worked yet
    mistakes: set[str] = field(default_factory=set)  # reported since it last worked

    def stamps_now(self) -> object:
        paths = self.paths or (self.file.path,)
        stats = (path.stat() for path in paths if path.is_file())
        return [(each.st_mtime_ns, each.st_ctime_ns, each.st_size) for each in stats]


class OwnLessons(QObject):
    loaded = Signal()
    mended = Signal(str)  # a mistake that was reported has gone
    told = Signal(str)

    def __init__(
        self, window: QWidget, player: Player, presentation: Presentation, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._player, self._engine = window, player, player.engine
        self._presentation, self._preferences = presentation, preferences
        self._followed: dict[Path, WatchedLesson] = {}
        self._tabs: set[str] = set()
        self._mistake, self._edition, self._asking = "", 0, False
        self._files = FileWatcher(self, SETTLE_MS, self._check)
        self.due = self._files.due
        presentation.arranged.connect(self._check_soon)
        player.lecture.changed.connect(self._follow_lecture)
        player.framed.connect(self._follow_frame)

    def open(self, path: Path) -> None:
        """Run a lesson in a tab. Opening a file is permission to run it."""
        followed = self._follow(path.resolve())
        followed.being_edited = followed.wants_front = True
        self._player.pause()
        self._preferences.remember(path)
        self._read(followed)

    def open_example(self, example: Path) -> None:
        """Open a copy in the lecturer's documents. One that has been edited is never replaced."""
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        folder = Path(QStandardPaths.writableLocation(documents)) / "Lectern"
        code = example.read_bytes()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            paths = (folder / f"{example.stem}{n if n > 1 else ''}.py" for n in count(1))
            path = next(each for each in paths if not each.exists() or each.read_bytes() == code)
            path.write_bytes(code)
        except OSError as error:
            self._engine.report(f"Cannot copy the example to {folder}: {error.strerror}.")
            return
        self.open(path)
        self.told.emit(f"Your copy is {path}.")

    def ask_again(self) -> None:
        """Ask about the lecture's lessons that were refused, or are not running."""
        paths = dict.fromkeys(file.path for file in lesson_files(self._player.lecture.scenes))
        idle = [each for each in map(self._follow, paths) if each.refused or not each.file.lab]
        for followed in idle:
            followed.refused = False
            self._read(followed)
        if not idle:
            self.told.emit("This lecture has no lesson of your own that is not running.")

    def abandon(self) -> bool:
        """Stop waiting for a lesson's code, on any thread. Returns whether there was some."""
        workers = (link.worker for link in self._window.findChildren(EngineLink))
        stuck = [each for each in workers if (each.progress or ("",))[0] == RUNNING_LESSON]
        for worker in stuck:
            worker.cancel()
        return bool(stuck)

    def tabs(self) -> dict[str, Command]:
        return {name: partial(self._player.switch, name) for name in sorted(self._tabs)}

    def _follow(self, path: Path) -> WatchedLesson:
        return self._followed.setdefault(path, WatchedLesson(LessonFile(path)))

    def _follow_lecture(self) -> None:
        status = self._player.lecture.status
        if status.edition != self._edition:
            self._edition = status.edition
            for followed in self._followed.values():
                followed.refused = False
        for file in lesson_files(status.scenes):
            followed = self._follow(file.path)
            if file is not followed.file and file not in followed.in_scenes:
                followed.in_scenes.add(file)
                followed.stamps = None
                self.due.start()
        if status.mistake != self._mistake:
            self.mended.emit(self._mistake)
            self._mistake = status.mistake
            self._engine.report(status.mistake)

    def _follow_frame(self, frame: Frame) -> None:
        if (lab := frame.stage.lab).is_own:
            self._tabs.add(lab.name)
        if isinstance(lab, OwnLab) and frame.mistake:
            self._follow(lab.file.path).mistakes.add(frame.mistake)

    def _check_soon(self) -> None:
        if self._followed:
            self.due.start()

    def _check(self) -> None:
        in_lecture = {file.path for file in lesson_files(self._player.lecture.scenes)}
        for path, followed in list(self._followed.items()):
            wanted = followed.being_edited or path in in_lecture
            if wanted and followed.stamps_now() != followed.stamps and not self._asking:
                if path.is_file():
                    self._read(followed)
                self._watch()

    def _watch(self) -> None:
        followed = self._followed.values()
        self._files.watch_only(path for each in followed for path in (each.file.path, *each.paths))

    def _read(self, followed: WatchedLesson) -> None:
        followed.stamps = followed.stamps_now()
        try:
            source = Source.read(followed.file.path)
        except LecternError as error:
            self._complain(followed, str(error))
            return
        if followed.paths != tuple(source.files):
            followed.paths = tuple(source.files)
            followed.stamps = followed.stamps_now()
        self._watch()
        if self._is_trusted(followed, source):
            self._preferences.remember_answer(_answer_key(source), source.digest)
            self._run(followed, source)

    def _is_trusted(self, followed: WatchedLesson, source: Source) -> bool:
        known, name = self._preferences.answers.get(_answer_key(source)), source.path.name
        if followed.being_edited or known == source.digest:
            return True
        if followed.refused:
            return False
        postponed = f"Stop presenting, and Lectern will ask about running {name}."
        if self._presentation.active:
            followed.stamps = None  # so that it is asked afterwards
            self._complain(followed, postponed)
            return False
        self.mended.emit(postponed)
        others = ", ".join(path.name for path in source.files if path != source.path)
        question = (
            f"{name} has changed since you let it run." if known else f"This lecture uses {name}."
        )
        question += f"\n\n{source.path}" + (f"\nwith {others}" if others else "")
        question += "\n\nIt is a program, and can do all that you can on this computer. "
        question += "Run it only if you trust whoever wrote it."
        self._asking = True
        ways = (RUN, RUN_EVERY_SAVE) if known else (RUN,)
        answer = choose(self._window, question, *ways, escape=REFUSE, cautious=True)
        self._asking = False
        self.due.start()
        followed.being_edited, followed.refused = answer == RUN_EVERY_SAVE, answer == REFUSE
        return not followed.refused

    def _run(self, followed: WatchedLesson, source: Source) -> None:
        files, show = (followed.file, *followed.in_scenes), followed.wants_front

        def run(model: LectureModel) -> Frame | None:
            return model.run_code(load(source, followed.file), files, show)

        def succeeded(frame: Frame | None) -> None:
            followed.wants_front = False
            while followed.mistakes:
                self.mended.emit(followed.mistakes.pop())
            if frame:
                self._player.direct(lambda model: model.move(lambda stage: stage))
            self.loaded.emit()

        complain = partial(self._complain, followed)
        self._engine.submit(self._player.lecture.bound(run), succeeded, complain)

    def _complain(self, followed: WatchedLesson, message: str) -> None:
        followed.mistakes.add(message)
        self._engine.report(message)


def _answer_key(source: Source) -> str:
    return f"run {source.path}"
