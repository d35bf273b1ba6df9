import numpy as np
from scipy import special, stats

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Box, Text
from tests.engine.fisher.claims import blackboard as board
from tests.engine.fisher.claims.facts import Facts, reads
from tests.engine.fisher.claims.tables import EDGES, TABLES, about_tables, entropy, kl, tables
from tests.engine.shapes import drawn

facts = Facts("codes")
about_tables(facts)
facts.always(
    *("A prefix code", "Prefix codes", "Mean length", "Its mean length", "The entropy"),
    *("A code made for Q", "The bits wasted", "Bits come whole", "KL in bits", "in bits a message"),
    "Each word's length, times how often its message is sent.",
    "The words are Q's, but the messages still come from P.",
)


def code(seen, colour):
    """Each message's word, as it stands beside the tree of this colour."""
    size = 21 if seen.run.name else 30  # of two runs, or of one
    names, words = (drawn(seen.run, "codes", Text, size=size, colour=c) for c in ("", colour))
    names = names[: len(words)] if colour == colours.P else names[-len(words) :]
    pairs = sorted((name.words, word.words) for name, word in zip(names, words, strict=True))
    return [{"none": None, "empty": ""}.get(word, word) for _, word in pairs]


def lengths(seen, colour):
    return np.array([np.inf if word is None else len(word) for word in code(seen, colour)])


def right(seen):
    return board.shortest(tables(seen)[0])


def wrong(seen):
    p = tables(seen)[0]
    return p[p > 0] @ lengths(seen, colours.Q)[p > 0]


def wasted(seen):
    return wrong(seen) - right(seen)


facts.readings({"P's code = #": right, "Q's code = #": wrong, "wasted = #": wasted, "KL = #": kl})
facts.terms(
    {
        "L_P": right,
        "L_Q": wrong,
        "L_Q−L_P": wasted,
        r"\sum P(\log_2\frac{1}{Q}−\log_2\frac{1}{P})": kl,
    }
)


@facts.term(r"\\text\{(\w)\}\((.*)\)")
def _(seen, x, share):
    assert reads(share, tables(seen)[seen.run.state.phase == "wrong code"]["ABCDEF".index(x)])


@facts.term(r"(.*)≠\\mathrm\{KL\}\(P\\parallel Q\)")
def _(seen, waste):
    assert not np.isclose(wasted(seen), kl(seen), 0, 1e-10) and reads(waste, wasted(seen))


facts.true_when("none")(lambda seen: not np.all(tables(seen)))
facts.true_when("empty")(lambda seen: np.max(tables(seen)) == 1)
facts.rules(r"\text{no word}", r"\text{no bits}")


@facts.true_when(
    "With ideal lengths, KL is the bits wasted by a code made for the wrong distribution.",
    "KL is the mean of the extra bits, where each word has its ideal length.",
)
def _(seen):
    return np.isclose(-special.xlogy(*tables(seen)).sum() / np.log(2) - entropy(seen), kl(seen))


@facts.true_when(
    "Made for @", "Believe @, and you make the code that would be best if Q were true."
)
def _(seen, name):
    table, colour = tables(seen)["PQ".index(name)], getattr(colours, name)
    return np.isclose(table[table > 0] @ lengths(seen, colour)[table > 0], board.shortest(table))


@facts.true_when("−log₂ @")
def _(seen, name):
    size = 20 if seen.run.name else 26
    shown = [each.words for each in drawn(seen.run, "codes", Text, size=size, colour="muted")]
    ideal = -special.xlogy(1, tables(seen)["PQ".index(name)]) / np.log(2)
    return all(any(reads(words, each) for words in shown) for each in ideal)


def bits_on_tape(seen, colour):
    return sum(np.diff(box.xy[0]).item() for box in drawn(seen.run, "codes", Box, fill=colour))


@facts.true_when("8 messages from P, in @'s code: @")
def _(seen, name, took):
    if took == "cannot be sent":
        return wrong(seen) == np.inf
    return int(took.split()[0]) == bits_on_tape(seen, getattr(colours, name))


facts.readings(
    {"# more": lambda seen: bits_on_tape(seen, colours.Q) - bits_on_tape(seen, colours.P)}
)


@facts.true_when(
    "Q's code has no word for a message that does get sent.",
    "Q rules out a message that gets sent. No number of bits will do, and KL is infinite.",
)
def _(seen):
    return kl(seen) == np.inf


@facts.true_when(
    "No word begins another, so the bits need no commas. "
    "Huffman's code for P has the least mean length."
)
def _(seen):
    p = tables(seen)[0]
    words = [word for word in code(seen, colours.P) if word is not None]
    free = sum(a.startswith(b) for a in words for b in words) == len(words)
    return free and np.isclose(p[p > 0] @ list(map(len, words)), board.shortest(p))


@facts.true_when(
    "Each word has its ideal length, −log₂ P, so the code meets the entropy. No code is shorter."
)
def _(seen):
    pairs = zip(tables(seen)[0], code(seen, colours.P), strict=True)
    return all(np.isclose(p, 0.5 ** len(word)) for p, word in pairs if p)


@facts.true_when(
    "The ideal lengths, −log₂ P, are not all whole, "
    "so even the best code is # bits above the entropy."
)
def _(seen, excess):
    p = tables(seen)[0]
    return (np.log2(p[p > 0]) % 1).any() and reads(
        excess, board.shortest(p) - stats.entropy(p, base=2)
    )


@facts.true_when("On average, the bits that Q's code wastes on a message are exactly KL.")
def _(seen):
    return np.isclose(wasted(seen), kl(seen))


@facts.true_when("With ideal lengths Q's code would waste KL, # bits. With whole bits it wastes #.")
def _(seen, ideal, waste):
    return reads(ideal, kl(seen)) and reads(waste, wasted(seen))


facts.readings({"# bits wasted": wasted})


def test_every_word_is_true():
    assert facts.false(range(8), EDGES, p=TABLES, q=TABLES) == []
