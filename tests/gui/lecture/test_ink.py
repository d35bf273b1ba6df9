"""Ink through pauses, on plots that move, in old lectures, and by the hundred."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PySide6.QtCore import QPointF

from lectern.engine.lecture.file import as_plain, as_scene, read_lecture, write_lecture
from lectern.engine.lecture.ink import PlotView, Stroke
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.gui.drawing import ink
from lectern.gui.export.page import PagePainter
from lectern.main import main
from tests.engine.lecture.pdfs import writer_of
from tests.gui.lecture.steps import add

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


def test_among_many_strokes_only_what_changes_is_painted_and_it_looks_the_same(app, monkeypatch):
    app.open("em")
    app.key("Home")
    add(app, "Many")
    app.key("F5")
    rng, page = np.random.default_rng(0), app.view.page.size().toTuple()
    walks = rng.uniform(100, 900, (320, 1, 2)) + rng.normal(0, 5, (320, 9, 2)).cumsum(axis=1)
    tools = ["pen"] * 300 + ["highlighter"] * 20
    strokes = [
        Stroke(0, tool, PINK, page, tuple(walk.ravel().tolist()), compact=False)
        for tool, walk in zip(tools, walks, strict=True)
    ]
    painted, polygon = [], ink.arrayToQPolygonF
    give(app, strokes)
    monkeypatch.setattr(ink, "arrayToQPolygonF", lambda *xy: painted.append(1) or polygon(*xy))
    app.key("P")
    app.drag(QPointF(200, 200), QPointF(800, 800))
    app.key("E")
    app.click(QPointF(*walks[7, 0]))
    assert len(app.window.lecture.scenes[0].ink) < 321
    assert len(painted) < 150
    layered = app.pixels()
    monkeypatch.setattr(ink, "BATCH", 10_000)
    app.draw_afresh()
    assert abs(app.pixels() - layered).max() <= 4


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
