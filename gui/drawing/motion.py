"""Short eased motion between steps. It moves shapes only: numbers are always the real state's."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from lectern.engine.arrays import Floats

T = TypeVar("T")
SHADES = 12  # of a cross-fade. More cannot be told apart, and each repaints a whole plot.


class Motion:
    """What one panel last showed, so that a step can set off from there, even in mid-flight."""

    def __init__(self) -> None:
        self.progress = 1.0
        self.moves = False  # something was drawn in this step that is not where it was
        self._fades = False
        self._origins: dict[str, Any] = {}
        self._shown: dict[str, Any] = {}

    @property
    def eased(self) -> float:
        return self.progress**2 * (3 - 2 * self.progress)

    @property
    def moment(self) -> float | None:
        """A value that differs whenever motion would make the panel look different."""
        return self.progress if self.moves else self._shade if self._fades else None

    def begin(self) -> None:
        self._origins, self._shown, self.progress = self._shown, {}, 0.0
        self.moves = self._fades = False

    def fade(self, key: str, shown: T) -> tuple[T | None, float]:
        """What was there before the step, while it still shows, and how much of the new does."""
        before = self._swap(key, shown)
        if before is None or before is shown or self._shade == 1:
            return None, 1
        self._fades = True
        return before, self._shade

    def enter(self, key: str, origin: ArrayLike) -> None:
        """Where something glides from, if the last step did not show it."""
        self._origins.setdefault(key, np.asarray(origin, float))

    def glide(self, key: str, target: ArrayLike, snap: float | Floats) -> Floats:
        shown = np.asarray(target, float)
        origin = self._swap(key, shown)
        if origin is None or origin.shape != shown.shape or origin.tobytes() == shown.tobytes():
            return shown
        with np.errstate(invalid="ignore"):
            remaining = (origin - shown) * (1 - self.eased)
        remaining = np.where(np.isfinite(remaining), remaining, 0)
        if isinstance(snap, np.ndarray) or snap:
            remaining[(abs(remaining).reshape(len(shown), -1) < snap).all(axis=1)] = 0
        self.moves |= bool(remaining.any())
        shown = self._shown[key] = np.asarray(shown + remaining)
        return shown

    @property
    def _shade(self) -> float:
        return round(self.eased * SHADES) / SHADES

    def _swap(self, key: str, shown: Any) -> Any:
        """Note what is shown now. Returns what was shown before the step, while it still moves."""
        self._shown[key] = shown
        return self._origins.get(key) if self.progress < 1 else None
