"""A hurried, random user, who must meet no crash, stale frame or NaN, and show no note."""

import gc
import itertools
import os
import random
import re
import sys
import threading
import traceback
import warnings
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
)

from lectern.engine import errors
from lectern.engine.assets import ASSETS
from lectern.engine.core import timeline, worker
from lectern.engine.core.setting_types import Integer, Number
from lectern.engine.errors import LecternError
from lectern.engine.labs import TITLES
from lectern.gui.app import prepare
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from lectern.gui.lecture.notes_dialog import NotesDialog
from lectern.gui.presenter import notes
from lectern.gui.stills.prose import Prose
from lectern.gui.widgets.controls import TextControl
from tests.engine.lecture.pdfs import TOPICS, slide, write_pdf
from tests.gui.driver import LEFT, PLAIN, Driver, as_array
from tests.soak.marks import PRIVATE, in_file

KEYS = [
    *["PageDown"] * 4, "Right", "Right", "PageUp", "Left", "Space", "Space", "Home", "F5",
    *["Escape"] * 3, "Period", "Question", *"BSLCVR1234", "BracketLeft", "BracketRight",
    "Tab", "Up", "Down", "Return", "Enter", "Backspace", *"FDTPHEW0XGMOONAI", "F6", "F6", "Delete",
]  # fmt: skip
CONTROL_KEYS = [*"ZZZYCVOS0DXAF", "Return", "Equal", "Minus", "F5", "F5"]
MARKDOWN = (
    "## A heading", "- a *point*", "1. `code`", ". . .", "$$\\frac{a}{b}$$", "$x^2$ and more " * 9,
    "| a | b |\n|---|--:|\n| 1 | 2 |", "> quoted", "::: incremental\n- one\n- two\n:::",
    f"::: notes\n{PRIVATE}\n:::", "---",
    "$\\frac{$", "$$\\nosuch$$", "![](absent.png)", "```\nx\n```", ":::", "<b>x",
)  # fmt: skip
ROUNDING = 3  # levels of colour by which two paintings of one picture may differ
# Said by the offscreen platform of itself, and by QTest of a drag that leaves the window.
NOT_OURS = re.compile("This plugin does not support|occurs outside target window")
TYPED = (
    "",
    "0",
    "-1",
    "1e308",
    "1e-300",
    "nan",
    "0,5",
    "<b>x",
    "$\\frac{",
    "32 32 32",
    "1, 1",
    "3",
)
# `number` writes NaN as "undefined". In \text it is meant: KL to what is no distribution.
NOT_A_NUMBER = re.compile(r"(?<!text\{)\b(nan|undefined)\b", re.IGNORECASE)


def sample_files(folder):
    rng = np.random.default_rng(0)

    def table(name, rows):
        np.savetxt(folder / name, rows, delimiter=",", header="<b>x,$\\frac{,=1+1", comments="")

    points = rng.normal(size=(4000, 2))
    labelled = np.c_[points, points.prod(axis=1) > 0]
    table("many.csv", labelled)
    table("far.csv", labelled[:60] * (1e-6, 1, 1) + (0, 1e9, 0))
    table("line.csv", labelled[:30] * (1, 0, 1))
    table("two.csv", [[0, 0, 0], [1, 1, 1]])
    table("one.csv", labelled[:1])
    Image.new("RGB", (1, 1), "teal").save(folder / "dot.png")
    Image.fromarray(rng.integers(0, 256, (3, 900, 4), np.uint8)).save(folder / "thin.png")
    (folder / "noise.csv").write_bytes(rng.bytes(999))
    (folder / "written.md").write_text("## One\n\n## Two\n")
    write_pdf(folder / "plain.pdf", *"ABCD")
    write_pdf(folder / "beamer.pdf", *(slide(topic, PRIVATE) for topic in "ACXE"))
    (folder / "noise.pdf").write_bytes(rng.bytes(999))
    shipped = "tables/penguins.csv", "photos/rocket.jpg", "sample.lectern"
    return [*sorted(folder.iterdir()), *(ASSETS / name for name in shipped), folder]


