"""Any network on any data, on a plane where points can be painted and erased."""

from ...core.slide import Slide
from ...core.worksheet import Topic
from ...text.claims import Claim, say_all
from ..drawing.curves import cost_panel, draw_costs
from ..drawing.painting import Painting
from ..drawing.plane import class_keys
from ..lesson import TrainingLesson
from ..settings import NEW_START
from ..training import TrainingState
from ..worksheets import WALKTHROUGH_QUESTIONS
from ..worksheets.layers import forward

HINT = "Choose a class to paint it. Hover over a unit to see it large. Click an edge to edit it."


class Sandbox(TrainingLesson):
    title = "Sandbox"
    point = "Any network on any data: built in, painted, or your own table."

    shown = ("dataset", "hidden", "activation", "optimiser", "rate", "l2")
    buttons = NEW_START
    keeps_file = True
    worksheet = Topic(forward, WALKTHROUGH_QUESTIONS)

    def draw(self, state: TrainingState, slide: Slide) -> None:
        plane = self.plane(state)
        notes = say_all(
            Claim(len(plane.view.test.colours), "hollow: test set"),
            Claim(plane.wrong is not None, "ringed: wrong"),
        )
        panel = slide.panel(plane.title, "painting", note="   ".join(notes), hint=HINT)
        plot = plane.axes(panel.plot)
        plane.draw_on(plot)
        panel.custom(Painting(plot.chart, class_keys(self.examples.points.classes)))
        self.diagram(state).draw(slide)
        draw_costs(cost_panel(slide))
