"""An epoch, beside MLPClassifier and JAX, from the same weights and in the same order."""

import warnings
from functools import partial
from itertools import count

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from lectern.engine.network.data.examples import Examples
from lectern.engine.network.lessons.digits import Digits
from lectern.engine.network.lessons.digits.settings import DigitsSettings
from lectern.engine.network.settings import NetworkSettings
from lectern.engine.network.training import Training
from tests.benchmarks.measure import Row, duration, race, speed_up

# Hidden layers, points, batch (0 is all), activation, optimiser, and the speed-up over
# MLPClassifier to hold: what has been reached, less a fifth for noise. JAX sets no target.
SMALL_BATCHES = (4, 2), 250, 10, "tanh", "descent", 8
FULL_BATCH = (32, 32), 2000, 0, "relu", "descent", 2.7
CASES = [
    ((3,), 400, 0, "relu", "descent", 6),
    SMALL_BATCHES,
    ((4, 2), 250, 10, "relu", "adam", 7),
    ((8, 8, 8), 250, 10, "relu", "descent", 7),
    ((8, 8, 8), 250, 0, "tanh", "adam", 4),
    ((8, 8, 8), 2000, 200, "relu", "adam", 5),
    ((8,) * 6, 250, 10, "tanh", "descent", 6),
    FULL_BATCH,
    ((32,) * 6, 2000, 200, "relu", "adam", 2.6),
    ((32,) * 6, 20_000, 2000, "relu", "descent", 2),
    ((32,) * 6, 20_000, 0, "tanh", "descent", 2.3),
]


def peer_of(training, theta, epochs, shuffle):
    """A classifier that will train for so many epochs from these weights."""
    settings = training.settings
    peer = MLPClassifier(
        settings.hidden,
        activation=settings.activation,
        solver="adam" if settings.optimiser == "adam" else "sgd",
        alpha=0,
        batch_size=training.batch,
        learning_rate_init=settings.rate,
        momentum=0,
        max_iter=epochs,
        n_iter_no_change=epochs,
        shuffle=shuffle,
    )
    matrices = iter(training.network.matrices(theta))
    peer._init_coef = lambda *_: ((m := next(matrices))[:, 1:].T.copy(), m[:, 0].copy())
    return peer


def fitted(peer, inputs, labels):
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return peer.fit(inputs[:, 1:], labels)


def row(hidden, points, batch, activation, optimiser, wanted):
    from tests.benchmarks.jax_peer import JaxTraining  # the tests use this module without JAX

    settings = NetworkSettings(
        points=points, test=0, hidden=hidden, batch=batch, activation=activation,
        optimiser=optimiser, rate=0.003, tolerance=0, goal=0,
    )  # fmt: skip
    training = Training(settings, Examples.load(settings))
    start, (inputs, labels) = training.start(), training.examples.training

    order = training.order(start)
    peer = fitted(peer_of(training, start.theta, 1, False), inputs[order], labels[order])
    ours = training.network.matrices(training.epoch(start).theta)
    in_jax = JaxTraining(training, start.theta)
    (compiling,) = race(lambda: in_jax.weights_after([order]), rounds=1)
    for theirs in (peer.coefs_, in_jax.weights_after([order])):
        for matrix, weights in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(matrix[:, 1:].T, weights, atol=2e-4)

    epochs = int(
        np.clip(2e7 / (points * (training.network.parameters + 20_000 / training.batch)), 3, 300)
    )

    def train():
        state = start
        for _ in range(epochs):
            state = training.epoch(state)

    def train_peer():
        fitted(peer_of(training, start.theta, epochs, True), inputs, labels)

    def train_jax():
        shuffled = partial(np.random.default_rng(0).permutation, points)
        in_jax.weights_after(shuffled() if batch else order for _ in range(epochs))

    ours, scikit, jax = np.divide(race(train, train_peer, train_jax, rounds=5), epochs)
    what = (
        f"Epoch: {training.network.name} {activation}, {optimiser}, {points:,} points, "
        f"batch {training.batch:,}"
    )
    peers = (
        f"MLPClassifier {duration(scikit)} ({scikit / ours:.1f}×); "
        f"JAX {duration(jax)} ({jax / ours:.1f}×), after {duration(compiling)} of compiling"
    )
    return Row(what, duration(ours), peers, f"{wanted:g}× MLPClassifier", scikit >= wanted * ours)


def digits_row(seeds=range(3)):
    """From a random start until over 92% of the held-out digits are right.

    The lesson scores them at every epoch. The peer is told beforehand how many it needs, and uses
    L-BFGS, which gets there long before its default, Adam.
    """
    data = Digits.prepare(DigitsSettings())
    inputs, labels = data.test

    def train():
        for seed in seeds:
            demo = Digits(DigitsSettings(seed=seed), data)
            state = demo.start()
            while state.test_accuracy <= 0.92:
                state = demo.step(state)

    def peer(seed, epochs):
        how = {"solver": "lbfgs", "alpha": 1, "max_iter": epochs, "random_state": seed}
        return fitted(MLPClassifier((25,), "logistic", **how), *data.training)

    def needed(seed):
        return next(n for n in count(20, 2) if peer(seed, n).score(inputs[:, 1:], labels) > 0.92)

    epochs = [*map(needed, seeds)]
    ours, theirs = race(train, lambda: [*map(peer, seeds, epochs)])
    what = "Digits: 400-25-10 from a random start to 92% held out"
    return speed_up(what, ours / len(seeds), "MLPClassifier", theirs / len(seeds), 2)


def rows():
    for case in CASES:
        yield row(*case)
    yield digits_row()
