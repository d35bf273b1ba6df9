"""Reads a run's panels as the class sees them."""

import numpy as np

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Label, Line, Markers, Polygon, Text
from tests.engine.shapes import drawn, panel_named


def numbers(run, panel):
    """The columns that the panel saves."""
    return panel_named(run, panel).numbers()


def view(run, panel):
    return panel_named(run, panel).picture.view


def line(run, panel, **style):
    """x and y of the one line in this style."""
    (found,) = drawn(run, panel, Line, **style)
    return found.xy


def pieces(xy):
    """A broken line's unbroken parts, each 2 × n."""
    parts = np.split(xy, np.flatnonzero(np.isnan(xy[0])), axis=1)
    return [part[:, 1:] for part in parts if part.shape[1] > 1]


def marker(run, panel, **style):
    """x and y of the uppermost marker in this style."""
    return drawn(run, panel, Markers, **style)[-1].xy[:, -1]


def words(run, panel):
    return [each.words for kind in (Text, Label) for each in drawn(run, panel, kind)]


def shift_of(run):
    """θ and d, from the handles of `shift`."""
    tail, tip = (marker(run, "handles", fill=colour) for colour in (colours.P, colours.Q))
    count = 1 if panel_named(run, "handles").picture.y.label == "I(θ)" else 2
    return tail[:count], (tip - tail)[:count]


def ellipses(run):
    """Of the last step of `shape`, each n × 2."""
    return [each.xy.T for each in drawn(run, "shape", Polygon, colour=colours.FISHER)]


def path(run, name):
    """A climber's θ after each move, in `natural`."""
    colour = colours.FISHER if name == "natural" else colours.PLAIN
    return line(run, "climb", colour=colour, grows=True).T
