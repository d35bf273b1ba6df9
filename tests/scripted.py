"""`python -m tests.scripted SCRIPT [FILES]` launches Lectern for real, and does SCRIPT in it."""

import os
import random
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from lectern import main
from lectern.engine.lecture.archive import Packer


def die(*_):
    os._exit(9)  # as a kill does, with no clean-up


def close_at_once(window):
    window.close()
    yield


def close_mid_run(window):
    yield
    window.player.speed = random.choice([1, float("inf")])
    window.player.toggle()
    QTimer.singleShot(random.randint(0, 200), window.close)


def add_scene_and_die(window):
    yield
    window.scenes.add()
    yield
    die()


def print_scenes_and_die(window):
    yield
    lecture = window.lecture.status
    print(len(lecture.scenes), lecture.name, "unsaved" * lecture.unsaved, flush=True)
    die()


def print_source_and_die(window):
    yield
    print(window.player.frame.live.settings.source.name, flush=True)
    die()


def die_while_saving(window):
    yield
    window.scenes.add()
    yield
    Packer.write = die
    window.files.save()


def perform(real_exec=QApplication.exec):
    """Each `yield` in a script waits until the window has nothing left to do."""
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "view"))
    script = globals()[sys.argv[1]](window)
    timer = QTimer(interval=5)
    idle = lambda: all(link.worker.idle for link in window.links)  # noqa: E731
    timer.timeout.connect(lambda: idle() and next(script, None))
    timer.start()
    QTimer.singleShot(0, lambda: next(script))
    return real_exec()


QApplication.exec = staticmethod(perform)
sys.exit(main.main(sys.argv[2:]))
