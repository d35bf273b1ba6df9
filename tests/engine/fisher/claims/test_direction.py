import re
from functools import cached_property

import numpy as np
from scipy import optimize

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Arrow
from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import NUMBER, Facts, reads
from tests.engine.shapes import drawn

facts = Facts("direction")
facts.names_family(": steps from θ")
facts.always(
    *("Which way?", "The right ruler", "Walk round the ellipse", "Linearise ℓ", "The direction"),
    *("A Lagrange multiplier", "The length", "The multiplier", "The natural step"),
    *("KL to second order", "The gain, with ℓ linearised", "Lagrange's condition"),
    *("Multiply by I⁻¹/λ", "Put d* into the constraint", "Put λ into d* = I⁻¹g/λ"),
    "Of all the steps that change the model by the same amount, "
    "find the one that gains most mean log-likelihood ℓ.",
)
facts.rules(
    r"\arg\max_{\mathrm{KL}=c}ℓ(θ+d)",
    r"\max_dℓ(θ+d)",
    r"\text{subject to}@",
    r"∇_d(g^Td−λ(½d^TId−c))",
)


class Problem:
    """Worked out from the sample, and from where θ and d are drawn."""

    def __init__(self, seen):
        self.family, self.c, self.run = seen.run.settings.family, seen.run.settings.c, seen.run
        self.x, self.theta = seen.demo.problem.budget.x, reading.marker(seen.run, "budget")
        self.g = textbook.gradient(self.family, self.theta, self.x)
        self.fisher = textbook.fisher(self.family, self.theta)
        self.natural = np.linalg.solve(self.fisher, self.g)
        self.star = self.onto_ellipse(self.natural)
        self.multiplier = self.g @ self.star / (2 * self.c)  # the slope of √c's multiple, gᵀd*
        self.circle = seen.demo.problem.circle

    @property
    def d(self):
        tip = reading.marker(self.run, "budget", fill="card", edge="ink")
        return self.onto_ellipse(tip - self.theta)  # it is drawn on a polygon

    def onto_ellipse(self, d):
        return d * np.sqrt(2 * self.c / (d @ self.fisher @ d))

    def kl(self, d):
        return textbook.kl(self.family, self.theta, self.theta + d)

    def gain(self, d):
        after, before = (
            textbook.log_density(self.family, self.theta + by, self.x) for by in (d, 0)
        )
        return (after - before).mean()

    @cached_property
    def best_gain(self):
        """On the ellipse."""
        root = np.linalg.inv(np.linalg.cholesky(self.fisher)).T

        def loss(angle):
            return -self.gain(self.onto_ellipse(root @ [np.cos(angle), np.sin(angle)]))

        near = min(np.arange(0, 6.3, 0.2), key=loss)
        return -loss(optimize.fminbound(loss, near - 0.2, near + 0.2, xtol=1e-8))

    @cached_property
    def circle_kls(self):
        assert np.ptp(np.hypot(*self.circle)) < 1e-12
        return np.array([*map(self.kl, self.circle.T)])


def of(find):
    """A function of the problem, as one of what is seen."""
    return lambda seen, *groups: find(Problem(seen), *groups)


def true_when(*sentences):
    return lambda judge: facts.true_when(*sentences)(of(judge))


NORM = "g^TI^{−1}g"
TERMS = {
    ("c", "½d^TId", "½d^{*T}Id^*", rf"\frac{{{NORM}}}{{2λ^2}}", f"{NORM}/(2λ^2)"): lambda at: at.c,
    r"\mathrm{KL}(p_θ\parallel p_{θ+d})": lambda at: (
        at.kl(at.d) if at.run.state.iteration > 1 else at.circle_kls.mean()
    ),
    r"\min_{|d|=r}\mathrm{KL}": lambda at: at.circle_kls.min(),
    r"\max_{|d|=r}\mathrm{KL}": lambda at: at.circle_kls.max(),
    "d": lambda at: at.d,
    "ℓ(θ+d)−ℓ(θ)": lambda at: at.gain(at.d),
    "g^Td": lambda at: at.g @ at.d,
    ("g", "λId^*"): lambda at: at.g,
    ("d^*", r"\frac{1}{λ}I^{−1}g", "I^{−1}g/λ", rf"\sqrt{{2c/({NORM})}}I^{{−1}}g"): lambda at: (
        at.star
    ),
    ("λ", rf"\sqrt{{{NORM}/(2c)}}"): lambda at: at.multiplier,
}
facts.terms({sides: of(value) for sides, value in TERMS.items()})


@facts.term(r"\\frac\{1\}\{λ\}(\\begin.*)", rf"\\frac\{{{NUMBER}\}}\{{2λ\^2\}}")
def _(seen, printed):
    at, numbers = Problem(seen), re.findall(NUMBER, printed)
    assert all(map(reads, numbers, at.natural if len(numbers) == 2 else [at.g @ at.natural]))


