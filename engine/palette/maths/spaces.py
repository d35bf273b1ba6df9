"""The colour spaces in which distance can be measured."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats

# Björn Ottosson's OKLab, scaled so that lightness runs from 0 to 100.
_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_OPPONENTS = 100 * np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
# On this grid every sum of coordinates is exact, as sums of RGB's whole numbers are.
_GRID = 2**14


@dataclass(frozen=True)
class Space:
    name: str
    axes: str
    points: Callable[[Bytes], Floats]  # … × 3 sRGB colours to coordinates
    to_rgb: Callable[[Floats], Floats]

    def colours(self, points: Floats) -> Bytes:
        """The nearest colours that a file can hold."""
        return self.to_rgb(points).clip(0, 255).round().astype(np.uint8)


def _to_oklab(colours: Bytes) -> Floats:
    points: Floats = np.cbrt(_LINEAR[colours] @ _CONES.T) @ _OPPONENTS.T
    return (points * _GRID).round() / _GRID


def _from_oklab(points: Floats) -> Floats:
    linear = (points @ np.linalg.inv(_OPPONENTS).T) ** 3 @ np.linalg.inv(_CONES).T
    curved = 1.055 * linear.clip(0) ** (1 / 2.4) - 0.055
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear, curved)


RGB = Space("RGB", "RGB", lambda colours: colours.astype(float), lambda points: points)
OKLAB = Space("OKLab", "Lab", _to_oklab, _from_oklab)
SPACES = {"rgb": RGB, "oklab": OKLAB}
