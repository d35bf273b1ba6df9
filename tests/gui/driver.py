"""Works the real window as a user does: with clicks and keys."""

import time

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from lectern.engine.plots.controls import Grip
from lectern.gui.drawing import canvas
from lectern.gui.drawing.ink import InkCache
from lectern.gui.shell.window import Window
from lectern.gui.widgets import controls

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    """Points on the slide are in the panels' own pixels, as `panel.axes.point(x, y)` gives."""

    def __init__(self, size=(1920, 1080)):
        self.window = Window()
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window, 1000)
        self.view = self.window.view
        self.settle()

    @property
    def frame(self):
        return self.view.frame

    @property
    def run(self):
        return self.frame.live

    @property
    def message(self):
        """The error on show, or waiting to be shown, if any."""
        banner = self.window.banner
        if banner.alert.isVisible():
            return "\n".join(banner.waiting)
        return banner.words.text() if banner.isVisible() and banner.property("error") else ""

    def panel(self, index=0):
        return self.view.slide.cards[index].view

    def grips(self, card=0):
        """Where each handle of a panel of shapes is, in the order of drawing."""
        return [
            axes.point(*np.where(np.isnan(grip.xy[:, 0]), 0.5, grip.xy[:, 0]))
            for grip, axes in self.panel(card).controls(Grip)
        ]

    def axes(self, card=0, index=0):
        """Of a panel of shapes: its outermost plot's, or those of one within it."""
        return self.panel(card).placed[index][1]

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < deadline, "the window did not get there"
            time.sleep(0.001)

    def settle(self, motion=False):
        """Wait for the engine and the painting. Motion is cut short unless it is asked for."""
        window = self.window
        self.wait(
            lambda: (
                all(link.worker.idle for link in window.links)
                and not window.own_lessons.due.isActive()
                and not window.appearance.restyling.isActive()
                and window.appearance.sliding.state() != QAbstractAnimation.State.Running
            )
        )
        if motion:
            self.wait(lambda: not self.view.moving)
        elif self.view.moving:
            self.view._set_progress(1)
        self.wait(lambda: not self.view._due.isActive())
        QApplication.processEvents()
        if self.view.ink:
            self.wait(lambda: self.ink_is_sharp)
            QApplication.processEvents()

    @property
    def ink_is_sharp(self):
        return not any(cache.timer.isActive() for cache in self.view.findChildren(InkCache))

    def forget(self):
        """So that the next picture keeps nothing from earlier ones."""
        canvas.forget()
        self.view.slide.forget()
        self.view._drawn_at = None

    def draw_afresh(self):
        self.forget()
        self.view.repaint()

    def open(self, lab, lesson=None):
        self.press(self.window.top.tabs[lab])
        if lesson:
            self.choose(self.window.sidebar.lessons, lesson)

    def open_file(self, path, **columns):
        """As after the preview, for a table."""
        changes = {"source": path, **columns}
        self.window.player.send(lambda tab: tab.open_file(tab.lab.with_source(changes)))
        self.settle()

    def key(self, name, times=1, modifier=PLAIN):
        for _ in range(times):
            QTest.keyClick(self.window.windowHandle(), getattr(Qt.Key, f"Key_{name}"), modifier)
        self.settle()

    def press(self, button):
        """A button, or the name of one."""
        if isinstance(button, str):
            buttons = self.window.findChildren(QAbstractButton)
            button = next(b for b in buttons if b.isVisible() and b.accessibleName() == button)
        QTest.mouseClick(button, LEFT)
        self.settle()

    def menu(self, *path):
        menu = self.window.menuBar()
        for words in path:
            (action,) = (each for each in menu.actions() if each.text().lstrip("&") == words)
            if menu := action.menu():
                menu.aboutToShow.emit()
        action.trigger()
        self.settle()

    def accept_preview(self):
        dialog = QApplication.activeModalWidget()
        self.wait(lambda: dialog.ready)
        self.press(dialog.ok)
        self.window.activateWindow()
        self.settle()

    def choose(self, combo, data):
        index = combo.model().index(combo.findData(data), 0)
        assert index.isValid(), f"{data} is not on offer"
        QTest.mouseClick(combo, LEFT)
        combo.view().setCurrentIndex(index)
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        self.window.activateWindow()  # as a window manager would
        self.settle()

    def type(self, field, words):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, words)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def set(self, key, value):
        """Change a setting through its control in the form."""
        sidebar = self.window.sidebar
        if key not in sidebar.controls or not sidebar.controls[key].isVisible():
            self.press(sidebar.more)
        control = sidebar.controls[key]
        assert control.isVisible(), f"the form does not offer {key}"
        if isinstance(control, controls.SeveralControl):
            for name, check in control.checks.items():
                self._tick(check, name in value)
        elif isinstance(control, controls.ChoiceControl):
            self.choose(control.combo, value)
        elif isinstance(control, controls.FlagControl):
            self._tick(control.check, value)
        else:
            self.type(control.field, str(value))

    def seek(self, position):
        self.window.player.seek(position)
        self.settle()

    def play_to_end(self):
        self.window.transport.speed.setCurrentText("Top")
        self.key("Space")
        self.wait(lambda: not self.window.player.playing)
        self.settle()

    def hover(self, at):
        QTest.mouseMove(self.window.windowHandle(), self._in_window(at))
        self.settle()

    def click(self, at, button=LEFT):
        QTest.mouseClick(self.window.windowHandle(), button, PLAIN, self._in_window(at))
        self.settle()

    def drag(self, start, end, button=LEFT, moves=4):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, button, PLAIN, self._in_window(start))
        for move in range(1, moves + 1):
            QTest.mouseMove(handle, self._in_window(start + (end - start) * (move / moves)))
            self.settle()
        QTest.mouseRelease(handle, button, PLAIN, self._in_window(end))
        self.settle()

    def wheel(self, at, notches):
        self.turn_wheel(at, notches)
        self.settle()

    def turn_wheel(self, at, notches):
        at, turn = at * self.view.scale, QPoint(0, 120 * notches)
        none, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            at, self.view.mapToGlobal(at), QPoint(), turn, none, PLAIN, phase, False
        )
        QApplication.sendEvent(self.view, event)

    def pixels(self, card=None):
        """The slide, or one card, as rows of RGB."""
        area = self.view.rect()
        if card is not None:
            area = self.view.to_widget(self.view.slide.cards[card].area).toRect()
        return as_array(self.view.grab(area).toImage())

    def colour_at(self, at):
        return self.pixels()[round(at.y() * self.view.scale), round(at.x() * self.view.scale)]

    def count(self, colour, card=None, tolerance=10):
        """How many pixels have about this "#rrggbb"."""
        wanted = list(bytes.fromhex(colour[1:]))
        return int((abs(self.pixels(card) - wanted).max(axis=2) <= tolerance).sum())

    def screenshot(self, path):
        self.window.grab().save(str(path))

    def close(self):
        self.window.close_unasked()
        self.window.deleteLater()
        self.wait(lambda: True)

    def _tick(self, check, wanted):
        if check.isChecked() != wanted:
            QTest.mouseClick(check, LEFT, PLAIN, QPoint(8, check.height() // 2))
            self.settle()

    def _in_window(self, at):
        return self.view.mapTo(self.window, QPointF(at) * self.view.scale).toPoint()


def as_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return rows[:, :, :3].astype(int)
