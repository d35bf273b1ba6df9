from dataclasses import replace

import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.text.claims import Claim, say
from lectern.engine.text.formulas import matrix
from tests.engine.claims import Claims, value_of
from tests.engine.core.walk import stage


def test_only_a_claim_that_holds_is_said():
    assert say(Claim(1 > 2, "a"), Claim(True, "b"), Claim(True, "c")) == "b"
    assert say(Claim(False, "a"), otherwise="d") == "d"


def test_the_sweep_fails_a_sentence_with_no_oracle_and_one_that_is_false():
    claims, frame = Claims("em"), frame_of(stage(goal=2).seek(9))
    claims.always("Alone", "Walk")
    claims.symbols("x")
    assert list(claims.faults(frame)) == ["no oracle: Arrived."]
    claims.oracle(r"Arrived\.")(lambda seen: seen.run.state.x >= 3)
    assert list(claims.faults(frame)) == ["false: Arrived."]
    assert list(claims.faults(frame_of(stage(goal=3).seek(9)))) == []


def test_a_slides_numbers_are_read_back():
    assert list(map(value_of, ("−1,204.5", "2.50×10⁻⁵", "99.9%"))) == [-1204.5, 2.5e-5, 99.9]


@pytest.mark.parametrize(
    ("formula", "true"),
    [
        ("1 = 2", False),
        (r"0.33 + 0.33 + 0.33 = \lit{1.00}\, \text{nats}", True),
        (r"0.330 + 0.330 + 0.330 = \lit{1.000}", False),
        (r"\frac{12}{40} = \textcolor{#0072B2}{0.300} ≤ 0.4 \quad 2^3 = 8", True),
        (r"\frac{12}{40} = 0.300 ≥ 0.4", False),
        (r"−\log 0.125 = 3.000 \, \text{bits}", True),
        (r"−\log 0.125 = 3.000 \, \text{nats}", False),
        (r"2.50×10⁻⁵ × \text{1,000} = 0.025", True),
        (r"1.00 ≈ 1.05", True),
        (r"1.00 ≈ 2.00", False),
        (f"{matrix([[1, 2], [3, 4]])} {matrix([1, 1])} = {matrix([3, 7])}", True),
        (f"{matrix([[1, 2], [3, 4]])} {matrix([1, 1])} = {matrix([4, 6])}", False),
        (f"v = {matrix(range(9))}", True),
        (f"v = {matrix(range(1, 10))}", False),
        ("x = 2 = y = 2.0", True),
        ("x = y = 2.1", False),
        ("unheard = 2", False),
    ],
)
def test_an_equation_must_hold_to_its_printed_digits(formula, true):
    claims, frame = Claims("em"), frame_of(stage().seek(2))
    claims.always("Alone", "Walk")
    claims.term("x")(lambda seen: seen.run.state.x)
    claims.term("v")(lambda seen: range(9))
    claims.symbols("y")
    faults = list(claims.faults(replace(frame, caption=replace(frame.caption, formula=formula))))
    assert (not faults) == true, faults


def test_the_sweep_notices_planted_lies():
    claims = Claims("em")
    claims.always("Alone", "Walk")
    claims.term("x")(lambda seen: seen.run.state.x)
    assert claims.unnoticed(frame_of(stage().seek(2))) == []
