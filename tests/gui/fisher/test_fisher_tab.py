"""The KL and Fisher tab in the real window, worked with keys and the pointer."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from lectern.engine.fisher import colours
from lectern.engine.fisher.lessons import LAB
from lectern.engine.plots.shapes import Box, Line
from lectern.gui.drawing import strokes
from lectern.gui.drawing.fonts import text_width
from tests.engine.fisher import reading
from tests.engine.shapes import drawn, panel_named


def near(app, at, colour):
    return abs(app.colour_at(at) - list(bytes.fromhex(colour[1:]))).max() < 25


@pytest.mark.parametrize("lesson", [lesson.name for lesson in LAB.lessons])
def test_a_clicker_goes_forward_and_back_to_the_same_picture(app, lesson):
    app.open("fisher", lesson)
    before, formula = app.pixels(), app.frame.caption.formula
    app.key("PageDown", 3)
    assert app.frame.caption.formula != formula
    assert (app.pixels() != before).any()
    app.key("PageUp", 3)
    assert (app.pixels() == before).all()
    app.seek(10**6)
    assert app.run.state.stop
    assert not app.message


def test_the_gaussian_case_opens_on_its_published_numbers(app):
    app.open("fisher")
    assert r"\lit{0.183243}" in app.frame.caption.formula
    assert r"\lit{0.375000}" in app.frame.caption.formula
    axes = app.axes()
    assert near(app, axes.point(0.5**0.5, 0.183243), colours.KL)
    assert near(app, axes.point(0.5**0.5, 0.375), colours.FISHER)


def test_the_size_of_d_its_direction_and_theta_are_dragged(app):
    app.open("fisher")
    plot = app.axes()
    app.drag(plot.point(0.4, 0.1), plot.point(-0.2, 0.1))
    assert reading.marker(app.run, "shift")[0] == pytest.approx(-0.2, abs=0.005)
    plane = app.axes(2)
    app.drag(plane.point(0.6, 1.6), plane.point(0.5, 1))
    assert app.frame.caption.title == "Exact"
    assert reading.marker(app.run, "shift", fill=colours.KL)[1] == pytest.approx(0.125, abs=0.005)
    app.drag(plane.point(0, 1), plane.point(-0.5, 0.5))
    assert app.run.settings.theta == (-0.5, 0.5)
    assert reading.marker(app.run, "shift", fill=colours.KL)[1] == pytest.approx(0.5, abs=0.02)
    assert app.axes(2).extent == plane.extent


def test_reverse_kl_and_the_log_view_appear_on_request(app):
    app.open("fisher")
    assert app.count(colours.REVERSE, card=0) < 20
    app.set("reverse", True)
    assert app.count(colours.REVERSE, card=0) > 1000
    app.set("log_axes", True)
    assert "gap: slope 3.00" in reading.words(app.run, "shift")
    assert app.count(colours.PLAIN, card=0) > 1500


def test_shifts_out_of_range_are_shaded(app):
    app.open("fisher")
    app.set("family", "bernoulli")
    shaded = app.axes().point(-0.4, 0.9)
    assert near(app, shaded, app.view.theme.faint)
    app.click(shaded)
    assert app.frame.caption.title == "Out of range"


def test_a_theta_out_of_range_leaves_the_picture_and_says_why(app):
    app.open("fisher")
    app.set("theta", "0, -1")
    assert "out of range" in app.message
    assert reading.shift_of(app.run)[0].tolist() == [0, 1]


def test_a_bar_dragged_to_zero_makes_kl_infinite(app):
    app.open("fisher", "entropy")
    app.key("PageDown", 5)
    axes = app.axes()
    app.drag(axes.point(1.2, 0.3), axes.point(1.2, -0.03))
    assert app.run.settings.q[1] == 0
    assert r"\lit{∞}" in app.frame.caption.formula
    assert app.count(colours.KL, card=1) > 1000
    app.press("Make Q equal P")
    assert r"\lit{0.000}" in app.frame.caption.formula


def test_a_cell_of_the_joint_table_is_dragged(app):
    app.open("fisher", "chain")
    app.seek(5)
    cell = app.axes(0, 5).point(0.5, 0.5)  # in the first row of Q
    app.drag(cell, cell - QPointF(0, 80))
    assert app.run.settings.q[0] == pytest.approx(0.28)
    whole, first, second = (each.xy[0] for each in drawn(app.run, "totals", Box, radius=0))
    assert (first[1], second[1]) == pytest.approx((second[0], whole[1]))


def texts_on(card):
    """The left and right edges of each text on a card, by its words."""
    marks = (mark for mark in card._marks if mark.draw is strokes.text)
    found = (mark.values for mark in marks)
    return {words: (x, x + text_width(words, *face)) for x, _, words, face, _ in found}


@pytest.mark.parametrize("compared", [False, True])
@pytest.mark.parametrize("p", [[0.97, 0.01, 0.01, 0.01], [0.25] * 4])
def test_the_labels_of_a_total_keep_apart_and_inside_their_card(app, p, compared):
    app.open("fisher", "codes")
    app.set("p", str(p))
    app.seek(7)
    if compared:
        app.key("V")
    assert len(app.frame.runs) == 1 + compared
    app.settle(motion=True)
    card = app.view.slide.cards[-2]
    entropy, kl = (
        next(edges for words, edges in texts_on(card).items() if words.startswith(label))
        for label in ("entropy", "KL")
    )
    assert entropy[1] < kl[0] < kl[1] < card.area.right()


@pytest.mark.parametrize("family", ["poisson", "bernoulli-logit"])
def test_theta_lines_up_in_both_plots_however_wide_their_ticks(app, family):
    app.open("fisher", "likelihood")
    app.set("family", family)
    app.set("samples", 2000)
    app.seek(2)
    upper, lower = (plot.rect for plot in app.view.slide.cards[0].plots.drawn)
    assert (upper.left(), upper.right()) == pytest.approx((lower.left(), lower.right()))


def test_theta_is_dragged_along_the_likelihood(app):
    app.open("fisher", "likelihood")
    app.key("PageDown", 2)
    axes, height = app.axes(0, 3), reading.marker(app.run, "profiles")[1]
    app.drag(axes.point(8, height), axes.point(2, height))
    assert app.run.state.theta == 2
    assert near(app, axes.point(*reading.marker(app.run, "profiles")), colours.Q)


def test_theta_and_the_contour_are_dragged(app):
    app.open("fisher", "shape")
    app.key("PageDown", 2)
    axes = app.axes()
    app.drag(axes.point(0, 1), axes.point(-0.5 / 3, 1 + 0.5 / 3))  # it is magnified three times
    axes = app.axes()
    app.drag(axes.point(0, 1.5), axes.point(-0.05, 1.5))
    assert app.run.settings.theta == (-0.5, 1.5)
    assert app.run.settings.c == pytest.approx(0.045, abs=0.001)
    assert near(
        app, app.axes().point(*reading.line(app.run, "shape", colour=colours.KL)[:, 13]), colours.KL
    )


def test_a_click_moves_theta_and_leaves_c_alone(app):
    app.open("fisher", "shape")
    app.key("PageDown", 2)
    app.click(app.axes().point(0.5 / 3, 1 + 0.5 / 3))
    assert (app.run.settings.theta, app.run.settings.c) == ((0.5, 1.5), 0.04)


def test_zoomed_in_the_ground_pans_and_a_handle_is_dragged_finely(app):
    app.open("fisher", "likelihood")
    app.key("PageDown", 2)
    app.wheel(app.axes(0, 3).point(8, -140), 15)
    axes, zoom = app.axes(0, 3), app.run.settings.zoom
    height = sum(axes.extent[2:]) / 2
    app.drag(axes.point(8, height), axes.point(7.987, height))
    assert app.run.state.theta == pytest.approx(7.987, abs=0.001)
    assert app.run.settings.zoom == zoom
    app.drag(axes.point(7.8, height), axes.point(7.85, height))
    assert app.run.state.theta == pytest.approx(7.987, abs=0.001)
    assert app.run.settings.zoom[0] < zoom[0]


def test_newtons_boundary_is_drawn_along_the_natural_one(app):
    app.open("fisher", "logistic")
    app.key("PageDown", 3)
    before = app.count(app.view.theme.ink, card=0)
    app.key("PageDown")
    _, natural, newton = drawn(app.run, "boundary", Line)
    assert newton.xy == pytest.approx(natural.xy)
    assert app.count(app.view.theme.ink, card=0) > before + 500


def test_a_click_sets_where_both_climbers_start(app):
    app.open("fisher", "natural")
    axes = app.axes()
    app.click(axes.point(1.5, 2.5))
    app.key("PageDown", 8)
    natural, plain = (reading.path(app.run, name) for name in ("natural", "plain"))
    assert natural[0].tolist() == plain[0].tolist() == [1.5, 2.5]
    assert len(natural) == 3
    assert near(app, axes.point(*natural[-1]), colours.FISHER)


def test_your_own_table_is_fitted(app, reference):
    app.open("fisher")
    app.open_file(reference / "tables/ex2data1.txt")
    app.play_to_end()
    assert "−25.161" in app.frame.caption.formula
    assert panel_named(app.run, "costs").note == "natural: 89.0% right"
    assert app.count(colours.FISHER, card=0) > 1500


@pytest.mark.parametrize("lesson", [lesson.name for lesson in LAB.lessons])
def test_every_lesson_has_curves_to_save(app, lesson):
    app.open("fisher", lesson)
    for step in (0, 10**6):
        app.seek(step)
        tables = [panel.numbers() for panel in app.run.panels]
        assert any(len(table) > 1 for table in tables)
        assert all(len(set(map(len, table.values()))) <= 1 for table in tables)


def test_saved_curves_are_not_cut_off_at_the_top_of_the_plot(app):
    app.open("fisher", "shift")
    table = reading.numbers(app.run, "shift")
    d = table["size of d"] / 2**0.5
    assert table["KL"] == pytest.approx(np.log(1 + d) + (1 + d**2) / (2 * (1 + d) ** 2) - 0.5)
    assert table["quadratic"] == pytest.approx(1.5 * d**2)
