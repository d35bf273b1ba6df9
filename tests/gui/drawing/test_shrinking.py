"""Shapes shrink with a plot that is below its full size, but stay readable."""

import pytest
from PySide6.QtCore import QRectF

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.network.lessons import LAB
from lectern.engine.plots.shapes import Markers, Text
from lectern.gui.drawing.shrinking import fitted_to


@pytest.mark.parametrize(("scale", "disc", "text"), [(2, 116, 32), (0.75, 87, 24), (0.25, 29, 20)])
def test_a_gates_units_and_their_numbers(scale, disc, text):
    chart = frame_of(Stage.open(LAB, LAB.lesson("gates"), {}).seek(1)).live.picture
    width, height = chart.full_size
    shapes = fitted_to(QRectF(0, 0, 3 * width, scale * height), chart)
    assert max(each.size for each in shapes if type(each) is Markers) == disc
    assert {each.size for each in shapes if type(each) is Text} == {text}
