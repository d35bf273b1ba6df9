"""What is on screen after painting only the changes is what painting everything would give."""

import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from lectern.engine.labs import TITLES, lab
from lectern.gui.slide import surface
from tests.gui.driver import as_array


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
