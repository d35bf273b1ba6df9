"""Formulas on pixels."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import paint
from lectern.gui.drawing.tex import draw_typeset
from lectern.gui.drawing.theme import THEMES

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.parametrize("theme", THEMES.values())]
BLOCK = r"\rule[-1em]{2em}{2em}"


def painted(tex, theme):
    draw_typeset(canvas := Canvas(theme), 30, 100, typeset(tex), 40)
    image = QImage(500, 200, QImage.Format.Format_RGB32)
    image.fill(theme.card)
    with QPainter(image) as painter:
        paint(painter, canvas.marks)
    return image, canvas.marks


def test_named_colours_are_the_themes_and_others_stand_out_from_its_ground(theme):
    def colour(name):
        return painted(rf"\color{{{name}}} {BLOCK}", theme)[0].pixelColor(50, 100)

    assert [colour("red"), colour("black")] == [QColor(theme.bad), QColor(theme.ink)]
    for name in ("navy", "yellow", "#000000"):
        assert abs(colour(name).lightnessF() - QColor(theme.card).lightnessF()) > 0.5


def test_a_swatch_has_exactly_its_colour(theme):
    assert painted(r"\swatch{#ffffff}", theme)[0].pixelColor(55, 90) == QColor("#ffffff")


def test_all_ink_lies_within_the_marks_bounds(theme):
    image, marks = painted(r"\sqrt{f} \cancel{y} \lit{\int} \textcircled{1} \text{身}", theme)
    pixels = np.array(image.constBits()).view(np.uint32).reshape(200, 500)
    inked = pixels != QColor(theme.card).rgb()
    assert inked.sum() > 1000
    for mark in marks:
        left, top, right, bottom = map(round, mark.bounds)
        inked[top:bottom, left:right] = False
    assert not inked.any()
