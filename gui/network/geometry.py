"""Where a network's units and weights lie in its diagram, and which one is under the pointer."""

import math
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.network.edits import Weight
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of

LEAST_PITCH = 24  # a layer that would be tighter than this is folded into several columns
TIGHT = 1.16  # the pitch of such a layer, in units
LARGEST_UNIT, LARGEST_INPUT = 112, 72
TALL = 380  # from this height on, the layers' names and sizes get a line each
MOST_EDGES = 150  # between two layers; more would be a blur, and are shown as a matrix


def distances(segments: ArrayLike, at: QPointF) -> Floats:
    """The distance from a point to each segment, a row of x₁, y₁, x₂, y₂."""
    ends = np.reshape(segments, (-1, 4))
    along, towards = ends[:, 2:] - ends[:, :2], (at.x(), at.y()) - ends[:, :2]
    share = np.clip((along * towards).sum(1) / (np.square(along).sum(1) + 1e-9), 0, 1)
    gaps: Floats = np.hypot(*(towards - share[:, None] * along).T)
    return gaps


class Layout:
    """The units, as squares or as discs, between the +1 nodes above and the sizes below."""

    def __init__(self, sizes: tuple[int, ...], area: QRectF, discs: bool) -> None:
        node = min(max(area.height() / 10, 32), 54)
        self.lines = 2 if area.height() >= TALL else 1  # of names and sizes
        area = area.adjusted(0, node + 4, 0, -30 * self.lines)
        self.sizes, self.area = sizes, area
        folds, sides = _arrange(sizes, area, LARGEST_UNIT if discs else LARGEST_INPUT)
        widths = [side * (TIGHT * (fold - 1) + 1) for side, fold in zip(sides, folds, strict=True)]
        self.gap = (area.width() - sum(widths)) / (len(sizes) - 1)

        self.units: list[list[QRectF]] = []
        self.blocks: list[QRectF] = []
        left = area.left()
        for units, fold, side, width in zip(sizes, folds, sides, widths, strict=True):
            height = math.ceil(units / fold)
            pitch = min(area.height() / height, max(1.9 * side, 30) if fold == 1 else TIGHT * side)
            top = area.center().y() - (pitch * (height - 1) + side) / 2
            places = (divmod(unit, height) for unit in range(units))
            boxes = [
                QRectF(left + TIGHT * side * i, top + pitch * j, side, side) for i, j in places
            ]
            self.units.append(boxes)
            self.blocks.append(QRectF(left, top, width, pitch * (height - 1) + side))
            left += width + self.gap

        self.edges: dict[int, Floats] = {}  # rows × columns × (x₁, y₁, x₂, y₂)
        self.biases: dict[int, QRectF] = {}  # the +1 node before each matrix that has edges
        self.tables: dict[int, QRectF] = {}
        for matrix, (before, after) in enumerate(pairwise(self.units)):
            if max(folds[matrix : matrix + 2]) == 1 and len(before) * len(after) <= MOST_EDGES:
                top = max(before[0].top() - 1.6 * node, area.top() - node - 4)
                self.biases[matrix] = QRectF(before[0].center().x() - node / 2, top, node, node)
                join = _spokes if discs else _fans
                self.edges[matrix] = join([self.biases[matrix], *before], after)
            else:
                self.tables[matrix] = self._table(matrix)

    def between(self, matrix: int) -> float:
        return self.blocks[matrix].right() + self.gap / 2

    def cell(self, weight: Weight) -> QRectF:
        table = self.tables[weight.matrix]
        width = table.width() / (self.sizes[weight.matrix] + 1)
        height = table.height() / self.sizes[weight.matrix + 1]
        corner = table.topLeft() + QPointF(width * weight.column, height * weight.row)
        return QRectF(corner.x(), corner.y(), width, height)

    def unit_at(self, at: QPointF) -> tuple[int, ...]:
        for layer, boxes in enumerate(self.units):
            for unit, box in enumerate(boxes):
                if box.contains(at):
                    return layer, unit
        return ()

    def weight_at(self, at: QPointF) -> Weight | None:
        for matrix, table in self.tables.items():
            if table.contains(at):
                columns, rows = self.sizes[matrix] + 1, self.sizes[matrix + 1]
                column = int((at.x() - table.left()) / table.width() * columns)
                row = int((at.y() - table.top()) / table.height() * rows)
                return Weight(matrix, min(row, rows - 1), min(column, columns - 1))
        for matrix, edges in self.edges.items():
            gaps = distances(edges, at)
            if gaps.min() < 9 and not self.unit_at(at):
                return Weight(matrix, *divmod(int(gaps.argmin()), edges.shape[1]))
        return None

    def _table(self, matrix: int) -> QRectF:
        width = min(self.gap * 0.76, 22 * (self.sizes[matrix] + 1))
        height = min(self.area.height() * 0.86, 22 * self.sizes[matrix + 1])
        centre = self.between(matrix), self.area.center().y()
        return QRectF(centre[0] - width / 2, centre[1] - height / 2, width, height)


