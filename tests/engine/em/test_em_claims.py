"""Every word and formula of a lesson on a mixture is true, under any settings that they offer."""

import re

import numpy as np
import pytest
from scipy.special import logsumexp, xlogy

from lectern.engine.core.frame import frame_of
from lectern.engine.em.settings import SHAPES
from lectern.engine.plots import shapes
from lectern.engine.plots.colours import RED
from lectern.engine.plots.controls import Edit
from tests.engine import equations
from tests.engine.claims import Claims, value_of
from tests.engine.em.shown import Shown
from tests.engine.em.textbook import Fit, reads
from tests.engine.shapes import drawn

claims = Claims("em")
oracle, term = claims.oracle, claims.term
N = r"([−\d.,]+(?:×10[⁻⁰¹²³⁴-⁹]+|e[-+]\d+)?%?)"


def sides(seen):
    return list(zip(seen.demos, (run.state for run in seen.frame.runs), strict=True))


def now(seen):
    """In `choosing`, the fit that is drawn."""
    state = seen.run.state
    if hasattr(state, "fits"):
        state = state.fits[len(Shown(seen.run).means) - 1]
    return Fit(seen.demo, state.mixture)


def side(seen, which):
    index = {"left": 0, "right": -1}[which]
    return seen._replace(run=seen.frame.runs[index], demo=seen.demos[index])


def speaker(seen):
    """The run that the caption is about: the left, once only it goes on."""
    left, right = seen.frame.runs[0].state, seen.frame.live.state
    return side(seen, "left" if right.stop and not left.stop else "right")


def before(seen):
    return Fit(seen.demo, seen.run.state.assigned_by)


def gain(seen):
    return now(seen).objective - before(seen).objective


def circled(demo, run):
    return int(abs(demo.fitter.cloud.xy.T - Shown(run).circled).sum(axis=1).argmin())


claims.always(  # names
    *("E and M", "A few labels", "Why it climbs", "Local optima", "Collapse", "k-means as hard EM"),
    *("Choosing K", "Sandbox", "Points and components", "Parameters", "Objective ℓ by iteration"),
    *("The points", "What α does", "∑w + α × labels", "A slice through one parameter", "bound B"),
    *(
        "Through the half-steps",
        "by iteration",
        "Log-likelihood ℓ",
        "BIC and AIC",
    ),
    *("all else held", "its least variance / spread²", "best found", "One start, and ℓ of each"),
)
claims.always(  # what can happen: lessons/ has a test of each, in which it does
    "The E-step colours the points, and the M-step fits an ellipse to each colour.",
    "A few labels, each counted α times, can bring EM to a better answer, and sooner.",
    "The E-step makes a lower bound touch ℓ, and the M-step takes the bound's top.",
    "Where EM ends can depend on where it starts. Labels can show the way.",
    "A component that shrinks onto one point sends ℓ to infinity. A floor stops it.",
    "k-means knows only round clusters, so it can cut across stretched ones.",
    "More components can fit better. BIC and AIC make each one pay its way.",
    "From two measurements and no labels, EM can find the three species.",
)
claims.always(  # instructions and definitions
    "Drag, paint and label, on generated points or your own table.",
    "Drag each mean to where you think that a cluster is, then step.",
    "The run begins with these components. Drag a mean to begin elsewhere.",
    "Each run climbs from its own start, and stops when ℓ stops rising.",
)


@oracle(r"k-means\+\+ spreads the first means over the data. No point has a colour yet.")
def _(seen):
    grey = len(np.unique(Shown(seen.run).dots.colours, axis=0)) == 1
    return seen.run.settings.start == "kmeans++" and grey


@oracle("The points are dealt into K random groups, so the means begin close together.")
def _(seen):
    fit = now(seen)
    return fit.settings.start == "split" and (np.ptp(fit.mu, axis=0) < fit.spread.T / 2).all()


@oracle("Each mean begins on a random point, and all share one φ and one Σ.")
def _(seen):
    fit = now(seen)
    on_points = abs(fit.x - fit.mu[:, None]).sum(axis=2).min(axis=1).max() < 1e-9
    return on_points and not np.ptp(fit.phi) and not np.ptp(fit.sigma, axis=0).any()


@oracle("A component would have shrunk onto its few labels, so EM starts from a fit made without.*")
def _(seen):
    fit = now(seen)
    return fit.guided and np.bincount(fit.labels[fit.given]).min() < 5


@oracle(
    "Each (unlabelled )?point is shared among the components by Bayes' rule, and coloured by "
    "its shares.( The four largest shares are shown.)?"
)
def _(seen, unlabelled, four):
    fit = now(seen)
    right = np.allclose(fit.w[:, circled(seen.demo, seen.run)], Shown(seen.run).shares, 0, 1e-4)
    return right and (fit.guided, len(fit.phi) > 4) == (bool(unlabelled), bool(four))


