"""Two prefix codes for the same messages: one made for the truth P, and one for a belief Q."""

from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.derivation import Sides
from ..maths import information as info
from ..maths.coding import huffman, lengths
from ..settings import CodesSettings
from .proof import ProofState, TablesProof


class CodesDemo(TablesProof[CodesSettings]):
    settings_type = CodesSettings
    phases = ("code", "length", "entropy", "wrong code", "wrong length", "waste", "whole", "kl")
    pulls: ClassVar = {"whole": 0.6}

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        """Towards certainty, where whole bits fit worst."""
        return (1 - pull) * p + pull * (np.arange(len(p)) == p.argmax()), q

    def sides(self, state: ProofState) -> dict[str, Sides]:
        return {}

    def numbers(self, state: ProofState) -> dict[str, Any]:
        p, q = self.tables(state)
        codes = huffman(p), huffman(q)
        right, wrong = (float(info.weighted(p, lengths(code)).sum()) for code in codes)
        return {
            "p": p,
            "q": q,
            "code_p": codes[0],
            "code_q": codes[1],
            "length_p": right,
            "length_q": wrong,
            "wasted": max(round(wrong - right, 12), 0.0),
            "entropy": float(info.entropy_terms(p).sum()) / self.nats,
            "kl": info.kl(p, q) / self.nats,
        }

    def report(self, state: ProofState) -> dict[str, Any]:
        return self.numbers(state)
