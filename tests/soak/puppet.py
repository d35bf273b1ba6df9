"""Lectern, launched for real, and worked by the soak through standard input and output.

Each line in is a method of `Puppet` to call. The lines out are what happened, ending in a look at
the window. It knows the window as a user does, and nothing of how a lecture is kept.
"""

import itertools
import json
import os
import sys
import threading
import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPlainTextEdit

from lectern.gui.app import launch
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.export.dialog import ExportDialog
from tests.gui.driver import LEFT, PLAIN, Driver
from tests.soak.ledger import Lecture, word_for, words
from tests.soak.marks import PRIVATE

LONGEST_HOLD = 2  # seconds, in case the window itself waits for what is held
LONGEST_TEXT = 150
THINKING_MS = 15  # results go on arriving while a question is open


def say(event, *details):
    print(json.dumps([event, *details]), flush=True)


class Puppet(Driver):
    def __init__(self, name, folder, answers):
        self.folder, self.answers = folder, answers
        self.file = None  # what the next file dialog is told, by default a new name
        self.names = (f"{name}{number}.lectern" for number in itertools.count(1))
        self.drawn = set()
        self.holds = {}  # what is slow, and how many more jobs or flushes it does first
        self.stalled = set()  # the threads that wait for `let_go`
        self.going = threading.Event()

    @property
    def window(self):
        return next(each for each in QApplication.topLevelWidgets() if hasattr(each, "view"))

    @property
    def view(self):
        return self.window.view

    @property
    def rows(self):
        model = self.window.scenes.list.model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    def serve(self):
        window = self.window
        window.showNormal()
        window.resize(1280, 720)
        for name in ("engine", "saver"):
            self._make_holdable(name)
        self.settle()
        while window.isVisible():
            say("look", self._look())
            if not (line := sys.stdin.readline()):
                os._exit(1)
            method, arguments, self.answers = json.loads(line)
            self._activate()
            getattr(self, method)(*arguments)
            self.settle()

    def settle(self):
        """Until nothing more happens. Whatever is not held goes as far as it can."""
        window, calm = self.window, 0

        def settled():
            nonlocal calm
            busy = sum(not link.worker.idle for link in window.links)
            calm = calm + 1 if busy <= len(self.stalled) else 0
            return calm > 3 or not window.isVisible()

        self.wait(settled)

    def control(self, name):
        self.key(name, modifier=Qt.KeyboardModifier.ControlModifier)

    def choosing(self, file):
        self.file = file

    def drop(self, path):
        self.window.opener.open(Path(path))

    def open_table(self, path, columns):
        self.drop(path)
        self.settle()
        dialog = QApplication.activeModalWidget()
        for key, name in columns.items():
            self.choose(dialog.combos[key], name)
        self.accept_preview()

    def click_scene(self, row, held=None):
        scenes = self._scenes().list
        index = scenes.model().index(row, 0)
        scenes.scrollTo(index)
        held = getattr(Qt.KeyboardModifier, f"{held or 'No'}Modifier")
        QTest.mouseClick(scenes.viewport(), LEFT, held, scenes.visualRect(index).center())

    def press_in_scenes(self, button):
        self._scenes()
        self.press(button)

    def arrange(self, command):
        self._scenes()
        self.menu("Edit", command)

    def type_word(self, key, serial):
        """In one of the chosen scene's fields, without Enter. The first word goes in its title."""
        scenes = self._scenes()
        if key == "notes" and scenes.form.show_notes.isVisible():
            QTest.mouseClick(scenes.form.show_notes, LEFT)
        field, typed = {
            "title": (scenes.form.title, " {}"),
            "note": (scenes.form.subtitle, " {}"),
            "notes": (scenes.form.notes, f" {PRIVATE} {{}} "),
            "text": (scenes.editor.text, " {} "),
            "mistake": (scenes.editor.text, " {} $x^$ "),
        }[key]
        if not (field.isVisible() and words(scenes.form.title.text())):
            field, typed = scenes.form.title, " {}"
        if field.isEnabled() and len(field.text()) < LONGEST_TEXT:
            word = word_for(scenes.form.title.text(), serial)
            field.setFocus()
            edge = Qt.Key.Key_Home if field is scenes.form.notes else Qt.Key.Key_End
            lines = isinstance(field, QPlainTextEdit)
            QTest.keyClick(field, edge, Qt.KeyboardModifier.ControlModifier if lines else PLAIN)
            QTest.keyClicks(field, typed.format(word))
            if word in field.text():
                say("typed", word)

    def enter(self):
        if isinstance(QApplication.focusWidget(), QLineEdit):
            self.key("Return")
        elif isinstance(QApplication.focusWidget(), QPlainTextEdit):
            self.view.setFocus()

    def stroke(self, height):
        self.drag(QPointF(200, height), QPointF(600, height), moves=2)

    def paint(self, across, up):
        self.view.repaint()
        area = self.panel().axes.rect
        self.click(area.topLeft() + QPointF(across * area.width(), up * area.height()))

    def save_each(self, submenu):
        """Everything that this part of the File menu offers to save."""
        self.view.repaint()
        menu = self.window.menuBar().actions()[0].menu()
        menu.aboutToShow.emit()
        (offer,) = (each for each in menu.actions() if each.text() == submenu)
        for name in [each.text() for each in offer.menu().actions()]:
            if not name.startswith("Load"):
                self.menu("File", submenu, name)

    def hold(self, what, after=0):
        """Stall the "engine", the "saver" or the "disk" after so many jobs, until `let_go`."""
        self.holds[what] = after

    def let_go(self):
        going, self.going, self.holds = self.going, threading.Event(), {}
        going.set()
        self.wait(lambda: not self.stalled)

    def fill_disk(self):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    def stand_in(self):
        """For the user at dialogs, and for the disk. Also listens to what slides say."""
        real_exec, real_question = QApplication.exec, QMessageBox.exec
        real_fsync, real_text = os.fsync, Canvas.text

        asking = []

        def serve():
            if asking:  # from within its loop, a question at launch could never be answered
                return QTimer.singleShot(THINKING_MS, serve)
            try:
                self.serve()
            except Exception:
                traceback.print_exc()
                os._exit(1)

        def run():
            QTimer.singleShot(0, serve)
            return real_exec()

        def question(box):
            offered = {button.text().replace("&", ""): button for button in box.buttons()}
            answer = next(each for each in (*self.answers, *offered) if each in offered)
            say("answered", answer, box.text(), [row.split("\n")[0] for row in self.rows])
            QTimer.singleShot(THINKING_MS, offered[answer].click)
            asking.append(box)
            result = real_question(box)
            self._activate()
            asking.pop()
            return result

        def fsync(descriptor):
            going = self.going
            if threading.current_thread() is not threading.main_thread() and self._due("disk"):
                self._stall(going)
            real_fsync(descriptor)

        def text(canvas, x, y, words, *rest, **options):
            if not QApplication.activeModalWidget():
                self.drawn.add(words)
            return real_text(canvas, x, y, words, *rest, **options)

        QApplication.exec, QMessageBox.exec = staticmethod(run), question
        QFileDialog.getSaveFileName = self._name_to_save
        QFileDialog.getOpenFileName = lambda *_: (self._chosen(), "")
        QFileDialog.getOpenFileNames = lambda *_: ([*filter(None, [self._chosen()])], "")
        ExportDialog.exec = lambda _: True
        os.fsync, Canvas.text = fsync, text

    def _name_to_save(self, _parent, _title, suggestion, *_):
        if suggestion.endswith("-students.lectern"):
            return self._chosen(), ""
        if not suggestion.endswith(".lectern"):
            return str(self.folder / Path(suggestion).name), ""
        path = self._chosen() or str(self.folder / next(self.names))
        # Read here, since the file may have been replaced by the time that the lecturer hears.
        say("named", path, sorted(Lecture(Path(path)).words) if Path(path).exists() else None)
        return path, ""

    def _chosen(self):
        file, self.file = self.file, None
        return file

    def _make_holdable(self, name):
        link = getattr(self.window, name)
        real_submit = link.submit

        def submit(*job, **options):
            if self._due(name):
                real_submit(partial(self._stall, self.going), lambda _: None)
            real_submit(*job, **options)

        link.submit = submit

    def _due(self, what):
        holds = self.holds
        if what in holds:
            holds[what] -= 1
        return holds.get(what) == -1

    def _stall(self, going):
        self.stalled.add(threading.current_thread())
        going.wait(LONGEST_HOLD)
        self.stalled.remove(threading.current_thread())

    def _scenes(self):
        if not self.window.scenes.isVisible():
            self.menu("View", "Scenes")
        return self.window.scenes

    def _activate(self):
        """As a window manager would, once a dialog has gone."""
        if self.window.isVisible() and not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()

    def _look(self):
        scenes, frame = self.window.scenes, self.frame
        drawn, self.drawn = self.drawn, set()
        slide = [] if scenes.editor.isHidden() else [scenes.editor.text]
        fields = scenes.form.title, scenes.form.subtitle, *slide, scenes.form.notes
        return {
            "rows": self.rows,
            "chosen": " ".join(field.text() for field in fields),
            "index": scenes.list.currentIndex().row(),
            "still": bool(self.view.still),
            "lesson": frame and [frame.stage.lab.name, frame.stage.lesson.name],
            "painted": frame and getattr(frame.live.settings, "painted", ()),
            "error": self.message,
            "drawn": "\n".join(drawn),
        }


if __name__ == "__main__":
    name, folder, answers, file = json.loads(sys.argv[1])
    Puppet(name, Path(folder), answers).stand_in()
    sys.exit(launch(Path(file)) if file else launch())
