"""Parameter space as KL measures it: ellipses, contours, and the part that a panel shows."""

import numpy as np
from contourpy import LineType, contour_generator

from ...arrays import Floats
from .families import Family


def unit_circle(radians: Floats | float) -> Floats:
    return np.array([np.cos(radians), np.sin(radians)])


ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = unit_circle(ANGLES)


def quadratic(fisher: Floats, d: Floats) -> Floats:
    """½ dᵀI d, for d of any further shape."""
    return np.asarray(np.maximum(np.einsum("i...,ij,j...->...", d, fisher, d) / 2, 0.0))


def ellipse(fisher: Floats, c: float, longest: float, around: Floats = CIRCLE) -> Floats:
    """The d with ½ dᵀI d = c. A singular I has an endless axis, which is cut at `longest`."""
    values, vectors = np.linalg.eigh(fisher)
    radii = np.minimum(np.sqrt(2 * c / np.maximum(values, 1e-100)), longest)
    return np.asarray((vectors * radii) @ vectors.T @ around)


def kl_contour(family: Family, theta: Floats, c: float, bounds: Floats) -> list[Floats]:
    """The curves on which KL(p_θ ‖ ·) = c, as far as a little beyond the bounds.

    They are traced on rings round the Fisher ellipse, so the grid suits any c. Along a spoke,
    √KL is nearly straight, so few rings are needed.
    """
    low, high = bounds.reshape(2, 2).T[..., None]
    spokes = ellipse(family.fisher(theta), c, (bounds[1] - bounds[0]) / 2)
    walls = np.where(spokes > 0, high + (high - low) / 8, low - (high - low) / 8)
    in_view = (abs(walls - theta[:, None]) / np.maximum(abs(spokes), 1e-100)).min(axis=0)
    room = np.minimum(family.room(theta, spokes), in_view) * (1 - 1e-6)
    rings = np.append(0, np.geomspace(0.35, 3, 13))
    rings = np.append(rings, [3.7, 4.6, 6, 8, 11, 16, 25, 50])[:, None]
    d = spokes[:, None] * (-room * np.expm1(-rings / room))  # rings crowd up to an edge
    heights = np.sqrt(np.nan_to_num(family.kl(theta, d), nan=1e6, posinf=1e6))
    x, y = theta[:, None, None] + d
    lines = contours(x, y, heights, [c**0.5])
    if family.swappable:  # The rings are too coarse for the far loop, which mirrors the near one.
        sides = [np.sign(line @ (1, -1)) == np.sign(theta @ (1, -1)) for line in lines]
        if all(side.all() or not side.any() for side in sides):
            near = [line for line, side in zip(lines, sides, strict=True) if side.all()]
            return near + [line[:, ::-1] for line in near] if near else lines
    return lines


def contours(x: Floats, y: Floats, z: Floats, levels: list[float]) -> list[Floats]:
    """Polylines, each n × 2."""
    generator = contour_generator(x, y, z, line_type=LineType.Separate)
    return [np.asarray(line) for level in levels for line in generator.lines(level)]


def view_of(family: Family, *thetas: Floats) -> list[tuple[float, float]]:
    """Each parameter's usual stretch of axis, doubled until these points are on it."""
    views = []
    for parameter, values in zip(family.parameters, np.transpose(thetas), strict=True):
        low, high = parameter.view
        needed = max(1.0, values.max() / high, values.min() / low if low else 0)
        factor = float(2 ** np.ceil(np.log2(needed)))
        views.append((low * factor, high * factor))
    return views


def theta_at_pointer(
    family: Family, pointer: Floats, *thetas: Floats, times: float = 1
) -> tuple[float, ...] | None:
    """The θ under the pointer, if there is one: in view, and rounded for a hand calculation,
    more finely where the plot is magnified so many `times`."""
    low, high = np.transpose(view_of(family, *thetas))
    finer = extra_digits(times)
    grain = (0.01 if (high - low).max() < 2 else 0.05) / 10**finer
    inside = np.clip(pointer[: len(low)], low + grain, high - grain)
    theta = (np.round(inside / grain) * grain).round(2 + finer)
    return tuple((theta + 0.0).tolist()) if family.contains(theta) else None


def extra_digits(times: float) -> int:
    """How many more decimals a pointer can tell apart on a plot magnified so many times."""
    return int(np.ceil(np.log10(times / 2)))


def kl_range(kls: Floats) -> tuple[float, float]:
    """The least KL and the greatest, counting a shift out of range as infinitely different."""
    kls = np.where(np.isnan(kls), np.inf, kls)
    return float(kls.min()), float(kls.max())
