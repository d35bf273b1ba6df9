"""No lesson's words are cut short, leave their card, or lie on one another."""

from itertools import combinations

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from lectern.engine.labs import TITLES, lab
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.strokes import paragraph
from tests.gui.driver import as_array


@pytest.fixture
def written(monkeypatch):
    """Every piece of text painted: its words, its box, and whether it had room."""
    found, real = [], Canvas.text

    def text(canvas, x, y, words, colour="", size=20, *rest, **options):
        box = real(canvas, x, y, words, colour, size, *rest, **options)
        least = text_width(words, round(size * 0.8), options.get("bold", False))
        if words.strip():
            found.append((words, box, least <= options.get("room", least) + 1))
        return box

    monkeypatch.setattr(Canvas, "text", text)
    return found


def faults(app, written):
    written.clear()
    app.draw_afresh()
    areas = [card.area for card in app.view.slide.cards]
    yield from (f"no title: {card.index}" for card in app.view.slide.cards if not card.name)
    around, *_, caption, _ = app.view.slide.parts(app.view.theme, app.view.page, app.frame)
    for *_, words, size, _ in (mark.values for mark in around + caption if mark.draw is paragraph):
        if size < 26:
            yield f"too small for the back row: {words}"
    for words, box, had_room in written:
        if not had_room:
            yield f"cut short: {words}"
        if any(area.contains(box.center()) and not area.contains(box) for area in areas):
            yield f"over the edge: {words}"
    for (one, a, _), (other, b, _) in combinations(written, 2):
        shared = a & b
        # Numbers on markers go where the data takes them.
        if shared.width() > 3 and shared.height() > 9 and min(len(one), len(other)) > 2:
            yield f"overlap: {one} / {other}"


@pytest.mark.parametrize("name", TITLES)
@pytest.mark.parametrize(
    ("size", "presenting"),
    [((1093, 550), False), ((1920, 1080), False), ((1024, 768), True), ((1280, 720), True)],
    ids=["small laptop", "desktop", "4:3 projector", "16:9 projector"],
)
def test_nothing_clips_or_overlaps(app, written, name, presenting, size):
    app.window.resize(*size)
    found = []
    for lesson in lab(name).lessons:
        app.open(name, lesson.name)
        combo = app.window.sidebar.lessons
        if combo.fontMetrics().horizontalAdvance(lesson.title) > combo.width() - combo.height():
            found.append((lesson.name, "its title does not fit the list"))
        if presenting:
            app.key("F5")
            app.window.resize(*size)
        for position in (0, 3, 7, 100_000):
            app.seek(position)
            found += [(lesson.name, position, fault) for fault in faults(app, written)]
        app.key("Escape")
        app.window.resize(*size)
        app.settle()
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("width", range(961, 2000, 97))
def test_every_pixel_is_painted_at_any_size(app, width):
    app.window.resize(width, width * 5 // 8)
    app.settle()
    painted = []
    for beneath in (0xFF00FF, 0x00FF00):
        image = QImage(app.view.size(), QImage.Format.Format_RGB32)
        image.fill(beneath)
        app.view.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
        painted.append(as_array(image))
    assert (painted[0] == painted[1]).all()
