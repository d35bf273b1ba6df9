"""Ink through pauses, on plots that move, in old lectures, and by the hundred."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPointF

from lectern.engine.lecture.file import as_plain, as_scene, read_lecture, write_lecture
from lectern.engine.lecture.ink import PlotView
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.gui.drawing import ink
from lectern.gui.export.page import PagePainter
from lectern.main import main
from tests.engine.lecture.pdfs import writer_of
from tests.gui.lecture.steps import CONTROL, add

PINK = "#FF00FF"


def pink_at(pixels):
    """The middle of the ink in a picture, or None."""
    down, across = (abs(np.asarray(pixels, int) - (255, 0, 255)).max(axis=2) < 40).nonzero()
    return QPointF(across.mean(), down.mean()) if len(down) else None


def on_screen(app):
    at = pink_at(app.pixels())
    return at and at / app.view.scale


def near(one, other):
    return one is not None and (one - other).manhattanLength() < 4


def give(app, strokes):
    identity = app.window.lecture.scenes[0].identity
    app.window.player.amend(lambda model: model.draw(identity, lambda _: tuple(strokes)))
    app.settle()


@pytest.fixture
def marked(app):
    """A scene with a dot of ink on its main plot, and the data under the dot."""
    app.open("em")
    app.key("Home")
    add(app, "Marked")
    app.key("F5")
    app.window.presentation.pen.use(PINK)
    app.click(app.axes().rect.center() + QPointF(40, -30))
    app.key("P")
    return app.axes().data(QPointF(*app.view.ink[0].points))


def test_ink_stays_on_its_data_through_a_zoom_and_an_enlargement(app, marked):
    before = on_screen(app)
    app.wheel(app.axes().rect.center(), 5)
    assert near(on_screen(app), app.axes().point(*marked))
    assert not near(on_screen(app), before)
    app.view.enlarge(0)
    assert near(on_screen(app), app.axes().point(*marked))
    app.view.enlarge(1)
    assert on_screen(app) is None
    app.view.enlarge(None)
    app.wheel(app.axes().rect.bottomLeft() + QPointF(9, -9), 12)
    assert on_screen(app) is None
    app.menu("View", "Zoom every plot out")
    assert near(on_screen(app), before)


def test_the_eraser_finds_ink_where_the_zoom_has_put_it(app, marked):
    before = on_screen(app)
    app.wheel(app.axes().rect.center(), 5)
    app.key("E")
    app.click(before)
    app.click(on_screen(app))
    assert app.window.lecture.scenes[0].ink == ()


def test_a_saved_zoom_takes_its_ink_into_an_export(app, marked, tmp_path):
    app.wheel(app.axes().rect.center(), 5)
    app.window.player.amend(lambda model: model.update())
    app.settle()
    write_lecture(app.window.lecture.scenes, path := tmp_path / "a.lectern")
    page = Pages(read_lecture(path).scenes, SceneCache()).first()
    painter = PagePainter(app.view.page.size().toSize().toTuple(), app.view.theme)
    assert near(pink_at(painter.image(page)), app.axes().point(*marked))


def test_ink_keeps_its_value_when_an_axis_becomes_logarithmic():
    linear = PlotView("1.1", (0, 0, 100, 100), (0, 100, 1, 0))
    log = replace(linear, ends=(0, 2, 1, 0), log_y=True)
    at_ten = np.array([[20.0, 90.0]])
    assert linear.moved(at_ten, log) == pytest.approx(np.array([[20, 50]]))
    assert log.moved(linear.moved(at_ten, log), linear) == pytest.approx(at_ten)


def test_ink_stays_through_a_slides_pauses_and_is_erased_at_any(app, tmp_path):
    (path := tmp_path / "talk.md").write_text("## One\n\na\n\n. . .\n\nb\n\n. . .\n\nc\n\n## Two\n")
    app.window.opener.open(path)
    app.settle()
    app.key("F5")
    app.key("PageDown")
    app.window.presentation.pen.use(PINK)
    app.click(at := QPointF(500, 500))
    pages = Pages(app.window.lecture.scenes, SceneCache()).all(6, 100)
    assert [len(page.ink) for page in pages] == [0, 1, 1, 0]
    for key, times, shown in [("PageUp", 1, 0), ("PageDown", 3, 0), ("PageUp", 1, 1)]:
        app.key(key, times)
        assert near(on_screen(app), at) == shown
    app.key("E")
    app.click(at)
    assert app.window.lecture.scenes[0].ink == ()


def test_ink_from_format_2_lies_on_the_layout_that_it_was_drawn_on(app):
    app.open("em")
    app.key("Home")
    add(app, "Old")
    old = {"step": 0, "tool": "pen", "colour": PINK, "page": (1714, 964), "points": (300, 300)}
    give(app, as_scene({**as_plain(app.window.lecture.scenes[0]), "ink": (old,)}).ink)
    app.key("F5")
    area = app.view.slide.cards[0].area
    assert (area.top(), area.bottom()) == (14 + 44, 964 - 14 - 196 - 14)
    app.wheel(area.center(), 5)
    assert near(on_screen(app), QPointF(300, 300))
    app.key("PageDown")
    assert app.view.slide.cards[0].area.top() > area.top()


@pytest.fixture
def crowded(app, marked, monkeypatch):
    """With 300 more strokes in the plot's lower half. Gives a list of the strokes since painted."""
    (dot,), rng = app.view.ink, np.random.default_rng(0)
    left, _, right, bottom = dot.plot.box
    starts = rng.uniform((left, dot.points[1] + 90), (right, bottom), (300, 1, 2))
    walks = starts + rng.normal(0, 5, (300, 9, 2)).cumsum(axis=1)
    tools = ["pen"] * 280 + ["highlighter"] * 20
    strokes = [
        replace(dot, tool=tool, colour="#0000FF", points=tuple(walk.ravel().tolist()))
        for tool, walk in zip(tools, walks, strict=True)
    ]
    give(app, [dot, *strokes])
    painted, polygon = [], ink.arrayToQPolygonF
    monkeypatch.setattr(ink, "arrayToQPolygonF", lambda *xy: painted.append(1) or polygon(*xy))
    return painted


