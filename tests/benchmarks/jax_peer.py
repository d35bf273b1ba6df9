"""An epoch of training in JAX, compiled whole, for two classes."""

import jax
import jax.numpy as jnp
import numpy as np


def compiled_epoch(settings):
    """Like Lectern's, it updates on each batch in turn, and then scores every point."""
    activation = {"relu": jax.nn.relu, "tanh": jnp.tanh}[settings.activation]

    def logits(layers, x):
        for weights, bias in layers[:-1]:
            x = activation(x @ weights + bias)
        return (x @ layers[-1][0] + layers[-1][1])[:, 0]

    def cost(layers, x, y):
        z = logits(layers, x)
        return jnp.mean(jax.nn.softplus(z) - y * z)

    def update(state, batch):
        layers, means, squares, t = state
        step = jax.grad(cost)(layers, *batch)
        if settings.optimiser == "adam":
            means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, means, step)
            squares = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, squares, step)
            unbias = jnp.sqrt(1 - 0.999**t) / (1 - 0.9**t)
            step = jax.tree.map(lambda m, v: unbias * m / (jnp.sqrt(v) + 1e-8), means, squares)
        layers = jax.tree.map(lambda w, d: w - settings.rate * d, layers, step)
        return (layers, means, squares, t + 1), None

    @jax.jit
    def epoch(state, x, y, batches):
        state, _ = jax.lax.scan(update, state, (x[batches], y[batches]))
        return state, cost(state[0], x, y), jnp.mean((logits(state[0], x) > 0) == y)

    return epoch


class JaxTraining:
    """From the same weights as a Training, on its examples."""

    def __init__(self, training, theta):
        inputs, labels = training.examples.training
        self._data = jnp.float32(inputs[:, 1:]), jnp.float32(labels)
        self._epoch, self._batch = compiled_epoch(training.settings), training.batch
        matrices = map(jnp.float32, training.network.matrices(theta))
        layers = [(matrix[:, 1:].T, matrix[:, 0]) for matrix in matrices]
        zeros = jax.tree.map(jnp.zeros_like, layers)
        self._start = layers, zeros, zeros, jnp.float32(1)

    def weights_after(self, orders):
        """Trains for an epoch on each order of the points."""
        state = self._start
        for order in orders:
            state, cost, _ = self._epoch(state, *self._data, order.reshape(-1, self._batch))
            float(cost)  # a curve needs it before the next epoch
        return [np.asarray(weights) for weights, _ in state[0]]
