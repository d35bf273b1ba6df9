import numpy as np
import pytest
from scipy.io import savemat
from sklearn.datasets import load_digits

from lectern.engine import batch
from lectern.engine.network.lessons import LAB


@pytest.fixture
def demo_of():
    """A lesson's demo, with these settings changed."""

    def make(name, **changes):
        lesson = LAB.lesson(name)
        settings = LAB.settings(lesson, changes)
        return lesson(settings, lesson.prepare(settings))

    return make


@pytest.fixture
def trained(demo_of):
    """A lesson's demo, and its state at the end or after so many iterations."""

    def run(name, iterations=None, **changes):
        demo = demo_of(name, **changes)
        return demo, batch.run(demo, iterations)

    return run


@pytest.fixture
def small_digits(tmp_path):
    """300 of scikit-learn's images of 8 × 8, with pixels from 0 to 16 and labels 0…9."""
    X, y = load_digits(return_X_y=True)
    savemat(tmp_path / "small.mat", {"X": X[:300], "y": y[:300, None]})
    return tmp_path / "small.mat"


@pytest.fixture
def parted_table(tmp_path):
    """Two classes, named 1 and 2, that a line parts."""
    labels = np.arange(40) % 2
    points = np.random.default_rng(0).uniform(0, 2, (40, 2)) + np.outer(labels, (3, 1))
    table, path = np.c_[points, labels + 1], tmp_path / "parted.csv"
    np.savetxt(path, table, "%g", ",", header="x1,x2,label", comments="")
    return path
