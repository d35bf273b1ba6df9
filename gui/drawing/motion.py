"""Short eased motion between steps. It moves shapes only: numbers are always the real state's."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lectern.engine.arrays import Floats


class Motion:
    """What one panel last showed, so that a step can set off from there, even in mid-flight."""

    def __init__(self) -> None:
        self.progress = 1.0
        self.moves = False  # something was drawn in this step that is not where it was
        self._origins: dict[str, Any] = {}
        self._shown: dict[str, Any] = {}

    @property
    def eased(self) -> float:
        return self.progress**2 * (3 - 2 * self.progress)

    def begin(self) -> None:
        self._origins, self._shown, self.progress, self.moves = self._shown, {}, 0.0, False

    def glide(self, key: str, target: ArrayLike) -> Floats:
        shown = np.asarray(target, float)
        origin = self.swap(key, shown)
        if (
            origin is not None
            and origin.shape == shown.shape
            and origin.tobytes() != shown.tobytes()
        ):
            self.moves = True
            with np.errstate(invalid="ignore"):
                between = origin + (shown - origin) * self.eased
            shown = self._shown[key] = np.where(np.isfinite(between), between, shown)
        return shown

    def swap(self, key: str, shown: Any) -> Any:
        """Note what is shown now. Returns what was shown before the step, while it still moves."""
        self._shown[key] = shown
        return self._origins.get(key) if self.progress < 1 else None
