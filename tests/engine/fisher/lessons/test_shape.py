import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.fisher.maths.families import FAMILIES
from lectern.engine.fisher.settings import PLANAR
from lectern.engine.plots.controls import Edit
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook


def contour_of(run):
    return reading.pieces(reading.line(run, "shape", colour=colours.KL))


@pytest.mark.parametrize("family", PLANAR)
@pytest.mark.parametrize("step", [2, 4])
def test_the_contour_has_the_kl_that_it_claims_and_closes_when_small(lesson, family, step):
    run = frame_of(lesson("shape", step, family=family)).live
    contour, theta = contour_of(run), reading.marker(run, "shape", fill=colours.P)
    assert contour
    for line in contour:
        kl = FAMILIES[family].kl(theta, line - theta[:, None])
        assert kl == pytest.approx(
            0.04 if step == 2 else 0.0004, rel=0.06 if family == "mixture" else 0.02
        )
    assert step == 2 or contour[0][:, 0] == pytest.approx(contour[0][:, -1])


@pytest.mark.parametrize("family", PLANAR)
def test_the_ellipse_becomes_the_contour_as_c_shrinks(lesson, report, family):
    found = [report(lesson("shape", step, family=family)) for step in (2, 3, 4)]
    errors = [max(abs(kl / each["c"] - 1) for kl in each["kl_on_ellipse"]) for each in found]
    assert errors[0] > errors[1] > errors[2]
    assert errors[2] < 0.15


def test_a_gaussians_ellipses_grow_with_sigma(lesson):
    for outline in reading.ellipses(frame_of(lesson("shape")).live):
        sigma = outline[:-1, 1].mean()
        assert np.ptp(outline, axis=0) == pytest.approx(3 * sigma * np.sqrt([0.0032, 0.0016]))


def test_the_contour_is_dragged_to_pass_through_the_pointer(lesson):
    assert lesson("shape", 2).edit(Edit("set c", (0.6, 1))).settings.c == 0.18
    assert lesson("shape", 3).edit(Edit("set c", (0.2, 1))).settings.c == 0.2


def test_a_singular_point_is_explained(lesson):
    frame = frame_of(lesson("shape", 2, family="mixture", theta=[1, 1]))
    assert "singular" in frame.caption.sentence
    assert contour_of(frame.live)


@pytest.mark.parametrize("other", [1.05, 1.002])
def test_a_nearly_singular_ellipse_is_drawn_to_its_true_length(lesson, other):
    run = frame_of(lesson("shape", 2, family="mixture", theta=[1, other], c=2)).live
    d = reading.line(run, "shape", dashed=True) - [[1], [other]]
    fisher = textbook.fisher("mixture", np.array([1, other]))
    assert (d * (fisher @ d)).sum(axis=0) / 2 == pytest.approx(2, rel=1e-3)
    assert np.hypot(*d).max() == pytest.approx(2 / np.linalg.eigvalsh(fisher)[0] ** 0.5, rel=0.01)
