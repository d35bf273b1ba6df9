"""Points stand out from their ground, and the wrong ones are ringed."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from lectern.engine.network.drawing.plane import WRONG
from lectern.engine.network.drawing.shading import BEHIND_POINTS
from lectern.engine.network.settings import MOST_CLASSES
from lectern.engine.plots.colours import CLASS_COLOURS, CLASS_RGB, rgb_of
from lectern.gui.drawing.theme import DARK, LIGHT
from tests.engine.network.drawn import plane_in


def contrast(one, other):
    """As WCAG defines it."""
    shares = np.array([one, other]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    low, high = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return high / low


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=lambda theme: theme.name)
def test_every_class_has_three_to_one_against_every_ground(theme):
    card = np.array(rgb_of(theme.card))
    grounds = [card, *(card + BEHIND_POINTS * (CLASS_RGB[:MOST_CLASSES] - card))]
    for colour in CLASS_COLOURS[:MOST_CLASSES]:
        shade = rgb_of(theme.on_map(colour))
        assert min(contrast(shade, ground) for ground in grounds) >= 3.1, colour


@pytest.mark.parametrize("points", [60, 4000])
def test_on_the_slide_orange_points_stand_out_from_orange_ground(app, points):
    app.open("network", "by-hand")
    app.set("activation", "sigmoid")
    app.set("points", points)
    app.press("Reveal the solution")
    axes, xy = app.panel().axes, plane_in(app.run).view.training.xy
    point = xy[:, np.hypot(*(xy - 3.3)).argmin()]
    ground = app.colour_at(axes.point(1.55, 2.55))  # in the empty margin beyond the long edge
    assert ground[0] > ground[2] + 30 and contrast(app.colour_at(axes.point(*point)), ground) >= 3


def test_a_point_is_ringed_until_it_is_right(app):
    app.open("network", "by-hand")
    app.set("points", 30)
    wrong = plane_in(app.run).wrong
    at = app.panel().axes.point(*wrong[:, wrong.sum(axis=0).argmax()])

    def ringed():
        rays = np.outer(np.exp(1j * np.arange(8) * np.pi / 4), range(10, 16))
        seen = [[app.colour_at(at + QPointF(z.real, z.imag)) for z in ray] for ray in rays]
        return (np.max(seen, axis=2).min(axis=1) < 150).all()

    assert ringed()
    app.press("Reveal the solution")
    assert not ringed() and not plane_in(app.run).wrong.size


def test_the_rings_and_their_key_wait_until_few_points_are_wrong(app):
    app.open("network", "triangle")
    for step, ringed in ((0, False), (400, True)):
        app.seek(step)
        assert (plane_in(app.run).wrong is not None) == ringed
        assert (WRONG in app.run.panel.note) == ringed