@oracle("Each (unlabelled )?point goes wholly to its nearest mean. The numbers are for the circ.*")
def _(seen, unlabelled):
    fit, picture = now(seen), Shown(seen.run)
    nearest = np.square(fit.mu - picture.circled).sum(axis=1).argmin()
    return picture.shares[nearest] == 1 and fit.guided == bool(unlabelled)


@oracle("The circled point is labelled: it has weight α on its label, whatever the fit.")
def _(seen):
    return now(seen).given[circled(seen.demo, seen.run)]


def changes_by(seen, rise):
    # At a variance of 1e-12, a density has few digits left.
    slack = 1e-2 if now(seen).floored else 1e-6
    return reads(rise, gain(seen), slack) if rise else gain(seen) < slack


RISE = f"(?:rises by {N}|rises no further)"


@oracle(rf"Each component is refitted to its share of the points, and ℓ {RISE}\.")
def _(seen, rise):
    w = before(seen).w
    return changes_by(seen, rise) and np.allclose(now(seen).phi, w.sum(axis=1) / w.sum())


@oracle(rf"Each label counts α = {N} times, and ℓ {RISE}\.")
def _(seen, alpha, rise):
    return now(seen).guided and reads(alpha, now(seen).alpha) and changes_by(seen, rise)


@oracle("Each mean moves to the centre of its own points. Size and shape play no part.")
def _(seen):
    old = before(seen)
    nearest = np.square(old.x - old.mu[:, None]).sum(axis=2).argmin(axis=0)
    return np.allclose(now(seen).mu, [old.x[nearest == j].mean(axis=0) for j in range(len(old.mu))])


@oracle(r"Component (\d+) has no points left, so it stays where it is.")
def _(seen, j):
    j = int(j) - 1
    return before(seen).w[j].sum() < 1e-8 and np.array_equal(now(seen).mu[j], before(seen).mu[j])


@oracle(r"Component (\d+) is as narrow as the variance floor allows.")
def _(seen, j):
    return int(j) - 1 in now(seen).floored and seen.run.settings.floor > 0


@oracle(
    r"Component (\d+) has (?:shrunk until it has no area left|collapsed: .*ℓ → ∞. Set a floor)."
)
def _(seen, j):
    return int(j) - 1 in now(seen).floored and seen.run.settings.floor == 0


@oracle(
    rf"The labels hurt: at α = {N}, {N} labels pull as hard as {N} points. "
    rf"{N} are right; going on without them, {N} would be."
)
def _(seen, alpha, labels, weight, aided, unaided):
    fit, free = now(seen), now(seen).climb_unaided()
    found = fit.alpha, fit.given.sum(), fit.alpha * fit.given.sum(), 100 * fit.accuracy
    said = all(map(reads, (alpha, labels, weight, aided), found))
    return said and reads(unaided, 100 * free.accuracy, 0.5) and free.accuracy > fit.accuracy


@oracle(rf"Converged after {N} iterations?: ℓ rose by less than {N}\.")
def _(seen, iterations, tolerance):
    limit = seen.run.settings.tolerance
    within = gain(seen) < limit + (1e-2 if now(seen).floored else 1e-6)
    return within and reads(tolerance, limit) and reads(iterations, seen.run.state.iteration)


@oracle(rf"Stopped at the limit of {N} iterations?\.")
def _(seen, iterations):
    return value_of(iterations) == seen.run.settings.limit <= seen.run.state.iteration


@oracle("No labels are hidden, so there are none to reveal.")
def _(seen):
    return (seen.demo.fitter.cloud.truth < 0).all()


def ended_so(demo, state, words):
    if hasattr(state, "fits"):
        return tallies(demo, state, words)
    fit = Fit(demo, state.mixture)
    if found := re.fullmatch(
        r"component (\d+) collapses|the floor holds component (\d+) open", words
    ):
        return int(found[1] or found[2]) - 1 in fit.floored and bool(found[2]) == (
            fit.settings.floor > 0
        )
    share, iterations = re.fullmatch(f"(?:{N} right after )?{N} iterations?", words).groups()
    right = not share or reads(share, 100 * fit.accuracy, 0.05)
    return state.stop and right and value_of(iterations) == state.iteration


@oracle(r"The (left|right) has stopped: (.*)\. The (?:left|right) goes on.")
def _(seen, which, words):
    stopped, going = sides(seen)[:: 1 if which == "left" else -1]
    return ended_so(*stopped, words) and not going[1].stop


@oracle(r"On the left, (.*)\. On the right, (.*)\.")
def _(seen, left, right):
    values = re.findall(r"ℓ = \\lit\{−?\d+\.", seen.frame.caption.formula)
    if len(values) == 2:
        one, other = (Fit(demo, state.mixture) for demo, state in sides(seen))
        if one.guided != other.guided or one.hard != other.hard:
            return False
    return ended_so(*sides(seen)[0], left) and ended_so(*sides(seen)[1], right)


