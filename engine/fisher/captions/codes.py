"""The words for what the bits are."""

import math

from ...core.derivation import written
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..demos.codes import CodesDemo
from ..demos.proof import ProofState
from ..maths.coding import lengths
from ..settings import OUTCOMES
from .formulas import tint
from .proof import TablesProofCaptions

BITS = rf"\, {text('bits')}"
RIGHT, WRONG = tint(colours.P, "L_P"), tint(colours.Q, "L_Q")
ENTROPY, KL = tint(colours.P, "H(P)"), tint(colours.KL, r"\mathrm{KL}(P \parallel Q)")


class CodesCaptions(TablesProofCaptions[CodesDemo]):
    names = (
        *("a code for P", "its mean length", "the entropy", "a code for Q", "its mean length"),
        *("the difference", "a lopsided P", "KL"),
    )
    fixed_verdict = "KL is the mean of the extra bits, where each word has its ideal length."

    def remark(self, state: ProofState) -> Caption:
        known = self.demo.numbers(state)
        p, entropy, kl, wasted = (known[key] for key in ("p", "entropy", "kl", "wasted"))
        right, wrong = known["length_p"], known["length_q"]
        excess = round(right - entropy, 9)

        def words(table: str) -> str:
            rows = zip(OUTCOMES, known[table], known[f"code_{table}"], strict=False)
            spelt = (
                rf"{text(x)} \, ({number(each)}) → {lit(text(_spelt(word)))}"
                for x, each, word in rows
            )
            return r"\qquad ".join(spelt)

        def mean(key: str) -> str:
            pairs = zip(p, lengths(known[key]), strict=True)
            return " + ".join(f"{number(each)} × {number(bits, 0)}" for each, bits in pairs if each)

        match state.phase:
            case "code":
                return Caption(
                    "A prefix code",
                    "No word begins another, so the bits need no commas. "
                    "Huffman's code for P has the least mean length.",
                    words("p"),
                )
            case "length":
                return Caption(
                    "Mean length",
                    "Each word's length, times how often its message is sent.",
                    f"{RIGHT} = {mean('code_p')} = {lit(number(right))}{BITS}",
                )
            case "entropy" | "whole":
                return Caption(
                    "The entropy" if state.phase == "entropy" else "Bits come whole",
                    say(
                        Claim(
                            excess,
                            "The ideal lengths, −log₂ P, are not all whole, "
                            f"so even the best code is {number(excess)} bits above the entropy.",
                        ),
                        otherwise="Each word has its ideal length, −log₂ P, "
                        "so the code meets the entropy. No code is shorter.",
                    ),
                    rf"{ENTROPY} = −\sum P \log_2 P = {lit(written(entropy))}{BITS} "
                    f"{'<' if excess else '='} {RIGHT} = {number(right)}{BITS}",
                )
            case "wrong code":
                return Caption(
                    "A code made for Q",
                    "Believe Q, and you make the code that would be best if Q were true.",
                    words("q"),
                )
            case "wrong length":
                return Caption(
                    "Its mean length",
                    say(
                        Claim(
                            wrong == math.inf,
                            "Q's code has no word for a message that does get sent.",
                        ),
                        otherwise="The words are Q's, but the messages still come from P.",
                    ),
                    f"{WRONG} = {mean('code_q')} = {lit(number(wrong))}{BITS}",
                )
        same = math.isclose(wasted, kl, abs_tol=1e-9)
        sentence = say(
            Claim(
                kl == math.inf,
                "Q rules out a message that gets sent. No number of bits will do, "
                "and KL is infinite.",
            ),
            Claim(same, "On average, the bits that Q's code wastes on a message are exactly KL."),
            otherwise=f"With ideal lengths Q's code would waste KL, {number(kl)} bits. "
            f"With whole bits it wastes {number(wasted)}.",
        )
        waste = f"{WRONG} − {RIGHT} = {number(wrong)} − {number(right)}"
        if state.phase == "waste":
            formula = f"{waste} = {lit(number(wasted))}{BITS} {'=' if same else '≠'} {KL}"
            return Caption("The bits wasted", sentence, formula)
        ideal = r"\sum P \left(\log_2 \frac{1}{Q} − \log_2 \frac{1}{P}\right)"
        return Caption("KL in bits", sentence, f"{KL} = {ideal} = {lit(number(kl))}{BITS}")

    def score(self, state: ProofState) -> str:
        return f"{number(self.demo.numbers(state)['wasted'])} bits wasted"


def _spelt(word: str | None) -> str:
    return "no word" if word is None else word or "no bits"
