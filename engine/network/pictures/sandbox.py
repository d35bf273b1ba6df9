"""Any network on any data: the plane, and the diagram. The lessons add to this."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ..demos.sandbox import SandboxDemo
from ..demos.training import TrainingState
from ..maths.propagation import Propagations
from .diagram import Diagram, diagram_of
from .focus import focus_of
from .plane import Plane, plane_of, tipping_levels, unit_lines
from .view import View

NEARLY_RIGHT = 0.97


@dataclass(frozen=True, eq=False)
class SandboxPicture:
    plane: Plane
    diagram: Diagram


class SandboxPictures(Pictures[SandboxDemo, TrainingState]):
    always_circles = False  # and not only while a pass follows the point
    tips_from = 0.0  # the accuracy from which the tipping lines are drawn

    def __init__(self, demo: SandboxDemo) -> None:
        super().__init__(demo)
        self.passes = Propagations(demo.network, np.float32)  # pixels need no more precision

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> SandboxPicture:
        demo, theta = self.demo, state.theta
        examples, settings = demo.examples, demo.settings
        view = View.of(examples, settings.zoom)
        lines = partial(unit_lines, demo.network, theta, examples.inputs, view.extent)
        tipping = settings.lines == "both" and state.accuracy >= self.tips_from
        circles = demo.training.m and (demo.route or self.always_circles)
        plane = replace(
            plane_of(examples, view, self.passes, theta, settings.unit),
            switches=lines([0.0] * demo.network.sizes[1]) if settings.lines != "none" else (),
            tips=lines(tipping_levels(demo.network, theta)) if tipping else (),
            circled=demo.walkthrough(state).xy[:, 0] if circles else None,
        )
        if state.phase == "moved":
            theta = demo.walkthrough(state).moved
            after = plane_of(examples, view, self.passes, theta, settings.unit)
            plane = replace(after, former=plane.boundary, circled=plane.circled)
        diagram = diagram_of(examples, view, self.passes, theta)
        if demo.progress(state):
            diagram = replace(diagram, focus=focus_of(demo.walkthrough(state)))
        return SandboxPicture(plane, diagram)


class TrianglePictures(SandboxPictures):
    tips_from = NEARLY_RIGHT  # until the edges have formed, they would be three lines at random


@dataclass(frozen=True, eq=False)
class OneVsAllPicture(SandboxPicture):
    h: Floats  # at the circled point


class OneVsAllPictures(SandboxPictures):
    always_circles = True

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> OneVsAllPicture:
        picture, demo = super().picture(state, history), self.demo
        h = demo.walkthrough(state).passed.h[:, 0] if demo.training.m else np.empty(0)
        return OneVsAllPicture(picture.plane, picture.diagram, h)
