import numpy as np
import pytest

from lectern.engine.core.setting_types import Choice, Flag, Integer, Number, Numbers, Several
from lectern.engine.plots.extent import Extent
from lectern.engine.plots.scatter import RASTER_SIDE, Scatter
from lectern.engine.text.formulas import unanswered
from lectern.engine.text.numbers import number, percent


@pytest.mark.parametrize(
    ("value", "written"),
    [(-1.5, "−1.500"), (-0.0, "0.000"), (2.5e-5, "2.50×10⁻⁵"), (3e9, "3.00×10⁹"), (np.inf, "∞")],
)
def test_numbers_are_written_as_on_a_slide(value, written):
    assert number(value) == written


def test_a_near_miss_is_not_a_hundred_per_cent():
    assert (percent(0.99999), percent(1)) == ("99.9%", "100.0%")


@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        (r"a = 1 + 2 = \lit{3}, b = \lit{4}", "a = 1 + 2 = "),
        (r"a = \frac{\lit{3}}{2}", "a ="),
        ("a = 1 + 2 = 3", "a ="),
    ],
)
def test_a_question_stops_before_the_first_result(formula, kept):
    assert unanswered(formula) == kept + r"\lit{\quad ? \quad}"


@pytest.mark.parametrize(
    ("kind", "given", "stored"),
    [
        (Integer(1, 9), 3.0, 3),
        (Flag(), "True", True),
        (Choice({"relu": "ReLU"}), "ReLU", "relu"),
        (Several({"a": "", "b": ""}), "b, a", ("a", "b")),
        (Numbers(1, 32, whole=True), "4, 2", (4, 2)),
        (Numbers(), 0.3, (0.3,)),
        (Numbers(), "", ()),
    ],
)
def test_settings_are_taken_as_people_type_them(kind, given, stored):
    assert kind.parse(given) == stored


@pytest.mark.parametrize("kind", [Integer(1, 9), Number(1, 9), Numbers(1, 9, shortest=1)])
@pytest.mark.parametrize("value", [0, 10**400, float("nan"), "x", None, True, {}, [[1]]])
def test_a_wrong_value_is_refused_with_what_was_expected(kind, value):
    with pytest.raises(ValueError, match="1 to 9"):
        kind.parse(value)


def test_a_zoomed_view_stays_inside_and_its_height_follows_its_curves():
    whole, x = Extent(0, 10, 0, 100), np.arange(11.0)
    assert whole.zoomed((0.99, 0.5, 5)) == pytest.approx((8, 10, 40, 60))
    assert whole.zoomed((0.15, 0.5, 10), [(x, x**2)]) == pytest.approx((1, 2, 0.76, 4.24))
    assert Extent(1, 1e4, 0, 1).zoomed((0.5, 0.5, 2), log_x=True)[:2] == pytest.approx((10, 1000))


def test_many_points_become_an_image_with_each_colour_in_its_place():
    xy = np.random.default_rng(0).random((2, 200_000))
    scatter = Scatter(xy, Extent(0, 1, 0, 1))
    image = scatter.coloured((scatter.xy.T[:, [0, 1, 1]] * 255).astype(np.uint8)).image
    rows, columns = np.nonzero(image[..., 3])
    assert len(rows) > 0.7 * RASTER_SIDE**2
    assert abs(image[rows, columns, 0] / 255 - columns / RASTER_SIDE).max() < 0.01
    assert abs(image[rows, columns, 1] / 255 - (1 - rows / RASTER_SIDE)).max() < 0.01
