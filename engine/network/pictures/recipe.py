"""The recipe's pictures: the one network, and beside it what each step has to show."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ..demos.recipe import RecipeDemo
from ..demos.training import TrainingState
from .focus import Focus, backwards, forwards
from .sandbox import SandboxPicture, SandboxPictures


@dataclass(frozen=True, eq=False)
class RecipePicture(SandboxPicture):
    reaches: tuple[float, ...]  # each matrix's ε
    slopes: Floats | None  # D and the secants, 2 × parameters, while the check is on show


class RecipePictures(SandboxPictures):
    demo: RecipeDemo

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> RecipePicture:
        demo, picture, slopes = self.demo, super().picture(state, history), None
        plane, diagram = picture.plane, picture.diagram
        if state.phase == "start":  # there are no weights yet
            plane = replace(plane, shading=np.zeros_like(plane.shading), boundary=[], wrong=None)
            thetas = [np.zeros_like(theta) for theta in diagram.thetas]
            diagram = replace(diagram, thetas=thetas, focus=Focus(sizes=True))
        elif state.phase in ("forward", "cost", "backward"):
            walk, last = demo.walkthrough(state), len(diagram.thetas)
            forward = replace(forwards(walk.passed, last), layer=last)
            focuses = {"forward": forward, "cost": replace(forward, target=walk.y[:, 0])}
            focuses["backward"] = replace(backwards(walk.passed, walk.y, 1), layer=1)
            focus = focuses[state.phase]
            plane, diagram = replace(plane, circled=walk.xy[:, 0]), replace(diagram, focus=focus)
        elif state.phase in ("random", "check", "check off"):
            diagram = replace(diagram, focus=Focus())
        if state.phase == "check":
            check = demo.check(state)
            slopes = np.stack([check.gradient, check.numerical])[:, ~check.kinks]
        return RecipePicture(plane, diagram, demo.network.reaches, slopes)
