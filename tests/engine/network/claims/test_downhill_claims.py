"""What is said of the walk downhill."""

import numpy as np
from scipy.optimize import minimize

from tests.engine.claims import value_of
from tests.engine.network.claims.by_hand import losses
from tests.engine.network.claims.sweep import Net, NetworkClaims
from tests.engine.shapes import every_shape

claims = NetworkClaims()
claims.nets[""] = lambda seen: Net([])
WALKERS = "full batch", "stochastic", "momentum"
Y = np.array([*"00000100100110111111"]) == "1"


def J(seen, theta, rows=slice(None)):
    x = np.linspace(0.1, 3.9, 20)
    x = (x - x.mean()) / x.std() if seen.run.settings.standardize else x
    return losses(theta[0] + theta[1] * x, Y)[rows].mean()


def slope(seen, theta, rows=slice(None)):
    return (
        np.array([J(seen, theta + e, rows) - J(seen, theta - e, rows) for e in 1e-6 * np.eye(2)])
        / 2e-6
    )


def gaps(seen):
    """The lowest J, and how far above it each walker on show is."""
    least = minimize(lambda theta: J(seen, theta), [0, 0]).fun
    places = zip(WALKERS, seen.run.state.thetas, strict=True)
    shown = seen.run.settings.walkers
    return least, {name: J(seen, at) - least for name, at in places if name.split()[0] in shown}


claims.names(
    "Walking downhill", "The hill", "Ways downhill", "(Full batch|Stochastic|Momentum)",
    "(full batch|stochastic|momentum)", "bias (θ₀|b)", "The examples, and h", "J by update",
    "Each update is a step against the slope of J, or against an estimate of it.",
    "One sigmoid unit has a bias and a weight, so each place on the map is one such unit. "
    "Its height is J.",
)  # fmt: skip
claims.symbols("h", r"σ\(.*x\)", "[θv]", r"θ−α.*", r"0\.9v\+∇J", r"\(b,w_1\)")


def shapes(seen, **style):
    found = every_shape(seen.run.panels[0].picture)
    return [s for s in found if all(getattr(s, key, None) == style[key] for key in style)]


@claims.said("J as a map: greyer is higher")
def _(seen):
    """The grey is darker than one theme's card and lighter than the other's."""
    (image,) = shapes(seen, smooth=True)
    side = len(image.pixels)
    costs = [J(seen, theta) for theta in image.covers.grid(side).T[::401]]
    return (np.diff(image.pixels[..., 3].ravel()[::401][np.argsort(costs)].astype(int)) >= 0).all()


@claims.said("lowest J")
def _(seen):
    return np.allclose(slope(seen, shapes(seen, words="lowest J")[0].xy[:, 0]), 0, atol=1e-7)


@claims.said("downhill, −∇J")
def _(seen):
    start = np.array(seen.run.settings.start)
    way, down = shapes(seen, words="downhill, −∇J")[0].xy[:, 0] - start, -slope(seen, start)
    return np.allclose(way / np.hypot(*way), down / np.hypot(*down), atol=1e-5)


@claims.oracle(
    r"(?:Full batch uses all 20 examples\. ?)?(?:Stochastic uses (\d+) random examples?\. ?)?"
    r"(?:Momentum adds 0\.9 of its last step\.)?"
)
def _(seen, size):
    """The last update, done again."""
    stage, rate = seen.frame.stage, seen.run.settings.rate
    older, old = (stage.seek(stage.cursor - back).state for back in (2, 1))
    rows = seen.demo.batch(old)
    steps = [-rate * slope(seen, *each) for each in zip(old.thetas, (..., rows, ...), strict=True)]
    steps[2] += 0.9 * (old.thetas - older.thetas)[2]
    counted = not size or len(set(rows)) == int(size)
    return counted and np.allclose(seen.run.state.thetas - old.thetas, steps, atol=1e-6)


@claims.oracle(
    r"The lowest J is (\S+)\.(?: (Every path has come within 0\.001)\.| Nearest to it is (.*)\.)?"
)
def _(seen, written, close, nearest):
    least, above = gaps(seen)
    ranked = not nearest or above[nearest] < min(above.values()) + 1e-12
    return (
        abs(value_of(written) - least) < 5.1e-4
        and ranked
        and (not close or max(above.values()) < 0.001)
    )


@claims.term("(∇?)J")
def _(seen, of_slope):
    return (slope if of_slope else J)(seen, np.array(seen.run.settings.start))


@claims.term(r"J_\{\\text\{(.*)\}\}")
def _(seen, name):
    return J(seen, seen.run.state.thetas[WALKERS.index(name)])


def test_every_word_is_true():
    cases = [{"walkers": each} for each in ([], ["full"], ["stochastic"], ["full", "momentum"])]
    cases += [
        {"standardize": True, "rate": 1, "walkers": ["full", "momentum"]},
        {"start": [-9, 40]},
    ]
    assert claims.sweep("downhill", (0, 1, 7, 60), cases) == []