@oracle(r"k-means moves only the means. EM also refits (.*)\.")
def _(seen, what):
    sigma = now(seen).sigma
    holds = {
        "each component's weight, size and shape": seen.run.settings.covariance == "full",
        "each component's weight, width and height": not sigma[:, 0, 1].any(),
        "each circle's weight and radius": np.allclose(sigma, sigma[:, :1, :1] * np.eye(2)),
        "the weights, and the one ellipse that all share": np.allclose(sigma, sigma[0]),
    }
    return holds[what]


@oracle(
    "k-means gives the circled point wholly to its nearest mean. "
    "(EM shares it out|Here EM is all but sure of it too)."
)
def _(seen, words):
    hard, soft = (Shown(run) for run in seen.frame.runs)
    nearest = np.square(hard.means - hard.circled).sum(axis=1).argmin()
    sure = now(seen).w[:, circled(seen.demo, seen.run)].max() >= 0.99
    same = np.array_equal(hard.circled, soft.circled)
    return same and hard.shares[nearest] == 1 and sure == ("sure" in words)


def bound(fit, old):
    w = old.w
    entropy = -(w * np.log(np.maximum(w, 1e-300)))[:, ~old.given].sum()
    return (w * fit.log_joint).sum() + entropy


@oracle("The new w lift the bound B until it touches ℓ. Nowhere does it rise above ℓ.")
def _(seen):
    picture, fit = Shown(seen.run), now(seen)
    heights, lower = (picture.curve("slice", colour)[1] for colour in ("accent", RED))
    below = (lower[::2] <= heights + 1e-6 * abs(lower).max()).all()
    return below and bound(fit, fit) == pytest.approx(fit.objective)


@oracle(
    r"The M-step takes the top of the bound. (ℓ lies above the bound, so it rises too|That is.*)\."
)
def _(seen, words):
    new, old = now(seen), before(seen)
    top, rises = bound(new, old), words.startswith("ℓ")
    highest = top >= Shown(seen.run).curve("slice", RED)[1].max() - 1e-6 * abs(top)
    return highest and (gain(seen) > 0 if rises else top - old.objective < 0.011)


def starts(run):
    return np.array([[each.mu for each in fit.mixture] for fit in run.state.fits])


def gaps(demo, state):
    """How far each start is below the best sound fit. NaN where it has collapsed."""
    fits = [Fit(demo, each.mixture) for each in (state.searched, *state.fits)]
    ell = np.array([np.nan if fit.floored else fit.objective for fit in fits])
    stopped = [True, *(bool(each.stop) for each in state.fits)]
    return np.fmax.reduce(ell[stopped]) - ell[1:]


def reaching(demo, state):
    return int((gaps(demo, state) <= np.clip(100 * demo.settings.tolerance, 0.1, 1)).sum())


def tallies(demo, state, words):
    collapsed = sum(bool(Fit(demo, each.mixture).floored) for each in state.fits)
    if words == "every start collapsed":
        return collapsed == len(state.fits)
    pattern = r"(\d+) of (\d+) starts? reached the best ℓ found(?:, and (\d+) collapsed)?"
    said = tuple(map(int, re.fullmatch(pattern, words).groups("0")))
    return said == (reaching(demo, state), len(state.fits), collapsed)


@oracle(
    r"(No contrast here: .*? (?:the best ℓ|on each side)|A start .* more often on the \w+|"
    r"On neither side does any start reach the best ℓ)\."
    r"(?: The right had help besides EM: (?:(\d+) starts? drawn again)?(.*labels)?\.)?"
)
def _(seen, contrast, redrawn, matched):
    left, right = (reaching(*each) / len(each[1].fits) for each in sides(seen))
    every = left == right == (0 if "neither" in contrast else 1)
    holds = {"ℓ": every, "side": left == right, "left": left > right}
    guided = Fit(seen.demo, seen.run.state.fits[0].mixture).guided
    placed = guided and seen.run.settings.start == "kmeans++"
    one, other = (run.state_at(0).fits for run in seen.frame.stage.runs)
    differ = sum(a.mixture[0].mu != b.mixture[0].mu for a, b in zip(one, other, strict=True))
    helped = bool(matched) == placed and (placed or differ == int(redrawn or 0))
    return helped and holds.get(contrast.split()[-1], right > left)


@oracle(r"(\d+ of .* found.*?|every start collapsed)(?: · α = (.*))?")
def _(seen, words, alpha):
    return tallies(seen.demo, seen.run.state, words) and weighs(seen, alpha)


@oracle(r"(\d+) still climbing(?: · α = (.*))?")
def _(seen, going, alpha):
    return int(going) == sum(not fit.stop for fit in seen.run.state.fits) and weighs(seen, alpha)


