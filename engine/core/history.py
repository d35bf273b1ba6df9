"""The numbers of every step up to the cursor, for curves and trails."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..errors import LecternError

Span = tuple[float, float]
BUCKETS = 150


@dataclass(frozen=True, eq=False)
class History:
    names: tuple[str, ...]
    rows: Floats  # steps × names

    def __getitem__(self, name: str) -> Floats:
        if name not in self.names:
            raise LecternError(f"Nothing is measured as {name!r}. Use: {', '.join(self.names)}.")
        return self.rows[:, self.names.index(name)]

    def path(self, name: str) -> Floats:
        """The x and y at every step (2 × n) of a measure that is a pair."""
        if f"{name} x" not in self.names:
            raise LecternError(f"No field or measure named {name!r} is a pair of numbers.")
        return np.array([self[f"{name} x"], self[f"{name} y"]])

    @property
    def columns(self) -> dict[str, Floats]:
        return {name: self[name] for name in self.names}

    def curve(self, name: str, within: Span = (-np.inf, np.inf)) -> tuple[Floats, Floats]:
        """One column against the first, thinned so that every bucket keeps its extremes."""
        if (name, within) not in self._curves:
            x, y = self.rows[:, 0], self[name]
            known = np.isfinite(y)
            if not known.all():
                x, y = x[known], y[known]
            first, last = np.searchsorted(x, within)
            x, y = (each[max(first - 1, 0) : last + 1] for each in (x, y))
            size = 1 << (len(y) // BUCKETS).bit_length()
            if size > 2:
                blocks = y[: len(y) // size * size].reshape(-1, size)
                starts = np.arange(len(blocks)) * size
                tail = np.arange(blocks.size, len(y))
                tail = tail[[y[tail].argmin(), y[tail].argmax()]] if len(tail) else tail
                extremes = (starts + blocks.argmin(1), starts + blocks.argmax(1), tail)
                kept = np.unique(np.concatenate([*extremes, [0, len(y) - 1]]))
                x, y = x[kept], y[kept]
            self._curves[name, within] = x, y
        return self._curves[name, within]

    @cached_property
    def _curves(self) -> dict[tuple[str, Span], tuple[Floats, Floats]]:
        return {}
