import numpy as np
import pytest

from lectern.engine.errors import LecternError
from lectern.engine.plots.extent import WHOLE
from lectern.engine.plots.plot import GRID, Context, Plot
from lectern.engine.plots.scatter import RASTER_SIDE


def plot_of(x=(1, 10_000), y=(0, 1), **options):
    context = Context(iter(["plot"]), lambda name: WHOLE, None, None)
    return Plot(context, "plot", x, y, options)


def test_on_a_log_axis_a_region_ends_where_its_ticks_say():
    (plot := plot_of(xlog=True)).regions(lambda x, y: x > 100)
    row = plot.chart.shapes[0].pixels[0]
    assert np.flatnonzero((row[1:] != row[:-1]).any(axis=1)).tolist() == [GRID // 2 - 1]


def test_on_a_log_axis_contours_lie_on_their_level():
    (plot := plot_of(xlog=True)).contours(lambda x, y: np.log10(x) - y, levels=[0.25])
    x, y = plot.chart.shapes[0].shapes[0].xy
    assert np.nanmax(abs(np.log10(x) - y - 0.25)) < 1e-9 < np.nanmax(y) - np.nanmin(y)


def test_on_a_log_axis_many_points_lie_where_a_few_would():
    (plot := plot_of(xlog=True)).points(np.full(5000, 100.0), np.linspace(0, 1, 5000))
    dots = plot.chart.shapes[0].dots
    inked = np.flatnonzero(dots.image[..., 3].any(axis=0))
    assert inked.mean() == pytest.approx(RASTER_SIDE / 2, abs=2)
    assert dots.extent == pytest.approx((1, 10_000, 0, 1)) and set(dots.xy[0]) == {100}


def test_points_that_are_all_unknown_draw_nothing():
    (plot := plot_of(None, None)).points(np.full(500, np.nan), np.zeros(500))
    assert plot.chart.shapes == []


def test_a_heatmap_in_a_colour_of_the_theme_is_refused_in_words():
    with pytest.raises(LecternError, match="fixed colour"):
        plot_of().heatmap(np.eye(2), "accent")


def test_a_shift_or_a_pad_may_be_any_sequence():
    plot = plot_of()
    plot.text(1, 0, "a", shift=[1, 2])
    plot.marker(1, 0, shift=np.array([1, 2]))
    plot.box((1, 2), (0, 1), pad=[1, 2, 3, 4])
    assert len({shape[2:] for shape in plot.chart.shapes}) == 3