@term(r"\\text\{(left|right): \}\\text\{(still climbing|at the best ℓ)\}")
def _(seen, which, what):
    demo, state = sides(seen)[which == "right"]
    some = reaching(demo, state) if "best" in what else sum(not fit.stop for fit in state.fits)
    return some / len(state.fits)


term(r"\\text\{(\d+) of (\d+)\}")(lambda seen, some, every: int(some) / int(every))


@oracle(rf"Start (\d+): (climbing|✗ collapsed|✓ best|✗ ℓ {N} lower)(?: · {N} right)?")
def _(seen, number, words, lower, accuracy):
    state = seen.run.state
    run, gap = state.fits[int(number) - 1], gaps(seen.demo, state)[int(number) - 1]
    fit = Fit(seen.demo, run.mixture)
    means = [each.xy[:, 0] for each in Shown(seen.run).all(shapes.Ellipse)]
    holds = {"climbing": not run.stop, "✗ collapsed": fit.floored, "✓ best": gap <= 1}
    stands = reads(lower, gap, 1e-3) and gap > 0.099 if lower else holds[words]
    return np.allclose(means, fit.mu) and stands and scores(fit, accuracy)


def best_on_the_left(seen):
    demo, state = sides(seen)[0]
    fits = [Fit(demo, each.mixture) for each in (state.searched, *state.fits) if each.stop]
    return max(fits, key=lambda fit: (not fit.floored, fit.objective))


@oracle("The best fit found|for the left")
def _(seen):
    means = [each.xy[:, 0] for each in drawn(seen.run, "best", shapes.Ellipse)]
    fit = best_on_the_left(seen)
    demo, state = sides(seen)[0]
    found = [Fit(demo, each.mixture) for each in (state.searched, *state.fits)]
    level = [each for each in found if abs(each.objective - fit.objective) < 1e-3]
    return any(np.allclose(means, each.mu) for each in level)


@oracle(rf"(?:ℓ = {N}|collapsed)(?: · {N} right)?")
def _(seen, objective, accuracy):
    fit = best_on_the_left(seen) if seen.demo.name == "optima" else now(seen)
    stands = reads(objective, fit.objective, slack_of(fit)) if objective else fit.floored
    return stands and scores(fit, accuracy)


@oracle(r"Every run has stopped: (.*)\.")
def _(seen, words):
    state = seen.run.state
    return all(fit.stop for fit in state.fits) and tallies(seen.demo, state, words)


@oracle("(The same points and the same K. Only the start differs|There is only one start here.*).")
def _(seen, words):
    return (len(np.unique(starts(seen.run), axis=0)) > 1) == ("differs" in words)


@oracle(r"Only the start differs. Drawn again, lest a component collapse .*: (\d+) starts?.")
def _(seen, redrawn):
    left, right = map(starts, seen.frame.runs)
    return seen.run.settings.start == "kmeans++" or (left != right).any(axis=(1, 2)).sum() == int(
        redrawn
    )


class Scores:
    def __init__(self, seen, sound_first=True):
        self.fits = [Fit(seen.demo, each.mixture) for each in seen.run.state.fits]
        self.last, k = len(self.fits), np.arange(len(self.fits)) + 1
        in_sigma = {"full": 3 * k, "diagonal": 2 * k, "spherical": k, "shared": 3}
        self.p = k - 1 + 2 * k + in_sigma[seen.run.settings.covariance]
        self.ell, self.log_m = (
            np.array([f.objective for f in self.fits]),
            np.log(len(self.fits[0].x)),
        )
        self.bic, self.aic = self.p * self.log_m - 2 * self.ell, 2 * self.p - 2 * self.ell
        collapsed = np.array([len(fit.floored) * bool(sound_first) for fit in self.fits])
        self.by_bic, self.by_aic = (
            np.where(collapsed == collapsed.min(), each, np.inf).argmin() + 1
            for each in (self.bic, self.aic)
        )


@oracle(r"One Gaussian has (\d+) parameters. Lower BIC and AIC are better.")
def _(seen, p):
    return Scores(seen).p.tolist() == [int(p)]


@oracle("A component has collapsed onto the floor, so this K's ℓ means little.")
def _(seen):
    return Scores(seen).fits[-1].floored


@oracle(
    rf"ℓ gains {N}. To pay for {N} more parameters, it must gain {N} under BIC and {N} under AIC."
)
def _(seen, *said):
    scores = Scores(seen)
    extra = np.diff(scores.p)[-1]
    found = np.diff(scores.ell)[-1], extra, extra * scores.log_m / 2, extra
    return all(reads(words, value, 1e-3) for words, value in zip(said, found, strict=True))


@oracle("The fit before had collapsed, so only the sound ones compare with this.")
def _(seen):
    *_, before, last = Scores(seen).fits
    return before.floored and not last.floored


