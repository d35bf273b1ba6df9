"""The steps d that cost ½ dᵀId = c, and what each gains in a mean log-likelihood ℓ."""

import numpy as np

from ...arrays import Floats
from .ascent import Likelihood, Slope
from .geometry import ellipse, unit_circle

DEGREES = np.linspace(0, 360, 181)


class Budget(Slope):
    """The ellipse of steps that cost c. It is a stretched circle, on which angles are measured,
    in degrees from the gradient's direction."""

    def __init__(self, likelihood: Likelihood, theta: Floats, c: float) -> None:
        super().__init__(likelihood.family, theta, likelihood.x)
        self._likelihood, self._height = likelihood, likelihood.at(theta)
        self._stretch = ellipse(self.fisher, c, np.inf, np.eye(2))
        self._zero = _degrees(np.linalg.solve(self._stretch, self.gradient))
        self.ellipse = self.step(DEGREES)

    def step(self, angle: Floats | float) -> Floats:
        return self._stretch @ unit_circle(np.radians(angle + self._zero))

    def angle_towards(self, d: Floats) -> float:
        return (_degrees(np.linalg.solve(self._stretch, d)) - self._zero) % 360

    def gain(self, d: Floats) -> Floats:
        """ℓ(θ + d) − ℓ(θ), for d of any further shape."""
        return self._likelihood.over((self.theta + d.T).T) - self._height

    def best_angle(self) -> float:
        """Where the gain is greatest, by a search that closes in."""
        best = 180.0
        for reach in (180, 6, 0.2, 0.007):
            angles = best + np.linspace(-reach, reach, 61)
            best = angles[self.gain(self.step(angles)).argmax()]
        return float(best % 360)

    def steepest_angle(self) -> float:
        """Where gᵀd is greatest: on the circle, that is along the stretched gradient."""
        return (_degrees(self._stretch @ self.gradient) - self._zero) % 360

    def circle(self) -> Floats:
        """Steps of one length: with the ellipse's area, or less if that would near an edge."""
        around = unit_circle(np.radians(DEGREES + _degrees(self.gradient)))
        radius = np.sqrt(np.linalg.det(self._stretch))
        return np.asarray(around * min(radius, self.family.room(self.theta, around).min() / 2))


def _degrees(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))
