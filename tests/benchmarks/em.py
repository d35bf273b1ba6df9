"""An EM iteration beside scikit-learn's, and the cost of recolouring 100,000 points."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.em.lessons import LAB
from tests.benchmarks.measure import Row, duration, race, speed_up

SANDBOX = LAB.lesson("sandbox")


def rows():
    for points, k, iterations in (
        (1000, 4, 100),
        (1000, 12, 100),
        (10_000, 4, 30),
        (100_000, 4, 10),
        (100_000, 12, 5),
        (1_000_000, 4, 4),
    ):
        yield iteration(points, k, iterations)
    yield recolouring(100_000)


def iteration(points, k, iterations):
    settings = LAB.settings(SANDBOX, {"points": points, "k": k, "start": "points"})
    demo = SANDBOX.demo(settings, SANDBOX.demo.prepare(settings))
    first, rows, ends = demo.start(), demo.data.points.xy.T.copy(), []
    start = demo.report(first)
    peer = GaussianMixture(
        k,
        tol=0,
        reg_covar=0,
        init_params="random_from_data",
        weights_init=start["weights"],
        means_init=start["means"],
        precisions_init=np.linalg.inv(start["covariances"]),
    )

    def ours():
        state = first
        for _ in range(2 * iterations):
            state = demo.step(state)
        ends.append(state)

    def theirs(most):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            peer.set_params(max_iter=most).fit(rows)

    # What the peer spends on checking its input and on its last E-step is not counted.
    own, overhead, whole = race(ours, lambda: theirs(1), lambda: theirs(iterations))
    np.testing.assert_allclose(demo.report(ends[-1])["means"], peer.means_, atol=1e-7)
    what = f"EM iteration, {points:,} points, K = {k}"
    return speed_up(
        what, own / iterations, "GaussianMixture", (whole - overhead) / (iterations - 1), 10
    )


def recolouring(points, steps=20):
    def play():
        stage = Stage.open(LAB, SANDBOX, {"points": points, "start": "points"})
        for position in range(steps):
            frame_of(stage.seek(position + 1))

    seconds = race(play)[0] / steps
    what = f"EM step and its picture, {points:,} points"
    return Row(what, duration(seconds), "", "within one refresh", seconds < 1 / 60)
