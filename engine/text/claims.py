"""A caption is a claim: its words are shown only while their condition holds."""

from typing import NamedTuple


class Claim(NamedTuple):
    holds: object  # true or false, computed from the state
    words: str


def say(*claims: Claim, otherwise: str = "") -> str:
    """The words of the first claim that holds. `otherwise` must be true whenever none does."""
    return next((claim.words for claim in claims if claim.holds), otherwise)


def say_all(*claims: Claim) -> tuple[str, ...]:
    return tuple(claim.words for claim in claims if claim.holds)
