import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.em.data.generated import RECIPES
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import CLASS_RGB
from lectern.engine.plots.controls import Edit
from tests.engine.em.shown import Shown, ending, picture
from tests.engine.em.textbook import Fit, reads
from tests.engine.shapes import drawn


def test_e_and_m_find_three_tight_clusters_and_a_wide_one(stage):
    found = Shown(ending(stage("steps")).live)
    true = np.array([(each.x, each.y) for each in RECIPES["overlap"]])
    for component, cluster in found.agreement.matches:
        assert found.means[component] == pytest.approx(true[cluster], abs=0.15)
    *tight, wide = sorted(np.linalg.det(found.covariances))
    assert wide > 20 * max(tight)


def test_a_shared_point_has_its_components_own_colours_in_proportion(stage):
    at = stage("steps").seek(3)
    wedges, w = picture(at).dots.colours, Fit(at.demo, at.state.mixture).w
    shares = (wedges == CLASS_RGB[:4, None, None]).all(axis=3).mean(axis=2)
    assert (shares.sum(axis=0) == 1).all() and abs(shares - w).max() <= 1 / 8
    assert picture(at.seek(0)).all(shapes.Cloud)[0].look == "hollow"


def test_among_very_many_points_each_takes_one_colour_by_those_odds(stage):
    at = stage("steps", points=9000).seek(1)
    pixels = picture(at).dots.image.reshape(-1, 4)
    assert {*map(tuple, np.unique(pixels[pixels[:, 3] > 0, :3], axis=0))} == {
        *map(tuple, CLASS_RGB[:4])
    }


def test_the_table_holds_the_parameters(stage):
    at = stage("steps").seek(6)
    fit, (table,) = (
        Fit(at.demo, at.state.mixture),
        drawn(frame_of(at).live, "parameters", shapes.Table),
    )
    wanted = fit.phi, *fit.mu.T, *fit.sigma.reshape(4, 4).T[[0, 1, 3]]
    for column, values in zip(table.columns, wanted, strict=True):
        assert all(map(reads, column.cells, values)), column.head


def test_a_start_that_was_dragged_is_no_longer_said_to_be_random(stage):
    assert frame_of(stage().edit(Edit("move", (0, 1, 1)))).caption.title == "Changed by hand"
