from lectern.engine.core.frame import frame_of
from lectern.engine.text.claims import Claim, say
from tests.engine.claims import Claims, value_of
from tests.engine.core.walk import stage


def test_only_a_claim_that_holds_is_said():
    assert say(Claim(1 > 2, "a"), Claim(True, "b"), Claim(True, "c")) == "b"
    assert say(Claim(False, "a"), otherwise="d") == "d"


def test_the_sweep_fails_a_sentence_with_no_oracle_and_one_that_is_false():
    claims, frame = Claims("em"), frame_of(stage(goal=2).seek(9))
    assert list(claims.faults(frame)) == ["no oracle: Arrived."]
    claims.oracle(r"Arrived\.")(lambda seen: seen.run.state.x >= 3)
    assert list(claims.faults(frame)) == ["false: Arrived."]
    assert list(claims.faults(frame_of(stage(goal=3).seek(9)))) == []


def test_a_slides_numbers_are_read_back():
    assert list(map(value_of, ("−1,204.5", "2.50×10⁻⁵", "99.9%"))) == [-1204.5, 2.5e-5, 99.9]
