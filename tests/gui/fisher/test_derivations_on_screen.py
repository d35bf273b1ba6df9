"""The derivations in the real window: handles change every line, and the curtain hides the next."""

import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.gui.drawing import strokes
from tests.engine.fisher import reading


def values(app):
    return [(line.left_value, line.right_value) for line in app.frame.caption.lines]


def at_end(app, name):
    app.open("fisher", name)
    app.seek(10**6)
    return values(app)


def changed(app, before):
    return [old != new for old, new in zip(before, values(app), strict=True)]


def drag_grip(app, card, grip, x, y):
    app.drag(app.grips(card)[grip], app.axes(card).point(x, y))


def test_dragging_the_points_together_closes_the_gap(app):
    at_end(app, "jensen")
    assert values(app)[-1] == ("0.938", "0.000")
    app.drag(app.grips(1)[0], app.axes(1).point(1, 0))
    assert set(values(app)) == {("0.000", "0.000")}
    assert "merged" in app.frame.caption.sentence


def test_merged_points_can_be_pulled_apart_by_hand(app):
    app.open("fisher", "jensen")
    app.seek(6)
    app.drag(app.grips(2)[1], app.axes(2, 2).point(0.3, 0.5))
    assert app.run.settings.q == pytest.approx([0.3, 0.7])
    assert "apart" in app.frame.caption.sentence


def test_a_border_changes_every_line_of_the_chain_rule_and_can_leave_another(app):
    before, strips = at_end(app, "chain-proof"), app.axes(2, 1)
    app.drag(strips.point(0.4, 0.5), strips.point(0.9, 0.5))
    assert app.run.settings.p[:3] == pytest.approx((0.6, 0, 0.1))
    assert all(changed(app, before))
    app.drag(strips.point(0.6, 0.5), strips.point(0.65, 0.5))
    assert app.run.settings.p[:3] == pytest.approx((0.6, 0.05, 0.05))


def test_the_counts_move_the_optimum_and_theta_does_not(app):
    before = at_end(app, "loss")
    drag_grip(app, 1, 0, 4, 1)
    assert changed(app, before) == [True, True, True, False, True]
    before = values(app)
    drag_grip(app, 2, 5, 5, 6)
    assert app.run.settings.counts[5] == 6
    assert all(changed(app, before))


def test_theta_slides_and_the_mean_score_stays_0(app):
    before, sliders = at_end(app, "score-proof"), app.axes(2, 2)
    app.drag(sliders.point(1, 0.5), sliders.point(2.1, 0.5))
    assert changed(app, before) == [False] * 3 + [True] * 4


def test_d_changes_every_line_of_the_expansion(app):
    before = at_end(app, "taylor")
    drag_grip(app, 1, 0, -0.34, 0)
    assert app.run.settings.size == pytest.approx(-0.2)
    assert all(changed(app, before))


def test_d_walks_round_the_ellipse_and_the_budget_changes_every_line(app):
    before = at_end(app, "direction")
    square, theta = app.grips()[0], app.axes().point(*reading.marker(app.run, "budget"))
    app.drag(square, (square + theta) / 2)
    assert app.run.settings.c == pytest.approx(0.005, abs=3e-4)
    assert sum(changed(app, before)) == len(before) - 1  # g = λId* whatever c is
    app.seek(6)
    assert "touches" in app.frame.caption.sentence
    drag_grip(app, 0, 1, *reading.line(app.run, "budget", colour=colours.FISHER)[:, 45])
    assert reading.marker(app.run, "gain")[0] == pytest.approx(90, abs=3)
    assert "gains more than this one" in app.frame.caption.sentence


def test_the_wasted_bits_go_when_q_is_made_p(app):
    at_end(app, "codes")
    assert app.count(colours.KL, card=1) > 3000
    app.press("Make Q equal P")
    assert "wasted = 0.000" in reading.words(app.run, "totals")
    assert app.count(colours.KL, card=1) < 1500  # its two labels


def test_the_curtain_asks_for_a_line_before_it_gives_it(app):
    app.open("fisher", "taylor")
    app.key("PageDown", 3)
    app.view.player.curtain = True
    app.key("PageDown")
    asked = app.run.caption.lines[-1]
    assert (asked.rule, asked.right_value) == ("The score ∇ log p has mean 0", "?")
    app.key("PageDown")
    assert (app.run.caption.lines[-1].rule, values(app)[-1][1]) == (asked.rule, "0.0301")


def test_the_areas_of_the_chain_rule_zoom(app):
    app.open("fisher", "chain-proof")
    app.seek(5)
    card = app.view.slide.cards[1]
    whole = app.pixels(1)
    app.wheel(card.plots.drawn[0].rect.center(), 5)
    assert app.run.settings.zoom_of("areas")[2] > 1
    assert (app.pixels(1) != whole).any()


def test_between_two_steps_d_stays_on_the_ellipse(app):
    app.open("fisher", "direction")
    app.seek(2)
    slide, card, theme = app.view.slide, app.view.slide.cards[0], app.view.theme
    x, y = reading.line(app.run, "budget", colour=colours.FISHER)
    halfway = app.axes().point(x[30], y[30])  # 60° of the 120° that it walks
    slide.begin_motion()
    slide.set_progress(0.5)
    marks = card.marks(frame_of(app.frame.stage.seek(3)).live, theme, handout=False)
    places = [mark.values[:2] for mark in marks if mark.draw is strokes.marker]
    assert pytest.approx((halfway.x(), halfway.y())) in places
