"""The derivations' quantities by brute force: SciPy's densities, fine grids and differences."""

import itertools

import numpy as np
from scipy import optimize, special, stats


def tables(p, q):
    length = max(len(p), len(q))
    return [np.pad(np.divide(each, sum(each)), (0, length - len(each))) for each in (p, q)]


def shortest(p):
    """The least mean length of all the lengths that Kraft's inequality allows."""
    p = p[p > 0]
    lengths = np.array(list(itertools.product(range(len(p)), repeat=len(p))))
    return (lengths[(0.5**lengths).sum(axis=1) <= 1] @ p).min()


def log_p(family, theta, x):
    return {
        "gaussian": lambda mu, sigma: stats.norm.logpdf(x, mu, sigma),
        "poisson": lambda rate: stats.poisson.logpmf(x, rate),
        "bernoulli": lambda p: stats.bernoulli.logpmf(x, p),
        "exponential": lambda rate: stats.expon.logpdf(x, scale=1 / rate),
        "gamma": lambda shape, rate: stats.gamma.logpdf(x, shape, scale=1 / rate),
        "beta": lambda a, b: stats.beta.logpdf(x, a, b),
    }[family](*theta)


class Averages:
    """By the trapezoid rule, in a variable over which the density dies away smoothly."""

    def __init__(self, family, theta):
        self.family, self.theta, u = family, np.array(theta, float), np.arange(-30, 30, 0.1)
        if family in ("poisson", "bernoulli"):
            self.x = np.arange(80 if family == "poisson" else 2)
            self.dx = np.ones(len(self.x))
        elif family == "gaussian":
            self.x, self.dx = theta[0] + theta[1] * u, np.full(len(u), 0.1 * theta[1])
        elif family == "beta":
            self.x, self.dx = special.expit(u), 0.1 * special.expit(u) * special.expit(-u)
        else:
            self.x, self.dx = np.exp(u[u < 8]), 0.1 * np.exp(u[u < 8])
        self.weights = np.exp(self.log_p(self.theta)) * self.dx

    def log_p(self, theta):
        return log_p(self.family, theta, self.x)

    def kl(self, d):
        return (self.log_p(self.theta) - self.log_p(self.theta + d)) @ self.weights

    def derivatives(self, f):
        """The first and the second, in θ."""
        theta, h = self.theta, 1e-4 * min(self.theta[-1], 1)
        steps = h * np.eye(len(theta))
        first = [f(theta + a) - f(theta - a) for a in steps]
        second = [
            [
                f(theta + a + b) - f(theta + a - b) - f(theta - a + b) + f(theta - a - b)
                for b in steps
            ]
            for a in steps
        ]
        return np.array(first) / (2 * h), np.array(second) / (2 * h) ** 2


class Climber(Averages):
    """For `direction`. Of the demo it takes the sample, θ and the circle's radius."""

    def __init__(self, demo):
        self.problem, self.c = demo.problem, demo.settings.c
        super().__init__(demo.settings.family, self.problem.budget.theta)
        score = self.derivatives(self.log_p)[0]
        self.fisher = (score * self.weights) @ score.T
        self.gradient = self.derivatives(lambda theta: self.gain(theta - self.theta))[0]

    def gain(self, d):
        after, before = (
            log_p(self.family, self.theta + by, self.problem.budget.x) for by in (d, 0)
        )
        return (after - before).mean()

    def onto_ellipse(self, d, c=None):
        return d * np.sqrt(2 * (c or self.c) / (d @ self.fisher @ d))

    def best(self, gain, c=None):
        def step(angle):
            return self.onto_ellipse(np.array([np.cos(angle), np.sin(angle)]), c)

        near = max(np.arange(0, 6.3, 0.1), key=lambda angle: gain(step(angle)))
        return step(optimize.fminbound(lambda a: -gain(step(a)), near - 0.1, near + 0.1, xtol=1e-9))

    def circle_kls(self):
        circle = self.problem.circle
        assert np.allclose(np.hypot(*circle), np.hypot(*circle[:, 0]))
        moved = log_p(self.family, (self.theta[:, None] + circle)[..., None], self.x)
        return (self.log_p(self.theta) - moved) @ self.weights