@true_when("g = ∇ℓ")
def _(at):
    arrow = np.diff(drawn(at.run, "budget", Arrow, colour=colours.PLAIN)[0].xy).ravel()
    return np.allclose(arrow / np.hypot(*arrow), at.g / np.hypot(*at.g))


@true_when("contours of ℓ")
def _(at):
    lines = reading.pieces(reading.line(at.run, "budget", colour="rule"))
    longest = max(lines, key=np.size).T[::8]
    gains = [at.gain(each - at.theta) for each in longest]
    return np.std(gains) < 0.1 * np.sqrt(at.c) * max(np.sqrt(at.g @ at.natural), np.sqrt(at.c))


@true_when(
    "½ dᵀI d = c",
    "To second order, KL is a quadratic in the Fisher information I, "
    "and the steps that cost c make an ellipse.",
)
def _(at):
    d = reading.line(at.run, "budget", colour=colours.FISHER) - at.theta[:, None]
    return np.allclose((d * (at.fisher @ d)).sum(axis=0) / 2, at.c)


@true_when("Gain in ℓ round the ellipse", "KL round the circle", "in nats; 0° is along g")
def _(at):
    _, gains, kls = reading.numbers(at.run, "gain").values()
    along_g = at.g * np.hypot(*at.circle[:, 0]) / np.hypot(*at.g)
    return np.allclose([gains[0], kls[0]], [at.gain(at.onto_ellipse(at.g)), at.kl(along_g)])


@true_when("The wrong ruler", "One length, but not one KL")
def _(at):
    return at.circle_kls.max() > 1.05 * at.circle_kls.min()


@true_when(
    "These steps are equally long in θ, yet one changes the model # times as much as another."
)
def _(at, times):
    return reads(times, at.circle_kls.max() / at.circle_kls.min()) and value_of(times) > 1


@true_when("Another step on the ellipse gains more than this one. Drag d round it.")
def _(at):
    return at.gain(at.d) < at.best_gain


@true_when("Back at the gradient's own direction. Another step on the ellipse gains more.")
def _(at):
    return np.allclose(at.d, at.onto_ellipse(at.g), atol=1e-5) and at.gain(at.d) < at.best_gain


@true_when(
    "The best step",
    "No step on the ellipse gains more: a contour of ℓ touches it here. "
    "Along the gradient, the gain is #.",
)
def _(at, *plain):
    slope, normal = textbook.gradient(at.family, at.theta + at.d, at.x), at.fisher @ at.d
    touches = abs(np.linalg.det([slope, normal])) < 0.01 * np.hypot(*slope) * np.hypot(*normal)
    best = abs(at.gain(at.d) - at.best_gain) < 1e-5
    return best and touches and all(reads(each, at.gain(at.onto_ellipse(at.g))) for each in plain)


# At a constrained optimum the normals are parallel. "The best step" checks it where it is drawn.
facts.always("On an ellipse of equal quadratic KL, the best step is where a contour touches it.")


@true_when(
    "To first order the gain is gᵀd, with straight contours at right angles to g. "
    "Call its best step d*."
)
def _(at):
    (contour,) = reading.pieces(reading.line(at.run, "budget", colour=colours.P))
    return np.allclose(at.g @ (contour - at.theta[:, None]), at.g @ at.d, 1e-4)


@true_when(
    "Where a straight contour touches the ellipse, their normals g and Id are parallel.",
    "So d* points along I⁻¹g, the natural gradient. Only its length is still unknown.",
    "The step must end on the ellipse, and that fixes λ.",
    "The positive root goes uphill",
    "λ is the rate of exchange: the first-order gain for each further nat of c.",
    "Measured in KL, the steepest way up is I⁻¹g.",
)
def _(at):
    star = np.diff(drawn(at.run, "budget", Arrow, width=6)[0].xy).ravel()
    ring = reading.line(at.run, "budget", colour=colours.FISHER) - at.theta[:, None]
    return np.allclose(star, at.star) and 0 < (at.g @ ring).max() <= at.g @ star + 1e-12


@true_when(
    "It is the best for the linearised ℓ. "
    "It gains #, the very best #, and the gradient's direction #."
)
def _(at, *gains):
    return all(map(reads, gains, [at.gain(at.star), at.best_gain, at.gain(at.onto_ellipse(at.g))]))


facts.readings({"gain # nats": of(lambda at: at.gain(at.d))})


def test_every_word_is_true():
    cases = [{"family": name, "c": 0.1} for name in ("gamma", "gaussian", "beta")]
    assert facts.false(range(13), cases) == []


def test_and_stays_true_after_a_drag(lesson):
    for step in range(2, 13):
        assert [*facts.faults(frame_of(lesson("direction", step).edit(Edit("turn", (77,)))))] == []
