"""Each line of the M-step's derivation, against SciPy's densities and its optimiser."""

import re
from functools import lru_cache

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import softmax
from scipy.stats import multivariate_normal

from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.plots import shapes
from lectern.engine.plots.controls import Edit
from tests.engine.claims import Claims
from tests.engine.em.shown import Shown
from tests.engine.em.textbook import reads
from tests.engine.shapes import drawn

claims = Claims("em")
PHI, SIGMA = (
    np.array([0.25, 0.75]),
    np.array([[[0.9, 0.6], [0.6, 0.7]], [[1.5, -0.7], [-0.7, 0.8]]]),
)


class Worked:
    """Takes only the points and the settings from the lesson."""

    def __init__(self, demo):
        settings, self.x, self.z = demo.settings, demo.fitter.cloud.xy.T, demo.fitter.cloud.labels
        self.j, self.old = settings.component - 1, (PHI, np.reshape(settings.means, (2, 2)), SIGMA)
        own = settings.alpha * (self.z == np.arange(2)[:, None])
        self.w = np.where(self.z < 0, softmax(self.logs(*self.old), axis=0), own)
        self.n = self.w.sum(axis=1)
        mu = np.array([np.average(self.x, axis=0, weights=w) for w in self.w])
        sigma = np.array([np.cov(self.x.T, aweights=w, bias=True) for w in self.w])
        self.new = self.n / self.n.sum(), mu, sigma

    def logs(self, *parameters):
        parts = zip(*parameters, strict=True)
        return np.array([np.log(p) + multivariate_normal(m, s).logpdf(self.x) for p, m, s in parts])

    def bound(self, *parameters):
        free = self.w[:, self.z < 0]
        return (self.w * self.logs(*parameters)).sum() - (free * np.log(free)).sum()


worked = lru_cache(1)(Worked)
TERMS = {
    r"B|B_\\text\{old\}|\\sum\\nolimits_\{i,j\}.*": lambda r: r.bound(*r.old),
    r"B_\\text\{new\}": lambda r: r.bound(*r.new),
    r"B_\\text\{new\}−.*": lambda r: r.bound(*r.new) - r.bound(*r.old),
    r"N_\d|\\sum\\nolimits w_\d\+.*": lambda r: r.n[r.j],
    r"∇_\{μ_\d\}B|Σ_\d\^\{-1\}.*": lambda r: np.linalg.solve(
        SIGMA[r.j], r.w[r.j] @ (r.x - r.old[1][r.j])
    ),
    r"μ_\d|\(\\sum\\nolimits w_\dx.*": lambda r: r.new[1][r.j],
    r"S_\d|\\sum\\nolimits w_\ddd.*": lambda r: r.n[r.j] * r.new[2][r.j],
    r"∇_\{Σ_\d.*|½\(N_\d.*": lambda r: r.n[r.j] * (SIGMA[r.j] - r.new[2][r.j]) / 2,
    r"Σ_\d|S_\d/N_\d": lambda r: r.new[2][r.j],
    r"∂B/∂φ_\d|N_\d/φ_\d": lambda r: r.n[r.j] / PHI[r.j],
    r"λ|N_1\+N_2|m\+α\\tilde\{m\}": lambda r: r.n.sum(),
    r"φ_\d|N_\d/\(m\+.*": lambda r: r.new[0][r.j],
}
for pattern, value in TERMS.items():
    claims.term(pattern)(lambda seen, value=value: value(worked(seen.demo)))

claims.always(
    *("The M-step, derived", "Derivation", "The points", "The bound", "The component's size"),
    *("The slope in μ", "The new μ", "The scatter", "The slope in Σ⁻¹", "The new Σ", "The M-step"),
    *("The slope in φ", "The new φ", "A name for the sum of its weights", "Lines 8 and 9"),
    "With d for x − μ, at the new μ",
)
for opening in (
    *(
        "The bound's top is at weighted",
        "With w held",
        "The E-step has fixed",
        "An unlabelled point",
    ),
    *(
        "Each point pulls",
        "μ is only in",
        "The pulls balance",
        "Set the slope to 0",
        "The same weights",
    ),
    *(
        "A narrow Gaussian",
        "The slope of log",
        "The two balance",
        "This slope is never 0",
        "φ is only",
    ),
    *(
        "At the top, no trade",
        "One slope for all",
        "Lagrange:",
        "Each component's φ",
        "Drag an old mean",
    ),
    "Each parameter is at its top",
):  # each says in words what its line says, whose two sides were computed in different ways

    @claims.oracle(re.escape(opening) + ".*")
    def _(seen):
        *equal, (new, _, old) = seen.demo.lines.values()
        return new >= old and all(np.allclose(left, right, 1e-6, 1e-4) for left, _, right in equal)


