import numpy as np
import pytest
from scipy.spatial.distance import pdist

from lectern.engine.core.frame import frame_of
from lectern.engine.em.settings import MOST_COMPONENTS
from lectern.engine.errors import LecternError
from lectern.engine.palette.maths.spaces import SPACES
from lectern.engine.plots.colours import CLASS_RGB
from tests.engine.em.crowds import d31, r15, s1
from tests.engine.em.shown import Shown


@pytest.mark.parametrize("reveal", [0, 1])
@pytest.mark.parametrize(("make", "k"), [(r15, 15), (d31, 31), (s1, 15)])
def test_the_standard_sets_come_out_right_by_default(run, table, make, k, reveal):
    for seed in range(2):
        report = run(**table(*make(seed)), seed=seed, reveal=reveal)
        assert (len(report["weights"]), report["on_floor"]) == (k, [])
        assert report["accuracy"] > 0.98


def test_every_component_has_a_colour_of_its_own():
    assert pdist(SPACES["oklab"].points(CLASS_RGB)).min() > 6
    assert len(CLASS_RGB) == MOST_COMPONENTS


def test_among_many_components_points_have_shapes_and_shares_have_numbers(stage, table):
    xy, z = d31()
    frame = frame_of(stage(**table(xy, z)).seek(3))
    dots, shares = Shown(frame.live).dots, Shown(frame.live).shares
    assert dots.image is None
    assert all(np.bincount(dots.shapes[z == j]).max() > 90 for j in range(31))
    assert len(set(dots.shapes)) == 11
    assert f"{shares.argmax() + 1}:" in frame.caption.formula


def test_more_classes_than_components_are_never_passed_over(demo, table):
    z = np.arange(400) % 40
    xy = np.random.default_rng(0).normal(size=(2, 400)) + 10 * np.array(divmod(z, 8))
    made = demo(**table(xy, z))
    assert made.settings.k == 32
    assert "There are 40 classes, but EM takes at most 32 components." in made.notices
    with pytest.raises(LecternError, match="need 40 components"):
        demo(**table(xy, z), reveal=1)


def test_bic_counts_fifteen_clusters(run, table):
    assert run("choosing", **table(*r15()), k=17, tolerance=1e-3)["k"] == 15
