"""A mixture's KL beside SciPy's quadrature, and logistic regression beside scikit-learn."""

import numpy as np
from scipy import integrate
from sklearn.linear_model import LogisticRegression

from lectern.engine import batch
from lectern.engine.fisher.lessons import LAB
from lectern.engine.fisher.maths.families import FAMILIES
from tests.benchmarks.measure import race, speed_up


def mixture_kl():
    family, theta = FAMILIES["mixture"], np.array([-1.5, 1.0])
    shifts = np.outer([1.5, 0.5], np.linspace(-1, 1, 21))

    def density(means, x):
        return (np.exp(-((x - means[0]) ** 2) / 2) + np.exp(-((x - means[1]) ** 2) / 2)) / (
            8 * np.pi
        ) ** 0.5

    def peer():
        def integrand(x, d):
            return density(theta, x) * np.log(density(theta, x) / density(theta + d, x))

        return [integrate.quad(integrand, -12, 12, (d,))[0] for d in shifts.T]

    np.testing.assert_allclose(family.kl(theta, shifts), peer(), atol=1e-7)
    ours, theirs = race(lambda: family.kl(theta, shifts), peer)
    return speed_up("A mixture's KL at 21 shifts", ours, "scipy.integrate.quad", theirs, 10)


def logistic(points):
    lesson = LAB.lesson("logistic")
    settings = LAB.settings(lesson, {"points": points, "stride": "iteration"})
    demo = lesson.demo(settings, lesson.demo.prepare(settings))
    x, y = demo.data.points.xy.T.copy(), demo.data.points.labels
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-7)
    ours, theirs = race(lambda: batch.run(demo, None), lambda: peer.fit(x, y))
    theta = demo.report(batch.run(demo, None))["theta"]
    np.testing.assert_allclose(theta, [*peer.intercept_, *peer.coef_[0]], rtol=1e-3)
    what = f"Logistic regression to convergence, both methods, {points:,} points"
    return speed_up(what, ours, "scikit-learn, Newton alone", theirs, 2)


def rows():
    yield mixture_kl()
    yield from map(logistic, (200, 100_000))
