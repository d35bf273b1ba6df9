"""The second half of an M-step: the best covariances of an allowed shape, above the floor."""

import math

from .component import Component, Covariance, Mixture

LOWEST_FLOOR = 1e-12  # a thinner Σ cannot be told from a singular one
_MOST_CORRELATION = 1 - 1e-13  # likewise

KMEANS = "kmeans"  # one round Σ for all, and equal φ
POOLED = ("shared", KMEANS)


def constrained(mixture: Mixture, shape: str, floor: float) -> Mixture:
    if shape in POOLED:
        xx, xy, yy = (sum(c.phi * c.sigma[i] for c in mixture) for i in range(3))
        weights = [1 / len(mixture) if shape == KMEANS else c.phi for c in mixture]
        pairs = zip(weights, mixture, strict=True)
        mixture = tuple(Component(weight, c.mu, (xx, xy, yy)) for weight, c in pairs)
    return tuple([_constrained(each, shape, floor) for each in mixture])


def _constrained(component: Component, shape: str, floor: float) -> Component:
    xx, _, yy = covariance = component.sigma
    if shape == "diagonal":
        covariance = xx, 0.0, yy
    elif shape in ("spherical", KMEANS):
        covariance = (xx + yy) / 2, 0.0, (xx + yy) / 2
    covariance = floored(covariance, floor)
    if covariance is component.sigma:
        return component
    return Component(component.phi, component.mu, covariance)


def eigenvalues(covariance: Covariance) -> tuple[float, float]:
    """The variances along an ellipse's short and long axes."""
    xx, xy, yy = covariance
    large = (xx + yy) / 2 + math.hypot((xx - yy) / 2, xy)
    return (xx * yy - xy * xy) / large if large > 0 else large, large


def floored(covariance: Covariance, floor: float) -> Covariance:
    """Raise each eigenvalue to the floor. Unlike an added constant, this never lowers ℓ."""
    small, large = eigenvalues(covariance)
    xx, xy, yy = covariance
    if small >= floor and xy * xy < _MOST_CORRELATION * xx * yy:
        return covariance
    if large <= floor:
        return floor, 0.0, floor
    if small < floor:
        lift = (floor - small) / (large - small)  # (large·I − Σ) points along the short axis
        xx, xy, yy = xx + lift * (large - xx), xy - lift * xy, yy + lift * (large - yy)
        xx, yy = max(xx, floor), max(yy, floor)
    return xx, math.copysign(min(abs(xy), _MOST_CORRELATION * math.sqrt(xx * yy)), xy), yy


def on_floor(component: Component, floor: float) -> bool:
    return eigenvalues(component.sigma)[0] < 1.01 * floor


def parameter_count(k: int, shape: str) -> int:
    """The free numbers in φ, μ and Σ."""
    return k - 1 + 2 * k + {"full": 3 * k, "diagonal": 2 * k, "spherical": k, "shared": 3}[shape]
