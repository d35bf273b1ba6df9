"""Two prefix codes for the same messages: one made for the truth P, and one for a belief Q."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import colours
from ..caching import once_per_state
from ..drawing.axes import axis_end
from ..drawing.bars import Amount, draw_strips, draw_totals, is_narrow
from ..drawing.light import light_plot
from ..formulas import KL_OF_TABLES as KL
from ..formulas import tint
from ..maths import information as info
from ..maths.coding import Code, huffman, lengths, typical
from ..proof import ProofState
from ..settings import OUTCOMES, table_setting
from ..tables import KL_RULE, TablesProof
from ..worksheets import tables as questions

BITS = rf"\, {text('bits')}"
RIGHT, WRONG = tint(colours.P, "L_P"), tint(colours.Q, "L_Q")
ENTROPY = tint(colours.P, "H(P)")
MESSAGES = 8  # on each tape
TAPE = 132  # a tape's height, in pixels


class Codes(TablesProof):
    title = "What the bits are"
    point = "With ideal lengths, KL is the bits wasted by a code made for the wrong distribution."
    conclusion = "KL is the mean of the extra bits, where each word has its ideal length."

    p = table_setting("P", "truth", 0.5, 0.25, 0.125, 0.125)
    q = table_setting("Q", "belief", 0.125, 0.125, 0.25, 0.5)
    more = ("seed",)
    buttons = {"Make Q equal P": Edit("match")}
    worksheet = Topic(questions.entropy)

    phases = {
        "code": "a code for P",
        "length": "its mean length",
        "entropy": "the entropy",
        "wrong code": "a code for Q",
        "wrong length": "its mean length",
        "waste": "the difference",
        "whole": "a lopsided P",
        "kl": "KL",
    }
    pulls = {"whole": 0.6}
    wordings = {}

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        """P is pulled towards certainty, where whole bits fit worst."""
        return (1 - pull) * p + pull * (np.arange(len(p)) == p.argmax()), q

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        return {}

    @once_per_state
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

    def remark(self, state: ProofState) -> Caption:
        known = self.numbers(state)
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
        return f"{number(self.numbers(state)['wasted'])} bits wasted"

    def draw(self, state: ProofState, slide: Slide) -> None:
        known = self.numbers(state)
        self._draw_codes(state, slide, (known["code_p"], known["code_q"]))

        def amount(label: str, colour: str, key: str, phase: str) -> Amount:
            return Amount(label, colour, known[key], self.reached(state, phase))

        rows = (
            [amount("Q's code", colours.Q, "length_q", "wrong length")],
            [
                amount("P's code", colours.P, "length_p", "length"),
                amount("wasted", colours.KL, "wasted", "waste"),
            ],
            [
                amount("entropy H(P)", colours.P, "entropy", "entropy"),
                amount("KL", colours.KL, "kl", "waste"),
            ],
        )
        longest = axis_end(known["length_q"], known["entropy"] + known["kl"], least=3.2)
        draw_totals(slide, rows, longest, "bits a message")
        draw_strips(slide, *self.tables(state))

    def _draw_codes(self, state: ProofState, slide: Slide, codes: tuple[Code, Code]) -> None:
        """Each code as a tree, over the same messages written in each."""
        panel = slide.panel("Prefix codes", "codes", share=1.6)
        page = panel.diagram(margin=(8, 0, 8, 0))
        messages = typical(self.tables(state)[0], MESSAGES, self.settings.seed)
        longest = max(sum(len(code[each] or "?") for each in messages) for code in codes)
        words = [[code[each] for each in messages] for code in codes]
        for which, (tree, tape) in enumerate([("code", "length"), ("wrong code", "wrong length")]):
            if self.reached(state, tree):
                area = which / 2, 0, (which + 1) / 2, 1
                margin = 16 * which, 56, 16 - 16 * which, 2 * TAPE + 10
                plot = page.inset(y=(len(codes[0]), 0), style="diagram", area=area, margin=margin)
                self._draw_tree(state, plot, which, codes[which], is_narrow(panel))
            if self.reached(state, tape):
                top = (2 - which) * TAPE - 42  # of its 50 pixels of bits, above the panel's foot
                margin = 0, -top, 0, top - 50
                plot = page.inset(
                    (0, max(longest, 21)), style="diagram", area=(0, 1, 1, 1), margin=margin
                )
                _draw_tape(plot, which, messages, words[which])
                if which == 0 and self.reached(state, "waste") and None not in words[1]:
                    _draw_waste(plot, *map(_bits_in, words))

    def _draw_tree(
        self, state: ProofState, plot: Plot, which: int, code: Code, narrow: bool
    ) -> None:
        """A row for each message: its branch, its word and its ideal length."""
        name, colour = colours.TABLES[which]
        ideal = info.information(self.tables(state)[which]) / self.nats
        order = sorted(range(len(code)), key=lambda each: (code[each] is None, code[each] or ""))
        heights = {message: row + 0.5 for row, message in enumerate(order)}
        plot.text(0, 0, f"Made for {name}", colour, 26, bold=True, shift=(0, -34))
        if which == 0 and state.phase in ("entropy", "whole"):
            light_plot(plot.inset(style="diagram", area=(1, 0, 1, 1), margin=(-88, -56, -8, 0)))
        if self.reached(state, "entropy"):
            plot.text(1, 0, f"−log₂ {name}", "muted", 21, "right", shift=(0, -34))
        # Pixels beside the tree, for each message, its word and its ideal length, and their type
        beside, indent, large, small = (140, 24, 21, 20) if narrow else (230, 42, 30, 26)
        deepest = max(3, *(len(word or "") for word in code))
        tree = plot.inset(
            (0, deepest), plot.view[2:], style="diagram", margin=(8, 0, beside + 12, 0)
        )
        _draw_branch(tree, {code[each]: y for each, y in heights.items()}, "", colour)
        for message, y in heights.items():
            word = "none" if code[message] is None else code[message] or "empty"
            plot.text(1, y, OUTCOMES[message], size=large, bold=True, shift=(-beside, 0))
            plot.text(1, y, word, colour, large, bold=True, shift=(indent - beside, 0))
            if self.reached(state, "entropy"):
                plot.text(1, y, number(ideal[message], 2), "muted", small, "right")

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        known = self.numbers(state)
        work = self.tables_working(known["p"], known["q"]).reads(
            "bits_P and bits_Q are the lengths of the words of Huffman's codes for P and for Q.",
            bits_P=lengths(known["code_p"]),
            bits_Q=lengths(known["code_q"]),
        )
        work.finds("length_P", known["length_p"], "Σ P bits_P")
        work.finds("H_P", known["entropy"], "−Σ P log P")
        work.finds("length_Q", known["length_q"], "Σ P bits_Q")
        work.finds("wasted", known["wasted"], "length_Q − length_P")
        return work.finds("KL", known["kl"], KL_RULE)


def _spelt(word: str | None) -> str:
    return "no word" if word is None else word or "no bits"


def _bits_in(words: Sequence[str | None]) -> int:
    return sum(len(word or "") for word in words)


def _draw_branch(plot: Plot, leaves: Mapping[str | None, float], prefix: str, colour: str) -> float:
    """Draws all the words that begin with the prefix, and returns the height of its node."""
    x = len(prefix)
    if prefix in leaves:
        y = leaves[prefix]
        plot.line([x, plot.view.right], [y, y], "rule", 2, dashed=True)
        plot.marker(x, y, colour)
        return y
    ends = [_draw_branch(plot, leaves, prefix + bit, colour) for bit in "01"]
    for bit, y, down in zip("01", ends, (-18, 18), strict=True):
        plot.line([x, x, x + 1], [sum(ends) / 2, y, y], colour, 4)
        plot.text(x + 0.5, y, bit, "", 22, "centre", bold=True, shift=(-2, down))
    return sum(ends) / 2


def _draw_tape(plot: Plot, which: int, messages: list[int], words: list[str | None]) -> None:
    """The messages' words end to end, with a unit of x for each bit."""
    (name, colour), left = colours.TABLES[which], 0
    took = "cannot be sent" if None in words else count(_bits_in(words), "bit")
    heading = f"{len(words)} messages from P, in {name}'s code: {took}"
    plot.text(0, 1, heading, colour, 24, bold=True, shift=(0, -22))
    for message, word in zip(messages, words, strict=True):
        if digits := "?" if word is None else word:
            right = left + len(digits)
            plot.box((left, right), (0, 1), colour, radius=6, alpha=0.3, pad=(0, 0, -4, 0))
            for place, digit in enumerate(digits, left):
                plot.text(place + 0.5, 0.5, digit, "", 28, "centre", shift=(-2, 0))
            letter = OUTCOMES[message]
            plot.text((left + right) / 2, 0, letter, "", 22, "centre", bold=True, shift=(-2, 17))
            left = right


def _draw_waste(plot: Plot, right: int, wrong: int) -> None:
    """After the end of P's tape, the bits by which Q's is longer."""
    if (extra := wrong - right) > 0:
        plot.box((right, wrong), (0, 1), colours.KL, radius=6, alpha=0.25, pad=(0, 0, -4, 0))
        plot.text((right + wrong) / 2, 0.5, f"{extra} more", colours.KL, 24, "centre", bold=True,
                  shift=(-2, 0), room=extra, pad=4, optional=True)  # fmt: skip
