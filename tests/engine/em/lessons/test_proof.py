"""Each line of the proof, evaluated a point at a time with SciPy."""

import re
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import entropy, norm

from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.plots.colours import CLASS_RGB
from tests.engine.claims import Claims
from tests.engine.em.shown import Shown
from tests.engine.em.textbook import reads

claims = Claims("em")


@lru_cache(1)
def worked(demo):
    """Every quantity of the proof, by name."""
    settings, (x, y), z = demo.settings, demo.cloud.xy, demo.cloud.labels
    theta, old, alpha, free = settings.theta, settings.old, settings.alpha, z < 0

    def p(at):
        return 0.5 * norm.pdf(x, [[at], [settings.other]], 0.85) * norm.pdf(y, 0, 0.85)

    def labels(at):
        return alpha * np.log(p(at)[z[~free], ~free]).sum()

    def ell(at):
        return np.log(p(at).sum(axis=0))[free].sum() + labels(at)

    def bound(at):
        return (w * np.log(p(at) / w))[:, free].sum() + labels(at)

    w = p(old) / p(old).sum(axis=0)
    weights = np.where(free, w[0], alpha * (z == 0))
    new = np.average(x, weights=weights)
    weighted = np.log((w * p(theta) / w).sum(axis=0))[free].sum() + labels(theta)
    cancelled = (w * np.log(p(old).sum(axis=0)))[:, free].sum() + labels(old)
    lines = [
        (ell(theta), "=", ell(theta)),
        (ell(theta), "=", weighted),
        (weighted, "≥", bound(theta)),
        (ell(theta) - bound(theta), "=", entropy(w, p(theta))[free].sum()),
        (bound(old), "=", cancelled),
        (cancelled, "=", ell(old)),
        (minimize_scalar(lambda at: -bound(at), bounds=(-6, 6)).x, "=", new),
        (ell(new), "≥", bound(new)),
        (bound(new), "≥", bound(old)),
        (bound(old), "=", ell(old)),
        (ell(new), "≥", ell(old)),
    ]
    circled = abs(demo.cloud.xy.T - demo.problem.x[:, demo.example]).sum(axis=1).argmin()
    at = {"θ": theta, r"θ_\text{old}": old, r"θ_\text{new}": new}
    supervised, evidence = np.log(p(theta)[z[~free], ~free]).sum(), p(old)[:, circled].sum()
    return SimpleNamespace(
        lines=lines, ell=ell, bound=bound, at=at, supervised=supervised, evidence=evidence
    )


def evaluated(demo):
    """The two sides of each line, in order."""
    return worked(demo).lines


def lines_hold(seen):
    lines, expected = seen.run.caption.lines, evaluated(seen.demo)[: seen.run.state.iteration + 1]
    return all(
        line.relation == relation
        and reads(line.left_value, left, 1e-4)
        and reads(line.right_value, right, 1e-4)
        and (left >= right - 1e-9 if relation == "≥" else abs(left - right) < 1e-4)
        for line, (left, relation, right) in zip(lines, expected, strict=True)
    )


for opening in (
    "θ is the first mean.",
    "Any positive w",
    "The log of a mean",
    "The gap closes only",
    "With w from Bayes' rule",
    "So the E-step's bound touches",
    "B is a parabola",
    "Now follow the chain",
    "The bound's top",
    "And at the old θ",
    "Drag the old θ anywhere",
    *("The E-step makes Jensen's bound touch", "Sum over the hidden label", "Multiply and divide"),
    *(
        "Jensen's inequality",
        "Subtract:",
        "E-step: p(x, j)",
        "Each point's w sum to 1",
        "M-step: set",
    ),
    *("It touches", "ℓ is above B", "B is at its top", "B touched ℓ", "ℓ never falls", "Line"),
):  # each says in words what its line says
    claims.oracle(re.escape(opening) + ".*")(lines_hold)


@claims.oracle(r"This iteration (?:raises ℓ by (.*)|moves ℓ by less than 0.01)\.")
def _(seen, rise):
    new, _, old = evaluated(seen.demo)[-1]
    return reads(rise, new - old) if rise else abs(new - old) < 0.01