@oracle("Every fit has collapsed, so no score means much.")
def _(seen):
    return all(fit.floored for fit in Scores(seen).fits)


@oracle("collapsed, so not a fair score|lower is better")
def _(seen):
    """Each collapsed fit is crossed, and no line passes through it."""
    collapsed = [k for k, fit in enumerate(Scores(seen).fits, 1) if fit.floored]
    crosses = drawn(seen.run, "criteria", shapes.Markers, shape=shapes.CROSS)
    lines = drawn(seen.run, "criteria", shapes.Line)
    avoided = not any(set(line.xy[0]) & set(collapsed) for line in lines)
    return avoided and [each.xy[0].tolist() for each in crosses] == [collapsed] * 2


@oracle(r"(The choice: |Best so far: |The best fit found with )?K = (\d+)")
def _(seen, opening, k):
    scores = Scores(seen)
    wanted = scores.by_bic if seen.run.state.stop else scores.last
    settled = opening != "The choice: " or wanted < scores.last
    return settled and int(k) == wanted == len(Shown(seen.run).means)


@oracle(r"(.IC): (?:K = (\d+)|best so far)")
def _(seen, name, k):
    scores = Scores(seen)
    return int(k or scores.last) == (scores.by_bic if name == "BIC" else scores.by_aic)


@term(r"\\text\{([AB])IC\}", r"(p)\\ln m−2ℓ", "(2)p−2ℓ")
def _(seen, which):
    scores = Scores(seen)
    return (scores.bic if which in "Bp" else scores.aic)[len(Shown(seen.run).means) - 1]


@oracle("BIC is lowest at the last K, so more components may still pay.")
def _(seen):
    scores = Scores(seen)
    return scores.bic.argmin() + 1 == scores.last


@oracle("A lower BIC was passed over: that fit had collapsed.")
def _(seen):
    scores = Scores(seen)
    return scores.fits[scores.bic.argmin()].floored


@oracle(
    r"(ℓ rose with every component, but|Of those tried,) under BIC"
    r"(?: no K from (\d+) to (\d+) pays|, K = (\d+) does not pay) its way."
)
def _(seen, opening, first, last, only):
    scores, first, last = Scores(seen), int(first or only), int(last or only)
    rose = "rose" not in opening or (np.diff(scores.ell) > -1e-9).all()
    return rose and last == scores.last and (scores.bic[first - 1 :] > scores.bic[first - 2]).all()


APART = "(Collapsed fits apart, )?"


@oracle(APART + r"BIC chooses K = (\d+), and AIC K = (\d+).")
def _(seen, apart, by_bic, by_aic):
    scores = Scores(seen, apart)
    turned = max(scores.by_bic, scores.by_aic) < scores.last
    return turned and (int(by_bic), int(by_aic)) == (scores.by_bic, scores.by_aic)


@oracle(
    APART + r"(.IC) chooses K = (\d+). .IC may yet fall: it is lowest at K = (\d+), the last tried."
)
def _(seen, apart, name, chosen, last):
    scores = Scores(seen, apart)
    turned, edge = (scores.by_bic, scores.by_aic)[:: 1 if name == "BIC" else -1]
    return int(chosen) == turned < edge == int(last) == scores.last


@oracle(APART + r"BIC and AIC are both lowest at K = (\d+), the last tried. Try a larger K.")
def _(seen, apart, last):
    scores = Scores(seen, apart)
    return scores.by_bic == scores.by_aic == scores.last == int(last)


def slack_of(fit):
    """At a variance of 1e-12, a density has few digits left."""
    return 1e-2 if fit.floored else 1e-6


def scores(fit, accuracy):
    return not accuracy or reads(accuracy, 100 * fit.accuracy, 0.05)


def weighs(seen, alpha):
    state = seen.run.state
    fit = Fit(seen.demo, getattr(state, "fits", [state])[0].mixture)
    return not alpha or (fit.guided and reads(alpha, fit.alpha))


@oracle("Start|E-step|M-step|Assign|Move|A safer start|Many starts|Changed by hand")
def _(seen):
    run, title = speaker(seen).run, seen.frame.caption.title
    e, m = ("Assign", "Move") if run.settings.method == "kmeans" else ("E-step", "M-step")
    titles = {"start": ("Start", "Many starts"), "rescue": ("A safer start",), "E": (e,), "M": (m,)}
    return title in titles.get(run.state.phase, ("Changed by hand",))


@oracle("The run goes on from here, and ℓ never falls below its new value.")
def _(seen):
    later = frame_of(seen.frame.stage.seek(seen.frame.cursor + 20)).live.history["objective"]
    return later[seen.frame.cursor :].min() >= now(seen).objective - slack_of(now(seen))


