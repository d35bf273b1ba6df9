"""What the lessons on a whole mixture share: the points, the gestures on them, and the report."""

from abc import abstractmethod
from typing import Any, TypeVar

import numpy as np

from ..arrays import Floats
from ..core.lesson import Lesson, Versus
from ..core.settings import Changes
from ..core.state import State
from ..errors import LecternError
from ..plots.controls import Edit
from ..text.numbers import count
from .data.dataset import Dataset, load, pairs
from .drawing import chosen_alpha
from .fitting import EMState, Fitter
from .outputs import OUTPUTS
from .settings import MOST_COMPONENTS, EMSettings

T = TypeVar("T", bound=State)

ANOTHER_START = {"Another start": Edit("restart")}
AS_IN_THE_COURSE = {"start": "split", "tolerance": 1e-3}  # whatever would suit the table
WITHOUT_LABELS = Versus(
    {"reveal": 0, "alpha": 0}, lambda run: "With labels" if run.fitter.guided else "Without labels"
)


class MixtureLesson(Lesson[T]):
    settings: EMSettings
    data: Dataset
    outputs = OUTPUTS

    def __init__(self, settings: EMSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self.fitter = Fitter(settings, data)

    @classmethod
    def prepare(cls, settings: EMSettings) -> Dataset:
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
        if edit.name not in ("inspect", "label", "place", "paint", "erase"):
            raise LecternError(f"This lesson has nothing to {edit.name}.")
        at, reach = np.reshape(edit.values, (2, 2, 1))
        if edit.name == "place":
            return {"painted": settings.painted + edit.values[:2]}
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
    def notices(self) -> tuple[str, ...]:
        data, notices = self.data, []
        if (classes := len(data.points.classes)) > MOST_COMPONENTS:
            notices.append(
                f"There are {classes} classes, but EM takes at most {MOST_COMPONENTS} components."
            )
        if not self.settings.painted:
            notices += [
                f"{name} is constant, so it tells no clusters apart." for name in data.constant
            ]
        if data.left_out:
            notices.append(f"Fitted, but too far out to be drawn: {count(data.left_out, 'point')}.")
        fitter = self.fitter
        asked = fitter.settings.reveal and fitter.settings.uses_labels
        if asked and not data.classes_hidden and not fitter.sample.m_tilde:
            notices.append("No labels are hidden, so there are none to reveal.")
        return tuple(notices)

    def with_alpha(self, score: str) -> str:
        """A run's score, followed by α if Lectern chose it."""
        alpha = chosen_alpha(self.fitter)
        return f"{score} · {alpha}" if alpha else score

    @property
    def file_notices(self) -> tuple[str, ...]:
        settings, notices = self.settings, self.data.points.notices
        own_means = settings.means and settings.means != tuple(self.preset.get("means", ()))
        if settings.start != "drag" and (own_means or settings.weights or settings.covariances):
            notices += ("Starting means, weights and covariances are used only with start=drag.",)
        return notices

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


def _sprayed(at: Floats, reach: Floats, seed: int) -> tuple[float, ...]:
    """One point somewhere under the brush."""
    offset = np.random.default_rng(seed).standard_normal((2, 1)) / 2
    return tuple((at + reach * offset).ravel().tolist())
