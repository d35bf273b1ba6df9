"""Each line of the proof, evaluated a point at a time with SciPy."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import entropy, norm

from lectern.engine.core.frame import frame_of, veiled_frame
from tests.engine.claims import Claims
from tests.engine.em.textbook import reads

claims = Claims("em")


def evaluated(demo):
    """The two sides of each line, in order."""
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
    return [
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
):  # each says in words what its line says
    claims.oracle(re.escape(opening) + ".*")(lines_hold)


@claims.oracle(r"This iteration (?:raises ℓ by (.*)|moves ℓ by less than 0.01)\.")
def _(seen, rise):
    new, _, old = evaluated(seen.demo)[-1]
    return reads(rise, new - old) if rise else abs(new - old) < 0.01


def test_every_line_and_sentence_is_true():
    cases = [{"theta": -1.6}, {"old": 1.62}, {"old": -2.5, "other": 4, "theta": 4, "alpha": 0}]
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
