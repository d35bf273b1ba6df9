"""Shapes, as the one view turns them into marks and works their controls."""

from dataclasses import dataclass

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from lectern.api import Edit, LecternError, Lesson
from lectern.engine.core.frame import frame_of
from lectern.engine.core.lab import Lab
from lectern.engine.core.stage import Stage
from lectern.gui.drawing import strokes
from lectern.gui.drawing.theme import DARK, LIGHT
from lectern.gui.slide.card import Card
from lectern.gui.slide.panel import Pointer

pytestmark = pytest.mark.usefixtures("qapp")


@dataclass(frozen=True)
class At:
    x: float


def drawn(draw, step=0, **settings):
    """The run of a lesson whose x goes 0, 1, 2, … and whose one plot is drawn so."""

    class Counting(Lesson):
        def start(self):
            return At(0.0)

        def step(self, state):
            return At(state.x + 1)

        def draw(self, state, slide):
            draw(slide.plot("Plot", x=(0, 10), y=(0, 10)), state.x)

    return frame_of(Stage.open(Lab("own", (Counting,), ""), Counting, settings).seek(step)).live


def card_of(run, theme=LIGHT):
    card = Card(0, 0, area=QRectF(0, 0, 800, 600))
    card.marks(run, theme, handout=False)
    return card


def markers(card, run, theme=LIGHT):
    return [mark.values for mark in card.marks(run, theme, False) if mark.draw is strokes.marker]


def test_a_shape_glides_from_its_like_and_a_new_one_just_appears():
    def draw(plot, x):
        if x:
            plot.marker(9, 9, "green")
        plot.marker(2 + 4 * x, 5, "blue")

    card, after = card_of(drawn(draw)), drawn(draw, 1)
    card.motion.begin()
    card.motion.progress = 0.5
    new, moving = (card.view.axes.data(QPointF(x, y)) for x, y, *_ in markers(card, after))
    assert new == pytest.approx((9, 9)) and moving == pytest.approx((4, 5))


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_role_follows_the_theme(theme):
    run = drawn(lambda plot, x: plot.marker(5, 5, "ink"))
    ((*_, style),) = markers(card_of(run, theme), run, theme)
    assert style[0] == theme.ink


def test_a_zoom_narrows_the_view_that_a_lesson_draws_for():
    run = drawn(lambda plot, x: plot.marker([5, 9], [5, 9]), zooms={"panel 1": [0.5, 0.5, 5]})
    assert run.picture.view == pytest.approx((4, 6, 4, 6))
    assert len(markers(card_of(run), run)) == 1


def test_a_grip_keeps_its_distance_from_the_pointer_and_wins_over_a_pad():
    def draw(plot, x):
        plot.pad(Edit("ground"))
        plot.grip(5, 5, Edit("point", (7,)))

    view, run = card_of(run := drawn(draw)).view, run
    start, end = (view.axes.point(*xy) + QPointF(10, 0) for xy in ((5, 5), (2, 8)))
    assert view.press(Pointer(start, start), run) is None
    edit = view.drag(Pointer(end, start), run)
    assert (edit.name, edit.values) == ("point", pytest.approx((7, 2, 8)))
    assert view.press(Pointer(end, end), run).name == "ground"


def test_points_that_are_not_numbers_are_left_out():
    run = drawn(lambda plot, x: plot.marker([1, np.nan, np.inf], [1, 2, 3]))
    assert len(markers(card_of(run), run)) == 1


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda plot, x: plot.line([1, 2], [1, 2, 3]), "as many of one"),
        (lambda plot, x: plot.line([1], [1], "mauve"), "no colour 'mauve'"),
        (lambda plot, x: plot.trail("x"), "pair of numbers"),
        (lambda plot, x: plot.inset(colour="red"), "no option 'colour'"),
    ],
)
def test_a_slip_in_drawing_is_named(draw, words):
    with pytest.raises(LecternError, match=words):
        drawn(draw)
