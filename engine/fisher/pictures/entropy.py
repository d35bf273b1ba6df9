"""The bars of P and Q, each outcome's term, and their totals."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from .. import colours
from ..demos.entropy import EntropyDemo
from ..maths import information as info
from ..settings import OUTCOMES
from .totals import Part, Totals, ceiling


@dataclass(frozen=True, eq=False)
class EntropyPicture:
    outcomes: str
    p: Floats
    q: Floats
    focus: int | None  # the outcome that this step is about
    heading: str
    terms: tuple[tuple[str, Floats], ...]  # a colour, and an amount for each outcome
    terms_range: tuple[float, float]
    totals: Totals


class EntropyPictures(Pictures[EntropyDemo, State]):
    def picture(self, state: State, history: History) -> EntropyPicture:
        p, q = self.demo.given
        entropy, kl = (colours.P, info.entropy_terms(p)), (colours.KL, info.kl_terms(p, q))
        cross = colours.CROSS, info.cross_entropy_terms(p, q)
        reverse = colours.REVERSE, info.kl_terms(q, p)
        heading, terms = {
            "information": ("Information, −log P", [(colours.P, info.information(p))]),
            "entropy": ("Terms of H(P)", [entropy]),
            "cross": ("Terms of H(P) and H(P, Q)", [entropy, cross]),
            "reverse": ("Terms of KL(P‖Q) and KL(Q‖P)", [kl, reverse]),
        }.get(state.phase, ("Terms of KL(P‖Q)", [kl]))
        scaled = tuple((colour, nats / self.demo.nats) for colour, nats in terms)
        amounts = np.concatenate([each for _, each in scaled])
        top = ceiling(*1.2 * amounts, least=1.45 / self.demo.nats)
        bottom = -0.4 / self.demo.nats if self.demo.reached(state, "largest") else 0.0
        focus, outcomes = self.demo.focus(state.phase), OUTCOMES[: len(p)]
        totals = self._totals(state)
        return EntropyPicture(outcomes, p, q, focus, heading, scaled, (bottom, top), totals)

    def _totals(self, state: State) -> Totals:
        entropy, cross, kl, reverse = self.demo.amounts.values()

        def part(phase: str, label: str, colour: str, amount: float) -> Part:
            return Part(label, colour, amount, self.demo.reached(state, phase))

        rows = (
            (part("entropy", "H(P)", colours.P, entropy), part("kl", "KL(P‖Q)", colours.KL, kl)),
            (part("cross", "H(P, Q)", colours.CROSS, cross),),
            (part("reverse", "KL(Q‖P)", colours.REVERSE, reverse),),
        )
        longest = ceiling(cross, reverse, least=2.4 / self.demo.nats)
        return Totals(rows, longest, self.demo.settings.unit)
