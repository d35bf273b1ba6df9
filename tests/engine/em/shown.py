"""Reads a mixture off a slide."""

from functools import cached_property

import numpy as np

from lectern.engine.core.frame import frame_of
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import CLASS_COLOURS
from tests.engine.shapes import drawn, every_shape


def ending(stage):
    frame = frame_of(stage.seek(10_000))
    assert frame.finished
    return frame


class Shown:
    """What one run's first plot of points has on it, and the fit that it is drawn from."""

    def __init__(self, run):
        self.run, self.lesson = run, run.panel.run.lesson
        charts = (each.picture for each in run.panels if isinstance(each.picture, shapes.Chart))
        self._chart = next(
            c for c in charts if any(type(s) is shapes.Cloud for s in every_shape(c))
        )

    def all(self, kind):
        return [each for each in every_shape(self._chart) if type(each) is kind]

    @property
    def means(self):
        return np.array([each.xy[:, 0] for each in self.all(shapes.Badge)])

    @property
    def dots(self):
        return self.all(shapes.Cloud)[0].dots

    @property
    def marks(self):
        """The labels of the points that are drawn large."""
        marked = (each for each in self.all(shapes.Markers) if each.fill and each.edge == "ink")
        return np.array([CLASS_COLOURS.index(m.fill) for m in marked for _ in m.xy.T], int)

    @property
    def circled(self):
        """Where the point is that is worked out."""
        rings = [each for each in self.all(shapes.Markers) if not each.fill]
        return (self.all(shapes.Pie) or rings)[0].xy[:, 0]

    @property
    def shares(self):
        return np.array(self.all(shapes.Pie)[0].shares)

    def curve(self, panel, colour):
        """The longest line of this colour."""
        lines = drawn(self.run, panel, shapes.Line, colour=colour)
        return max((each.xy for each in lines), key=np.size)

    @cached_property
    def report(self):
        return self.lesson.report(self.run.state)

    weights = property(lambda self: np.array(self.report["weights"]))
    covariances = property(lambda self: self.report["covariances"])
    objective = property(lambda self: self.report["objective"])

    @property
    def agreement(self):
        fitter, fit = self.lesson.shown_fit(self.run.state)
        return fitter.agreement(fit)


def picture(stage):
    return Shown(frame_of(stage).live)
