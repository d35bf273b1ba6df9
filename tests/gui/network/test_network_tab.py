"""The tab in the real window, worked with clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPointF, Qt

from lectern.engine.network.data.shapes import TRIANGLE_EDGES
from lectern.engine.network.drawing.shading import NEGATIVE, POSITIVE, UNIT_COLOURS
from lectern.engine.network.edits import Weight
from lectern.engine.network.lessons import LAB
from lectern.engine.plots.colours import rgb_of
from lectern.engine.plots.controls import Hover
from lectern.engine.plots.shapes import Arrow, Line, Markers, Text
from lectern.gui.drawing.theme import LIGHT
from lectern.gui.network.focus import ERROR
from lectern.gui.network.painting import ERASE
from lectern.gui.network.weights import spot
from tests.engine.network.drawn import diagram_in, plane_in
from tests.engine.shapes import drawn


def is_bluish(app, x, y):
    red, _, blue = app.colour_at(app.panel().axes.point(x, y))
    return blue > red


def test_the_first_lesson_learns_the_triangle(app):
    assert app.frame.stage.lesson.name == "triangle" and app.run.state.accuracy < 0.5
    app.play_to_end()
    assert app.run.state.accuracy == 1
    assert is_bluish(app, 1.1, 1.2) and not is_bluish(app, 3.9, 0.1)
    for colour in (*UNIT_COLOURS[:3], *map(LIGHT.on_map, (NEGATIVE, POSITIVE)), LIGHT.ink):
        assert app.count(colour, card=0) > 600


def test_every_lesson_paints_something_new_in_every_panel(app):
    for lesson in LAB.lessons:
        app.open("network", lesson.name)
        app.seek(0)
        cards = range(len(app.view.slide.cards))
        before = [app.pixels(card) for card in cards]
        app.seek(15)
        changed = [not np.array_equal(app.pixels(card), before[card]) for card in cards]
        assert not app.message
        assert all(changed[lesson.name == "forward" :]), lesson.name  # its plane stays still


def test_the_course_triangle_trains_to_100_percent(app, reference):
    app.open_file(reference / "tables" / "triangle.csv")
    app.play_to_end()
    assert app.frame.stage.lesson.name == "sandbox" and app.run.state.accuracy == 1


def test_hovering_over_a_unit_shows_its_map_large(app):
    app.seek(800)
    app.hover(app.panel(1).layout.units[1][2].center())
    assert app.run.panel.title == "Unit a₃⁽²⁾"
    assert app.colour_at(app.panel().axes.point(1.1, 1.2)).min() > 250  # where that unit is off
    app.hover(app.panel().axes.point(2, 2))
    assert plane_in(app.run).enlarged == ()


def test_hovering_over_a_class_shows_its_output_large(app):
    app.open("network", "one-vs-all")
    _, tile = [*app.panel(1).controls(Hover)][2]
    app.hover(tile.rect.center())
    assert app.run.panel.title == "Output for 2"
    app.hover(app.axes().rect.center())
    assert app.run.panel.title == "Decision boundary"


@pytest.mark.parametrize(
    ("hidden", "weight"),
    [("3", Weight(1, 0, 1)), ("3", Weight(0, 2, 0)), ("32, 32", Weight(1, 20, 9))],
)
def test_any_weight_can_be_typed_and_dragged(app, hidden, weight):
    app.set("hidden", hidden)
    at, before = spot(app.panel(1).layout, weight), app.run.state.theta

    def value():
        return diagram_in(app.run).thetas[weight.matrix][weight[1:]]

    app.click(at)
    app.type(app.window.focusWidget(), "-2.5")
    assert value() == -2.5 and (app.run.state.theta != before).sum() == 1
    app.drag(at, at - QPointF(0, 80))
    assert value() == pytest.approx(-0.5, abs=0.05)


def test_points_are_painted_and_erased_with_the_mouse(app):
    app.open("network", "sandbox")
    app.set("dataset", "blank")
    panel = app.panel()
    for label, y in ((0, 2), (1, -2)):
        app.click(panel.chips[label].center())
        app.drag(panel.axes.point(-2, y), panel.axes.point(2, y))
    painted = np.reshape(app.run.settings.painted, (-1, 3))
    assert painted[:, 1] == pytest.approx([2] * 5 + [-2] * 5, abs=0.03)
    assert painted[:, 2].tolist() == [0] * 5 + [1] * 5
    app.click(panel.axes.point(0, 2), Qt.MouseButton.RightButton)
    app.click(panel.chips[ERASE].center())
    app.click(panel.axes.point(0, -2))
    assert len(app.run.settings.painted) == 8 * 3
    app.play_to_end()
    assert is_bluish(app, 0, 3) and not is_bluish(app, 0, -3)


def test_the_triangle_is_built_by_dragging_rings(app):
    app.open("network", "by-hand")
    panel = app.panel()
    for unit, ends in enumerate([((0.5, 1), (0.5, 3)), ((3, 0.5), (1, 0.5)), ((1, 3), (3, 1))]):
        for ring, end in enumerate(ends):
            rings = drawn(app.run, "handles", Markers, edge=UNIT_COLOURS[unit])
            app.drag(panel.axes.point(*rings[ring].xy[:, 0]), panel.axes.point(*end), moves=2)
    assert app.run.state.accuracy == 1
    app.click(panel.axes.point(*drawn(app.run, "handles", Arrow)[2].xy[:, 1]))
    assert app.run.state.accuracy < 0.6
    app.press("Reveal the solution")
    assert np.array_equal(diagram_in(app.run).thetas[0], TRIANGLE_EDGES)
    app.drag(panel.axes.point(0.5, 2.5), panel.axes.point(1, 2.5))
    assert diagram_in(app.run).thetas[0][0] == pytest.approx([1, -1, 0], abs=0.02)


def test_a_clicked_point_goes_forward_and_its_error_comes_back(app):
    app.open("network", "backprop")
    xy, circled = plane_in(app.run).view.training.xy[:, 30], plane_in(app.run).circled
    app.click(app.panel().axes.point(*xy))
    assert diagram_in(app.run).focus.values[0].tolist() == xy.tolist()
    app.key("PageDown", 3)
    assert app.frame.caption.title == "The cost" and app.count(ERROR, card=1) == 0
    app.click(app.panel().axes.point(*circled))
    app.key("PageDown", 3)
    assert app.frame.caption.title == "Backward pass, layer 2"
    edges = app.panel(1).layout.edges[1][0, 1:]
    purple = rgb_of(ERROR)

    def thickness(edge):
        line = QLineF(*edge)
        at, normal = line.pointAt(0.75), line.normalVector().unitVector()
        across = (at + QPointF(normal.dx(), normal.dy()) * step for step in range(-18, 19))
        return sum(app.colour_at(each).tolist() == purple for each in across)

    carried = abs(diagram_in(app.run).focus.carried[1][0])
    widths = np.array([thickness(edge) for edge in edges])
    assert widths == pytest.approx(carried * widths.max() / carried.max(), abs=3)
    assert widths.max() > 10


def test_the_network_has_the_room_until_the_boundary_moves(app):
    app.open("network", "backprop")
    plane, network = app.view.slide.cards
    assert network.area.width() > 2 * plane.area.width()
    app.seek(15)
    assert plane.area.width() > network.area.width() and plane_in(app.run).former


def test_a_planted_bug_is_marked_in_the_unrolled_vector(app):
    app.open("network", "gradient-check")
    app.press("Check them all")
    assert app.count(LIGHT.bad, card=1) == 0 < app.count(LIGHT.good, card=1)
    app.set("bug", "slope")
    assert app.count(LIGHT.bad, card=1) > 100 and app.frame.caption.title == "A bug at Θ⁽¹⁾"
    app.click(app.axes(1).point(0.01, 0.95))
    assert app.frame.caption.title == "Parameter 11"
    app.click(app.panel(2).axes.point(0.01, 1e-8))
    assert app.run.settings.epsilon == 0.01


def test_the_secants_two_ends_come_apart_when_zoomed(app):
    app.open("network", "gradient-check")
    app.seek(3)
    plot = app.view.slide.cards[0].plots.drawn[0]
    whole = app.run.picture.view
    app.wheel(plot.rect.center(), 8)
    view, (curve,) = app.run.picture.view, drawn(app.run, "section", Line, colour="ink")
    assert view.width < whole.width / 2
    assert curve.xy[0, [0, -1]] == pytest.approx(view[:2])


@pytest.mark.parametrize(("lesson", "card", "presses"), [("loop", 1, 4), ("recipe", 0, 5)])
def test_the_light_moves_down_the_steps_one_press_at_a_time(app, lesson, card, presses):
    app.open("network", lesson)
    heights = []
    for _ in range(presses + 1):
        margin = app.pixels(card)[:, 20:26]
        heights.append(np.flatnonzero((margin == rgb_of(LIGHT.highlight)).all(2).any(1)).mean())
        app.key("PageDown")
    assert (np.diff(heights) > 20).all()


def test_unrolling_goes_there_and_back(app):
    app.open("network", "unroll")

    def height():
        coloured = np.ptp(app.pixels(0), axis=2) > 25
        return np.nonzero(coloured)[0].mean()

    start = height()
    app.key("PageDown", 4)
    assert height() > start + 150
    app.key("PageDown", 3)
    assert height() == pytest.approx(start, abs=10)


def test_dead_units_are_crossed(app):
    app.open("network", "symmetry")
    app.set("activation", "relu")
    assert app.count(LIGHT.bad, card=0) > 500 and app.count(LIGHT.bad, card=1) < 20


def test_a_lucky_start_opens_with_a_click(app):
    app.open("network", "luck")
    app.seek(60)
    theta = app.frame.runs[0].state.thetas[23]
    app.hover(app.axes().point(3.5, 2.5))
    assert drawn(app.frame.runs[0], "mosaic", Text)[0].words.startswith("seed 23: ")
    app.click(app.axes().point(3.5, 2.5))
    assert app.frame.stage.lesson.name == "triangle" and app.run.settings.seed == 23
    assert app.run.state.theta == pytest.approx(theta)


def test_ten_classes_wrap_their_tools_above_the_plane(app):
    app.open("network", "sandbox")
    app.set("classes", 10)
    panel = app.panel()
    chips = list(panel.chips.values())
    assert len(chips) == 12 and all(chip.bottom() <= panel.axes.rect.top() for chip in chips)
    assert not any(a.intersects(b) for i, a in enumerate(chips) for b in chips[:i])
