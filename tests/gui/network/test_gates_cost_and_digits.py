"""The gates, the cost and the digits, through real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from scipy.io import savemat
from sklearn.datasets import load_digits

from lectern.engine.plots.controls import Button, Dial, Hover
from lectern.engine.plots.shapes import Box, Text
from lectern.gui.drawing.shapes import box_of
from tests.engine.network.drawn import reading_in
from tests.engine.shapes import drawn
from tests.gui.shell.test_opening import drop


def box_of_control(app, kind, index, card=0):
    control, axes = [*app.panel(card).controls(kind)][index]
    return box_of(axes, control.xy)


def dial_of(app, *weight):
    return next(
        box_of(axes, dial.xy)
        for dial, axes in app.panel().controls(Dial)
        if dial.edit.values == weight
    )


def type_in(app, box, words):
    app.click(box.center())
    app.type(app.view.gestures.prompt.field, words)


def test_dragging_the_bias_turns_and_into_or(app):
    app.open("network", "gates")
    app.key("Right", 2)
    bias, table = dial_of(app, 0, 0, 0).center(), app.pixels(1)
    app.drag(bias, bias - QPointF(0, 120))
    assert app.run.state.theta.tolist() == [-10, 20, 20]
    assert "x₁ OR x₂" in app.frame.caption.sentence and not np.array_equal(app.pixels(1), table)
    app.click(box_of_control(app, Button, 1, card=1).center())
    assert "20 · 0 + 20 · 1" in app.frame.caption.formula
    app.press("Restore the weights")
    assert app.frame.caption.title == "AND"
    type_in(app, dial_of(app, 0, 0, 1), "40")
    assert "which is x₁." in app.frame.caption.sentence


def test_an_example_and_a_weight_of_the_cost_can_be_clicked(app):
    app.open("network", "cost")
    app.key("Right", 2)
    app.click(box_of_control(app, Button, 3).center())
    app.key("Right")
    assert app.frame.caption.sentence.startswith("Example 4 costs")
    app.key("Right", 3)
    type_in(app, dial_of(app, 0, 1, 2), "30")
    assert app.frame.stage.demo.terms(app.run.state).squares[0] > 900
    at = dial_of(app, 0, 1, 2).center()
    app.drag(at, at + QPointF(0, 80))
    assert app.run.state.theta.max() == pytest.approx(28, abs=0.05)


def test_a_seven_drawn_on_the_pad_is_read_and_can_be_wiped_and_brought_back(app):
    app.open("network", "digits")
    app.play_to_end()
    pad = app.panel().pad
    corners = [pad.topLeft() + QPointF(*each) for each in ((60, 60), (260, 60), (140, 340))]
    app.drag(*corners[:2])
    app.drag(*corners[1:])
    assert app.frame.caption.sentence.endswith("reads it as 7.")
    assert app.colour_at((corners[0] + corners[1]) / 2).min() > 240
    app.click(pad.center(), Qt.MouseButton.RightButton)
    assert not app.run.settings.drawing
    app.key("Z", modifier=Qt.KeyboardModifier.ControlModifier)
    assert len(app.run.picture.strokes) == 2


def test_a_click_on_a_mistake_shows_its_outputs(app):
    app.open("network", "digits")
    app.seek(20)
    app.set("show", "mistakes")
    app.click(box_of_control(app, Button, 2).center())
    reading, (ring,) = reading_in(app.run), drawn(app.run, "digits", Box, edge="accent")
    assert (
        np.array_equal(ring.xy, app.run.picture.controls[2].xy) and reading.guess != reading.label
    )


def test_hovering_over_the_image_lights_that_column(app):
    app.open("network", "digits")
    app.seek(1)
    usual = drawn(app.run, "digits", Text)[-1].words
    app.hover(box_of_control(app, Hover, 2).center())
    assert drawn(app.run, "digits", Text)[-1].words == "column 3" != usual
    app.hover(app.axes().rect.topRight())
    assert drawn(app.run, "digits", Text)[-1].words == usual


@pytest.mark.parametrize("in_front", ["triangle", "sandbox", "digits"])
def test_dropped_images_open_in_the_digits_and_dropped_weights_load(app, tmp_path, in_front):
    X, y = load_digits(return_X_y=True)
    savemat(tmp_path / "images.mat", {"X": X, "y": y[:, None]})
    savemat(tmp_path / "weights.mat", {"Theta1": np.ones((3, 65)), "Theta2": np.ones((10, 4))})
    app.open("network", in_front)
    drop(app, tmp_path / "images.mat")
    assert app.frame.caption.sentence.startswith("1,797 images of 8 × 8")
    drop(app, tmp_path / "weights.mat")
    assert app.run.state.theta.tolist() == [1] * 235 and not app.message
    app.press("New random start")
    assert app.run.settings.hidden == (3,) and abs(app.run.state.theta).max() <= 0.12


def test_a_path_typed_for_the_weights_becomes_their_numbers(app, tmp_path):
    np.savez(tmp_path / "w.npz", Theta1=[[1, 2, 3]])
    app.open("network", "sandbox")
    app.set("weights", tmp_path / "w.npz")
    assert (app.run.settings.weights, app.run.settings.hidden) == ((1, 2, 3), ())
