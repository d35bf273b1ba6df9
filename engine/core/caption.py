"""The words under a step's picture."""

from dataclasses import dataclass

from .derivation import Line


@dataclass(frozen=True)
class Caption:
    title: str  # the step's name
    sentence: str = ""  # plain text
    formula: str = ""  # TeX, with this step's numbers
    next: str = ""  # what the next step is called, for the button
    place: str = ""  # where the run stands, as "epoch 900 · part 4 of 6"
    score: str = ""  # the run in a few words, shown above it when two are compared
    lines: tuple[Line, ...] = ()  # of a derivation, so far
    aim: str = ""  # a formula: what they are to show or find

    @property
    def lit(self) -> str:
        """The part of the picture that the newest answered line is about."""
        return next((line.lights for line in reversed(self.lines) if not line.veiled), "")
