import pytest

from tests.lectures.quotes import GIVEN, EveryStep, faults, subtitle_faults


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("KL is\n1.23 bits.", {"KL is {} bits": 1.2294}),
        ("Six moves against 1,032.", {"{} moves against {}": (6, 1032)}),
        ("It is −2e-9.", {"is {}": -2.4e-9}),
        ("Expect the left to win.", {"the left to win": True}),
        ("A 50% chance.", {"50% chance": GIVEN}),
        ("1. $x_3^{(4)} = \\frac12 (1 - y)$\n\nTime: 3 minutes.", {}),
    ],
)
def test_true_claims_pass(text, claims):
    assert faults(text, claims) == []


@pytest.mark.parametrize(
    ("text", "claims", "fault"),
    [
        ("KL is 1.22 bits.", {"KL is {} bits": 1.2294}, "the demo gives"),
        ("It is 3, and then it is 4.", {"is {}": 3}, "the demo gives"),
        ("It is 3.", {"is {}": (3, 4)}, "the demo gives"),
        ("It is 3.", {"is 3": 4}, "the demo gives"),
        ("The left wins.", {"left wins": False}, "the demo gives"),
        ("The right wins.", {"left wins": True}, "does not say"),
        ("It is 3, of 7.", {"is {}": 3}, "Nothing checks the 7"),
        ("It takes five moves.", {}, "Nothing checks the five"),
        ("$x = 0.25$", {}, "Nothing checks the 0.25"),
        ("$$a = b \\\\ = c$$", {"a = b": True}, "Nothing checks ' = c'"),
        ("It climbs.", {"climbs": EveryStep([True, False])}, "the demo gives"),
        ("Ask.\n\nExpect a tie.", {}, "Nothing checks 'Expect"),
    ],
)
def test_a_false_missing_or_unchecked_claim_is_named(text, claims, fault):
    (found,) = faults(text, claims)
    assert fault in found


def test_a_subtitles_statement_must_be_checked_at_every_step():
    subtitle = "It climbs. Will it stop?"
    assert subtitle_faults(subtitle, {"climbs": EveryStep([True, True])}) == []
    assert subtitle_faults(subtitle, {"climbs": True}) == [
        "Nothing checks 'It climbs.' at every step."
    ]
