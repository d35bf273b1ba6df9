"""A derivation's lines, from a demo's numbers to the marks of the panel."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.derivation import Sides, reported
from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.text.formulas import brackets
from lectern.engine.text.tex import Formula
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.theme import LIGHT
from lectern.gui.slide.derivation import DerivationView
from tests.engine.core import walk


class Counting(walk.Walk):
    def caption(self, state):
        rate = self.settings.rate
        lines = tuple(
            Sides(n * rate, "≤", (n + 1) * rate).line(
                f"rule {n}", f"x_{{{n}}}", f"x_{{{n + 1}}}", f"part {n}"
            )
            for n in range(state.iteration)
        )
        return replace(super().caption(state), lines=lines)


def at(step, **changes):
    return walk.stage(Counting, **changes).seek(step)


def drawn(frame):
    DerivationView().paint(canvas := Canvas(LIGHT), QRectF(0, 0, 900, 700), frame.live)
    assert all(mark.bounds[3] <= 704 for mark in canvas.marks)
    words = [mark.values[2] for mark in canvas.marks if mark.draw is strokes.text]
    formulas = [mark.values[0] for mark in canvas.marks if isinstance(mark.values[0], Formula)]
    return words + " ".join(each.letters for each in formulas).split()


def test_a_press_adds_a_line_with_its_rule_and_both_sides(qapp):
    assert drawn(frame_of(at(0))) == []
    frame = frame_of(at(2, rate=7))
    words = drawn(frame)
    assert {"rule 0", "rule 1", "7.000", "14.000"} <= set(words) and "rule 2" not in words
    assert [each for each in words if each[0] == "x"] == [
        "x₀",
        "x₁",
        "x₂",
    ]  # x₁ only once
    assert frame.live.caption.lit == "part 1"


def test_old_lines_scroll_away(qapp):
    words = drawn(frame_of(at(30)))
    assert "rule 29" in words and "rule 25" in words and "rule 0" not in words


def test_the_curtain_shows_the_coming_rule_and_hides_its_result(qapp):
    frame = veiled_frame(at(2, rate=7))
    words = drawn(frame)
    assert "rule 2" in words and "?" in "".join(words) and "21.000" not in words
    assert frame.caption.formula == r"x_{2} ≤ \lit{\quad ? \quad}"
    assert frame.live.caption.lit == "part 1"


def test_sides_may_be_vectors_and_are_reported_by_name():
    sides = Sides(np.array([1.0, 2.0]), "≥", np.array([0.5]))
    line = sides.line("", "a", "b", decimals=1)
    assert (line.left_value, line.right_value) == (brackets([["1.0"], ["2.0"]]), "0.5")
    assert reported({"first": Sides(1.0, "≤", 2.0)}) == {
        "derivation": {"first": {"left": 1.0, "relation": "≤", "right": 2.0}}
    }