def layout_for(sizes: tuple[int, ...], area: QRectF, discs: bool = False) -> Layout:
    """The very same one while nothing changes, so that what depends on it can be reused."""
    return _layout(sizes, bounds_of(area), discs)


@lru_cache(maxsize=16)
def _layout(sizes: tuple[int, ...], bounds: Bounds, discs: bool) -> Layout:
    return Layout(sizes, rect_of(bounds), discs)


def _arrange(sizes: tuple[int, ...], area: QRectF, inputs: float) -> tuple[list[int], list[float]]:
    """Each layer's number of columns and its units' side, folded so that units are largest."""

    def within(rows: int) -> tuple[list[int], list[float]]:
        folds = [math.ceil(units / rows) for units in sizes]
        slot = area.width() / (sum(folds) + (len(sizes) - 1) * (1.2 if max(folds) == 1 else 1.6))
        heights = (math.ceil(units / fold) for units, fold in zip(sizes, folds, strict=True))
        sides = [min(0.82 * area.height() / tall, 0.9 * slot, LARGEST_UNIT) for tall in heights]
        sides = [min(side, 1.7 * min(sides)) for side in sides]
        return folds, [min(sides[0], inputs), *sides[1:]]

    if max(sizes) * LEAST_PITCH <= area.height():
        return within(max(sizes))
    # Inputs and outputs keep one column each, so that every one has its name beside it.
    choices = range(max(sizes), max(sizes[0], sizes[-1], 8) - 1, -1)
    return max(map(within, choices or [max(sizes)]), key=lambda each: min(each[1]))


def _spokes(before: list[QRectF], after: list[QRectF]) -> Floats:
    """Edges from rim to rim, on the line through two discs' centres."""
    sources, targets = (
        np.array([(box.center().x(), box.center().y(), box.width() / 2) for box in boxes])
        for boxes in (before, after)
    )
    sources, targets = sources[None], targets[:, None]
    along = (targets - sources)[..., :2]
    along /= np.linalg.norm(along, axis=-1, keepdims=True)
    starts = sources[..., :2] + along * sources[..., 2:]
    return np.concatenate([starts, targets[..., :2] - along * targets[..., 2:]], axis=-1)


def _fans(before: list[QRectF], after: list[QRectF]) -> Floats:
    """Edges that fan out along a unit's side, so that each can be told from the next."""

    def spread(box: QRectF, index: int, others: list[QRectF]) -> float:
        return box.center().y() + box.height() * 0.6 * ((index + 0.5) / len(others) - 0.5)

    edges = [
        (source.right(), spread(source, i, after), target.left(), spread(target, j, before))
        for (i, target), (j, source) in product(enumerate(after), enumerate(before))
    ]
    return np.reshape(edges, (len(after), len(before), 4))
