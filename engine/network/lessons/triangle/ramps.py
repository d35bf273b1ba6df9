"""ReLU units as ramps over the plane, and their sum as a landscape that the threshold cuts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel
from ....plots.extent import Extent
from ....plots.plot import Plot
from ....plots.shapes import Sides
from ....text.numbers import lowered, number
from ...drawing.shading import NEGATIVE, UNIT_COLOURS

# Where a step along x₁, along x₂ and upwards goes on the slide, each as a share of its whole range
SEEN_AS = np.array([[1, -0.14], [0.22, 0.64], [0, 0.22]])
FLAT = np.array([1.0, 0, 0])  # a height of 1 everywhere, as (bias, x₁, x₂)


@dataclass(frozen=True, eq=False)
class Ramps:
    """The output's z is Σ weights × max(0, lines · (1, x₁, x₂)) − threshold.

    A polygon is its corners × (1, x₁, x₂).
    """

    lines: Floats  # units × (bias, x₁, x₂), in the data's own units
    weights: Floats
    threshold: float
    extent: Extent

    def heights(self, places: Floats) -> Floats:
        """Places × units: what each ramp adds."""
        heights: Floats = self.weights * np.maximum(places @ self.lines.T, 0)
        return heights

    @cached_property
    def floor(self) -> Floats:
        left, right, bottom, top = self.extent
        return np.array([(1, left, bottom), (1, right, bottom), (1, right, top), (1, left, top)])

    @cached_property
    def faces(self) -> list[tuple[Floats, Floats]]:
        """The flat pieces of the sum: each polygon, and its height as (bias, x₁, x₂)."""
        faces: list[tuple[Floats, Floats]] = [(self.floor, np.zeros(3))]
        for line, weight in zip(self.lines, self.weights, strict=True):
            halves = [(_within(polygon, -line), height) for polygon, height in faces]
            if line.any():
                halves += [(_within(polygon, line), low + weight * line) for polygon, low in faces]
            faces = [face for face in halves if len(face[0]) > 2]
        return faces

    def cuts(self) -> Iterator[tuple[int | None, Floats]]:
        """The pieces of the boundary: the unit that makes each alone, if one does, and its ends."""
        for polygon, height in self.faces:
            level = self.threshold * FLAT - height
            below = _within(polygon, level)
            ends = below[abs(below @ level) < 1e-9 * (1 + abs(level).sum())]
            if len(ends) == 2:
                yield self._alone(polygon), ends

    def _alone(self, polygon: Floats) -> int | None:
        """The unit that is on there, if just one is."""
        on = np.flatnonzero(self.heights(polygon.mean(axis=0)))
        return int(on[0]) if len(on) == 1 else None

    @cached_property
    def _span(self) -> tuple[float, float]:
        """The heights that are drawn. What lies beyond is cut away."""
        reach = 2.2 * max(abs(self.threshold), 0.5)
        return -reach * (self.threshold < 0 or self.weights.min() < 0), reach

    def draw_edges(self, plot: Plot) -> None:
        """On the plane: the boundary, in the colour of the unit that makes it."""
        for unit, ends in self.cuts():
            if unit is not None:
                plot.lines([ends[:, 1:]], UNIT_COLOURS[unit], 12)

    def draw(self, panel: Panel) -> None:
        """The ramps one under another, and their sum beside them."""
        card, units = panel.diagram(), len(self.lines)
        for unit, (line, weight) in enumerate(zip(self.lines, self.weights, strict=True)):
            plot = self._stage(card, (0.125, unit / units, 0.34, (unit + 1) / units))
            on = _within(self.floor, line)
            self._draw_face(plot, on, weight * line, UNIT_COLOURS[unit], propped=True)
            sign = "−" if weight < 0 else "+" if unit else ""
            words = f"{sign} {number(abs(weight), 1)} a{lowered(unit + 1)}".strip()
            y = (unit + 0.5) / units
            card.text(0.12, y, words, UNIT_COLOURS[unit], 26, "right", bold=True, room=0.12)
        card.text(0.365, 0.5, "=", size=44, align="centre", bold=True)

        plot = self._stage(card, (0.39, 0, 1, 1))
        level = self.threshold * FLAT
        for polygon, height in self.faces:  # what lies under the threshold, filled as with water
            if len(under := _within(polygon, level - height)) > 2:
                _fill(plot, self._seen(under, level), NEGATIVE, 0.3)
        for polygon, height in sorted(self.faces, key=lambda face: -face[0][:, 2].mean()):
            alone = self._alone(polygon)
            self._draw_face(plot, polygon, height, "rule" if alone is None else UNIT_COLOURS[alone])
        sheet = self._seen(self.floor, level)
        plot.lines([sheet[[0, 1, 2, 3, 0]]], NEGATIVE, 3, dashed=True)
        plot.lines((self._seen(ends, level) for _, ends in self.cuts()), "ink", 6)
        words, (x, y) = f"threshold {number(self.threshold, 2)}", sheet[2]
        plot.text(x, y, words, NEGATIVE, 24, "right", bold=True, shift=(-6, -44), plate="card")

    def _stage(self, card: Plot, area: Sides) -> Plot:
        """A part of the card, with the plane lying in it."""
        corners = np.vstack([self._seen(self.floor, each * FLAT) for each in self._span])
        x, y = zip(corners.min(axis=0), corners.max(axis=0), strict=True)
        plot = card.inset(x, y, style="diagram", aspect="equal", area=area, margin=(4, 2, 4, 2))
        ground = self._seen(self.floor, 0 * FLAT)
        _fill(plot, ground, "back", 1)
        plot.lines([ground[[0, 1, 2, 3, 0]]], "rule", 2)
        return plot

    def _draw_face(
        self, plot: Plot, polygon: Floats, height: Floats, colour: str, propped: bool = False
    ) -> None:
        """A flat piece, in bands that deepen with height. If `propped`, it stands on posts."""
        low, high = self._span
        polygon = _within(_within(polygon, high * FLAT - height), height - low * FLAT)
        if len(polygon) < 3 or not height.any():
            return
        for level in (low + share * (high - low) for share in (0, 0.25, 0.5, 0.75)):
            if len(band := _within(polygon, height - level * FLAT)) > 2:
                _fill(plot, self._seen(band, height), colour, 0.3)
        seen, ground = self._seen(polygon, height), self._seen(polygon, 0 * FLAT)
        plot.lines([np.vstack([seen, seen[:1]])], colour, 3)
        if propped:
            _fill(plot, ground, "muted", 0.3)
            plot.lines(np.stack([ground, seen], axis=1), "muted", 2)

    def _seen(self, places: Floats, height: Floats) -> Floats:
        """Where these places of a flat surface lie on the slide."""
        whole, (low, high) = self.extent, self._span
        across = (places[:, 1:] - (whole.left, whole.bottom)) / (whole.width, whole.height)
        up = (places @ height)[:, None] / (high - low)
        seen: Floats = across @ SEEN_AS[:2] + up * SEEN_AS[2]
        return seen


def _fill(plot: Plot, corners: Floats, colour: str, alpha: float) -> None:
    plot.polygon(corners[:, 0], corners[:, 1], colour, alpha)


def _within(polygon: Floats, line: Floats) -> Floats:
    """The part of a convex polygon where line · (1, x₁, x₂) ≥ 0."""
    z, kept = (polygon @ line).tolist(), []
    if min(z, default=0) >= 0 or max(z) < 0:
        return polygon if z and z[0] >= 0 else polygon[:0]
    for i, corner in enumerate(polygon):
        if (z[i - 1] < 0) != (z[i] < 0):
            kept.append(corner + z[i] / (z[i] - z[i - 1]) * (polygon[i - 1] - corner))
        if z[i] >= 0:
            kept.append(corner)
    return np.reshape(kept, (-1, 3))
