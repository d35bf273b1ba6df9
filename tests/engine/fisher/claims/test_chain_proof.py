import numpy as np

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Arrow, Box
from tests.engine.fisher.claims.facts import Facts, reads, unit_of
from tests.engine.fisher.claims.tables import JOINTS, about_joints, kl, parts, rows
from tests.engine.shapes import drawn

facts = Facts("chain-proof")
about_joints(facts)
facts.always(
    *("Two joint tables", "KL as an area", "First x, then y", "The chain rule", "Sum over y"),
    *("The product rule", "The product rule again", "The definition, twice"),
    *("The log of a product is a sum", "x and y", "= x alone", "+ y given x", "x = 0", "x = 1"),
    "Each cell is the probability of its x, times its own share of that.",
)
CELLS, OF_X, OF_Y = r"\sum_{x,y}P(x,y)", r"\log\frac{P(x)}{Q(x)}", r"\log\frac{P(y|x)}{Q(y|x)}"
MARGINAL, CONDITIONAL = rf"\sum_xP(x){OF_X}", rf"\sum_xP(x)\sum_yP(y|x){OF_Y}"
facts.terms(
    {
        "P": lambda seen: rows(seen)[0],
        "Q": lambda seen: rows(seen)[1],
        (
            r"\mathrm{KL}(P(X)\parallel Q(X))+\mathrm{KL}(P(Y|X)\parallel Q(Y|X))",
            rf"{CELLS}\log\frac{{P(x,y)}}{{Q(x,y)}}",
            rf"{CELLS}\log\frac{{P(x)P(y|x)}}{{Q(x)Q(y|x)}}",
            f"{CELLS}{OF_X}+{CELLS}{OF_Y}",
            f"{MARGINAL}+{CELLS}{OF_Y}",
            f"{MARGINAL}+{CONDITIONAL}",
        ): lambda seen: parts(seen)[:2].sum(),
        MARGINAL: lambda seen: parts(seen)[0],
        CONDITIONAL: lambda seen: parts(seen)[1],
    }
)


@facts.term(r"P\((\d),(\d)\)", r"P\(X=(\d)\)P\(Y=(\d)\\mid X=\d\)")
def _(seen, x, y):
    row = rows(seen)[0][int(x)]
    return row[int(y)] if row.any() else np.inf  # with no conditional, no number will do


@facts.true_when("mean #")
def _(seen, mean):
    return any(reads(mean, row) for row in parts(seen)[2:])


@facts.true_when(
    "The log of a product is a sum, so the joint KL splits in two.",
    "Neither part is negative, so the joint KL is at least the marginal KL.",
)
def _(seen):
    return np.isclose(parts(seen)[:2].sum(), kl(seen)) and parts(seen)[:2].min() > -1e-15


@facts.true_when(
    "width P, height log P/Q in @",
    "Each pair (x, y) gets a column as wide as P(x, y), and as high as the log of P over Q.",
    "KL is an area",
    "Add up width times height. What lies below the line counts against.",
    "Each column splits",
    "Its height is a part for x plus a part for y given x. Its width stays.",
    "The first parts join",
    "Columns with the same x are equally high, so they join into one of width P(x).",
    "The second parts group",
    "Within each x, the mean height is a KL between conditionals, and the width is P(x).",
    "The whole area is the sum of the two below it, and each of those is a KL.",
)
def _(seen, *unit):
    """Each colour's columns have the area of its KL, or hold an arrow if that is ∞."""
    expected = zip(
        (colours.KL, colours.MARGINAL, colours.CONDITIONAL), (kl(seen), *parts(seen)), strict=False
    )
    for colour, value in [*expected][: 3 if seen.run.state.iteration >= 3 else 1]:
        boxes = [box for box in drawn(seen.run, "areas", Box, fill=colour) if box.alpha < 1]
        area = sum(np.diff(box.xy).prod() for box in boxes)
        if not np.isclose(
            np.inf if drawn(seen.run, "areas", Arrow, colour=colour) else area, value
        ):
            return False
    return unit in [(), (unit_of(seen),)]


def test_every_word_is_true():
    cases = [{"p": p, "q": q} for p in JOINTS for q in JOINTS]
    assert facts.false(range(7), cases, p=JOINTS, q=JOINTS) == []


def test_infinity_is_drawn_higher_than_any_number(lesson):
    run = frame_of(lesson("chain-proof", p=[4, 1, 1, 1, 1, 1], q=[1, 5, 5, 0, 0, 0])).live
    columns = [box.xy[1, 1] for box in drawn(run, "areas", Box, radius=0) if box.alpha > 0.2]
    assert min(arrow.xy[1, 1] for arrow in drawn(run, "areas", Arrow)) > max(columns) > 1
