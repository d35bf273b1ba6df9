"""What every demo of the lab does: load the points, take gestures on them, and report a fit."""

from abc import abstractmethod
from typing import Any, TypeVar

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, T
from ...core.settings import Changes
from ...errors import LecternError
from ..data.dataset import Dataset, load, pairs
from ..settings import EMSettings
from .fitting import EMState, Fitter

S = TypeVar("S", bound=EMSettings)


class MixtureDemo(Demo[S, Dataset, T]):
    def __init__(self, settings: S, data: Dataset) -> None:
        super().__init__(settings, data)
        self.fitter = Fitter(settings, data)

    @classmethod
    def prepare(cls, settings: S) -> Dataset:
        return load(settings)

    @abstractmethod
    def shown_fit(self, state: T) -> tuple[Fitter, EMState]:
        """The fit that is reported and exported."""

    def edit(self, state: T, edit: Edit) -> T | Changes:
        """A gesture on the points gives x, y and its reach in each direction."""
        settings, cloud = self.settings, self.fitter.cloud
        if edit.name == "restore":
            return {"painted": (), "erased": (), "marks": ()}
        if edit.name == "restart":
            return {"seed": settings.next_seed}
        if edit.name not in ("inspect", "label", "paint", "erase"):
            raise LecternError(f"This lesson has nothing to {edit.name}.")
        at, reach = np.reshape(edit.values, (2, 2, 1))
        if edit.name == "paint":
            return {"painted": settings.painted + _sprayed(at, reach, len(settings.painted))}
        distances = np.hypot(*(cloud.xy - at) / reach)
        if edit.name == "erase":
            return {"erased": settings.erased + tuple(cloud.numbers[distances <= 1].tolist())}
        if edit.name == "label" and (distances[cloud.labelled] <= 1).any():
            distances[cloud.labels < 0] = np.inf  # they are drawn on top
        nearest = int(distances.argmin())
        number = int(cloud.numbers[nearest]) if distances[nearest] <= 1 else 0
        if edit.name == "inspect":
            return {"point": 0 if number == settings.point else number}
        if not number:
            return {}
        marks = dict(pairs(settings.marks, "marks").tolist())
        marks[number] = 0 if cloud.labels[nearest] >= 0 else settings.focus + 1
        return {"marks": [each for pair in marks.items() for each in pair]}

    @property
    def pace(self) -> float:
        return self.settings.pace

    @property
    def least(self) -> dict[str, int]:
        return {"k": self.fitter.least_k}

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def report(self, state: T) -> dict[str, Any]:
        (fitter, fit), data = self.shown_fit(state), self.data
        score = fitter.agreement(fit)
        return {
            "objective": fit.objective,
            "weights": [each.phi for each in fit.mixture],
            "means": data.units.means(fit.mixture),
            "covariances": data.units.covariances(fit.mixture),
            "points": len(fitter.cloud.labels),
            "labelled": len(fitter.cloud.labelled),
            "alpha": fitter.alpha,
            "iterations": state.iteration,
            "columns": data.points.names,
            "classes": data.points.classes,
            "accuracy": score and score.accuracy,
            "on_floor": [j + 1 for j in fitter.floored(fit.mixture)],
        }


M = TypeVar("M", bound=MixtureDemo[Any, Any])


def _sprayed(at: Floats, reach: Floats, seed: int) -> tuple[float, ...]:
    """One point somewhere under the brush."""
    offset = np.random.default_rng(seed).standard_normal((2, 1)) / 2
    return tuple((at + reach * offset).ravel().tolist())
