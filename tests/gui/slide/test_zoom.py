import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from lectern.engine.labs import TITLES, lab
from lectern.engine.lecture.file import read_lecture
from lectern.engine.lecture.recording import rebuild
from lectern.engine.plots.extent import WHOLE
from lectern.gui.drawing.axes import Axes
from tests.gui.driver import LEFT

MIDDLE = Qt.MouseButton.MiddleButton
CONTROL = Qt.KeyboardModifier.ControlModifier


def zoom_of(app, plot):
    return app.run.settings.zoom_of(plot.name)


def plot_on(app, card=0):
    return app.view.slide.cards[card].plots.drawn[0]


def away(app):
    app.hover(QPointF(2, 2))
    return app.pixels()


@pytest.mark.parametrize("name", TITLES)
def test_every_plot_of_every_lesson_zooms_pans_and_returns(app, name, monkeypatch):
    ticked, real = [], Axes.__init__

    def made(axes, canvas, *given, **options):
        real(axes, canvas, *given, **options)
        if not options.get("bare"):
            ticked.append(any(plot.rect == axes.rect for plot in canvas.plots.drawn))

    monkeypatch.setattr(Axes, "__init__", made)
    app.window.resize(1280, 720)
    for lesson in lab(name).lessons:
        app.open(name, lesson.name)
        app.seek(6)
        whole = away(app)
        plots = {plot.name: plot for card in app.view.slide.cards for plot in card.plots.drawn}
        for plot in plots.values():
            where = lesson.name, plot.name
            app.wheel(plot.rect.center(), 4)
            zoomed, closer = zoom_of(app, plot), away(app)
            assert zoomed[2] == pytest.approx(1.25**4), where
            assert (closer != whole).any(), where
            app.drag(plot.rect.center(), plot.rect.center() + QPointF(30, 10), MIDDLE, 1)
            assert zoom_of(app, plot)[0] < zoomed[0], where
            assert (away(app) != closer).any(), where
            app.key("0")
            assert (away(app) == whole).all(), where
    assert (all(ticked), app.message) == (True, "")


def test_the_point_under_the_pointer_stays_put_and_the_ground_pans(app):
    app.open("em")
    at = plot_on(app).rect.topLeft() + QPointF(25, 25)
    before = app.panel().axes.data(at)
    for _ in range(5):
        app.turn_wheel(at, 1)
    app.settle()
    assert app.run.settings.zoom[2] == pytest.approx(1.25**5)
    assert app.panel().axes.data(at) == pytest.approx(before, abs=0.05)
    app.drag(at + QPointF(40, 0), at, LEFT)
    assert app.panel().axes.data(at)[0] > before[0] + 0.05
    app.wheel(at, -20)
    assert app.run.settings.zoom == WHOLE


def test_a_pinch_zooms(app):
    at, pinch = plot_on(app).rect.center() * app.view.scale, Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        app.view, QNativeGestureEvent(pinch, device, 2, at, at, at, 0.5, QPointF())
    )
    app.settle()
    assert app.run.settings.zoom[2] == pytest.approx(1.5)


def test_the_last_iterations_of_a_curve_come_apart(app):
    app.open("em")
    app.key("End")
    curve, objective = app.panel(2), app.run.history["objective"]
    before = curve.axes.extent.height
    app.wheel(curve.axes.point(app.run.state.iteration, objective[-1]) + QPointF(0, 3), 10)
    assert curve.axes.extent.bottom < objective[-1] <= curve.axes.extent.top
    assert curve.axes.extent.height < before / 100


def test_a_cost_curve_switches_to_a_log_axis(app):
    app.seek(500)
    app.key("G")
    axes = app.panel(2).axes
    low, middle, high = (axes.point(0, y).y() for y in (0.1, 0.2, 0.4))
    assert low - middle == pytest.approx(middle - high)


def test_the_value_under_the_pointer_is_shown_on_request(app):
    app.open("em", "penguins")
    at = app.panel().axes.point(200, 45)
    app.hover(at)
    plain = app.pixels()
    app.key("X")
    assert (app.pixels() != plain).any()
    assert plot_on(app).reading(at) == "flipper_length_mm = 200.00,  bill_length_mm = 45.00"


def test_both_sides_zoom_together_and_a_scene_keeps_it(app, answers, tmp_path):
    app.open("fisher", "logistic")
    app.key("V")
    whole = [app.pixels(card) for card in range(3)]
    for card in (0, 2):
        app.wheel(plot_on(app, card).rect.center(), 3)
    assert all((app.pixels(card) != whole[card]).any() for card in range(3))
    app.key("Return", modifier=CONTROL)
    answers.files.append(tmp_path / "talk")
    app.key("S", modifier=CONTROL)
    kept = rebuild(read_lecture(tmp_path / "talk.lectern").scenes[0].recording).settings
    assert (kept.zoom, kept.zooms) == (app.run.settings.zoom, app.run.settings.zooms) != (WHOLE, ())
