"""The real window on a real display, with a record of when each new picture was painted."""

import os
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lectern.gui.app import collect_garbage_here, prepare
from lectern.gui.player import GLIDES_BELOW
from lectern.gui.slide.view import SlideView
from tests.gui.driver import LEFT, PLAIN, Driver

REFRESH = 1 / 60


class Wait(NamedTuple):
    seconds: float  # until the work is done and shown
    stall: float  # the longest that the window's thread was kept from a 2 ms timer


class Screen(Driver):
    def __init__(self):
        self.painted, self.at_rest, self.paints = [], [], 0
        last, paint = [None], SlideView.paintEvent

        def recorded(view, event):
            paint(view, event)
            self.paints += 1
            shown(view)

        def shown(view):
            if view.frame is not last[0] or view.moving or self.at_rest[-1:] == [False]:
                last[0] = view.frame
                self.painted.append(time.perf_counter())
                gliding = view.moving and any(c.motion.moment is not None for c in view.slide.cards)
                self.at_rest.append(not gliding)

        def timed(method):
            def call(view, *event):
                started, busy = time.thread_time(), self.busy
                method(view, *event)
                self.busy = busy + time.thread_time() - started

            return call

        def counted(view, compare=SlideView._compare):
            self.frames += 1
            if self.afresh:
                self.forget()
            compare(view)
            if not view._changed:  # the screen is up to date, with nothing to paint
                shown(view)

        self.frames, self.busy = 0, 0.0  # the processor time spent on the slide
        self.afresh = False
        SlideView.paintEvent, SlideView._compare = timed(recorded), timed(counted)
        super().__init__(QApplication.primaryScreen().size().toTuple())

    def spin(self, seconds, each=None, every_ms=4):
        """Qt's own event loop, as in the app, calling `each` on a timer until it returns True."""
        loop, timer = QEventLoop(), QTimer(interval=every_ms, timerType=Qt.TimerType.PreciseTimer)
        if each:
            timer.timeout.connect(lambda: each() is True and loop.quit())
            timer.start()
        QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
        loop.exec()

    def gaps(self, seconds, each=None, every_ms=4):
        self.painted.clear()
        self.at_rest.clear()
        self.spin(seconds, each, every_ms)
        self.window.player.pause()
        gaps = np.diff(self.painted)
        self.settle()
        return gaps

    def playing(self, seconds=2, speed=None):
        """By default fast enough that every frame is a new step, and round again at the end."""
        player = self.window.player

        def keep_playing():
            player.speed = speed or max(1, 66 / self.frame.pace)
            if not player.playing:
                player.toggle()

        return self.gaps(seconds, keep_playing, 16)

    def playing_at_own_pace(self, seconds=3):
        """A slow lesson rests between its steps, and only what moves can be late. One that is
        too quick to glide is played at no less than a step a frame."""
        glides = self.frame.pace < GLIDES_BELOW
        gaps = self.playing(seconds, speed=1 if glides else None)
        if glides:
            gaps = gaps[~np.array(self.at_rest[: len(gaps)], bool)]
        return gaps if len(gaps) > 20 else None

    def dragging(self, seconds=1.5):
        """To and fro, on the first thing that a panel offers to take hold of."""
        offered = (
            at
            for card in self.view.slide.cards
            for y in range(int(card.area.top()) + 60, int(card.area.bottom()), 12)
            for x in range(int(card.area.left()), int(card.area.right()), 12)
            if card.view.grabs(at := QPointF(x, y), card.painted)
        )
        if (start := next(offered, None)) is None:
            return None
        handle, turns = self.window.windowHandle(), iter(range(2, 10**6))

        def move():
            turn = next(turns) % 50
            at = start + QPointF(1, 1) * min(3 * turn, 100 - 2 * turn)  # never where it just was
            QTest.mouseMove(handle, self._in_window(at))

        QTest.mousePress(handle, LEFT, PLAIN, self._in_window(start))
        gaps = self.gaps(seconds, move, 8)
        QTest.mouseRelease(handle, LEFT, PLAIN, self._in_window(start + QPointF(9, 9)))
        self.settle()
        return gaps if len(gaps) > 2 else None

    def latency(self, action):
        self.painted.clear()
        started = time.perf_counter()
        action()
        self.spin(30, lambda: bool(self.painted), 1)
        waited = self.painted[0] - started
        self.settle()
        return waited

    def until_painted(self, action):
        """Seconds from an action to the slide's next paint, or None if it leads to none."""
        paints, started = self.paints, time.perf_counter()

        def over():
            gave_up = time.perf_counter() > started + 0.5 and self.idle
            return self.paints > paints or gave_up

        action()
        self.spin(60, over, 1)
        return time.perf_counter() - started if self.paints > paints else None

    @property
    def idle(self):
        return all(link.worker.idle for link in self.window.links)

    def wait_for(self, action):
        """Does it, and times the work that follows. That is over once all threads have a lull."""
        beats, last_busy = [time.perf_counter()], 1

        def beat():
            nonlocal last_busy
            beats.append(time.perf_counter())
            if not self.idle:
                last_busy = len(beats)
            return len(beats) > last_busy + 20

        QTimer.singleShot(0, action)
        self.spin(600, beat, 2)
        return Wait(beats[last_busy] - beats[0], np.diff(beats).max())


@contextmanager
def screen():
    assert os.environ.get("QT_QPA_PLATFORM") != "offscreen", "frames need a display, such as Xvfb"
    with tempfile.TemporaryDirectory() as home:
        os.environ["LECTERN_HOME"] = home
        prepare(QApplication([]))
        opened = Screen()
        collector = collect_garbage_here(opened.window)
        yield opened
        collector.timer.stop()
        opened.close()


def rate(gaps):
    return len(gaps) / gaps.sum()


def on_time(gaps, refreshes=1):
    """The share of frames that, rounded to whole refreshes, followed the last within so many."""
    return float(np.mean(gaps < (refreshes + 0.5) * REFRESH))


def smooth(gaps, wanted=60):
    return rate(gaps) >= wanted - 0.5 and on_time(gaps, 60 // wanted) >= 0.95


def frames_a_second(gaps, wanted=60):
    return f"{rate(gaps):.0f} a second, {on_time(gaps, 60 // wanted):.0%} on time"
