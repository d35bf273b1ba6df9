"""Every sentence of the EM lab is true, under any settings that its lesson offers."""

import re

import numpy as np
import pytest

from lectern.engine.plots.colours import RED
from tests.engine.claims import Claims, value_of
from tests.engine.em.shown import Shown
from tests.engine.em.textbook import Fit, reads

claims = Claims("em")
oracle = claims.oracle
N = r"([−\d.,]+(?:×10[⁻⁰¹²³⁴-⁹]+|e[-+]\d+)?%?)"


def sides(seen):
    return list(zip(seen.demos, (run.state for run in seen.frame.runs), strict=True))


def now(seen):
    return Fit(seen.demo, seen.run.state.mixture)


def before(seen):
    return Fit(seen.demo, seen.run.state.assigned_by)


def gain(seen):
    return now(seen).objective - before(seen).objective


def circled(demo, run):
    return int(abs(demo.fitter.cloud.xy.T - Shown(run).circled).sum(axis=1).argmin())


claims.always(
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
    "Each (unlabelled )?point is shared among the components by Bayes' rule, and takes their "
    "colours.( The four largest shares are shown.)?"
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


RISE = f"(?:rises by {N}|has no higher to go)"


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
    return value_of(iterations) == seen.run.state.iteration == seen.run.settings.limit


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


def tallies(demo, state, words):
    fits = [Fit(demo, each.mixture) for each in state.fits]
    sound = np.array([fit.objective for fit in fits if not fit.floored])
    if words == "every start collapsed":
        return not len(sound)
    pattern = r"(\d+) of (\d+) starts? reached the best ℓ found(?:, and (\d+) collapsed)?"
    best, tried, collapsed = map(int, re.fullmatch(pattern, words).groups("0"))
    near, roughly = ((sound >= sound.max() - slack).sum() for slack in (0.099, 1.001))
    return near <= best <= roughly and (tried, collapsed) == (len(fits), len(fits) - len(sound))


@oracle(
    r"(No contrast here: .*? (?:at one ℓ|on each side)|A start .* more often on the \w+)\."
    r"(?: The right had help besides EM: (?:(\d+) starts? drawn again)?(.*labels)?\.)?"
)
def _(seen, contrast, redrawn, matched):
    def share(demo, state):
        tally = demo.verdict(state).split(": ")[1][:-1]
        assert tallies(demo, state, tally)
        return 0 if tally == "every start collapsed" else int(tally.split()[0]) / len(state.fits)

    left, right = (share(*side) for side in sides(seen))
    holds = {"ℓ": left == right == 1, "side": left == right, "left": left > right}
    guided = Fit(seen.demo, seen.run.state.fits[0].mixture).guided
    placed = guided and seen.run.settings.start == "kmeans++"
    one, other = (run.state_at(0).fits for run in seen.frame.stage.runs)
    differ = sum(a.mixture[0].mu != b.mixture[0].mu for a, b in zip(one, other, strict=True))
    helped = bool(matched) == placed and (placed or differ == int(redrawn or 0))
    return helped and holds.get(contrast.split()[-1], right > left)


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
    def __init__(self, seen):
        self.fits = [Fit(seen.demo, each.mixture) for each in seen.run.state.fits]
        self.last, k = len(self.fits), np.arange(len(self.fits)) + 1
        in_sigma = {"full": 3 * k, "diagonal": 2 * k, "spherical": k, "shared": 3}
        self.p = k - 1 + 2 * k + in_sigma[seen.run.settings.covariance]
        self.ell, self.log_m = (
            np.array([f.objective for f in self.fits]),
            np.log(len(self.fits[0].x)),
        )
        self.bic, self.aic = self.p * self.log_m - 2 * self.ell, 2 * self.p - 2 * self.ell
        collapsed = np.array([len(fit.floored) for fit in self.fits])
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


@oracle("BIC is lowest at the last K, so more components may still pay.")
def _(seen):
    scores = Scores(seen)
    return scores.by_bic == scores.last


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


@oracle(r"BIC chooses K = (\d+), and AIC K = (\d+).")
def _(seen, by_bic, by_aic):
    scores = Scores(seen)
    turned = max(scores.by_bic, scores.by_aic) < scores.last
    return turned and (int(by_bic), int(by_aic)) == (scores.by_bic, scores.by_aic)


@oracle(r"(.IC) chooses K = (\d+). .IC may yet fall: it is lowest at K = (\d+), the last tried.")
def _(seen, name, chosen, last):
    scores = Scores(seen)
    turned, edge = (scores.by_bic, scores.by_aic)[:: 1 if name == "BIC" else -1]
    return int(chosen) == turned < edge == int(last) == scores.last


@oracle(r"BIC and AIC are both lowest at K = (\d+), the last tried. Try a larger K.")
def _(seen, last):
    scores = Scores(seen)
    return scores.by_bic == scores.by_aic == scores.last == int(last)


END = 10_000
SMALL = {
    "points": [12, 40, 200],
    "restarts": [1, 3],
    "limit": [1, 5, 300],
    "reveal": [0, 1, 2, 6, 500],
}
SWEEPS = {  # the cases that once went wrong, and K: with labels, no fewer than the classes
    "steps": ([{"method": "kmeans"}, {"start": "split", "points": 12, "k": 6}], [4, 5, 13]),
    "labels": ([{"reveal": 1}, {"dataset": "stray", "reveal": 0}], [4, 6]),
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
    "choosing": ([{"k": 3}, {"k": 1}, {"k": 6}, {"points": 12, "k": 5}], [1, 2, 7]),
    "penguins": ([{"reveal": 1}, {"reveal": 1, "alpha": 20}], [3, 5]),
    "sandbox": ([{"reveal": 1, "alpha": 50}, {"floor": 0, "points": 12}], [4, 5, 13]),
}


@pytest.mark.parametrize("lesson", SWEEPS)
def test_every_sentence_is_true(lesson):
    cases, ks = SWEEPS[lesson]
    faults = claims.sweep(lesson, [0, 1, 2, 3, 4, 41, 70, END], cases, k=ks, **SMALL)
    # Data with more classes than K is refused, with the K that would do.
    assert [each for each in faults if "The labels need" not in each] == []
