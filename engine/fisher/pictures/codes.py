"""Two codes as trees, and the same messages written in each."""

from dataclasses import dataclass

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from .. import colours
from ..demos.codes import CodesDemo
from ..demos.proof import ProofState
from ..maths import information as info
from ..maths.coding import Code, typical
from ..settings import OUTCOMES
from .handles import Strips
from .totals import Part, Totals, ceiling

MESSAGES = 8


@dataclass(frozen=True, eq=False)
class CodesPicture:
    so_far: tuple[str, ...]
    codes: tuple[Code, Code]
    deserved: tuple[Floats, Floats]  # −log₂ P and −log₂ Q
    messages: tuple[int, ...]
    totals: Totals
    strips: Strips


class CodesPictures(Pictures[CodesDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> CodesPicture:
        demo = self.demo
        (p, q), known = demo.tables(state), demo.numbers(state)

        def part(phase: str, label: str, colour: str, key: str) -> Part:
            return Part(label, colour, known[key], demo.reached(state, phase))

        entropy = part("entropy", "H(P)", colours.P, "entropy")
        kl = part("waste", "KL", colours.KL, "kl")
        right = part("length", "P's code", colours.P, "length_p")
        wrong = part("wrong length", "Q's code", colours.Q, "length_q")
        rows = (wrong,), (right, part("waste", "wasted", colours.KL, "wasted")), (entropy, kl)
        longest = ceiling(wrong.amount, entropy.amount + kl.amount, least=3.2)
        return CodesPicture(
            demo.so_far(state),
            (known["code_p"], known["code_q"]),
            (info.information(p) / demo.nats, info.information(q) / demo.nats),
            tuple(typical(p, MESSAGES, demo.settings.seed)),
            Totals(rows, longest, "bits a message"),
            Strips(tuple(OUTCOMES[: len(p)]), (p, q)),
        )