def assert_is_sharp(app, monkeypatch):
    """It looks as it does with every stroke painted straight onto the slide."""
    cached = app.pixels()
    with monkeypatch.context() as patched:
        patched.setattr(ink, "FEW", 10_000)
        app.draw_afresh()
        assert abs(app.pixels() - cached).max() <= 4
    app.draw_afresh()


def test_among_many_strokes_a_new_one_repaints_no_others(app, crowded, monkeypatch):
    app.key("P")
    for y in (400, 500):
        app.drag(QPointF(200, y), QPointF(800, y + 200))
    assert len(crowded) < 40
    assert_is_sharp(app, monkeypatch)


def test_many_strokes_follow_a_zoom_at_once_and_then_sharpen(app, marked, crowded, monkeypatch):
    monkeypatch.setattr(ink, "REST_MS", 60_000)
    monkeypatch.setattr(ink, "SLICE_SECONDS", 0)
    before = app.frame
    app.turn_wheel(app.axes().rect.center(), 4)
    app.wait(lambda: app.frame is not before)
    assert near(on_screen(app), app.axes().point(*marked))
    assert len(crowded) < 5
    monkeypatch.undo()
    app.wheel(app.axes().rect.center(), -1)
    assert_is_sharp(app, monkeypatch)


def test_among_many_strokes_an_erased_one_goes_at_once(app, crowded, monkeypatch):
    app.wheel(app.axes().rect.center(), 2)
    app.key("E")
    with monkeypatch.context() as patched:
        patched.setattr(ink, "REST_MS", 60_000)
        patched.setattr(type(app), "ink_is_sharp", True)
        crowded.clear()
        app.click(on_screen(app))
        assert (on_screen(app), len(crowded) < 5) == (None, True)
    app.drag(app.axes().rect.bottomLeft(), app.axes().rect.center())
    assert len(app.view.ink) < 300
    assert_is_sharp(app, monkeypatch)
    app.key("Z", 2, CONTROL)
    assert on_screen(app)
    assert_is_sharp(app, monkeypatch)


def test_many_strokes_are_whole_in_an_export(app, marked, crowded):
    page = Pages(app.window.lecture.scenes, SceneCache()).first()
    painter = PagePainter(app.view.page.size().toSize().toTuple(), app.view.theme)
    assert near(pink_at(painter.image(page)), app.axes().point(*marked))
    assert len(crowded) == 301


def test_ink_stays_through_a_beamer_frames_overlays_also_in_an_export(app, tmp_path):
    writer = writer_of(*"ABC")
    for first, last, label in ((0, 1, "one"), (2, 2, "two")):
        writer.set_page_label(first, last, prefix=label)
    writer.write(pdf := tmp_path / "talk.pdf")
    app.window.opener.open(pdf)
    app.wait(lambda: app.window.lecture.scenes)
    app.key("F5")
    app.window.presentation.pen.use(PINK)
    app.drag(QPointF(400, 500), QPointF(600, 500))
    write_lecture(app.window.lecture.scenes, path := tmp_path / "a.lectern")
    out = tmp_path / "out.pdf"
    assert main(["export", str(path), "--out", str(out)]) == 0
    pictures = [page.render().to_pil().convert("RGB") for page in pypdfium2.PdfDocument(out)]
    assert [pink_at(each) is not None for each in pictures] == [True, True, False]
    for key, times, shown in [("PageDown", 2, False), ("PageUp", 1, True)]:
        app.key(key, times)
        assert near(on_screen(app), QPointF(500, 500)) == shown
    app.menu("Pen", "Clear this step's ink")
    assert not any(scene.ink for scene in app.window.lecture.scenes)
