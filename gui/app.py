"""Starting and ending the application."""

import gc
import os
import signal
import sys
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from lectern.engine.lecture.scene import LECTURE_SUFFIXES
from lectern.gui.drawing.fonts import load_fonts
from lectern.gui.shell.log import keep_log
from lectern.gui.shell.window import Window


def prepare(app: QApplication) -> None:
    app.setApplicationName("Lectern")
    app.setDesktopFileName("lectern")  # by which Wayland finds the icon
    app.setStyle("Fusion")
    load_fonts()
    # Shared out among threads, a slide's fills cost half as much again, and crowd out the engine.
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"
    # By default, busy Python on the engine thread holds up each of a frame's calls for 5 ms.
    # Windows waits in whole milliseconds, and would spin on less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)


class FileOpenFilter(QObject):
    """On macOS, a file that is double-clicked comes as an event, and not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._opener = window.opener

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if opens := isinstance(event, QFileOpenEvent):
            self._opener.open(Path(event.file()))
        return opens


def collect_garbage_here(window: Window) -> GarbageCollector:
    """Left to itself, Python could destroy Qt's objects on the engine thread."""
    collector = GarbageCollector(interval=4)  # seconds; a collection can cost a frame
    timer = collector.timer
    timer.setSingleShot(True)  # only work makes garbage, so a paused window need not wake
    window.engine.progressed.connect(lambda: None if timer.isActive() else timer.start())
    gc.freeze()  # what exists now is never garbage, so collections stay short
    return collector


def launch(*files: Path, root: Path | None = None) -> int:
    app = QApplication(sys.argv[:1])
    prepare(app)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()
    window = Window()
    window.saver.root = root
    keep_log(window.engine.report)
    if sys.platform == "darwin":  # only there, since a filter here is called for every event
        app.installEventFilter(FileOpenFilter(window))
    collector = collect_garbage_here(window)
    window.resize(window.screen().availableSize() * 0.9)
    window.showMaximized()
    a_lecture = len(files) == 1 and files[0].suffix.lower() in LECTURE_SUFFIXES
    if not a_lecture:  # which brings back its own changes
        window.files.recover()
    if files:
        window.opener.open(*files, at_launch=True)
    status = app.exec()
    collector.timer.stop()
    if not all(link.worker.close() for link in window.links):
        os._exit(status)  # the thread is inside a library call, and has nothing to save
    return status