@oracle(rf"The point x = \({N}, {N}\)")
def _(seen, *said):
    return all(map(reads, said, now(seen).x[seen.run.settings.point - 1]))


@oracle(rf"p\(x\) = {N}")
def _(seen, evidence):
    return reads(evidence, np.exp(now(seen).log_joint[:, seen.run.settings.point - 1]).sum(), 0)


@oracle("(?:Both|All) have stopped")
def _(seen):
    return all(run.state.stop for run in seen.frame.runs)


@oracle("A search has tried many starts, and chosen this one.")
def _(seen):
    return seen.run.settings.start == "search" and len(seen.frame.stage.runs[-1].anchors) == 1


@oracle("With(out)? labels")
def _(seen, without):
    state = seen.run.state
    return Fit(seen.demo, getattr(state, "fits", [state])[0].mixture).guided != bool(without)


@oracle("(No|With a) floor")
def _(seen, words):
    """It heads a run, and names that run's marker in the side panel."""
    runs = [seen.run] if seen.run.name == f"{words} floor" else seen.frame.runs[:1]
    return (runs[0].settings.floor == 0) == (words == "No")


oracle("floor")(lambda seen: seen.run.settings.floor > 0)
oracle("k-means")(lambda seen: now(seen).hard)
oracle("Real data: penguins")(lambda seen: "Gentoo" in seen.demo.data.points.classes)
oracle("True classes")(lambda seen: (now(seen).truth >= 0).any())
oracle("Labels given")(lambda seen: now(seen).guided)
oracle("the others held fixed")(lambda seen: seen.run.settings.others == "held")
oracle("the others learnt too")(lambda seen: seen.run.settings.others == "learnt")
oracle(r"(\w+_mm|x₁)(?: of the mean μ₁)?")(lambda seen, name: name in seen.demo.data.points.names)
oracle(r"(?:z = )?(\d+|Adelie|Chinstrap|Gentoo)")(
    lambda seen, name: name in seen.demo.data.points.classes
)


@oracle(rf"{N} iterations?(?: · (?:{N} right|ℓ = {N}|(collapsed), ℓ → ∞))?(?: · α = (.*))?")
def _(seen, iterations, accuracy, objective, collapsed, alpha):
    fit = now(seen)
    level = not objective or reads(objective, fit.objective, slack_of(fit))
    gone = not collapsed or (fit.floored and not fit.settings.floor)
    counted = value_of(iterations) == seen.run.state.iteration
    return counted and level and gone and scores_now(seen, accuracy) and weighs(seen, alpha)


def scores_now(seen, accuracy):
    """Labels name their components only at the first M-step."""
    fit = now(seen)
    fit.guided &= seen.run.state.iteration > 0
    return scores(fit, accuracy)


@oracle(
    rf"((?:ellipses at )?1σ and 2σ|1σ(?: ellipses)?, contours.*?|cuts.*?)"
    rf"(?: · α = (\S*))?(?: · {N} right)?"
)
def _(seen, lines, alpha, accuracy):
    fit, shown = now(seen), Shown(seen.run)
    widths = [each.xy[0, 1] - each.xy[0, 0] for each in shown.all(shapes.Ellipse)]
    sigmas = [int(each) for each in re.findall(r"(\d)σ", lines)][::-1]
    ringed = np.allclose(widths, np.outer(sigmas, fit.sigma[:, 0, 0] ** 0.5).ravel())
    kinds = ("cuts" in lines, "contours" in lines) == (fit.hard, fit.settings.contours)
    return ringed and kinds and weighs(seen, alpha) and scores_now(seen, accuracy)


oracle(f"{N} right")(scores_now)
oracle("α = (.*)")(weighs)
oracle("no classes are known")(lambda seen: (now(seen).truth < 0).all())


@oracle(r"a click gives label (\d+)(?: · α = (.*))?")
def _(seen, label, alpha):
    point = now(seen).x[~now(seen).given][:1].ravel()
    marks = (
        seen.demo.edit(seen.run.state, Edit("label", (*point, 1e-9, 1e-9)))["marks"]
        if len(point)
        else [int(label)]
    )
    return marks[-1] == int(label) and weighs(seen, alpha)


@oracle(f"[×○] {N} wrong")
def _(seen, wrong):
    fit = now(seen)
    fit.guided &= seen.run.state.iteration > 0
    return value_of(wrong) == round((1 - fit.accuracy) * ((~fit.given).sum() or len(fit.x)))


@oracle(rf"{N} labels?: {N} of the weight")
def _(seen, labels, share):
    fit = now(seen)
    return value_of(labels) == fit.given.sum() and reads(
        share, 100 * fit.w[:, fit.given].sum() / fit.w.sum()
    )


