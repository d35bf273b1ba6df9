"""Any settings give a picture and a caption with no undefined number, or one clear message."""

import os

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.core.setting_types import Choice, Flag, Integer, Number
from lectern.engine.core.settings import declarations
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.fisher.lessons import LAB
from lectern.engine.fisher.maths.families import FAMILIES
from lectern.engine.plots.shapes import Chart
from tests.engine.shapes import every_shape

TRIALS = int(os.environ.get("LECTERN_TRIALS", "25"))
AWKWARD = [0, 2e-9, 1e-5, 0.01, 0.3, 0.5, 0.5, 1 - 1e-8, 1, 1, 2, 9.9, 12.9, 300, 999_999]


def awkward_settings(lesson, rng):
    changes = {}
    for key, declared in declarations(lesson.settings_type).items():
        kind = declared.kind
        if isinstance(kind, Choice):
            changes[key] = str(rng.choice(list(kind.options)))
        elif isinstance(kind, Flag):
            changes[key] = bool(rng.integers(2))
        elif isinstance(kind, Number | Integer) and key != "points" and rng.random() < 0.6:
            changes[key] = rng.choice([kind.low, kind.high]).item()
        elif key in ("p", "q"):
            changes[key] = rng.choice([0, 0, 1e-320, 1e-9, 0.5, 1e6], 6).tolist()
        elif key in ("theta", "shift", "start") and rng.random() < 0.75:
            parameters = FAMILIES[changes["family"]].parameters
            signed = np.array([key == "shift" or each.low < 0 for each in parameters])
            signs = np.where(signed, rng.choice([-1, 1], len(signed)), 1)
            changes[key] = (signs * rng.choice(AWKWARD, len(signed))).tolist()
    return changes


def extents(run):
    for panel in run.panels:
        for shape in (panel.picture, *every_shape(panel.picture)):
            if isinstance(shape, Chart) and shape.style != "diagram":
                yield shape.view


@pytest.mark.parametrize("lesson", LAB.lessons, ids=lambda lesson: lesson.name)
def test_awkward_settings(lesson):
    rng, shown = np.random.default_rng(0), 0
    for _ in range(TRIALS):
        changes = awkward_settings(lesson, rng)
        print(changes)
        try:
            stage = Stage.open(LAB, lesson, changes)
            frames = [frame_of(stage.seek(step)) for step in (0, 1, 2, 3, 4, 5, 7, 20)]
        except LecternError:
            continue
        shown += 1
        for frame in frames:
            assert not frame.failure
            assert "undefined" not in str(frame.caption) or frame.caption.title == "Out of range"
            for extent in extents(frame.live):
                assert np.isfinite(extent).all()
                assert extent.width > 0 < extent.height
    assert shown > TRIALS / 4
