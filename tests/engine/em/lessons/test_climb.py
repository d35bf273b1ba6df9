import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import RED
from lectern.engine.plots.controls import Edit
from tests.engine.em.shown import Shown, ending
from tests.engine.shapes import drawn


@pytest.mark.parametrize("others", ["held", "learnt"])
def test_the_bound_touches_and_its_top_is_taken(stage, others):
    opened = stage("climb", others=others)
    for position in range(1, 9):
        shown = Shown(frame_of(opened.seek(position)).live)
        (x, bound), here = shown.curve("slice", RED), shown.means[0, 0]
        likelihood = shown.curve("slice", "accent")
        bound_here = drawn(shown.run, "slice", shapes.Markers, fill=RED)[0].xy[1, 0]
        assert (bound[::2] <= likelihood[1] + 1e-6).all()
        assert np.interp(here, *likelihood) == pytest.approx(shown.objective, abs=0.5)
        assert np.interp(here, x, bound) == pytest.approx(bound_here, abs=0.2)
        if position % 2:
            assert bound_here == pytest.approx(shown.objective)
        else:
            assert x[bound.argmax()] == pytest.approx(here, abs=x[1] - x[0])
            assert bound_here < shown.objective
    end = ending(opened).live
    assert Shown(end).objective >= Shown(end).curve("slice", "accent")[1].max() - 0.01
    assert (np.diff(end.history["bound"][1:]) >= 0).all()


@pytest.mark.parametrize("changes", [{"reveal": 3, "k": 3}, {"method": "kmeans"}, {"k": 1}])
def test_the_slice_is_the_objective_with_the_mean_at_each_place(stage, changes):
    at = stage("climb", dataset="stretched", others="learnt", start="points", **changes).seek(4)
    shown = Shown(frame_of(at).live)
    for x, height in shown.curve("slice", "accent").T[::12]:
        moved = at.edit(Edit("slide", (x, 0)))
        assert height == pytest.approx(moved.state.objective, rel=1e-11)
