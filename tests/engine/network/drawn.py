"""What a run of the network tab shows."""

from lectern.engine.network.drawing.diagram import Diagram


def lesson_in(run):
    return run.panel.run.lesson


def plane_in(run):
    return lesson_in(run).plane(run.state)


def diagram_in(run):
    """The one on the slide, if it has one."""
    drawn = (panel.picture for panel in run.panels if isinstance(panel.picture, Diagram))
    return next(drawn, None) or lesson_in(run).diagram(run.state)


def warp_in(run):
    return lesson_in(run).warped_plane(run.state.theta, plane_in(run))


def reading_in(run):
    return lesson_in(run).reading(run.state)
