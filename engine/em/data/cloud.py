"""What the labels given to EM can bear."""

from functools import lru_cache

import numpy as np

from .constraints import eigenvalues
from .dataset import Cloud

# α by the labels of the class that has fewest. Heavier, so few would pull its Σ in upon them.
WEIGHTS = {1: 1.0, 2: 1.0, 3: 2.0, 4: 5.0}
COURSE_WEIGHT = 20.0


@lru_cache(2)
def labels_by_class(cloud: Cloud) -> dict[int, int]:
    """How many each labelled class has. Any number on one line count as two: they have no area."""
    xy, labels = cloud.standard[:, cloud.labelled], cloud.labels[cloud.labelled]
    sizes = {}
    for z in np.flatnonzero(np.bincount(labels)).tolist():
        points = xy[:, labels == z]
        (xx, both), (_, yy) = np.cov(points, bias=True).tolist()
        across, along = eigenvalues((xx, both, yy))
        sizes[z] = points.shape[1] if across > 1e-6 * along else min(points.shape[1], 2)
    return sizes


def scarce(cloud: Cloud) -> list[int]:
    """The classes with too few labels to hold a component open."""
    return [z for z, size in labels_by_class(cloud).items() if size in WEIGHTS]


def suitable_weight(cloud: Cloud) -> float:
    fewest = min(labels_by_class(cloud).values(), default=0)
    return WEIGHTS.get(fewest, COURSE_WEIGHT)
