"""Whether a straight line parts two classes of points."""

import numpy as np

from ...arrays import Floats, Ints

_ANGLES = np.linspace(0, 2 * np.pi, 180, endpoint=False)


def separable(points: Floats, labels: Ints) -> bool:
    """A line parts them just if the arrows from one class to the other lie within half a turn.

    The line is sought among each class's outermost points, and then tried on all of them.
    """
    first, second = points[labels == 0], points[labels == 1]
    if not (len(first) and len(second)):
        return False
    arrows = (_outermost(second)[:, None] - _outermost(first)).reshape(-1, 2)
    headings = np.sort(np.arctan2(arrows[:, 1], arrows[:, 0]))
    gaps = np.diff(headings, append=headings[0] + 2 * np.pi)
    against = headings[gaps.argmax()] + gaps.max() / 2
    normal = -np.cos(against), -np.sin(against)
    return bool((first @ normal).max() < (second @ normal).min())


def _outermost(points: Floats) -> Floats:
    scaled = points / (np.ptp(points, axis=0) + 1e-300)
    furthest = [(scaled @ (np.cos(angle), np.sin(angle))).argmax() for angle in _ANGLES]
    return points.take(np.unique(furthest), axis=0)
