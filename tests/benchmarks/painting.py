"""What a frame costs the window's thread, against painting the same slide from nothing."""

import math
from unittest.mock import patch

import numpy as np

from lectern.engine.core.tab import OpenLesson
from lectern.gui import player
from tests.benchmarks.measure import Row, duration
from tests.benchmarks.screen import screen
from tests.engine.lessons import LESSONS


def rows():
    with screen() as app:
        found = {f"{lab} {lesson}": costs(app, lab, lesson) for lab, lesson in LESSONS}
    shares = {name: frame / full for name, (frame, full) in found.items()}
    worst, median = max(shares, key=shares.get), np.median(list(shares.values()))
    frame, full = np.median(list(found.values()), axis=0)
    ours = f"median {duration(frame)}, {median:.0%}; worst `{worst}`, {shares[worst]:.0%}"
    peer, target = f"full repaint {duration(full)}", "median about a quarter"
    yield Row("A playing frame, in processor time", ours, peer, target, median <= 0.3)


def costs(app, lab, lesson):
    """Mean seconds on the slide alone: as it plays, and with every frame drawn from nothing."""
    return [_played(app, lab, lesson, afresh) for afresh in (False, True)]


def _played(app, lab, lesson, afresh):
    # Both at the lesson's pace: repaints in a tight loop find the processor's caches warm.
    app.window.player.send(lambda tab: tab.apply(OpenLesson(lesson)), lab)
    app.settle()
    app.seek(0)
    app.busy, app.frames, app.afresh = 0.0, 0, afresh
    with patch.object(player, "STRAINED_FROM", math.inf):  # so that no part skips a frame
        app.playing(1.5, speed=1)
    app.afresh = False
    return app.busy / app.frames


if __name__ == "__main__":  # each lesson's own figures, for the labs that are named
    import sys

    with screen() as opened:
        for names in (each for each in LESSONS if each[0] in sys.argv[1:] or not sys.argv[1:]):
            spent, whole = costs(opened, *names)
            print(*names, duration(spent), duration(whole), f"{spent / whole:.0%}")
