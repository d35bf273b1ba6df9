"""Painted frames in every lesson. Set VERBOSE=1 for a line on each, and ONLY=em to pick lessons."""

import os
import sys

from tests.benchmarks.measure import Row
from tests.benchmarks.screen import frames_a_second, rate, screen, smooth
from tests.engine.lessons import LESSONS


def rows(case="", every_frame=True):
    doubled = os.environ.get("QT_SCALE_FACTOR") == "2"
    wanted, results = 30 if doubled else 60, {}
    with screen() as app:
        for lab, lesson in LESSONS:
            if not f"{lab} {lesson}".startswith(os.environ.get("ONLY", "")):
                continue
            app.open(lab, lesson)
            measured = {"playing": app.playing_at_own_pace(2)}
            if every_frame and app.frame.pace < 5:  # stepped by hand, so computed beforehand
                app.seek(200)
                app.seek(0)
            if every_frame:
                measured["a new step in every frame"] = app.playing(1)
            measured["dragging"] = app.dragging(2)
            for doing, gaps in measured.items():
                if gaps is not None:
                    results.setdefault(doing, {})[f"{lab} {lesson}"] = gaps
                    if os.environ.get("VERBOSE"):
                        print(lab, lesson, doing, frames_a_second(gaps, wanted), file=sys.stderr)
    for doing, lessons in results.items():
        yield _row(f"Frames, {doing}{', scale factor 2' if doubled else case}", lessons, wanted)


def playing_row(app):
    """The first of those rows alone, from a shorter look at each lesson."""
    lessons = {}
    for lab, lesson in LESSONS:
        app.open(lab, lesson)
        if (gaps := app.playing_at_own_pace(1.2)) is not None:
            lessons[f"{lab} {lesson}"] = gaps
    return _row("Frames, playing", lessons, 60)


def _row(what, lessons, wanted):
    """From the gaps between each lesson's frames."""
    slowest = min(lessons, key=lambda lesson: rate(lessons[lesson]))
    good = sum(smooth(gaps, wanted) for gaps in lessons.values())
    figure = frames_a_second(lessons[slowest], wanted)
    ours = f"{good} of {len(lessons)} lessons; slowest `{slowest}`, {figure}"
    return Row(what, ours, "", f"{wanted}, 95% on time", good == len(lessons))
