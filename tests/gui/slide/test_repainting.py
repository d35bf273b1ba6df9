"""What is on screen after painting only the changes is what painting everything would give."""

import gc
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from lectern.engine.labs import TITLES, lab
from lectern.engine.plots.controls import Grip
from lectern.gui import player
from lectern.gui.drawing.marks import Mark, changes
from lectern.gui.slide import surface
from tests.gui.driver import LEFT, PLAIN, as_array


def on_screen(app):
    """The window's own pixels. `grab` would paint them afresh."""
    app.wait(lambda: not app.view._due.isActive())
    app.wait(lambda: True)
    corner, size = app.view.mapTo(app.window, app.view.rect().topLeft()), app.view.size()
    picture = app.window.screen().grabWindow(app.window.winId(), *corner.toTuple(), *size.toTuple())
    return as_array(picture.toImage())


def stale_pixels(app):
    """Qt rounds an edge or a scaled image a little differently where a clip cuts it."""
    kept = on_screen(app)
    app.draw_afresh()
    return int((abs(kept - on_screen(app)).max(axis=2) > 48).sum())


@pytest.mark.parametrize("name", TITLES)
def test_kept_pixels_are_those_of_a_fresh_picture_in_every_lesson(app, name):
    app.window.resize(1280, 720)
    stale = {}
    for lesson in lab(name).lessons:
        app.open(name, lesson.name)
        for key in ("PageDown", "PageDown", "PageDown", "PageUp", "PageDown", "PageDown"):
            app.key(key)
            app.view._set_progress(0.4)
            app.wait(lambda: not app.view._due.isActive())
            app.view._set_progress(1)
        app.seek(30)
        for card in app.view.slide.cards:
            app.hover(card.area.center())
            app.wheel(card.area.center(), 2)
        stale[lesson.name] = stale_pixels(app)
    assert not any(count > 3 for count in stale.values()), stale


def test_the_comparison_sees_a_change_that_was_not_painted(app, monkeypatch):
    monkeypatch.setattr(surface, "changes", lambda before, now: [])
    app.seek(300)
    assert stale_pixels(app) > 1000


def test_a_step_leaves_the_rest_alone_and_a_paused_slide_paints_nothing(app, monkeypatch):
    app.open("em")
    app.hover(QPointF(300, 20))
    painted, paint = [], surface.paint
    monkeypatch.setattr(surface, "paint", lambda *given: painted.append(given[2]) or paint(*given))
    app.hover(QPointF(320, 20))
    app.view.refresh()
    app.settle()
    assert painted == []
    app.key("PageDown")
    title = app.view.slide.cards[0].area.topLeft() + QPointF(60, 25)
    assert painted
    assert not any(surface.rect_of(each).contains(title) for each in painted)


def test_a_slow_step_shows_at_once_that_it_is_coming(app):
    before, gate = on_screen(app), threading.Event()
    app.window.engine.submit(gate.wait, bool)
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_PageDown)
    app.wait(lambda: (on_screen(app) != before).any())
    assert (app.window.player.waiting, app.frame.cursor) == (True, 0)
    gate.set()
    app.settle()
    assert (app.window.player.waiting, app.frame.cursor) == (False, 1)


def steps_shown(app):
    slide = app.view.slide
    return [card.painted.state.iteration for card in slide.cards] + [slide._foot[0][0].cursor]


@pytest.fixture
def straining(app, monkeypatch):
    """A run that plays on a machine too slow for it, caught while some part is behind."""
    monkeypatch.setattr(player, "DROPPING_FROM", -1)
    app.open("network", "triangle")
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Space)
    app.wait(lambda: len(set(steps_shown(app))) > 1)


def test_under_strain_the_main_card_shows_every_frame_and_the_rest_take_turns(app, straining):
    seen = []

    def note():
        app.view.compose()
        seen.append(steps_shown(app))

    app.window.player.framed.connect(note)
    app.wait(lambda: len(seen) > 9)
    main, *others = zip(*seen[:9], strict=True)
    assert len(set(main)) == 9
    for steps in others:
        assert all(steps[i] in main[i - 2 : i + 1] for i in range(2, 9))
        assert len(set(steps[2:8])) in (2, 3)


