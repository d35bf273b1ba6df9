"""One Gaussian of a mixture. In the plane it is six numbers, and plain floats are fastest."""

import math
from dataclasses import dataclass

Point = tuple[float, float]
Covariance = tuple[float, float, float]  # Σxx, Σxy, Σyy

ZERO = (0.0, 0.0)
LOG_2PI = math.log(2 * math.pi)


@dataclass(frozen=True, eq=False)
class Component:
    """φ, μ and Σ, in the data's standard units."""

    phi: float
    mu: Point
    sigma: Covariance

    def polynomial(self, origin: Point) -> tuple[float, ...]:
        """log φ N(x; μ, Σ) = log φ − log 2π − ½ log|Σ| − ½ (x − μ)ᵀΣ⁻¹(x − μ), multiplied out.

        These are its coefficients of 1, x, y, x², xy and y², with x and y taken from `origin`.
        """
        x, y = self.mu[0] - origin[0], self.mu[1] - origin[1]
        xx, xy, yy = self.sigma
        determinant = xx * yy - xy * xy
        a, b, c = yy / determinant, -xy / determinant, xx / determinant  # Σ⁻¹
        u, v = a * x + b * y, b * x + c * y  # Σ⁻¹μ
        peak = math.log(self.phi or 1e-300) - LOG_2PI - math.log(determinant) / 2
        return peak - (u * x + v * y) / 2, u, v, -a / 2, -b, -c / 2

    def origin(self) -> Point:
        """Zero, unless μ lies over 1,000σ from there, where the polynomial's terms would cancel."""
        (x, y), (xx, xy, yy) = self.mu, self.sigma
        return self.mu if (x * x + y * y) * (xx + yy) > 1e6 * (xx * yy - xy * xy) else ZERO


Mixture = tuple[Component, ...]
