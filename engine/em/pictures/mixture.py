"""What the panels draw of a fit, in the file's units."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...core.demo import T
from ...core.showing import Pictures
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..data.dataset import Dataset
from ..data.units import Units
from ..demos.fitting import EMState, Fitter
from ..demos.mixture import M
from ..maths.component import Mixture
from ..maths.em import responsibilities
from ..maths.features import LogJoint, features_of
from ..maths.matching import Agreement
from ..settings import MANY
from .working import WorkedPoint, work_out

Label = TypeVar("Label", int, Ints)

UNASSIGNED = (150, 156, 168)
MOST_MARKED = 300  # labelled points drawn large
MOST_CROSSED = 1500
_GRID = 96
_MASSES = (0.2, 0.4, 0.6, 0.8, 0.9, 0.97)  # how much of the density each contour encloses


@dataclass(frozen=True, eq=False)
class Ground:
    """The points, over which fits are drawn."""

    extent: Extent
    equal_aspect: bool
    dots: Dots
    marked: Floats  # the labelled points, 2 × n
    marks: Ints  # their labels


@dataclass(frozen=True, eq=False)
class MixturePicture(Ground):
    means: Floats  # K × 2
    radii: Floats  # K × 2 × 2: the columns are conjugate radii of the 1σ ellipse
    hues: tuple[int, ...]  # which of the class colours each component has
    objective: float
    names: tuple[str, str]
    weights: Floats
    covariances: Floats
    units: Units
    classes: tuple[str, ...]
    named: bool  # component j stands for class j
    floored: tuple[int, ...]
    chosen_alpha: str
    working: WorkedPoint
    trails: Floats  # K × 2 × n
    contours: tuple[Floats, ...]
    agreement: Agreement | None
    wrong: Floats  # the points in view that are given to the wrong class, 2 × n


def shape_of(label: Label) -> Label:
    """Never the circle, which is for points that have neither label nor shape."""
    return 1 + label % 11


def chosen_alpha(fitter: Fitter) -> str:
    """For the slide, where the settings do not give the number."""
    chosen = fitter.guided and isinstance(fitter.settings.alpha, str)
    return f"α = {fitter.alpha:g}" if chosen else ""


class MixturePictures(Pictures[M, T]):
    def __init__(self, demo: M) -> None:
        super().__init__(demo)
        self.fitter = demo.fitter
        self._extent = demo.data.extent.zoomed(demo.settings.zoom)
        # An M-step keeps the colours, and an E-step keeps the mixture.
        self._dots = lru_cache(2)(partial(_dots, demo.fitter, self._extent))
        self._contours = lru_cache(2)(partial(_contours, demo.data, self._extent))

    def hues(self, fit: EMState) -> tuple[int, ...]:
        return tuple(range(len(fit.mixture)))

    def ground(self, colouring: Mixture | None = None, hues: tuple[int, ...] = ()) -> Ground:
        cloud = self.fitter.cloud
        marked = cloud.labelled[:: len(cloud.labelled) // (MOST_MARKED + 1) + 1]
        marked = marked if self.fitter.alpha else marked[:0]
        dots, equal = self._dots(colouring, hues), self.demo.data.equal_aspect
        return Ground(self._extent, equal, dots, cloud.xy[:, marked], cloud.labels[marked])

    def in_full(self, state: T, trails: Floats | None = None) -> MixturePicture:
        fitter, fit = self.demo.shown_fit(state)
        data, settings, hues = fitter.data, fitter.settings, self.hues(fit)
        agreement = fitter.agreement(fit)
        return MixturePicture(
            **vars(self.ground(fit.assigned_by, hues)),
            means=data.units.means(fit.mixture),
            radii=data.units.spread * roots(fit.mixture),
            hues=hues,
            objective=fit.objective,
            names=data.points.names,
            weights=np.array([each.phi for each in fit.mixture]),
            covariances=data.units.covariances(fit.mixture),
            units=data.units,
            classes=data.points.classes,
            named=fitter.revealing or not data.classes_hidden,
            floored=tuple(fitter.floored(fit.mixture)),
            chosen_alpha=chosen_alpha(fitter),
            working=work_out(fitter, fit.mixture),
            trails=np.empty((settings.k, 2, 0)) if trails is None else trails,
            contours=self._contours(fit.mixture) if settings.contours else (),
            agreement=agreement,
            wrong=self._in_view(agreement.wrong) if agreement else np.empty((2, 0)),
        )

    def _in_view(self, points: Ints) -> Floats:
        (x, y), view = self.fitter.cloud.xy[:, points], self._extent
        seen = points[(view.left < x) & (x < view.right) & (view.bottom < y) & (y < view.top)]
        return self.fitter.cloud.xy[:, seen[:: len(seen) // (MOST_CROSSED + 1) + 1]]


def _dots(fitter: Fitter, extent: Extent, mixture: Mixture | None, hues: tuple[int, ...]) -> Dots:
    """Each point mixes the components' colours in proportion to its responsibilities.

    Among many components, it also takes the shape of its likeliest.
    """
    cloud, data, many = fitter.cloud, fitter.data, len(hues) > MANY
    scatter, shapes = data.scatter(cloud, extent, many), None
    colours: Bytes = np.empty((len(scatter.shown), 3), np.uint8)
    if mixture is None:
        colours[:] = UNASSIGNED
    else:
        w = responsibilities(mixture, data.units.standard(scatter.xy), fitter.settings.hard)
        colours[:] = w.T @ (CLASS_RGB[list(hues)] + 0.5)
        shapes = shape_of(w.argmax(axis=0)) if many else None
    if fitter.guided:
        labels = cloud.labels[scatter.shown]
        colours[labels >= 0] = CLASS_RGB[labels[labels >= 0] % len(CLASS_RGB)]
        shapes = None if shapes is None else np.where(labels < 0, shapes, shape_of(labels))
    return scatter.coloured(colours, shapes)


def roots(mixture: Mixture) -> Floats:
    """Cholesky factors, which take the unit circle to the 1σ ellipses."""
    roots = []
    for xx, xy, yy in (each.sigma for each in mixture):
        roots.append([[xx**0.5, 0], [xy / xx**0.5, math.sqrt(max(yy - xy * xy / xx, 0))]])
    return np.array(roots)


def _contours(data: Dataset, extent: Extent, mixture: Mixture) -> tuple[Floats, ...]:
    from contourpy import contour_generator

    grid = extent.grid(_GRID)
    log_joint = LogJoint(mixture)(features_of(data.units.standard(grid)))
    density = np.exp(np.maximum(log_joint - log_joint.max(), -300)).sum(axis=0)
    falling = np.sort(density)[::-1]
    levels = falling[np.searchsorted(np.cumsum(falling), np.multiply(_MASSES, density.sum()))]
    x, y = grid.reshape(2, _GRID, _GRID)
    lines = contour_generator(x, y, np.log(density).reshape(_GRID, _GRID))
    return tuple(np.asarray(line) for level in levels for line in lines.lines(math.log(level)))