@claims.oracle("φ = (.*), (.*)")
def _(seen, *weights):
    r = worked(seen.demo)
    return all(map(reads, weights, r.new[0] if seen.run.state.iteration >= 9 else PHI))


@claims.oracle("The bound B, along (.*)")
def _(seen, name):
    """The curve runs from the old value to the new, where it is highest."""
    r, (way, heights) = worked(seen.demo), seen.run.panels[2].numbers().values()
    stages = [r.old, (PHI, r.new[1], SIGMA), (PHI, *r.new[1:]), r.new]
    ends = {"μ": stages[:2], "Σ": stages[1:3], "φ": stages[2:]}.get(name, stages[::3])
    places = [abs(way - end).argmin() for end in (0, 1)]
    level = np.allclose(heights[places], [r.bound(*each) for each in ends])
    return level and heights[places[1]] >= np.nanmax(heights) - 1e-9


@claims.oracle(r"This M-step (?:raises B by (.*)|moves B by less than 0.01)\.")
def _(seen, rise):
    gain = TERMS[r"B_\\text\{new\}−.*"](worked(seen.demo))
    return reads(rise, gain) if rise else gain < 0.01


def test_every_line_and_word_is_true():
    cases = [{"component": 2}, {"reveal": 0}, {"alpha": 50, "reveal": 1, "points": 30}]
    cases += [{"means": [2.5, 1.5, 0, 0], "reveal": 0, "points": 30}, {"means": [0, 0, 0, 0]}]
    assert claims.sweep("m-step", range(11), cases) == []


def test_an_optimiser_finds_the_same_top(stage):
    end = stage("m-step").seek(10)
    r, report = Worked(end.demo), Shown(frame_of(end).live).report

    def unpacked(free):
        roots = np.tril(free[6:].reshape(2, 2, 2))
        return softmax(free[:2]), free[2:6].reshape(2, 2), roots @ roots.swapaxes(1, 2)

    start = np.r_[np.zeros(6), np.tile([1, 0, 0, 1], 2)]
    top = minimize(lambda free: -r.bound(*unpacked(free)), start)
    assert report["bound"] == pytest.approx(-top.fun)
    for key, found in zip(("weights", "means", "covariances"), unpacked(top.x), strict=True):
        assert report[key] == pytest.approx(found, abs=1e-4)


def test_the_ellipses_move_and_then_change_shape(stage):
    opened = stage("m-step")
    r = Worked(opened.demo)
    for step, mu, sigma in ((2, r.old[1], SIGMA), (3, r.new[1], SIGMA), (6, *r.new[1:])):
        rings = np.array(
            [e.xy for e in drawn(frame_of(opened.seek(step)).live, "mixture", shapes.Ellipse)]
        )
        radii = (rings[..., 1:] - rings[..., :1]) / 2
        assert rings[..., 0] == pytest.approx(mu)
        assert radii @ radii.swapaxes(1, 2) == pytest.approx(sigma)


def test_a_dragged_mean_changes_the_lines_but_not_the_step(stage):
    before = stage("m-step").seek(6)
    after = before.edit(Edit("move", (1, -1, 9)))
    assert (after.cursor, after.settings.means[2:]) == (6, (-1, 1.5))
    assert set(frame_of(before).caption.lines).isdisjoint(frame_of(after).caption.lines)


def test_the_curtain_hides_each_coming_line(stage):
    for position in range(10):
        frame = veiled_frame(stage("m-step").seek(position))
        assert frame.live.caption.lines[-1].veiled and "?" in frame.caption.formula
