import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from lectern.engine.em.lessons import LAB
from lectern.engine.files.tables.reader import read_table
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import CLASS_COLOURS, CLASS_RGB
from tests.engine.em.shown import Shown
from tests.engine.shapes import drawn


def on_screen(app, xy):
    return app.panel().axes.point(*xy)


def lone_point(app):
    """The point furthest from the means, where nothing else is drawn."""
    xy, means = Shown(app.run).dots.xy, Shown(app.run).means
    return xy[:, np.linalg.norm(xy.T[:, None] - means, axis=2).min(axis=1).argmax()]


def test_the_e_step_colours_the_points_and_the_m_step_moves_the_ellipses(app):
    app.open("em")
    app.seek(0)
    pink, start = app.count(CLASS_COLOURS[3], card=0), Shown(app.run).means
    app.key("PageDown")
    assert app.frame.caption.title == "E-step"
    assert app.count(CLASS_COLOURS[3], card=0) > 10 * pink
    coloured = app.pixels(0)
    app.key("PageDown")
    assert app.frame.caption.title == "M-step"
    assert not np.allclose(Shown(app.run).means, start)
    for mean, colour in zip(Shown(app.run).means, CLASS_RGB, strict=False):
        assert abs(app.colour_at(on_screen(app, mean) + QPointF(-10, 0)) - colour).max() < 12
    app.key("PageUp")
    assert np.array_equal(app.pixels(0), coloured)


def test_dragging_a_mean_moves_it_and_the_run_goes_on(app):
    app.open("em")
    app.drag(on_screen(app, Shown(app.run).means[2]), on_screen(app, (-2, 2)))
    assert Shown(app.run).means[2] == pytest.approx([-2, 2], abs=0.03)
    assert (app.run.settings.focus, app.frame.caption.next) == (2, "E-step")
    dragged = Shown(app.run).objective
    app.key("PageDown", 2)
    assert Shown(app.run).objective > dragged


def test_a_click_works_out_a_point_and_a_right_click_labels_it(app):
    app.open("em")
    point = lone_point(app)
    app.click(on_screen(app, point))
    assert Shown(app.run).circled.tolist() == point.tolist()
    assert app.run.panels[1].title.startswith("The point")
    assert app.count("#FFF0C7", card=1, tolerance=8) > 500
    table = app.view.slide.cards[1].area
    app.click(QPointF(table.center().x(), table.bottom() - 60))
    assert app.run.settings.focus == 3
    app.click(on_screen(app, point), Qt.MouseButton.RightButton)
    assert Shown(app.run).marks.tolist() == [3]
    assert abs(app.colour_at(on_screen(app, point)) - CLASS_RGB[3]).max() < 12
    app.click(on_screen(app, point), Qt.MouseButton.RightButton)
    assert not len(Shown(app.run).marks)


def test_painting_and_erasing(app):
    app.open("em", "sandbox")
    app.set("tool", "paint")
    app.drag(on_screen(app, (-2.4, 2.3)), on_screen(app, (-1.6, 2.3)), moves=6)
    assert Shown(app.run).dots.xy.shape[1] == 607
    assert Shown(app.run).dots.xy[:, 600] == pytest.approx([-2.4, 2.3], abs=0.02)
    app.set("tool", "erase")
    app.drag(on_screen(app, (-0.5, 2)), on_screen(app, (-0.5, -1)), moves=8)
    assert Shown(app.run).dots.xy.shape[1] < 600
    app.press("Clear my points and labels")
    assert Shown(app.run).dots.xy.shape[1] == 600


def test_labels_are_revealed_and_too_few_components_are_refused(app):
    app.open("em", "penguins")
    app.set("reveal", 4)
    assert np.bincount(Shown(app.run).marks).tolist() == [4, 4, 4]
    app.set("k", 2)
    assert "need 3 components" in app.message
    assert len(Shown(app.run).means) == 3


def test_dragging_along_the_slice_moves_the_mean(app):
    app.open("em", "climb")
    level = Shown(app.run).objective
    app.drag(on_screen(app, (-3, level)), on_screen(app, (4, level)))
    assert Shown(app.run).means[0] == pytest.approx([4, 0], abs=0.03)


def test_the_courses_table_plays_to_its_published_objective(app, reference):
    app.open("em")
    app.open_file(reference / "tables/ds3_train.csv")
    app.play_to_end()
    assert app.run.panels[2].note == "ℓ = −2344.61"
    assert all(app.count(colour, card=0) > 300 for colour in CLASS_COLOURS[:4])


def test_a_hundred_thousand_points_are_recoloured(app):
    app.open("em", "sandbox")
    app.set("points", 100_000)
    app.key("PageDown")
    assert all(app.count(colour, card=0) > 3000 for colour in CLASS_COLOURS[:4])


def test_every_lesson_draws_its_start_and_its_end(app):
    for lesson in LAB.lessons:
        app.open("em", lesson.name)
        start = app.pixels(0)
        app.seek(10_000)
        assert app.frame.finished
        assert not app.message
        assert (app.pixels(0) != start).any(axis=2).sum() > 2000, lesson.name


