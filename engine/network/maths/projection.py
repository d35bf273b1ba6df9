"""A flat view of a hidden layer of many units, in which the output's cut is still straight."""

import numpy as np

from ...arrays import Floats


def flat_view(a: Floats, z: Floats, xy: Floats) -> Floats:
    """The 2 × (1 + units) map of a that keeps z, and lays the points most nearly over `xy`.

    A column is a point. One output leaves a direction free, which then runs along its cut.
    """
    a_mean, xy_mean = a.mean(axis=1, keepdims=True), xy.mean(axis=1, keepdims=True)
    a, z, xy = (a - a_mean).T, (z - z.mean(axis=1, keepdims=True)).T, (xy - xy_mean).T
    kept = z[:, 1:] - z[:, :1] if z.shape[1] > 1 else z
    if kept.shape[1] == 1:
        across, up = least_squares(xy, kept)[:, 0]
        along_cut = a @ least_squares(a, xy @ [-up, across])
        kept = np.c_[_unit(kept), _unit(along_cut)]
    # Two uncorrelated directions of what is kept, turned and stretched to match the inputs.
    directions, sizes, _ = np.linalg.svd(kept, full_matrices=False)
    directions = directions[:, :2] * (sizes[:2] > 1e-6 * sizes[0])
    inputs, spreads, axes = np.linalg.svd(xy, full_matrices=False)
    left, _, right = np.linalg.svd(directions.T @ inputs)
    view = least_squares(a, directions @ left @ right * spreads @ axes).T
    return np.hstack([xy_mean - view @ a_mean, view])


def least_squares(x: Floats, y: Floats) -> Floats:
    """The w with the least ‖xw − y‖."""
    return np.linalg.lstsq(x, y, rcond=1e-9)[0]


def _unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1)
