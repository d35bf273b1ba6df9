"""The mathematics, against published values, finite differences, SciPy and scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special

from lectern.engine.network.maths.check import Check
from lectern.engine.network.maths.network import Network
from lectern.engine.network.maths.objective import Objective
from tests.benchmarks.network import fitted, peer_of

G = {
    "relu": lambda z: np.maximum(z, 0),
    "leaky_relu": lambda z: np.where(z > 0, z, 0.01 * z),
    "sigmoid": special.expit,
    "tanh": np.tanh,
    "linear": lambda z: z,
    "step": lambda z: 1.0 * (z >= 0),
}


def with_bias(x):
    return np.hstack([np.ones((len(x), 1)), x])


def cost_by_hand(theta, sizes, activation, loss, x, labels, l2=0.0, l1=0.0):
    """The slides' formulas, sharing no code with the lab."""
    a, penalty = x, 0.0
    for before, after in pairwise(sizes):
        entries, theta = np.split(theta, [(before + 1) * after])
        matrix = entries.reshape((after, before + 1), order="F")
        z = with_bias(a) @ matrix.T
        a = G[activation](z)
        penalty += l2 / 2 * (matrix[:, 1:] ** 2).sum() + l1 * abs(matrix[:, 1:]).sum()
    y = labels[:, None] if sizes[-1] == 1 else np.eye(sizes[-1])[labels]
    costs = {
        "logistic": -y * special.log_expit(z) - (1 - y) * special.log_expit(-z),
        "softmax": -y * special.log_softmax(z, axis=1),
        "squared": (special.expit(z) - y) ** 2,
    }[loss]
    return (costs.sum() + penalty) / len(x)


@pytest.mark.parametrize(
    ("l2", "cost", "gradient"),
    [
        (0, 7.4070, [0.766138, 0.979897, -0.027540, -0.035844]),
        (4, 19.4736, [0.76614, 0.97990, 0.37246, 0.49749]),
    ],
)
def test_the_published_2_2_4_case(l2, cost, gradient):
    x = with_bias(np.cos([[1, 2], [3, 4], [5, 6]]))
    objective = Objective(Network.of((2, 2, 4), "sigmoid"), x, np.array([4, 2, 3]) - 1, l2)
    score, found = objective.evaluate(np.arange(1, 19) / 10)
    assert score.cost == pytest.approx(cost, abs=5e-5)
    assert found[:4] == pytest.approx(gradient, abs=5e-6)


