"""One step of k-means in the colour cloud, turned and flattened for drawing."""

from dataclasses import dataclass
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..maths.cache import LRUCache
from ..maths.cloud import Cloud, Clusters
from .photo import Probe, Swatches
from .view import LIT

MOST_TRAIL_LINES = 400
DOTS = 1400

# The RGB cube's twelve edges, each in eight pieces, since they bend in OKLab.
_RAMP = np.linspace(0, 255, 9).round()
_ALONG_RED = [[(red, *rest) for red in _RAMP] for rest in product((0, 255), repeat=2)]
_EDGES = np.concatenate([np.roll(_ALONG_RED, axis, axis=2) for axis in range(3)]).astype(np.uint8)
CORNERS = np.array(list(product((0, 255), repeat=3)), np.uint8)
_SAMPLES: WeakKeyDictionary[Cloud, "Sample"] = WeakKeyDictionary()


class Sample:
    """The colours that are drawn as dots, and the RGB cube, in the cloud's space."""

    def __init__(self, cloud: Cloud) -> None:
        self.which = np.unique(cloud.histogram.sample(DOTS))  # their places in the histogram
        self.points = cloud.points(self.which)
        self.edges, self.corners = cloud.space.points(_EDGES), cloud.space.points(CORNERS)
        self.axes = _principal_axes(self.points, white=self.corners[-1])
        self.projections = LRUCache[Projection](2)


class Projection:
    """Unturned, it faces the cloud's widest plane, with the light colours on the right."""

    def __init__(self, sample: Sample, turn: tuple[float, ...]) -> None:
        axes = sample.axes @ _rotation(*np.radians(turn))
        back_to_front = np.argsort(sample.points @ axes[:, 2], kind="stable")
        self.which = sample.which[back_to_front]
        self.basis = axes[:, :2]  # where the space's three axes point
        self.xy = (sample.points @ self.basis).T.take(back_to_front, axis=1)
        edges = sample.edges @ self.basis
        self.cube = np.dstack([edges[:, :-1], edges[:, 1:]])  # edges × pieces × x₁, y₁, x₂, y₂
        self.corners = sample.corners @ self.basis

    @staticmethod
    def of(cloud: Cloud, turn: tuple[float, ...]) -> "Projection":
        sample = _SAMPLES[cloud] = _SAMPLES.get(cloud) or Sample(cloud)
        return sample.projections.get(turn, lambda: Projection(sample, turn))


@dataclass(frozen=True, eq=False)
class ColourCloud:
    projection: Projection
    dots: Dots
    centres: Floats  # k × 2
    trails: Floats  # stops × k × 2: where the centres stood before, the oldest first
    empty: Bools  # k
    swatches: Swatches
    probe: Probe | None

    @classmethod
    def of(
        cls,
        seen: Projection,
        cloud: Cloud,
        stops: Floats,
        clusters: Clusters | None,
        revived: tuple[int, ...],
        swatches: Swatches,
        probe: Probe | None,
    ) -> "ColourCloud":
        """`stops` has the centres at each iteration up to this one, and `clusters` their pixels."""
        colours, empty = cloud.histogram.colours(seen.which), np.zeros(stops.shape[1], bool)
        if clusters:
            # A dot takes its centre's colour when it is assigned, and keeps it through the move.
            labels = clusters.labels[seen.which]
            colours = cloud.space.colours(clusters.centres).take(labels, axis=0)
            colours[labels == swatches.lit] = LIT
            empty = clusters.sizes == 0
            empty[list(revived)] = False
        # The pixels fill the panel, though the cube may then run out of it.
        extent = Extent.around(np.hstack([seen.xy, (stops[0] @ seen.basis).T]), 0.08)
        dots = Dots(extent, seen.xy, colours, None, None)
        centres, trails = stops[-1] @ seen.basis, _thinned(stops[:-1]) @ seen.basis
        return cls(seen, dots, centres, trails, empty, swatches, probe)


def _thinned(stops: Floats) -> Floats:
    """The early stops, between which the centres move most, and the last."""
    most = max(MOST_TRAIL_LINES // stops.shape[1], 1)
    if len(stops) <= most:
        return stops
    kept: Ints = np.unique(np.geomspace(len(stops), 1, most).round().astype(int)) - 1
    return stops[kept]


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
