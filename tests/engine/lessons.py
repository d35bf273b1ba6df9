"""Every lesson of every lab, and a strict way to compare what they hold."""

from dataclasses import is_dataclass, replace

import numpy as np
import pytest

from lectern.engine.files.tables.table import Table
from lectern.engine.labs import TITLES, lab

LESSONS = [(name, lesson.name) for name in TITLES for lesson in lab(name).lessons]
every_lesson = pytest.mark.parametrize(("lab_name", "lesson_name"), LESSONS)


def plain(value):
    """Nested records and arrays as something that == compares bit for bit."""
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, tuple):
        return [plain(each) for each in value]
    return repr(value.item() if isinstance(value, np.generic) else value)


def essence(frame):
    """All that makes a frame what it is."""
    runs = [plain((_used(run.settings), run.state, run.history.rows)) for run in frame.runs]
    return frame.stage.lab.name, frame.stage.lesson.name, frame.cursor, frame.caption, runs


def _used(settings):
    """A table counts by the points that it gives, since a lecture keeps no more of it."""
    if not isinstance(getattr(settings, "source", None), Table):
        return settings
    points = settings.table_points()
    return replace(
        settings, source=(points.xy, points.labels, points.classes), x="", y="", label=""
    )
