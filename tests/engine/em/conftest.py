import numpy as np
import pytest

from lectern.engine import batch
from lectern.engine.core.stage import Stage
from lectern.engine.em.lessons import LAB
from lectern.engine.files.tables.table import Column, Table


@pytest.fixture
def demo():
    def make(lesson="sandbox", **changes):
        lesson = LAB.lesson(lesson)
        settings = LAB.settings(lesson, changes)
        return lesson.demo(settings, lesson.demo.prepare(settings))

    return make


@pytest.fixture
def run(demo):
    """What `lectern run em` would report."""

    def report(lesson="sandbox", iterations=None, **changes):
        made = demo(lesson, **changes)
        return batch.report(made, *batch.run_with_progress(made, iterations))

    return report


@pytest.fixture
def stage():
    return lambda lesson="sandbox", **changes: Stage.open(LAB, LAB.lesson(lesson), changes)


@pytest.fixture
def table():
    """The settings that open these points (2 × n) as a file, outliers and all."""

    def changes(xy, labels=None):
        columns = [Column(name, np.array(each, float)) for name, each in zip("ab", xy, strict=True)]
        columns += [] if labels is None else [Column("z", np.array(labels, float))]
        label = "none" if labels is None else "z"
        source = Table("points.csv", tuple(columns))
        return {"source": source, "x": "a", "y": "b", "label": label, "wild": "keep"}

    return changes


@pytest.fixture
def blobs():
    """Three clusters of 60 points each, and their classes."""
    z = np.arange(180) % 3
    noise = np.random.default_rng(0).normal(size=(2, 180))
    return np.array([[0, 7, 3], [0, 1, 8]])[:, z] + np.array([[1, 0.4], [0, 0.7]]) @ noise, z
