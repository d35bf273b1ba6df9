"""The working of the lessons on two tables of probabilities."""

from typing import Any

from ...arrays import Floats
from ...core.demo import State
from ...core.working import Working
from ..demos.chain import ChainDemo
from ..demos.chain_proof import ChainProofDemo
from ..demos.codes import CodesDemo
from ..demos.entropy import EntropyDemo
from ..demos.proof import ProofDemo, ProofState
from ..maths import information as info
from ..maths.coding import lengths

KL = "Σ P log(P / Q)"


def entropy(demo: EntropyDemo, before: State | None, state: State) -> Working:
    (p, q), amounts = demo.given, demo.amounts
    work = _tables(p, q, demo.settings.unit)
    work.finds("information", info.information(p) / demo.nats, "−log P")
    work.finds("H_P", amounts["entropy"], "−Σ P log P")
    work.finds("H_PQ", amounts["cross_entropy"], "−Σ P log Q")
    work.finds("KL_terms", info.kl_terms(p, q) / demo.nats, "P log(P / Q)")
    work.finds("KL", amounts["kl"], KL)
    return work.finds("KL_reverse", amounts["reverse_kl"], "Σ Q log(Q / P)")


def codes(demo: CodesDemo, before: State | None, state: ProofState) -> Working:
    known = demo.numbers(state)
    work = _tables(known["p"], known["q"], "bits").reads(
        "bits_P and bits_Q are the lengths of the words of Huffman's codes for P and for Q.",
        bits_P=lengths(known["code_p"]),
        bits_Q=lengths(known["code_q"]),
    )
    work.finds("length_P", known["length_p"], "Σ P bits_P")
    work.finds("H_P", known["entropy"], "−Σ P log P")
    work.finds("length_Q", known["length_q"], "Σ P bits_Q")
    return work.finds("wasted", known["wasted"], "length_Q − length_P").finds("KL", known["kl"], KL)


def chain(demo: ChainDemo, before: State | None, state: State) -> Working:
    return _chain(demo.report(state))


def chain_proof(demo: ChainProofDemo, before: State | None, state: ProofState) -> Working:
    return with_line(_chain(demo.numbers(state)), demo, state)


def with_line(work: Working, demo: ProofDemo[Any], state: ProofState) -> Working:
    """With both sides of the line that this step adds to a derivation, if it adds one."""
    sides = demo.sides(state).get(state.phase)
    return work.shows(**sides._asdict()) if sides else work


def _chain(known: dict[str, Any]) -> Working:
    work = _tables(known["p"], known["q"], known["unit"])
    work.reads("Each has a row for each x, and a column for each y.")
    work.finds("KL_joint", known["joint"], KL)
    work.finds("KL_marginal", known["marginal"], "Σ P(x) log(P(x) / Q(x))")
    work.finds("KL_rows", known["rows"], "for each x, Σ P(y | x) log(P(y | x) / Q(y | x))")
    return work.finds("KL_conditional", known["conditional"], "Σ P(x) KL_rows")


def _tables(p: Floats, q: Floats, unit: str) -> Working:
    note = f"Logarithms are to base {'2' if unit == 'bits' else 'e'}, and 0 log 0 = 0."
    return Working().reads(note, P=p, Q=q).shows(unit=unit)