@oracle("B touches ℓ|top of B")
def _(seen):
    """The marker on B is at ℓ after an E-step, and at B's top after an M-step."""
    lower = Shown(seen.run).curve("slice", RED)[1]
    marked = drawn(seen.run, "slice", shapes.Markers, fill=RED)[0].xy[1, 0]
    if seen.run.state.phase == "E":
        return marked == pytest.approx(now(seen).objective)
    return marked >= lower.max() - 1e-6 * abs(marked)


@oracle(r"ℓ as component (\d+) shrinks")
def _(seen, j):
    fit = now(side(seen, "left"))
    return int(j) - 1 == (fit.floored or [min(fit.settings.component, len(fit.phi)) - 1])[0]


@oracle(rf"\+{N} for each tenfold fall")
def _(seen, rise):
    x, y = (
        np.log10(Shown(seen.run).curve("spike", "accent")[0]),
        seen.run.panels[1].numbers()["objective"],
    )
    return reads(rise, (y[0] - y[40]) / (x[40] - x[0]), 0.02)


# The formulas


@term(
    "ℓ",
    r"ℓ_\\text\{new\}",
    r"\\sum_i\\log\\(?:sum|max)_jφ_jN\(x\^\{\(i\)\};μ_j,Σ_j\)(?:\+.*\\tilde\{z\}.*)?",
)
def _(seen):
    return now(speaker(seen)).objective


@term(r"\\text\{(left|right): \}(ℓ|\\text\{accuracy\}|\\text\{iterations\})")
def _(seen, which, what):
    seen = side(seen, which)
    fit = now(seen)
    fit.guided &= what == "ℓ" or seen.run.state.iteration > 0
    return (
        fit.objective
        if what == "ℓ"
        else fit.accuracy
        if "acc" in what
        else seen.run.state.iteration
    )


@term(r"\\text\{(left|right): \}\|Σ_\{(\d+)\}\|")
def _(seen, which, j):
    assert int(j) - 1 in now(side(seen, which)).floored


def four_shares(seen):
    w = now(seen).w[:, circled(seen.demo, seen.run)]
    return w[np.sort(np.argsort(-w, kind="stable")[:4])]


@term("w_j", r"p\(z=j\\mid x\)", r"\\frac\{φ_jN\(x;μ_j,Σ_j\)\}\{\\sum_l.*", r"\\text\{EM: \}w_j")
def _(seen):
    return four_shares(speaker(seen))


@term(r"\\text\{k-means: \}w_j", r"1\[j=\\arg\\min_l‖x−μ_l‖\^2\]")
def _(seen):
    return four_shares(side(seen, "left"))


@term(r"(?!\\arg)(.*\\text\{\d+:\}&.*)")
def _(seen, column):
    """Among many components, each row is numbered, and the arithmetic is done without those."""
    seen = speaker(seen)
    w = now(seen).w[:, circled(seen.demo, seen.run)]
    rows = [int(j) - 1 for j in re.findall(r"(\d+):", column)]
    printed = equations.evaluated(re.sub(r"\\text\{\d+:\}", "", column))
    assert equations.holds(printed, "=", equations.exactly(w[rows])), column


term(r"w_\{\d+\}", r"α·1\[\\tilde\{z\}=\d+\]")(lambda seen: now(speaker(seen)).alpha)


@term("z", r"\\arg\\min_j‖x−μ_j‖\^2", r"\\arg\\min\\begin.*?\[r\](.*)\\end.*")
def _(seen, *printed):
    seen = speaker(seen)
    squares = np.square(now(seen).mu - Shown(seen.run).circled).sum(axis=1)
    for cells in printed:
        said = re.findall(r"&([^&\\]+)", cells)
        assert all(map(reads, said, squares[np.sort(np.argsort(squares, kind="stable")[:4])]))
    return squares.argmin() + 1


@term(r"([φμΣ])_\{(\d+)\}")
def _(seen, name, j):
    fit = now(speaker(seen))
    return {"φ": fit.phi, "μ": fit.mu, "Σ": fit.sigma}[name][int(j) - 1]


def shares_of(seen):
    """The points, every w with the labels' weight, and the chosen component."""
    old = before(speaker(seen))
    return old.x, old.w, min(old.settings.component, len(old.phi)) - 1


W, OWN = r"\\sum w_\{?\w+\}?", r"α\\sum1\[\\tilde\{z\}=\w+\]"
SIZE = rf"N_\{{\d+\}}|{W}(?:\+{OWN})?"


@term(SIZE)
def _(seen):
    _, w, j = shares_of(seen)
    return w[j].sum() * (w[j].sum() > 1e-9)


@term(rf"\\frac\{{(?:{SIZE})\}}\{{m(?:\+α\\tilde\{{m\}})?\}}")
def _(seen):
    _, w, j = shares_of(seen)
    return w[j].sum() / w.sum()


