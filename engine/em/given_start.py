"""The start that the user gives in numbers, with the settings means, weights and covariances."""

from dataclasses import replace

import numpy as np

from ..errors import LecternError
from .data.dataset import pairs
from .data.units import FURTHEST, Units
from .maths.component import Covariance, Mixture
from .maths.starts import in_a_ring
from .settings import EMSettings


def given_start(settings: EMSettings, units: Units) -> Mixture:
    """In standard units. Means that the settings leave out stand in a ring."""
    k, means = settings.k, units.standard(pairs(settings.means, "means").T).T
    if abs(means).max(initial=0) > FURTHEST:
        raise LecternError("A starting mean is too far from the data. Move it nearer.")
    mixture = in_a_ring(k, means)
    if weights := settings.weights:
        if len(weights) != k or min(weights) <= 0:
            raise LecternError(f"weights must be {k} numbers above 0, one for each component.")
        shares = zip(mixture, weights, strict=True)
        mixture = tuple(replace(each, phi=weight / sum(weights)) for each, weight in shares)
    if settings.covariances:
        sigmas = zip(mixture, _checked_covariances(settings.covariances, k, units), strict=True)
        mixture = tuple(replace(each, sigma=sigma) for each, sigma in sigmas)
    return mixture


def _checked_covariances(given: tuple[float, ...], k: int, units: Units) -> list[Covariance]:
    if len(given) not in (4, 4 * k):
        raise LecternError(
            f"covariances must be 4 numbers for each of the {k} components, or 4 for them all, "
            f"but has {len(given)}."
        )
    with np.errstate(over="ignore"):
        rows = (np.resize(given, (k, 4)) / (units.spread * units.spread.T).ravel()).tolist()
    for j, (xx, xy, yx, yy) in enumerate(rows, 1):
        if max(map(abs, (xx, xy, yx, yy))) > FURTHEST**2:
            raise LecternError(f"Starting covariance {j} is too large for the data.")
        if min(xx, yy) <= 0 or xy * yx >= xx * yy or abs(xy - yx) > 1e-6 * (xx * yy) ** 0.5:
            raise LecternError(f"Starting covariance {j} must be symmetric and positive definite.")
    return [(xx, xy, yy) for xx, xy, _, yy in rows]
