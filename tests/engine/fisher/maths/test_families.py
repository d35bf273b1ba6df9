"""Every family against SciPy's own distributions, integrated or summed."""

import numpy as np
import pytest
from scipy import integrate, special, stats

from lectern.engine.fisher.maths.families import FAMILIES
from lectern.engine.fisher.maths.geometry import quadratic


def table(*p):
    return lambda x: np.log(np.array(p)[np.asarray(x, int)])


def mixture(a, b):
    return lambda x: np.logaddexp(stats.norm.logpdf(x, a), stats.norm.logpdf(x, b)) - np.log(2)


LINE, POSITIVE = (-np.inf, np.inf), (0, np.inf)
# For each family: SciPy's log density, its support, and the box from which θ is drawn.
ORACLES = {
    "gaussian": (lambda m, s: lambda x: stats.norm.logpdf(x, m, s), LINE, [(-3, 3), (0.3, 3)]),
    "gaussian-log": (
        lambda m, s: lambda x: stats.norm.logpdf(x, m, np.exp(s)),
        LINE,
        [(-3, 3), (-1, 1)],
    ),
    "bernoulli": (lambda p: table(1 - p, p), range(2), [(0.05, 0.95)]),
    "bernoulli-logit": (lambda z: table(*special.expit([-z, z])), range(2), [(-4, 4)]),
    "poisson": (lambda rate: lambda x: stats.poisson.logpmf(x, rate), range(200), [(0.2, 30)]),
    "exponential": (lambda r: lambda x: stats.expon.logpdf(x, scale=1 / r), POSITIVE, [(0.2, 5)]),
    "beta": (lambda a, b: lambda x: stats.beta.logpdf(x, a, b), (0, 1), [(0.8, 8), (0.8, 8)]),
    "gamma": (
        lambda a, b: lambda x: stats.gamma.logpdf(x, a, scale=1 / b),
        POSITIVE,
        [(0.6, 8), (0.3, 4)],
    ),
    "categorical": (lambda a, b: table(1 - a - b, a, b), range(3), [(0.05, 0.45), (0.05, 0.45)]),
    "mixture": (mixture, (-22, 22), [(-9, 9), (-9, 9)]),
}
each_family = pytest.mark.parametrize("name", FAMILIES)


def random_thetas(name, n):
    low, high = np.transpose(ORACLES[name][2])
    return np.random.default_rng(list(name.encode())).uniform(low, high, (n, len(low)))


def expectation(name, theta, function):
    log_density, support, _ = ORACLES[name]

    def integrand(x):
        p = np.exp(log_density(*theta)(x))
        return np.where(p > 0, p * function(x), 0)

    with np.errstate(all="ignore"):
        if isinstance(support, range):
            return integrand(np.array(support)).sum()
        return integrate.tanhsinh(integrand, *support, atol=1e-10, minlevel=7, maxlevel=9).integral


def oracle_score(name, theta, i):
    nudge, log_density = 1e-6 * np.eye(len(theta))[i], ORACLES[name][0]
    return lambda x: (log_density(*theta + nudge)(x) - log_density(*theta - nudge)(x)) / 2e-6


@each_family
def test_kl_matches_scipy_in_both_directions(name):
    family, log_density = FAMILIES[name], ORACLES[name][0]

    def oracle(one, other):
        return expectation(name, one, lambda x: log_density(*one)(x) - log_density(*other)(x))

    for theta, other in random_thetas(name, 12).reshape(6, 2, -1):
        for d in (other - theta, (other - theta) / 200):
            assert family.kl(theta, d) == pytest.approx(oracle(theta, theta + d), abs=1e-7)
        assert family.reverse_kl(theta, other - theta) == pytest.approx(oracle(other, theta))


@each_family
def test_fisher_matches_the_covariance_of_scipys_scores(name):
    for theta in random_thetas(name, 4):
        fisher = FAMILIES[name].fisher(theta)
        for i, j in np.ndindex(fisher.shape):
            one, other = oracle_score(name, theta, i), oracle_score(name, theta, j)
            expected = expectation(name, theta, lambda x, a=one, b=other: a(x) * b(x))
            assert fisher[i, j] == pytest.approx(expected, abs=1e-6)


@each_family
def test_density_score_and_hessian_match_scipy_and_finite_differences(name):
    family = FAMILIES[name]
    for theta in random_thetas(name, 3):
        x = family.sample(theta, np.random.default_rng(1), 8)
        assert family.log_density(theta, x) == pytest.approx(ORACLES[name][0](*theta)(x))
        for i, nudge in enumerate(1e-6 * np.eye(len(theta))):
            slope = oracle_score(name, theta, i)(x)
            bend = (family.score(theta + nudge, x) - family.score(theta - nudge, x)) / 2e-6
            assert family.score(theta, x)[i] == pytest.approx(slope, abs=1e-6)
            assert family.hessian(theta, x)[i] == pytest.approx(bend, abs=1e-5)


@each_family
def test_kl_over_the_quadratic_tends_to_one_and_keeps_its_digits(name):
    family = FAMILIES[name]
    for theta in random_thetas(name, 4):
        d = np.outer(family.example_shift, [1e-4, 1e-6, 1e-8, 1e-10])
        ratios = family.kl(theta, d) / quadratic(family.fisher(theta), d)
        assert (abs(ratios - 1) < [1e-2, 1e-4, 1e-5, 1e-3]).all()


@each_family
def test_rounding_never_gives_a_negative_kl(name):
    family, rng = FAMILIES[name], np.random.default_rng(0)
    theta = np.array(family.example)
    d = rng.normal(size=(len(theta), 200)) * np.geomspace(1e-20, 1e-6, 200)
    assert (family.kl(theta, d) >= 0).all()
    assert family.kl(theta, 0 * theta) == 0


@pytest.mark.parametrize(
    ("name", "theta", "d"),
    [
        ("bernoulli", [0.7], [0.3]),
        ("bernoulli", [0.3], [-0.3]),
        ("categorical", [0.3, 0.4], [0.2, 0.1]),
    ],
)
def test_a_shift_to_a_zero_probability_is_infinite_one_way_only(name, theta, d):
    family, theta, d = FAMILIES[name], np.array(theta), np.array(d)
    p, q = ([max(round(1 - each.sum(), 9), 0), *each] for each in (theta, theta + d))
    assert family.kl(theta, d) == np.inf
    assert family.reverse_kl(theta, d) == pytest.approx(stats.entropy(q, p))
