import contourpy
import numpy as np
import pytest

from lectern.engine.network.drawing.lines import chord, zero_curves
from lectern.engine.plots.extent import Extent

SIDE = 24
CELLS = Extent(-0.5, SIDE - 0.5, 0.5 - SIDE, 0.5)  # so that x is the column, and y minus the row


@pytest.mark.parametrize("seed", range(40))
def test_tracing_only_the_crossed_part_finds_every_curve(seed):
    rng = np.random.default_rng(seed)
    x, y = CELLS.grid(SIDE).reshape(2, SIDE, SIDE)
    discs = rng.uniform((-3, -27, 1), (27, 3, 9), (rng.integers(1, 4), 3))
    field = rng.choice([-1, 1]) * np.min([np.hypot(x - a, y - b) - r for a, b, r in discs], axis=0)
    whole = contourpy.contour_generator(x, y, field).lines(0)
    found = zero_curves(field, CELLS)
    assert len(found) == len(whole)
    for curve, expected in zip(found, whole, strict=True):
        assert np.allclose(curve.T[[0, -1]], expected[[0, -1]])
        assert np.allclose(np.ptp(curve, axis=1), np.ptp(expected, axis=0), atol=0.1)


@pytest.mark.parametrize("seed", range(20))
def test_a_chord_lies_on_its_line_with_the_positive_side_on_its_left(seed):
    line = np.random.default_rng(seed).normal(size=3) * (0.1, 1, 1)
    ends = chord(line, Extent(-2, 2, -2, 2))
    assert np.allclose(line[0] + line[1:] @ ends, 0)
    assert np.allclose(abs(ends).max(axis=0), 2)
    across, up = ends[:, 1] - ends[:, 0]
    assert line[1:] @ (-up, across) > 0


@pytest.mark.parametrize("line", [(9, 1, 1), (np.nan, 1, 1), (0, np.inf, 1), (0, 0, 0)])
def test_a_line_that_misses_the_plot_or_has_overflowed_has_no_chord(line):
    assert chord(np.array(line, float), Extent(-2, 2, -2, 2)) is None
