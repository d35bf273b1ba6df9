"""Why semi-supervised EM never lowers ℓ, a line at a time."""

from functools import cached_property
from typing import Any

import numpy as np

from ...core.demo import Edit, State
from ...core.derivation import Sides, reported
from ...core.scripted import ScriptedDemo
from ...core.settings import Changes
from ..data.dataset import Dataset, load
from ..maths.bound import Problem
from ..settings import REACH, EMSettings, ProofSettings


class ProofDemo(ScriptedDemo[ProofSettings, Dataset, State]):
    settings_type = ProofSettings
    phases = (
        "objective",
        "weighted",
        "jensen",
        "gap",
        "bayes",
        "touch",
        "top",
        "above",
        "higher",
        "level",
        "climbs",
    )

    def __init__(self, settings: ProofSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self.cloud = cloud = data.cloud(EMSettings(reveal=settings.reveal, seed=settings.seed))
        x, given = cloud.xy[:, cloud.labels < 0], cloud.labelled
        labelled = cloud.xy[:, given], cloud.labels[given]
        self.problem = Problem(x, *labelled, settings.alpha, settings.other)
        self.log_w = self.problem.log_posterior(settings.old)
        self.new = self.problem.m_step(self.log_w)
        self.example = int(np.hypot(x[0] + 0.5, x[1] - 1).argmin())  # a point to work out

    @classmethod
    def prepare(cls, settings: ProofSettings) -> Dataset:
        return load(EMSettings(dataset="pair", points=settings.points, data_seed=settings.seed))

    def edit(self, state: State, edit: Edit) -> State | Changes | tuple[State, Changes]:
        if edit.name == "iterate":
            return {"old": float(np.clip(self.new, *REACH))}
        return super().edit(state, edit)

    @cached_property
    def lines(self) -> dict[str, Sides]:
        """Each side is worked out as it is written, so that their agreeing shows something."""
        problem, log_w, new = self.problem, self.log_w, self.new
        theta, old, w = self.settings.theta, self.settings.old, np.exp(self.log_w)
        ell, ell_old, ell_new = problem.objective([theta, old, new]).tolist()
        bound, bound_old, bound_new = problem.bound([theta, old, new], log_w).tolist()
        labels, labels_old = problem.labelled_term([theta, old]).tolist()
        p = np.exp(problem.log_joint(problem.x, theta))
        summed = np.log(p.sum(axis=0)).sum() + labels
        weighted = np.log((w * (p / w)).sum(axis=0)).sum() + labels
        kl = (w * (log_w - problem.log_posterior(theta))).sum()
        cancelled = (w * problem.log_evidence(old)).sum() + labels_old
        return {
            "objective": Sides(ell, "=", summed),
            "weighted": Sides(summed, "=", weighted),
            "jensen": Sides(weighted, "≥", bound),
            "gap": Sides(ell - bound, "=", kl),
            "bayes": Sides(bound_old, "=", cancelled),
            "touch": Sides(cancelled, "=", ell_old),
            "top": Sides(problem.top(log_w), "=", new),
            "above": Sides(ell_new, "≥", bound_new),
            "higher": Sides(bound_new, "≥", bound_old),
            "level": Sides(bound_old, "=", ell_old),
            "climbs": Sides(ell_new, "≥", ell_old),
        }

    def report(self, state: State) -> dict[str, Any]:
        shown = {name: self.lines[name] for name in self.phases[: state.iteration + 1]}
        return {"old": self.settings.old, "new": self.new, **reported(shown)}
