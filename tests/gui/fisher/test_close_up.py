"""However far and wherever its plots are zoomed, a lesson draws, and draws the right way up."""

import random

import pytest

from lectern.engine.fisher.lessons import LAB
from lectern.gui.drawing.axes import Axes

LESSONS = ["shift", "entropy", "chain", "likelihood", "score", "shape", "natural", "coordinates"]


@pytest.mark.parametrize("lesson", [*LESSONS, "logistic"])
def test_every_plot_draws_at_any_zoom(app, lesson, monkeypatch):
    extents, real, dice = [], Axes.__init__, random.Random(lesson)

    def made(axes, *given, **options):
        real(axes, *given, **options)
        if axes.clips:  # a diagram may run downwards
            extents.append(axes.extent)

    def anywhere():
        return [
            dice.choice([0, 1, dice.random()]),
            dice.choice([0, 1, dice.random()]),
            dice.choice([3, 2000]),
        ]

    monkeypatch.setattr(Axes, "__init__", made)
    app.window.resize(1280, 720)
    app.open("fisher", lesson)
    offered = LAB.lesson(lesson)
    families = offered.declaration("family").kind.options if "family" in offered.shown else [""]
    for family in families:
        if family:
            app.set("family", family)
        app.seek(dice.randint(2, 7))
        names = {plot.name for card in app.view.slide.cards for plot in card.plots.drawn}
        for _ in range(2):
            zooms = {"zoom": anywhere(), "zooms": {name: anywhere() for name in sorted(names)}}
            app.window.player.send(lambda tab, zooms=zooms: tab.apply(zooms))
            app.settle()
            assert (app.run.settings.zoom[2], app.message) == (zooms["zoom"][2], ""), family
            assert all(each.width > 0 and each.height > 0 for each in extents), (family, zooms)
