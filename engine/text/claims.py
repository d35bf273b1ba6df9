"""A caption is a claim: its words are shown only while their condition holds."""

from typing import NamedTuple


class Claim(NamedTuple):
    holds: object  # true or false, computed from the state
    words: str


def say(*claims: Claim, otherwise: str = "") -> str:
    """The first that holds. `otherwise` must be true of every state that is left."""
    return next((claim.words for claim in claims if claim.holds), otherwise)


def say_all(*claims: Claim) -> tuple[str, ...]:
    return tuple(claim.words for claim in claims if claim.holds)
