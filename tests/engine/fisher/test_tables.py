import numpy as np
import pytest
from scipy import stats

from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.plots.controls import Edit
from tests.engine.fisher import reading


def random_tables(length, zeros):
    rng = np.random.default_rng(length)
    for _ in range(25):
        p, q = rng.random((2, length)) * (rng.random((2, length)) >= zeros)
        if p.any() and q.any():
            yield (p / p.sum()).tolist(), (q / q.sum()).tolist()


@pytest.mark.parametrize(("unit", "base"), [("bits", 2), ("nats", None)])
def test_entropy_and_kl_add_up_to_cross_entropy(lesson, report, unit, base):
    for p, q in random_tables(5, 0.1):
        found = report(lesson("entropy", p=p, q=q, unit=unit))
        assert found["entropy"] == pytest.approx(stats.entropy(p, base=base))
        assert found["kl"] == pytest.approx(stats.entropy(p, q, base=base))
        assert found["reverse_kl"] == pytest.approx(stats.entropy(q, p, base=base))
        assert found["entropy"] + found["kl"] == pytest.approx(found["cross_entropy"])


def test_the_example_has_a_negative_term_and_is_plainly_asymmetric(lesson, report):
    found = report(lesson("entropy"))
    assert min(found["kl_terms"]) < 0 < 1.5 * found["reverse_kl"] < found["kl"]


def test_zero_probabilities_give_zero_and_infinity(lesson, report):
    assert report(lesson("entropy", p=[0.5, 0.5, 0], q=[0.5, 0.5, 0]))["kl"] == 0
    stage = lesson("entropy", 3, p=[0.3, 0.3, 0.4], q=[0.5, 0.5, 0])
    assert report(stage)["kl"] == np.inf
    assert r"\lit{∞}" in frame_of(stage).caption.formula


def test_a_dragged_bar_leaves_whole_hundredths_that_survive_stepping_back(lesson):
    stage = lesson("entropy", 4).edit(Edit("set", (1, 2, 0.613))).seek(1)
    q = reading.numbers(frame_of(stage).live, "bars")["Q"]
    assert q[2] == pytest.approx(0.61)
    assert 100 * q == pytest.approx(np.round(100 * q))
    assert not frame_of(stage).notices


def test_weights_are_scaled_with_a_notice_and_all_zeros_are_refused(lesson):
    frame = frame_of(lesson("entropy", p=[1, 3]))
    assert reading.numbers(frame.live, "bars")["P"].tolist() == [0.25, 0.75, 0, 0]
    assert frame.notices == ("P added up to 4, so it was scaled to add up to 1.",)
    with pytest.raises(LecternError, match="q is all zeros"):
        frame_of(lesson("entropy", q=[0, 0]))


@pytest.mark.parametrize("zeros", [0, 0.45])
def test_the_chain_rules_parts_add_up_to_the_whole(lesson, report, zeros):
    for p, q in random_tables(6, zeros):
        found = report(lesson("chain", p=p, q=q))
        marginals = np.reshape([p, q], (2, 2, 3)).sum(axis=2)
        assert found["joint"] == pytest.approx(stats.entropy(p, q, base=2))
        assert found["marginal"] == pytest.approx(stats.entropy(*marginals, base=2))
        assert found["marginal"] + found["conditional"] == pytest.approx(found["joint"])


def test_matching_the_marginals_leaves_only_the_conditional_part(lesson, report):
    before, after = (
        report(each) for each in (lesson("chain"), lesson("chain").edit(Edit("match marginals")))
    )
    assert after["marginal"] == 0
    assert after["joint"] == pytest.approx(before["conditional"])


@pytest.mark.parametrize(
    ("name", "step", "changes"),
    [
        ("chain", 3, {}),
        ("natural", 24, {"family": "gaussian"}),
        ("score", 3, {"family": "bernoulli"}),
    ],
)
def test_terms_that_cancel_are_shown_as_zero(lesson, name, step, changes):
    formula = frame_of(lesson(name, step, **changes)).caption.formula
    assert "0.000" in formula
    assert "×10⁻¹" not in formula