@term(rf"\\frac\{{{W}x(?:\+{OWN}\\tilde\{{x\}})?\}}\{{(?:{SIZE})\}}")
def _(seen):
    x, w, j = shares_of(seen)
    return np.average(x, axis=0, weights=w[j])


@term(r"(\\text\{clamp\}\()?(.*(?:\)\^T|‖\^2)\}\{.*)")
def _(seen, clamped, rule):
    """A covariance, by the rule as it is written."""
    (x, w, j), fit = shares_of(seen), now(speaker(seen))
    d = x - fit.mu[:, None]
    scatters = np.einsum("jn,jna,jnb->jab", w, d, d)
    sigma = scatters.sum(axis=0) / w.sum() if r"\sum_j" in rule else scatters[j] / w[j].sum()
    if "‖" in rule or "tr" in rule:
        sigma = np.trace(sigma) / 2 * np.eye(2)
    sigma = sigma * np.eye(2) if "diag" in rule else sigma
    return fit.clamped(sigma) if clamped else sigma


# test_formulas_of_em.py checks each sum that is printed in these.
claims.symbols(r"(?:\\text\{clamp\}\(|\\text\{diag\}|½I\\text\{tr\}).*\\begin.*")


@term("B", r"\\max B", r"\\sum_i\\sum_jw_j\^.*")
def _(seen):
    return bound(now(speaker(seen)), before(speaker(seen)))


term(r"ℓ_\\text\{old\}")(lambda seen: before(speaker(seen)).objective)


@term(r"\\text\{gap\}", r"\\sum_i\\mathrm\{KL\}.*")
def _(seen):
    old, new = before(speaker(seen)), now(speaker(seen))
    logs = new.log_joint - logsumexp(new.log_joint, axis=0)
    return (xlogy(old.w, old.w) - old.w * logs)[:, ~old.given].sum()


END = 10_000
SMALL = {
    "points": [12, 40, 200],
    "restarts": [1, 3],
    "limit": [1, 5, 300],
    "reveal": [0, 1, 2, 6, 500],
}
WORKED = [("weight", "full"), *(("covariance", shape) for shape in SHAPES)]
SWEEPS = {  # the cases that once went wrong, and K: with labels, no fewer than the classes
    "steps": ([{"method": "kmeans"}, {"start": "split", "points": 12, "k": 6}], [4, 5, 13]),
    "labels": (
        [{"reveal": 1}, {"reveal": 0}, {"alpha": 0}, {"dataset": "stray", "reveal": 0}],
        [4, 6],
    ),
    "climb": ([{"reveal": 3}], [2, 3]),
    "optima": (
        [
            *({"start": start} for start in ("points", "kmeans++")),
            *({"reveal": 1, "seed": 5}, {"points": 12}, {"restarts": 1}),
        ],
        [5, 6],
    ),
    "collapse": ([{"covariance": "full"}, {"floor": 0}], [1, 3, 6]),
    "kmeans": ([{"covariance": each} for each in ("spherical", "shared", "diagonal")], [1, 2, 7]),
    "choosing": (
        [
            {"dataset": "stretched", "start": "kmeans++"},
            {"k": 3},
            {"k": 1},
            {"k": 6},
            {"points": 12, "k": 5},
        ],
        [1, 2, 7],
    ),
    "penguins": ([{"reveal": 1}, {"reveal": 1, "alpha": 20}], [3, 5]),
    "sandbox": (
        [
            *({"reveal": 6, "worked": w, "covariance": c} for w, c in WORKED),
            {"reveal": 1, "alpha": 50},
            {"floor": 0, "points": 12},
        ],
        [4, 5, 13],
    ),
}


@pytest.mark.parametrize("lesson", SWEEPS)
def test_every_sentence_is_true(lesson):
    cases, ks = SWEEPS[lesson]
    faults = claims.sweep(lesson, [0, 1, 2, 3, 4, 41, 70, END], cases, k=ks, **SMALL)
    # Data with more classes than K is refused, with the K that would do.
    assert [each for each in faults if "The labels need" not in each] == []


def test_the_sweep_notices_planted_lies(stage):
    assert claims.unnoticed(frame_of(stage("steps").seek(2))) == []


@pytest.mark.parametrize(
    ("lesson", "changes", "step", "change"),
    [
        ("steps", {}, 5, Edit("move", (0, 1, 1))),
        ("penguins", {}, 5, Edit("inspect", (195, 40.3, 1e-3, 1e-3))),
        ("collapse", {}, 14, {"floor": 1e-4}),
        ("sandbox", {"limit": 3}, 6, {"alpha": 2}),
    ],
)
def test_every_word_is_true_after_a_change_by_hand(stage, lesson, changes, step, change):
    before = stage(lesson, **changes).seek(step)
    after = before.edit(change) if isinstance(change, Edit) else before.change(change)
    assert [
        each for more in range(3) for each in claims.faults(frame_of(after.seek(step + more)))
    ] == []