claims.always(
    *("Why it climbs, derived", "Derivation", "ℓ and its bound, along θ", "The points", "old θ"),
    *("new θ", "The objective", "Bring in w", "The bound", "The gap", "The E-step", "The M-step"),
)
claims.oracle("large ones are labelled")(
    lambda seen: len(Shown(seen.run).marks) == 2 * seen.demo.reveal > 0
)


@claims.oracle("coloured by w, from the old θ")
def _(seen):
    dots, settings = Shown(seen.run).dots, seen.demo.settings
    p = norm.pdf(dots.xy[0], [[settings.old], [settings.other]], 0.85)
    blue = (dots.colours == CLASS_RGB[0]).all(axis=2).mean(axis=1)
    return abs(blue - p[0] / p.sum(axis=0)).max() <= 1 / 16 + 1e-9


THETA = r"(θ(?:_\\text\{\w+\})?)"
SIDES = {  # a side's pattern, and which side of which line it is
    r"ℓ|\\sum_i\\log\\sum_jp.*": (0, 2),
    r"\\sum_i\\log\\sum_jw_j.*": (1, 2),
    r"\\sum_i\\sum_jw_j\\log\\frac.*|B\([−\d.×⁻⁰¹²³⁴-⁹]+\)": (2, 2),
    r"ℓ−B": (3, 0),
    r"\\sum_i\\mathrm\{KL\}.*": (3, 2),
    r"\\sum_i\\sum_jw_j\\log p.*": (4, 2),
    r"θ_\\text\{new\}|\\arg\\max B|\\frac\{\\sum w_1x.*": (6, 2),
}
for pattern, (line, side) in SIDES.items():
    claims.term(pattern)(lambda seen, line=line, side=side: evaluated(seen.demo)[line][side])


@claims.term(rf"([ℓB])\({THETA}\)(?:−([ℓB])\({THETA}\))?")
def _(seen, *names):
    r = worked(seen.demo)
    first, second = (
        (r.ell if f == "ℓ" else r.bound)(r.at[at]) if f else 0 for f, at in (names[:2], names[2:])
    )
    return first - second


claims.term(r"\\text\{the gap\}\+.*")(lambda seen: np.subtract(*evaluated(seen.demo)[10][::2]))
claims.term(r"\\text\{for the circled point, \}w_1\+w_2")(lambda seen: 1)
claims.term(r"(?:\\text.*)?\\frac\{p\(x,\d\)\}\{w_\d\}|p\(x\)")(
    lambda seen: worked(seen.demo).evidence
)
claims.term(r"ℓ_\\text\{sup\}|\\sum\\log p.*")(lambda seen: worked(seen.demo).supervised)
# Jensen's inequality, stated in general. Line 3 is this, summed over the points.
claims.symbols(r"\\log E_w\[r\]|E_w\[\\log r\]|\\text\{ with \}r|\\frac\{p\(x,j;θ\)\}\{w_j\}")


def test_every_line_and_sentence_is_true():
    cases = [
        {"theta": -1.6},
        {"reveal": 0},
        {"old": 1.62},
        {"old": -2.5, "other": 4, "theta": 4, "alpha": 0},
    ]
    assert claims.sweep("proof", range(11), cases) == []


@pytest.mark.parametrize(
    ("change", "lines"),
    [({"other": 0.3}, range(11)), ({"theta": 1}, range(4)), ({"old": 0}, range(2, 11))],
)
def test_a_handle_changes_every_line_that_it_is_in(stage, change, lines):
    end = stage("proof").seek(10)
    before, after = (frame_of(each).caption.lines for each in (end, end.change(change)))
    assert [i for i in range(11) if before[i] != after[i]] == list(lines)


def test_the_curtain_hides_each_coming_line(stage):
    for position in range(10):
        frame = veiled_frame(stage("proof").seek(position))
        assert frame.live.caption.lines[-1].veiled and "?" in frame.caption.formula
