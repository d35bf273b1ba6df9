"""The gates, the cost and the digits, through real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from scipy.io import savemat
from sklearn.datasets import load_digits

from tests.gui.shell.test_opening import drop


def type_in(app, box, words):
    app.click(box.center())
    app.type(app.view.gestures.prompt.field, words)


def test_dragging_the_bias_turns_and_into_or(app):
    app.open("network", "gates")
    app.key("Right", 2)
    bias, table = app.panel().handles[0, 0, 0].center(), app.pixels(1)
    app.drag(bias, bias - QPointF(0, 120))
    assert app.run.state.theta.tolist() == [-10, 20, 20]
    assert "x₁ OR x₂" in app.frame.caption.sentence and not np.array_equal(app.pixels(1), table)
    app.click(app.panel(1).rows[1].center())
    assert "20 · 0 + 20 · 1" in app.frame.caption.formula
    app.press("Restore the weights")
    assert app.frame.caption.title == "AND"
    type_in(app, app.panel().handles[0, 0, 1], "40")
    assert "which is x₁." in app.frame.caption.sentence


def test_an_example_and_a_weight_of_the_cost_can_be_clicked(app):
    app.open("network", "cost")
    app.key("Right", 2)
    app.click(app.panel().examples[3].center())
    app.key("Right")
    assert app.frame.caption.sentence.startswith("Example 4 costs")
    app.key("Right", 3)
    type_in(app, app.panel().cells[0, 1, 2], "30")
    assert app.run.picture.terms.squares[0] > 900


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
    app.click(app.panel().targets[2][0].center())
    picture = app.run.picture
    assert picture.row == picture.samples[2].row and picture.guess != picture.label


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
