import numpy as np
import pytest


@pytest.fixture
def blobs():
    """Two round clouds of 30 points each: n × 2 to two decimals, and their classes."""
    labels = np.arange(60) // 30
    return (np.random.default_rng(3).normal(size=(60, 2)) + 20 + 6 * labels[:, None]).round(
        2
    ), labels
