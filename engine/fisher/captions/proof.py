"""What is said in every lesson that derives a result."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, TypeVar

from ...core.derivation import written
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.formulas import lit
from ..demos.proof import ProofDemo, ProofState, TablesProof
from ..maths import information as info
from .tables import rescalings

M = TypeVar("M", bound=ProofDemo[Any])
B = TypeVar("B", bound=TablesProof[Any])


class Wording(NamedTuple):
    rule: str
    left: str  # empty where it goes on from the line before
    right: str
    lights: str


class ProofCaptions(ScriptedCaptions[M, ProofState]):
    aim: ClassVar[str] = ""
    decimals: ClassVar[int] = 3

    @property
    def wordings(self) -> Mapping[str, Wording]:
        """Of each line, by the phase that adds it."""
        return {}

    def caption(self, state: ProofState) -> Caption:
        lines, last, wordings = [], "", self.wordings
        for name, sides in self.demo.derived(state).items():
            rule, left, right, lights = wordings[name]
            lines.append(sides.line(rule, left or last, right, lights, self.decimals))
            last = right
        return replace(super().caption(state), lines=tuple(lines), aim=self.aim)

    def result(self, state: ProofState) -> str:
        """The right side of this step's line, highlighted."""
        sides = self.demo.sides(state).get(state.phase)
        return lit(written(sides.right, self.decimals)) if sides else ""

    def score(self, state: ProofState) -> str:
        return f"KL {written(self.demo.numbers(state)['kl'], self.decimals)} nats"


class TablesProofCaptions(ProofCaptions[B]):
    def score(self, state: ProofState) -> str:
        kl = info.kl(*self.demo.tables(state)) / self.demo.nats
        return f"KL {written(kl)} {self.demo.settings.unit}"

    @property
    def notices(self) -> tuple[str, ...]:
        return rescalings(self.demo.settings.p, self.demo.settings.q)
