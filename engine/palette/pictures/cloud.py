"""The colour cloud, turned and flattened for drawing."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Bytes, Floats, Ints
from ..plots.extent import Extent
from .cloud import Cloud

DOTS = 1400

# The RGB cube's twelve edges, each in eight pieces, since they bend in OKLab.
_RAMP = np.linspace(0, 255, 9).round()
_EDGES = np.array(
    [
        np.roll(np.column_stack([_RAMP, np.full((9, 2), fixed)]), axis, axis=1)
        for axis in range(3)
        for fixed in product((0, 255), repeat=2)
    ],
    np.uint8,
)


@dataclass(frozen=True, eq=False)
class Projection:
    """Unturned, it faces the cloud's widest plane, with the light colours on the right."""

    basis: Floats  # 3 × 2
    which: Ints  # the colours that are drawn, from back to front
    xy: Floats  # 2 × dots
    colours: Bytes
    cube: Floats  # straight lines, as rows of x₁, y₁, x₂, y₂

    @classmethod
    def of(cls, cloud: Cloud, turn: tuple[float, ...]) -> "Projection":
        which = np.unique(cloud.histogram.sample(DOTS))
        points = cloud.points(which)
        edges = cloud.space.points(_EDGES)
        basis = _principal_axes(points, edges[-1, -1]) @ _rotation(*np.radians(turn))
        which = which[np.argsort(points @ basis[:, 2], kind="stable")]
        flat = basis[:, :2]
        cube = np.concatenate([edges[:, :-1] @ flat, edges[:, 1:] @ flat], axis=2).reshape(-1, 4)
        xy = (cloud.points(which) @ flat).T
        return cls(flat, which, xy, cloud.histogram.colours(which), cube)

    def extent(self, also: Floats) -> Extent:
        """Room for the dots and for these other points (n × 3)."""
        xy = np.hstack([self.xy, (also @ self.basis).T])
        (left, bottom), (right, top) = xy.min(axis=1), xy.max(axis=1)
        pad = max(right - left, top - bottom, 20) * 0.04
        return Extent(left - pad, right + pad, bottom - pad, top + pad)


def _principal_axes(points: Floats, white: Floats) -> Floats:
    centred = points - points.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]
    across = axes[:, 0] * np.copysign(1, axes[:, 0] @ white)
    up = axes[:, 1] * np.copysign(1, axes[abs(axes[:, 1]).argmax(), 1])
    return np.column_stack([across, up, np.cross(across, up)])


def _rotation(across: float, down: float) -> Floats:
    c, s = np.cos(across), np.sin(across)
    about_up = np.array([[c, 0, -s], [0, 1, 0], [s, 0, c]])
    c, s = np.cos(down), np.sin(down)
    rotation: Floats = about_up @ np.array([[1, 0, 0], [0, c, s], [0, -s, c]])
    return rotation