def test_the_default_label_weight_is_shown_and_can_be_had_back(app):
    app.open("em", "penguins")
    app.set("reveal", 1)
    assert "α = 1 " in app.run.panel.note
    app.set("alpha", 7)
    assert r"+ 7 \sum" in app.frame.caption.formula
    app.set("alpha", "auto")
    assert r"+ 1 \sum" in app.frame.caption.formula
    slider = app.window.sidebar.controls["alpha"].slider
    for place, alpha in ((slider.maximum(), 50), (slider.minimum(), "auto")):
        slider.setValue(place)
        app.settle()
        assert app.run.settings.alpha == alpha


def test_the_circled_point_shows_both_of_its_colours(app):
    app.open("em", "steps")
    at = on_screen(app, Shown(app.run).circled)
    for shift, j in ((11, 2), (-11, 3)):
        assert abs(app.colour_at(at + QPointF(shift, 0)) - CLASS_RGB[j]).max() < 12


@pytest.mark.parametrize("lesson", ["labels", "optima"])
def test_the_courses_table_opens_in_the_lesson(app, reference, lesson):
    app.open("em", lesson)
    app.open_file(read_table(reference / "tables/ds3_train.csv"))
    app.seek(10_000)
    assert (app.frame.stage.lesson.name, app.run.settings.k, app.message) == (lesson, 4, "")
    assert [set(Shown(run).marks) for run in app.frame.runs] == [set(), {0, 1, 2, 3}]


def test_a_zoomed_slice_is_recomputed_and_pans_away_from_its_handle(app):
    app.open("em", "climb")
    app.wheel(on_screen(app, (-3, Shown(app.run).objective)), 8)
    axes, across = app.panel().axes, Shown(app.run).curve("slice", "accent")[0]
    assert (across[0], across[-1]) == axes.extent[:2] and np.ptp(across) < 4
    far = QPointF(axes.rect.right() - 30, axes.rect.center().y())
    app.drag(far, far - QPointF(30, 0))
    assert Shown(app.run).means[0, 0] == pytest.approx(-3)
    assert Shown(app.run).curve("slice", "accent")[0, 0] > across[0]
    handle = on_screen(app, (-3, Shown(app.run).objective))
    app.drag(handle, handle + QPointF(60, 0))
    assert Shown(app.run).means[0, 0] > -2.99


def test_the_proof_follows_its_handles_and_takes_the_step(app):
    app.open("em", "proof")
    app.key("PageDown", 3)
    axes = app.axes(1)
    app.drag(axes.point(2.6, axes.extent.top - 99), axes.point(-1.6, axes.extent.top - 99))
    assert Shown(app.run).report["derivation"]["gap"]["left"] == pytest.approx(0, abs=0.05)
    app.key("PageDown", 7)
    before, axes = app.frame.caption.lines, app.panel(2).axes
    app.drag(axes.point(-1, 0), axes.point(-2, 0))
    assert all(old != new for old, new in zip(before, app.frame.caption.lines, strict=True))
    new = Shown(app.run).report["new"]
    app.press("Take the step")
    assert app.run.settings.old == pytest.approx(new)


def test_the_slider_of_k_stops_at_the_number_of_labelled_classes(app):
    app.open("em", "penguins")
    for reveal, least in ((2, 3), (0, 1)):
        app.set("k", 5)
        app.set("reveal", reveal)
        slider = app.window.sidebar.controls["k"].slider
        slider.triggerAction(slider.SliderAction.SliderToMinimum)
        app.settle()
        assert app.run.settings.k == least


def test_a_click_on_a_dot_shows_that_starts_fit(app):
    app.open("em", "optima")
    app.seek(10_000)
    dots = app.panel().placed[-1][1]
    app.click(dots.point(4, app.frame.runs[0].state.fits[3].objective))
    assert drawn(app.frame.runs[0], "gallery", shapes.Text)[0].words.startswith("Start 4: ✓ best")


def test_an_old_mean_of_the_derived_m_step_is_dragged(app):
    app.open("em", "m-step")
    app.key("PageDown", 3)
    before = app.frame.caption.lines
    app.drag(app.grips(1)[0], app.axes(1).point(2, -1))
    assert app.run.settings.means[:2] == pytest.approx((2, -1), abs=0.05)
    assert len(before) == 4 and set(before).isdisjoint(app.frame.caption.lines)


def test_a_badge_that_stands_aside_is_taken_where_it_is_drawn(app):
    app.open("em", "collapse")
    app.seek(10_000)
    badge, axes = Shown(app.run).all(shapes.Badge)[2], app.axes(1)
    at = axes.point(*badge.xy[:, 0]) + QPointF(*badge.shift)
    app.drag(at, at + axes.point(1, 0) - axes.point(2, 1.6))
    assert any(badge.shift) and Shown(app.run).means[2] == pytest.approx([1, 0], abs=0.05)


def test_ellipses_that_only_creep_are_not_painted_again(app):
    app.open("em", "steps")
    app.set("trails", False)
    app.set("tolerance", 1e-9)
    app.seek(10_000)
    app.key("PageUp", 2)
    means, before = Shown(app.run).means, app.pixels(0)
    app.key("PageDown", 2)
    assert (Shown(app.run).means != means).any() and np.array_equal(app.pixels(0), before)