def test_under_strain_the_largest_card_shows_every_frame_wherever_it_stands(app):
    app.open("network", "hidden-space")
    slide = app.view.slide
    for _ in range(3):
        slide.take_turns(app.frame)
        assert slide.cards[1].name.startswith("The last hidden layer")
        assert slide.cards[1] not in slide._behind != {}


@pytest.fixture
def dragged_under_strain(app, monkeypatch):
    """What each part showed after each of nine moves of a handle, which is still held."""
    monkeypatch.setattr(player, "DROPPING_FROM", -1)
    app.open("em", "steps")
    app.view._rest.setInterval(60_000)
    slide, handle = app.view.slide, app.window.windowHandle()
    grip, axes = next(slide.cards[0].view.controls(Grip))
    start, seen = axes.point(*grip.xy[:, 0]), []
    QTest.mousePress(handle, LEFT, PLAIN, app._in_window(start))
    for move in range(1, 10):
        QTest.mouseMove(handle, app._in_window(start + QPointF(8, 5) * move))
        app.settle()
        seen.append(parts_up_to_date(app))
    return seen


def parts_up_to_date(app):
    app.view.compose()
    states = [card.painted.state for card in app.view.slide.cards]
    return [each is app.run.state for each in (*states, app.view.slide._foot[0][0].live.state)]


def test_under_strain_a_dragged_card_shows_every_frame_and_the_rest_take_turns(
    app, dragged_under_strain
):
    main, *others = zip(*dragged_under_strain, strict=True)
    assert all(main)
    assert [sum(each) for each in others] == [3] * len(others)
    QTest.mouseRelease(app.window.windowHandle(), LEFT, PLAIN)
    assert all(parts_up_to_date(app))


def test_every_part_catches_up_with_a_drag_that_rests(app, dragged_under_strain):
    assert not all(parts_up_to_date(app))
    app.view._rest.start(1)
    app.wait(lambda: all(parts_up_to_date(app)))
    QTest.mouseRelease(app.window.windowHandle(), LEFT, PLAIN)


@given(st.lists(st.integers(0, 7), max_size=9), st.lists(st.integers(0, 7), max_size=9))
def test_outside_the_changes_the_same_marks_lie_in_the_same_order(before, now):
    """Mark n covers the places n and n + 1, which lie too far apart to be gathered."""
    old, new = (
        [
            Mark((n * 1000, n * 1000, n * 1000 + 1001, n * 1000 + 1001), None, None, id, ())
            for n in s
        ]
        for s in (before, now)
    )
    changed = changes(old, new)
    assert (changed == []) == (before == now)
    for place in range(9):
        if not any(left <= place * 1000 < right for left, _, right, _ in changed):
            there = ([n for n in each if n in (place - 1, place)] for each in (before, now))
            assert next(there) == next(there)


@pytest.mark.parametrize(
    ("milliseconds", "dropping"),
    [([15, 17] * 50, False), ([16] * 50 + [90], False), ([19] * 9, True)],
)
def test_frames_are_dropping_if_many_are_late_but_not_after_one_stall(app, milliseconds, dropping):
    for each in milliseconds:
        app.window.player.time_frame(each / 1000)
    assert app.window.player.dropping_frames == dropping


def test_on_a_pause_every_part_shows_the_same_step(app, straining):
    app.key("Space")
    assert stale_pixels(app) <= 3
    assert set(steps_shown(app)) == {app.frame.cursor}


def test_a_frozen_screen_shows_one_step(app, straining):
    app.window.presentation.class_screen.set(frozen=True)
    assert set(steps_shown(app)) == {app.view.frame.cursor}


def test_a_machine_that_keeps_up_shows_one_step_in_every_frame(app, monkeypatch):
    monkeypatch.setattr(player, "DROPPING_FROM", 1e9)
    app.open("network", "triangle")
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Space)
    spread = []
    app.wait(lambda: spread.append(len(set(steps_shown(app)))) or app.frame.cursor > 30)
    assert set(spread) == {1}


@pytest.mark.parametrize("name", TITLES)
def test_old_pictures_are_freed_without_the_garbage_collector(app, name):
    kept = {}
    for lesson in lab(name).lessons:
        app.open(name, lesson.name)
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            app.key("PageDown")
            app.key("PageDown")
            gc.collect()
            kept[lesson.name] = sum(isinstance(each, Mark) for each in gc.garbage)
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
    assert not any(kept.values()), kept
