import numpy as np

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Box
from tests.engine.fisher import reading
from tests.engine.fisher.claims.facts import Facts
from tests.engine.fisher.claims.tables import about_joints, kl, parts, rows, tables
from tests.engine.shapes import drawn

facts = Facts("chain")
about_joints(facts)
facts.always(
    *("The whole", "First part", "Second part", "Joint tables", "drag a cell up or down"),
    *(f"{name} = {value}" for name in ("X", "Y", "Given X") for value in range(3)),
    "Treat the six cells as six outcomes, and add up P log (P / Q) over them.",
    "Add up each row, forgetting Y. How wrong is Q about X alone?",
    "Average the rows' divergences, each as often as P visits that row.",
)
FIRST, SECOND = r"\mathrm{KL}(P(X)\parallel Q(X))", r"\mathrm{KL}(P(Y\mid X)\parallel Q(Y\mid X))"
facts.readings(
    {
        "KL of X and Y = #": kl,
        "KL of X = #": lambda seen: parts(seen)[0],
        "KL of Y given X = #": lambda seen: parts(seen)[1],
    }
)
facts.terms(
    {
        FIRST: lambda seen: parts(seen)[0],
        SECOND: lambda seen: parts(seen)[1],
        f"{FIRST}+{SECOND}": kl,
        r"\mathrm{KL}(P(Y\mid X=#)\parallel Q(Y\mid X=#))": lambda seen, x, _: parts(seen)[
            2 + int(x)
        ],
        "P(X=#)": lambda seen, x: rows(seen)[0][int(x)].sum(),
        "Q(X=#)": lambda seen, x: rows(seen)[1][int(x)].sum(),
    }
)


@facts.true_when("P(@) and Q(@)")
def _(seen, what, _):
    with np.errstate(invalid="ignore"):
        given_x = {f"Y | X = {x}": [t[x] / t[x].sum() for t in rows(seen)] for x in (0, 1)}
    expected = {"X, Y": tables(seen), "X": np.sum(rows(seen), axis=2), **given_x}[what]
    return np.allclose([*reading.numbers(seen.run, "pair").values()][1:], expected, equal_nan=True)


@facts.true_when(
    "KL between joint tables is KL of the marginals plus KL of the conditionals.",
    "The error about X, plus the error about Y once X is known, is the whole.",
    "The two parts add up to the whole.",
)
def _(seen):
    return np.isclose(parts(seen)[:2].sum(), kl(seen))


@facts.oracle(r"Scale the row X = (\d) to add up to 1\. How wrong is Q about Y there\?")
def _(seen, x):
    return all(each[int(x)].any() for each in rows(seen))


def test_every_word_is_true():
    some = [[1] * 6, [0, 0, 0, 1, 2, 3], [0.5, 0, 0.5, 0, 0, 0], [3, 1, 0, 0, 1, 1]]
    cases = [{"p": p, "q": q} for p in some for q in some]
    assert facts.false(range(6), cases, p=some, q=some) == []


def test_a_row_that_never_happens_has_no_conditional(lesson, report):
    stage = lesson("chain", 2, p=[0, 0, 0, 1, 2, 3])
    frame = frame_of(stage)
    assert "KL" not in frame.caption.formula
    assert not drawn(frame.live, "pair", Box, fill=colours.P)
    assert np.isnan(report(stage)["rows"][0])
