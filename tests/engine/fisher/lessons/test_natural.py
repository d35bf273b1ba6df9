from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from lectern.engine.core.frame import frame_of
from lectern.engine.core.state import Stop
from lectern.engine.fisher import colours
from lectern.engine.fisher.settings import PLANAR
from lectern.engine.plots.shapes import Arrow, Line, Markers
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.shapes import drawn


def gaussian_sample():
    return np.random.default_rng(0).normal(size=200)


@pytest.mark.parametrize("family", PLANAR)
def test_on_one_budget_the_natural_gradient_needs_no_more_moves(lesson, family):
    state = frame_of(lesson("natural", family=family)).live.state
    assert state.stop is Stop.CONVERGED
    assert state.made[0] <= state.made[1] == state.iteration
    assert state.made == {"beta": (6, 32), "gaussian": (6, 8)}.get(family, state.made)


def best_gains(run):
    return [each.xy[1, 0] for each in drawn(run, "payoff", Markers)]


def test_the_gain_of_each_direction_is_plotted_at_equal_kl(lesson):
    x, start = gaussian_sample(), np.array([-1, 2])
    run = frame_of(lesson("natural", 0, family="gaussian", start=[-1, 2])).live
    spent = reading.line(run, "payoff", dashed=True)[0, 0]
    g = np.array([(x + 1).mean() / 4, ((x + 1) ** 2).mean() / 8 - 1 / 2])
    for direction, gain in zip((g * [4, 2], g), best_gains(run), strict=True):
        lengths = np.linspace(0, 1.3, 4001) / abs(direction).max()
        mu, sigma = start[:, None] + np.outer(direction, lengths)
        kl = np.log(sigma / 2) + (4 + (mu + 1) ** 2) / (2 * sigma**2) - 0.5
        i = kl.searchsorted(spent)
        expected = (stats.norm.logpdf(x, mu[i], sigma[i]) - stats.norm.logpdf(x, *start)).mean()
        assert gain == pytest.approx(expected, rel=0.01)


def test_neither_direction_is_marked_at_a_loss_while_there_is_a_climb_left(lesson):
    stage = lesson("natural", 0)
    for position in range(40):
        assert min(best_gains(frame_of(stage.seek(position)).live)) > 0


def test_it_arrives_at_scipys_fit(lesson, report):
    x = np.random.default_rng(0).gamma(3, 1 / 2, 200)
    shape, _, scale = stats.gamma.fit(x, floc=0)
    found = report(lesson("natural", family="gamma", tolerance=1e-14))
    assert found["natural"] == pytest.approx([shape, 1 / scale])
    assert found["optimum"] == pytest.approx([shape, 1 / scale])


def test_one_move_at_a_fixed_rate_is_the_hand_calculation(lesson, report):
    x, (mu, sigma) = gaussian_sample(), (-1, 2)
    g = np.array([(x - mu).mean() / sigma**2, ((x - mu) ** 2).mean() / sigma**3 - 1 / sigma])
    found = report(
        lesson("natural", 4, family="gaussian", start=[mu, sigma], rule="rate", rate=0.3)
    )
    assert found["plain"] == pytest.approx([mu, sigma] + 0.3 * g)
    assert found["natural"] == pytest.approx([mu, sigma] + 0.3 * g * [sigma**2, sigma**2 / 2])


def test_the_best_point_is_on_the_ellipse_and_no_other_there_gains_more(lesson):
    run = frame_of(lesson("natural", 3, family="gamma")).live
    g, best = (np.diff(each.xy).ravel() for each in drawn(run, "climb", Arrow)[:2])
    outline = drawn(run, "climb", Line, colour=colours.FISHER)[0].xy
    gains = g @ (outline - run.state.natural[:, None])
    assert gains.max() <= g @ best < 1.002 * gains.max()


def test_a_small_budget_is_what_each_move_really_spends(lesson):
    history = frame_of(lesson("natural", 12, c=1e-3, stride="iteration")).live.history
    for name in ("natural spent", "plain spent"):
        assert history[name][1:] == pytest.approx(1e-3, rel=0.06)


def test_a_budget_that_never_shrinks_bounces_round_the_optimum(lesson, report):
    stage = lesson("natural", family="gaussian", shrink=False, max_iterations=40)
    assert frame_of(stage).live.state.stop is Stop.LIMIT
    assert frame_of(stage).verdict.startswith("Still moving")
    assert report(stage)["kl_spent"][0] > 0.03


def test_a_step_out_of_range_is_halved_and_explained(lesson, report):
    stage = lesson("natural", 4, family="gaussian", rule="budget", start=[0, 2], rate=10)
    assert "plain step would have left θ's range" in frame_of(stage).caption.sentence
    assert report(stage)["plain"][1] > 0


def test_a_singular_start_stays_on_its_ridge_and_says_so(lesson, report):
    stage = lesson("natural", family="mixture", start=[2, 2])
    assert "singular" in frame_of(stage.seek(2)).caption.sentence
    assert "singular" in frame_of(stage).verdict
    assert np.ptp(report(stage)["natural"]) < 1e-9


@pytest.mark.parametrize("family", PLANAR)
def test_in_a_fair_race_every_move_spends_the_same_exact_kl(lesson, family):
    run = frame_of(lesson("natural", family=family, rule="equal", stride="iteration")).live
    natural, plain = (
        [textbook.kl(family, *move) for move in pairwise(reading.path(run, name))]
        for name in ("natural", "plain")
    )
    assert run.state.stop is Stop.CONVERGED
    assert plain == pytest.approx(natural, rel=1e-6)


def test_a_lost_race_and_a_step_that_loses_are_owned_up_to(lesson):
    verdict = frame_of(lesson("natural", family="mixture", start=[3, 2.99])).verdict
    assert verdict.startswith("Plain converged first, in 10 moves against 30")
    stage = lesson("natural", 3, family="gaussian", start=[0, 1], shrink=False)
    assert "really it loses" in frame_of(stage).caption.sentence
    assert "step lost" in frame_of(stage.seek(4)).caption.sentence


def test_the_top_is_found_where_it_lies_on_a_mixtures_ridge(lesson, report):
    stage = lesson("natural", 0, family="mixture", theta=[1, 1.2], samples=10, seed=5)
    x = stage.demo_of(stage.runs[0]).likelihood.x
    assert x.var() < 1  # so one Gaussian fits best
    assert report(stage)["optimum"] == pytest.approx([x.mean()] * 2, abs=1e-3)
