import numpy as np
import pytest

from lectern.engine.em.fitting import Fitter
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.controls import Button
from lectern.gui.drawing.shapes import box_of
from tests.engine.em.crowds import d31, s1
from tests.engine.em.shown import Shown
from tests.engine.shapes import drawn
from tests.gui.slide.test_layout import faults, written  # noqa: F401


def open_points(app, folder, xy, z):
    rows = (f"{x:.7g},{y:.7g},kind {j + 1:02}" for x, y, j in zip(*xy, z, strict=True))
    (folder / "many.csv").write_text("\n".join(["a,b,z", *rows]))
    app.open_file(folder / "many.csv", x="a", y="b", label="z")


def one_run(fitter, smaller=None):
    """In place of a search for every K, which takes long and changes no layout."""
    return fitter.finished(fitter.attempt(0))


@pytest.mark.parametrize(("size", "theme"), [((1280, 720), "dark"), ((1920, 1080), "light")])
@pytest.mark.parametrize(("make", "k"), [(s1, 15), (d31, 31)])
def test_nothing_clips_or_overlaps(app, written, tmp_path, monkeypatch, size, theme, make, k):  # noqa: F811
    def check(*positions):
        for position in positions:
            app.seek(position)
            assert not app.message
            assert not list(faults(app, written))

    app.window.resize(*size)
    app.window.appearance.set_theme(theme)
    app.open("em", "sandbox")
    open_points(app, tmp_path, *make())
    check(0, 1, 2)
    assert all(app.count(colour, card=0) > 100 for colour in CLASS_COLOURS[:k])
    app.set("reveal", 1)
    app.set("component", k)
    check(3, 4)
    app.press("Compare")
    check(5, 6)
    monkeypatch.setattr(Fitter, "best_found", one_run)
    for lesson in ("penguins", "optima", "choosing"):
        app.open("em", lesson)
        app.set("k", k)
        check(1, k)


def test_every_page_of_the_parameters_is_a_click_away(app, tmp_path):
    app.open("em", "sandbox")
    open_points(app, tmp_path, *d31())
    seen = set()
    while len(seen) < 31:
        assert app.run.settings.focus not in seen
        buttons = reversed([*app.panel(1).controls(Button)])
        targets = [(box_of(axes, b.xy), b.action["component"] - 1) for b, axes in buttons]
        seen |= {j for place, j in targets if place.width() > 200}
        if onward := [place for place, j in targets if j not in seen]:
            assert app.view.slide.cards[1].area.contains(onward[-1])
            app.click(onward[0].center())


def test_more_classes_than_columns_are_all_counted(app):
    app.open("em", "penguins")
    app.window.player.apply({"label": "bill_depth_mm", "k": 15})
    app.settle()
    _, right, wrong = (
        np.array(c.cells) for c in drawn(app.run, "agreement", shapes.Table)[0].columns
    )
    assert right.astype(int).sum() == Shown(app.run).agreement.right
    assert right.astype(int).sum() + wrong.astype(int).sum() == 342