class Soak:
    def __init__(self, app, seed, folder):
        self.app, self.window, self.random = app, app.window, random.Random(seed)
        self.folder, self.files = folder, sample_files(folder)
        self.faults, self.trail = [], []
        self.threads_before = threading.active_count()
        self.class_screen = self.window.presentation.class_screen
        self.actions = {
            self.key: 30, self.control_key: 5, self.click: 10, self.drag: 10, self.hover: 8,
            self.wheel: 3, self.button: 7, self.choice: 9, self.slide: 5, self.extreme: 5,
            self.type: 2, self.tab: 2, self.lesson: 3, self.file: 1.5, self.look: 0.5,
            self.menu: 0.4, self.lecture_menu: 2.5, self.write: 2, self.rewrite_files: 1,
            self.shift_key: 1, self.freeze: 0.7, self.take_offer: 1, self.students_copy: 0.2,
            self.pick_scene: 3, self.move_scenes: 1.5,
        }  # fmt: skip

    def run(self, count):
        with ExitStack() as stack:
            self._watch(stack)
            for number in range(count):
                (action,) = self.random.choices(list(self.actions), list(self.actions.values()))
                self._answer_dialog()
                self.trail.append((number, action.__name__, action()))
                self.app.wait(lambda: True)
                if self.random.random() < 0.35:
                    self._catch_up()
                if number % 50 == 49:
                    self._check_at_rest()
            self._rest()
            self.app.settle()  # work under way may still ask a question, and only we answer it
        return self.faults

    def key(self, names=KEYS, held=PLAIN):
        name = self.random.choice(names)
        window = self.random.choice(
            [self.window, self.class_screen][: 1 + self.class_screen.isVisible()]
        )
        QTest.keyClick(window.windowHandle(), getattr(Qt.Key, f"Key_{name}"), held)
        return name

    def shift_key(self):
        return self.key(["F5", *"ENA"], Qt.KeyboardModifier.ShiftModifier)

    def pick_scene(self):
        views = self.window.scenes.list, self.window.scenes.overview.list
        view = next((each for each in reversed(views) if each.isVisible()), None)
        if view and not view.viewport().size().isEmpty():  # as it is when it starts to slide in
            at = QPoint(*map(self.random.randrange, view.viewport().size().toTuple()))
            held = self.random.choice(
                [PLAIN, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
            )
            QTest.mouseClick(view.viewport(), LEFT, held, at)

    def move_scenes(self):
        if self.random.random() < 0.3:
            return self.key(
                "H", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
            )
        return self.key(["Up", "Down"], Qt.KeyboardModifier.AltModifier)

    def control_key(self):
        return self.key(CONTROL_KEYS, Qt.KeyboardModifier.ControlModifier)

    def click(self):
        press = self.random.choice([QTest.mouseClick] * 5 + [QTest.mouseDClick])
        press(self.window.windowHandle(), self._button(), PLAIN, self._point())

    def drag(self):
        handle, button, at = self.window.windowHandle(), self._button(), self._point()
        QTest.mousePress(handle, button, PLAIN, at)
        for _ in range(self.random.randint(1, 5)):
            at += QPoint(self.random.randint(-200, 200), self.random.randint(-200, 200))
            QTest.mouseMove(handle, at)
            if self.random.random() < 0.1:
                self.key()
        QTest.mouseRelease(handle, button, PLAIN, at)
        if self.random.random() < 0.3:  # or the pen would take most drags from the handles
            self.window.presentation.pen.put_down()

    def hover(self):
        QTest.mouseMove(self.window.windowHandle(), self._point())

    def wheel(self):
        at = self.app.view.mapFrom(self.window, self._point())
        self.app.turn_wheel(QPointF(at) / self.app.view.scale, self.random.randint(-20, 40))

    def button(self):
        if button := self._any(QAbstractButton):
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))
            return button.accessibleName()

    def choice(self, combo=None):
        if (combo := combo or self._any(QComboBox)) and combo.count():
            combo.setCurrentIndex(self.random.randrange(combo.count()))
            combo.activated.emit(combo.currentIndex())
            return combo.accessibleName(), combo.currentText()

    def lesson(self):
        return self.window.sidebar.isVisible() and self.choice(self.window.sidebar.lessons)

    def slide(self):
        if slider := self._any(QSlider):
            x = self.random.randrange(max(slider.width(), 1))
            QTest.mouseClick(slider, LEFT, PLAIN, QPoint(x, slider.height() // 2))
            return slider.accessibleName(), slider.value()

    def extreme(self):
        control = self._any(TextControl)
        if control and isinstance(kind := control.declaration.kind, Number | Integer):
            return self.type(control.field, str(self.random.choice((kind.low, kind.high))))

    def type(self, field=None, words=None):
        if field := field or self._any(QLineEdit):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, words := words or self.random.choice(TYPED))
            QTest.keyClick(field, Qt.Key.Key_Return)
            return field.accessibleName(), words

    def tab(self):
        number = str(self.random.randint(1, len(TITLES)))
        return self.key([number], Qt.KeyboardModifier.ControlModifier)

    def file(self):
        path = self.random.choice(self.files)
        self.window.opener.open(path)
        return path.name

    def look(self):
        self.window.appearance.set_theme(self.random.choice(("light", "dark")))
        self.window.resize(self.random.randint(900, 2000), self.random.randint(500, 1200))

    def write(self):
        """On a slide or in the private notes."""
        scenes = self.window.scenes
        if scenes.editor.isVisible() and self.random.random() < 0.7:
            field, words = scenes.editor.text, self.random.choice(MARKDOWN)
        elif scenes.form.notes.isVisible() and scenes.form.notes.isEnabled():
            field, words = scenes.form.notes, PRIVATE
        else:
            return scenes.editor.add()
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
        field.insertPlainText(f"\n\n{words}\n")
        if self.random.random() < 0.7:
            self.app.view.setFocus()
        return words

    def rewrite_files(self):
        """As an editor and LaTeX do, while the lecture may be open."""
        pieces = self.random.choices([*MARKDOWN[:1] * 6, *MARKDOWN], k=6)
        (self.folder / "written.md").write_text("\n\n".join(["## One", *pieces, ""]))
        topics = self.random.sample(sorted(TOPICS), self.random.randint(1, 5))
        write_pdf(self.folder / "plain.pdf", *topics)
        return pieces

    def take_offer(self):
        if (offer := self.window.banner.offer).isVisible():
            QTest.mouseClick(offer.accept, LEFT)
            return offer.words.text()

    def freeze(self):
        """Whatever the lecturer then does, the class sees the same."""
        if self.class_screen.isVisible() and not self.class_screen.mirror.blank:
            self._rest()
            self.class_screen.set(frozen=True)
            before = self._seen()
            for action in self.random.choices(
                [self.drag, self.wheel, self.choice, self.slide], k=3
            ):
                self.key(["PageDown", "BracketRight", "BracketLeft", "W", "L", "V"])
                action()
                self._catch_up()
            mirror = self.class_screen.mirror
            if mirror.frozen and not mirror.blank and abs(self._seen() - before).max() > ROUNDING:
                self._fault("a frozen screen changed")
            self.class_screen.set(frozen=False)

    def students_copy(self):
        self.window.handouts.copy_for_students()

    def lecture_menu(self):
        """Slides, pages, presenting, the ready lectures and the pen."""
        return self.menu(self.random.choice(["Lecture", "Lecture", "Pen"]))

    def menu(self, name="File"):
        """Any of its commands, exports among them, but Quit."""
        menu = self.window.menus.named[name]
        while menu:
            menu.aboutToShow.emit()
            offered = [each for each in menu.actions() if each.text() not in ("", "Quit")]
            if not offered:
                return None
            action = self.random.choice(offered)
            menu = action.menu()
        words = action.text()
        action.trigger()
        return words

    def _any(self, kind):
        found = [w for w in self.window.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.random.choice(found) if found else None

    def _button(self):
        return self.random.choice([LEFT] * 4 + [Qt.MouseButton.RightButton])

    def _point(self):
        view = self.app.view
        at = QPoint(self.random.randrange(view.width()), self.random.randrange(view.height()))
        return view.mapTo(self.window, at)

    def _answer_dialog(self):
        if dialog := QApplication.activeModalWidget():
            self._catch_up()
            if combos := dialog.findChildren(QComboBox):
                self.choice(self.random.choice(combos))
                self._catch_up()
                dialog.ok.click() if dialog.ok.isEnabled() else dialog.reject()
            else:  # the gallery
                QTest.keyClick(dialog, self.random.choice([Qt.Key.Key_Return, Qt.Key.Key_Escape]))
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.app.wait(lambda: True)

    def _catch_up(self):
        """Like a hurried person, cancel what shows a progress bar for long."""
        engine, waits = self.window.engine.worker, itertools.count()

        def caught_up():
            if engine.progress and next(waits) > 150:
                engine.cancel()
            return engine.idle or (self.window.player.playing and next(waits) > 10)

        self.app.wait(caught_up, seconds=120)

    def _seen(self):
        return as_array(self.class_screen.grab().toImage())

    def _rest(self):
        self.window.player.pause()
        self._catch_up()
        self.app.wait(lambda: self.window.renderer.worker.idle and not self.app.view.moving)
        self.app.view.repaint()

    def _check_privacy(self):
        window, mirror = self.window, self.class_screen.mirror
        private = window.scenes.form.notes, window.presentation.podium.notes
        shared = window.presentation.active and not self.class_screen.isVisible()
        if shared and any(each.isVisible() for each in private):
            self._fault("notes on the only screen")
        overview = window.scenes.overview.list
        if shared and overview.isVisible() and any(t.scene.hidden for t in overview.rows.tiles):
            self._fault("a hidden scene on the only screen")
        if shared and window.banner.offer.isVisible():
            self._fault("an offer on the only screen")
        if self.class_screen.isVisible():
            seen, still = self._seen(), window.lecture.status.still
            if mirror.blank and seen.any():
                self._fault("a blank screen shows something")
            halved = still and getattr(still.still, "part", "") == "left" and not mirror.frozen
            if halved and (seen == (255, 0, 0)).all(axis=2).any():
                self._fault("the class sees a page's private half")
        for path in self.folder.glob("students*.lectern"):
            if PRIVATE in in_file(path):
                self._fault("a note in the students' copy")
            path.unlink()

    def _check_at_rest(self):
        self._rest()
        self._check_privacy()
        player, frame = self.window.player, self.app.frame
        stage = player.lecture._model.tab.stage
        if player.frame and (frame.stage.runs, frame.cursor) != (stage.runs, stage.cursor):
            self._fault("a stale frame")
        # Two keep the screen awake, one fetches thumbnails, and one listens to an export.
        threads = self.threads_before + 3 + (not self.window.exporter.worker.idle)
        if threading.active_count() > threads:
            self._fault("a leaked thread")
        if len(QApplication.allWidgets()) > 700:
            self._fault("a leaked widget")
        gc.collect()

    def _fault(self, what):
        frame = self.app.frame
        where = frame.stage.lab.name, frame.stage.lesson.name, frame.cursor
        if all(what != known for known, *_ in self.faults):
            changed = frame.live.settings.differences(type(frame.live.settings)())
            named = {key: getattr(value, "name", value) for key, value in changed.items()}
            self.faults.append((what, where, repr(named)[:900], self.trail[-4:]))

    def _watch(self, stack):
        real_text, real_prose = Canvas.text, Prose.__init__

        real_notes, setting_notes = notes._fitted, []

        def fitted_notes(*given):
            setting_notes.append(True)
            try:
                return real_notes(*given)
            finally:
                setting_notes.pop()

        def prose(prose, spans, *rest, **options):
            if not setting_notes and any(PRIVATE in span.text for span in spans):
                self._fault("a note on a slide")
            real_prose(prose, spans, *rest, **options)

        def text(canvas, x, y, words, *rest, **options):
            if PRIVATE in words or (NOT_A_NUMBER.search(words) and words not in TYPED):
                self._fault(f"on screen: {words}")
            return real_text(canvas, x, y, words, *rest, **options)

        def framed(frame):
            said = f"{frame.caption.sentence} {frame.caption.formula} {frame.caption.place}"
            if NOT_A_NUMBER.search(said):
                self._fault(f"on screen: {said}")

        def unexpected(error):
            self._fault("".join(traceback.format_exception(error, limit=-4)))

        def explain(error):
            if not isinstance(error, LecternError):
                unexpected(error)
            return errors.explain(error)

        def save_as(_, __, suggestion, *rest):
            stem = "students" if "-students" in suggestion else "saved"
            return str(self.folder / f"{stem}{Path(suggestion).suffix}"), ""

        def open_one(_, what, *rest):
            pdfs = [path for path in self.files if path.suffix == ".pdf"]
            return str(self.random.choice(pdfs if "PDF" in what else self.files)), ""

        def export(dialog):
            dialog.what.setCurrentIndex(0)
            dialog.first.setValue(0)
            dialog.last.setValue(1)
            dialog.across.setValue(320)
            dialog.down.setValue(180)
            return True

        for target, name, replacement in (
            (Canvas, "text", text),
            (Prose, "__init__", prose),
            (notes, "_fitted", fitted_notes),
            (sys, "excepthook", lambda _, error, __: unexpected(error)),
            (worker, "explain", explain),
            (timeline, "explain", explain),
            (QFileDialog, "getSaveFileName", save_as),
            (QFileDialog, "getOpenFileName", open_one),
            (QFileDialog, "getOpenFileNames", lambda *asked: ([open_one(*asked)[0]], "")),
            (QMessageBox, "exec", lambda box: self.random.choice(box.buttons()).click()),
            (ExportDialog, "exec", export),
            (NotesDialog, "exec", NotesDialog.reject),
            (WorksheetDialog, "exec", lambda _: True),
        ):
            stack.enter_context(patch.object(target, name, replacement))
        stack.enter_context(warnings.catch_warnings(action="error", category=RuntimeWarning))
        self.window.player.framed.connect(framed)
        self.window.exporter.failed.connect(lambda said: "Error" in said and self._fault(said))
        previous = qInstallMessageHandler(
            lambda _, __, said: NOT_OURS.search(said) or self._fault(f"Qt: {said}")
        )
        stack.callback(qInstallMessageHandler, previous)


def soak(seed, actions, folder):
    """With an application of its own. Returns the faults, as text."""
    gc.disable()
    prepare(QApplication([]))
    os.environ["LECTERN_HOME"] = str(folder / "home")
    (folder / "files").mkdir()
    driver = Driver((1280, 720))
    try:
        faults = Soak(driver, seed, folder / "files").run(actions)
    finally:
        driver.close()
    return ["\n".join(map(str, fault)) for fault in faults]