def test_unrolling_is_octaves():
    network = Network.of((10, 10, 10, 1), "sigmoid")
    first, second, third = network.matrices(np.arange(1, 232))
    assert (first[0, 0], first[1, 0], first[0, 1], first[-1, -1]) == (1, 2, 11, 110)
    assert (second[0, 0], second[-1, -1], third[0, 0], third[0, -1]) == (111, 220, 221, 231)
    assert network.locate(110 + 23) == (1, 3, 2)


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(
    hidden=st.lists(st.integers(1, 4), max_size=6),
    activation=st.sampled_from(sorted(G)),
    loss=st.sampled_from(["logistic", "softmax", "squared"]),
    classes=st.integers(2, 5),
    l2=st.sampled_from([0, 0.7]),
    l1=st.sampled_from([0, 0.3]),
    seed=st.integers(0, 1000),
)
def test_cost_and_gradient_match_the_formulas(hidden, activation, loss, classes, l2, l1, seed):
    rng = np.random.default_rng(seed)
    x, labels = rng.normal(size=(6, 2)), rng.integers(classes, size=6)
    sizes = (2, *hidden, 1 if classes == 2 and loss != "softmax" else classes)
    network = Network.of(sizes, activation, loss)
    theta = network.random_start(seed)
    score, gradient = Objective(network, with_bias(x), labels, l2, l1).evaluate(theta)

    def cost(moved):
        return cost_by_hand(moved, sizes, activation, loss, x, labels, l2, l1)

    secants = [(cost(theta + d) - cost(theta - d)) / 2e-6 for d in 1e-6 * np.eye(len(theta))]
    assert score.cost == pytest.approx(cost(theta), rel=1e-11)
    assert gradient == pytest.approx(secants, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("loss", ["logistic", "softmax", "squared"])
def test_the_cost_stays_finite_where_h_rounds_to_0_or_1(loss):
    x, labels, theta = (
        np.array([[1.0, 2.0]]),
        np.array([0]),
        np.array([0, 0, 0, -9e3, 0, 9e3, 0, 0, 0]),
    )
    score, gradient = Objective(Network.of((2, 3), "relu", loss), with_bias(x), labels).evaluate(
        theta
    )
    assert score.cost == pytest.approx(cost_by_hand(theta, (2, 3), "relu", loss, x, labels))
    assert np.isfinite(gradient).all()


def test_blocks_and_single_precision_change_only_rounding():
    rng = np.random.default_rng(0)
    x, labels = rng.normal(size=(2500, 2)), rng.integers(3, size=2500)
    network = Network.of((2, 32, 32, 3), "tanh")
    theta = network.random_start(0)
    fast, exact = (Objective(network, with_bias(x), labels, exact=e) for e in (False, True))
    assert fast.x.dtype == np.float32
    expected = cost_by_hand(theta, network.sizes, "tanh", "logistic", x, labels)
    assert exact.score(theta).cost == pytest.approx(expected, rel=1e-12)
    assert fast.score(theta).cost == pytest.approx(expected, rel=1e-6)
    assert fast.evaluate(theta)[1] == pytest.approx(exact.evaluate(theta)[1], abs=1e-6)


def test_a_network_as_wide_as_the_digits_has_the_right_cost_and_gradient():
    rng = np.random.default_rng(0)
    x, labels = rng.random((1000, 400)), rng.integers(10, size=1000)
    network = Network.of((400, 25, 10), "sigmoid")
    theta, direction = network.random_start(0), network.random_start(1)
    score, gradient = Objective(network, with_bias(x), labels, 1).evaluate(theta)
    below, at, above = (
        cost_by_hand(theta + t * direction, network.sizes, "sigmoid", "logistic", x, labels, 1)
        for t in (-1e-5, 0, 1e-5)
    )
    assert score.cost == pytest.approx(at, rel=1e-6)
    assert gradient @ direction == pytest.approx((above - below) / 2e-5, rel=1e-4)


def test_a_random_start_fills_its_range():
    network = Network.of((30, 32, 10), "relu")
    for matrix, limit in zip(network.matrices(network.random_start(1)), (62, 42), strict=True):
        assert 0.97 < abs(matrix).max() / np.sqrt(6 / limit) <= 1


@pytest.mark.parametrize("optimiser", ["descent", "momentum", "adam"])
@pytest.mark.parametrize(("batch", "classes", "loss"), [(0, 2, "logistic"), (16, 3, "softmax")])
def test_training_matches_scikit_learn(trained, optimiser, batch, classes, loss):
    epochs = 1 if batch else 15  # the peer is given one order, and every epoch has its own
    changes = {"optimiser": optimiser, "batch": batch, "classes": classes, "loss": loss}
    demo, state = trained("sandbox", epochs, points=96, test=0, l2=0.5, **changes)
    training, start = demo.training, demo.start()
    peer = peer_of(training, start.theta, epochs, shuffle=False)
    momentum = 0.9 if optimiser == "momentum" else 0
    peer.set_params(momentum=momentum, nesterovs_momentum=False, alpha=0.5 * training.batch / 96)
    fitted(peer, *(each[training.order(start)] for each in demo.examples.training))
    matrices = demo.network.matrices(state.theta)
    for ours, weights, biases in zip(matrices, peer.coefs_, peer.intercepts_, strict=True):
        assert ours == pytest.approx(np.vstack([biases, weights]).T, abs=1e-9)


def test_an_epoch_takes_every_point_once_however_the_batches_fall(demo_of):
    training = demo_of("sandbox", points=2000, test=0, batch=7).training
    order = training.order(training.start())
    batches = [x for x, _ in training.objective.batches(order, 7)]
    assert [x.shape[1] for x in batches] == [7] * 285 + [5]
    assert np.array_equal(np.hstack(batches), training.objective.x[:, order])
    assert sorted(order) == list(range(2000))


@pytest.mark.parametrize("hidden", [(), (3,)])
def test_lbfgs_reaches_scipys_optimum(trained, hidden):
    changes = {"dataset": "moons", "noise": 0.3, "points": 80, "l2": 1, "tolerance": 1e-12}
    demo, state = trained("sandbox", hidden=hidden, optimiser="lbfgs", test=0, **changes)
    x, labels = demo.examples.points.xy.T, demo.examples.points.labels
    best = optimize.minimize(
        cost_by_hand,
        demo.start().theta,
        (demo.network.sizes, "tanh", "logistic", x, labels, 1),
        method="L-BFGS-B",
        options={"ftol": 1e-14, "gtol": 1e-8},
    )
    assert state.cost == pytest.approx(best.fun, abs=1e-8)


def test_l1_empties_weights_and_spares_biases(trained):
    demo, state = trained("sandbox", 300, l1=300, batch=0, rate=0.02, dataset="triangle")
    weights = state.theta[demo.network.regularised == 1]
    assert abs(weights).max() < 0.03
    assert demo.network.matrices(state.theta)[-1][0, 0] > 0.3


def test_a_kink_is_marked_and_is_no_bug():
    network = Network.of((2, 1, 1), "relu")
    objective = Objective(network, with_bias(np.array([[1.0, 2.0]])), np.array([1]), exact=True)
    theta = np.array([-3 + 2e-5, 1, 1, 0.2, 2])
    check = Check(objective, theta, objective.evaluate(theta)[1])
    assert abs(check.numerical[0] - check.gradient[0]) > 0.1
    assert check.kinks.tolist() == [True, True, True, False, False]
    assert not check.wrong.any()
    assert check.difference < 1e-7
