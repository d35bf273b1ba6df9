"""The rectangle of the plane that a panel shows."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats


class Extent(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: Floats, margin: float = 0.06) -> "Extent":
        """Room for these points (2 × n), even if they all lie on one line."""
        low, high = xy.min(axis=1), xy.max(axis=1)
        pad = np.where(high > low, (high - low) * margin, np.where(low, abs(low) * margin, 1.0))
        (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
        return cls(left, right, bottom, top)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def zoomed(self, zoom: tuple[float, ...]) -> "Extent":
        """The part that the `zoom` setting shows. Its fractions run rightwards and upwards."""
        half = 0.5 / max(zoom[2], 1.0)
        x, y = (min(max(centre, half), 1 - half) for centre in zoom[:2])
        return Extent(
            self.left + (x - half) * self.width,
            self.left + (x + half) * self.width,
            self.bottom + (y - half) * self.height,
            self.bottom + (y + half) * self.height,
        )

    def grid(self, side: int) -> Floats:
        """The centres of side × side cells (2 × side²), row by row from the top, as in images."""
        centres = (np.arange(side) + 0.5) / side
        x, y = np.meshgrid(self.left + centres * self.width, self.top - centres * self.height)
        return np.stack([x.ravel(), y.ravel()])


MOST_ZOOM = 2000.0


def panned(zoom: tuple[float, ...], moved: tuple[float, float]) -> tuple[float, ...]:
    """The `zoom` setting after the picture is dragged by these fractions of the view."""
    times = max(zoom[2], 1.0)
    view = Extent(0, 1, 0, 1).zoomed(
        (zoom[0] - moved[0] / times, zoom[1] - moved[1] / times, times)
    )
    return (view.left + view.right) / 2, (view.bottom + view.top) / 2, times


def zoomed_at(zoom: tuple[float, ...], x: float, y: float, notches: float) -> tuple[float, ...]:
    """The `zoom` setting after the wheel turns. The point at (x, y) of the view stays put."""
    view = Extent(0, 1, 0, 1).zoomed(zoom)
    times = min(max(1.25**notches / view.width, 1.0), MOST_ZOOM)
    under = view.left + x * view.width, view.bottom + y * view.height
    return panned((*under, times), (x - 0.5, y - 0.5))
