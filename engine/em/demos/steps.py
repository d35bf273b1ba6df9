"""The demo behind most lessons: one mixture, fitted a half-step at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from ..arrays import Floats
from ..core.demo import Demo, Edit
from ..core.history import History
from ..core.settings import Changes, Settings
from ..core.showing import Caption
from ..text.formulas import text
from . import captions
from .constraints import eigenvalues
from .dataset import Dataset, load
from .fitting import EMState, Fitter
from .gestures import changes_for
from .picture import Illustrator, MixturePicture
from .results import summary
from .settings import EMSettings
from .units import FURTHEST

S = TypeVar("S", bound=EMSettings)
_CURVES = ("iteration", "objective", "bound", "narrowest", "revealed")  # then each mean's x and y


class Steps(Demo[S, Dataset, EMState], Generic[S]):
    settings_type: ClassVar[type[Settings]] = EMSettings

    def __init__(self, settings: S, data: Dataset) -> None:
        super().__init__(settings, data)
        self.fitter = Fitter(settings, data)
        self.illustrator = Illustrator(self.fitter, data)

    @classmethod
    def prepare(cls, settings: S) -> Dataset:
        return load(settings)

    def start(self) -> EMState:
        return self.fitter.start()

    def step(self, state: EMState) -> EMState:
        return self.fitter.step(state)

    def resume(self, state: EMState) -> EMState:
        return self.fitter.resume(state)

    def edit(self, state: EMState, edit: Edit) -> EMState | Changes:
        if edit.name != "move":
            return changes_for(edit, self.settings, self.fitter.cloud)
        j, *to = edit.values
        x, y = self.data.units.standard(np.array(to)[:, None]).clip(-FURTHEST, FURTHEST).ravel()
        mixture = list(state.mixture)
        if j < len(mixture):  # the run beside this one may have more components
            # An emptied component would never win a point, wherever it was put.
            weight = max(mixture[int(j)].weight, 0.01)
            mixture[int(j)] = replace(mixture[int(j)], weight=weight, mean=(float(x), float(y)))
        total = sum(each.weight for each in mixture)
        scaled = tuple(replace(each, weight=each.weight / total) for each in mixture)
        return self.fitter.edited(state, scaled)

    @property
    def curves(self) -> tuple[str, ...]:
        return *_CURVES, *(f"mean {j + 1} {axis}" for j in range(self.settings.k) for axis in "xy")

    def measure(self, state: EMState) -> Sequence[float]:
        bound = state.objective if state.phase == "E" else np.nan
        if state.phase == "M" and state.assigned_by:
            bound = self.fitter.bound(state.mixture, state.assigned_by)
        narrowest = min(eigenvalues(each.covariance)[0] for each in state.mixture)
        half_steps = state.iteration + 0.5 * (state.phase == "E")
        means = self.data.units.means(state.mixture).ravel()
        renumbered = state.revealed + 2 * (state.phase == "rescue")  # trails begin where it rises
        return half_steps, state.objective, bound, narrowest, renumbered, *means

    @property
    def pace(self) -> float:
        return self.settings.pace

    @property
    def notices(self) -> tuple[str, ...]:
        if self.settings.reveal and not self.data.classes_hidden:
            return *self.data.notices, "No labels are hidden, so there are none to reveal."
        return self.data.notices

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def caption(self, state: EMState) -> Caption:
        return captions.caption(self.fitter, state, self.illustrator.agreement(state.mixture))

    def compare(self, state: EMState, other: Self, other_state: EMState) -> Caption:
        if not (state.stop and other_state.stop):
            if not (state.stop or other_state.stop):
                runs = (other.fitter, other_state), (self.fitter, state)
                return captions.beside(self.caption(state), runs)
            going = other.caption(other_state) if state.stop else self.caption(state)
            done, busy = ("right", "left") if state.stop else ("left", "right")
            ending = (self._outcome(state) if state.stop else other._outcome(other_state))[0]
            return replace(going, sentence=f"The {done} has stopped: {ending}. The {busy} goes on.")
        (left, left_sum), (right, right_sum) = other._outcome(other_state), self._outcome(state)
        return replace(
            self.caption(state),
            title="Both have stopped",
            sentence=f"On the left, {left}. On the right, {right}.",
            formula=rf"{text('left: ')} {left_sum} \quad\quad {text('right: ')} {right_sum}",
        )

    def picture(self, state: EMState, history: History) -> MixturePicture:
        trails = self._trails(history) if self.settings.trails else None
        return self.illustrator.picture(state, trails)

    def report(self, state: EMState) -> dict[str, Any]:
        return summary(self.fitter, self.data, state)

    def shown(self, state: EMState) -> tuple[Fitter, EMState]:
        """The fit that is exported."""
        return self.fitter, state

    def _outcome(self, state: EMState) -> tuple[str, str]:
        return captions.outcome(self.fitter, state, self.illustrator.agreement(state.mixture))

    def _trails(self, history: History) -> Floats:
        """Since the components were last renumbered, and thinned where they move least."""
        renumbered = np.flatnonzero(np.diff(history["revealed"]) > 0)
        rows = history.rows[renumbered[-1] + 1 if len(renumbered) else 0 :, len(_CURVES) :]
        if len(rows) > 60:
            rows = rows[np.unique(np.geomspace(1, len(rows), 60).round().astype(int)) - 1]
        return rows.T.reshape(self.settings.k, 2, -1)
