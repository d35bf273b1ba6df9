"""Square images of digits, as points with a coordinate for each pixel: ours, or the user's."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from ....arrays import Floats, Ints
from ....assets import ASSETS
from ....core.setting_types import AUTO
from ....errors import LecternError
from ....files.refusals import quoted
from ....files.tables.table import Column, Points, Table
from ....plots.extent import Extent
from ....text.numbers import count
from ...data.examples import Examples
from ...data.inputs import Inputs
from .settings import DigitsSettings

DIGITS = tuple("1234567890")  # in the outputs' order: the course labels the digit 0 as 10
LAYOUT = "Give X, with a square image on each row, and y, with labels 1…10 or 0…9."


@dataclass(frozen=True, eq=False)
class Pixels(Inputs):
    """An input for each pixel, divided by the value of white."""

    def of(self, xy: Floats) -> Floats:
        inputs = np.ones((xy.shape[1], len(xy) + 1))
        np.divide(xy.T, self.spread.T, out=inputs[:, 1:])
        return inputs


def load_digits(settings: DigitsSettings) -> Examples:
    points = digits_in(settings.source, settings.label) if settings.source else _shipped()
    pixels, n = points.xy.shape
    white = settings.white
    if white == AUTO:
        largest = max(points.xy.max(), -points.xy.min())
        white = largest if largest > 2 else 1
    held_out = np.zeros(n, bool)
    held_out[np.random.default_rng(settings.data_seed).permutation(n)[: int(n * settings.test)]] = 1
    inputs = Pixels((), np.zeros((pixels, 1)), np.full((pixels, 1), white, float))
    return Examples(points, held_out, Extent(0, 1, 0, 1), True, inputs)


def digits_in(table: Table, label: str = "") -> Points:
    columns, labels = _pixels_and_labels(table, label)
    if len(columns) < 4 or math.isqrt(len(columns)) ** 2 != len(columns):
        found = count(len(columns), "column")
        raise LecternError(f"{table.name} has {found} of pixels, which make no square. {LAYOUT}")
    pixels, y = np.array([column.values for column in columns]), _numbers(labels)
    whole = np.isfinite(pixels).all(axis=0) & ~np.isnan(labels.values)
    if not whole.any():
        raise LecternError(f"{table.name} has no image with every pixel and a label. {LAYOUT}")
    if not _are_digits(y[whole]):
        raise LecternError(f"The labels {quoted(labels.name)} of {table.name} do not fit. {LAYOUT}")
    notices = table.notices
    if skipped := int((~whole).sum()):
        notices += (f"Skipped {count(skipped, 'image')} with a missing pixel or label.",)
    return Points(pixels[:, whole], _outputs(y[whole]), DIGITS, notices=notices)


def holds_digits(table: object, expected: bool) -> bool:
    """Whether a table holds labelled images. Any four columns make a square, so unless digits are
    `expected` it must have at least 8 × 8 pixels and three classes."""
    if not isinstance(table, Table) or len(table.columns) <= (9 if expected else 64):
        return False
    try:
        points = digits_in(table)
    except LecternError:
        return False
    return expected or (len(points.xy) >= 64 and len(np.unique(points.labels)) > 2)


def bare_digits(table: Table, label: str) -> Table:
    """The images and their labels, with none of the file's other columns or words."""
    points = digits_in(table, label)
    pixels = (Column(f"x{i}", values) for i, values in enumerate(points.xy, 1))
    return Table(table.name, (*pixels, Column("y", points.labels + 1.0)))


@cache
def _shipped() -> Points:
    with np.load(ASSETS / "digits.npz") as file:
        return Points(file["X_times_255"].T / 255, _outputs(file["digits"]), DIGITS)


def _pixels_and_labels(table: Table, label: str) -> tuple[list[Column], Column]:
    """Pixels are the columns whose names differ only in a number. Labels are another, or an end."""
    columns = table.columns
    stems = [re.sub(r"\d+", "", column.name) for column in columns]
    stem = Counter(stems).most_common(1)[0][0]
    alike = [each for each, own in zip(columns, stems, strict=True) if own == stem]
    if wanted := label or table.target:
        candidates = [each for i, each in enumerate(columns, 1) if wanted in (each.name, str(i))]
        if not candidates:
            raise LecternError(f"{table.name} has no column {quoted(wanted)}. {LAYOUT}")
    else:
        candidates = [each for each in columns if each not in alike]
        if not candidates and math.isqrt(len(alike)) ** 2 == len(alike):
            raise LecternError(f"{table.name} has no labels. {LAYOUT}")
    labels = max(candidates or (columns[-1], columns[0]), key=_digits_among)
    return [each for each in alike if each is not labels and not each.levels], labels


def _digits_among(column: Column) -> int:
    """How many different digits a column holds, or 0 if it holds anything else."""
    found = np.unique(_numbers(column)[~np.isnan(column.values)])
    return len(found) if _are_digits(found) else 0


def _numbers(column: Column) -> Floats:
    """A column of labels as numbers. One such as "7" may have been saved as text."""
    if not column.levels:
        return column.values
    named = np.array([float(word) if word.isdecimal() else np.nan for word in column.levels])
    return named.take(np.nan_to_num(column.values).astype(int))


def _are_digits(y: Floats) -> bool:
    return bool(np.isin(y, range(10)).all() or np.isin(y, range(1, 11)).all())


def _outputs(y: Floats) -> Ints:
    outputs: Ints = (y.astype(int) - 1) % 10
    return outputs
