"""The forward pass and backpropagation, with a column for each example. Layers count from 1.

Forward:   a⁽¹⁾ = x,   z⁽ˡ⁺¹⁾ = Θ⁽ˡ⁾a⁽ˡ⁾,   a⁽ˡ⁺¹⁾ = g(z⁽ˡ⁺¹⁾),   h = a⁽ᴸ⁾
Backward:  δ⁽ᴸ⁾ = h − y,   δ⁽ˡ⁾ = Θ⁽ˡ⁾ᵀδ⁽ˡ⁺¹⁾ ⊙ g′(z⁽ˡ⁾),   Δ⁽ˡ⁾ = Σ δ⁽ˡ⁺¹⁾a⁽ˡ⁾ᵀ
"""

# ruff: noqa: E741
from collections.abc import Callable, Iterator
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats
from .network import Network

BLOCK_BYTES = 96 << 10  # of one layer's z, so that a whole pass stays in the processor's cache
LEAST_BLOCK = 384  # examples; with fewer, a wide network's products are too short to be fast


class Propagation:
    """Keeps every z, a and δ of its last pass, by layer. `with_bias[l]` is a⁽ˡ⁾ under a₀ = 1."""

    def __init__(
        self, network: Network, examples: int, dtype: DTypeLike = float, stack: tuple[int, ...] = ()
    ) -> None:
        self.L, self.loss = len(network.sizes), network.loss
        self.g = dict(enumerate([*(each.g for each in network.activations), network.loss.g], 2))
        self.slope = dict(enumerate((each.slope for each in network.activations), 2))
        self.z: dict[int, Floats] = {}
        self.delta: dict[int, Floats] = {}
        self._dot: Callable[..., Floats] = np.matmul if stack else np.ndarray.dot  # dot is faster

        # Every view is made here, once: on a small network, making one costs as much as using it.
        self._theta: Floats = np.empty((*stack, network.parameters), dtype)
        self._sums = np.empty_like(self._theta)
        self.Theta = dict(enumerate(network.matrices(self._theta), 1))
        self.Delta = dict(enumerate(network.matrices(self._sums), 1))
        self.Theta_T = {l: Theta[..., 1:].mT for l, Theta in self.Theta.items()}  # without biases
        layers = enumerate(network.sizes[1:], 2)
        self.with_bias = {l: np.ones((*stack, units + 1, examples), dtype) for l, units in layers}
        self.a = {l: each[..., 1:, :] for l, each in self.with_bias.items()}
        self.h = self.a[self.L]

    def forward(self, theta: Floats, x: Floats) -> Self:
        """`theta` is unrolled, and each column of `x` is (1, x₁, x₂, …)."""
        dot, Theta, g, z, a = self._dot, self.Theta, self.g, self.z, self.a
        self._theta[...] = theta
        self.with_bias[1] = x
        for l in range(1, self.L):
            z[l + 1] = dot(Theta[l], self.with_bias[l])
            g[l + 1](z[l + 1], out=a[l + 1])
        return self

    def backward(self, y: Floats) -> Floats:
        """Every Δ⁽ˡ⁾ of the last forward pass, unrolled. The next pass overwrites them."""
        dot, L, delta, a = self._dot, self.L, self.delta, self.a
        delta[L] = self.loss.delta(self.h, y)
        for l in range(L - 1, 1, -1):
            delta[l] = dot(self.Theta_T[l], delta[l + 1])
            delta[l] *= self.slope[l](a[l])
        for l in range(1, L):
            self._sum_of_outer_products(self.Delta[l], delta[l + 1], self.with_bias[l])
        return self._sums

    def costs(self, y: Floats) -> Floats:
        """The cost of each output for each example, in the last forward pass."""
        return self.loss.cost(self.z[self.L], self.h, y)

    def _sum_of_outer_products(self, Delta: Floats, delta: Floats, a: Floats) -> None:
        """Δ = Σ δaᵀ, written as its transpose because the unrolled vector is column-major."""
        self._dot(a, delta.mT, Delta.mT)


class Propagations(dict[int, Propagation]):
    """A propagation for each number of examples, made when it is first needed."""

    def __init__(self, network: Network, dtype: DTypeLike, stack: tuple[int, ...] = ()) -> None:
        self.network, self.dtype, self.stack = network, np.dtype(dtype), stack
        self.block = max(BLOCK_BYTES // (self.dtype.itemsize * max(network.sizes)), LEAST_BLOCK)

    def __missing__(self, examples: int) -> Propagation:
        self[examples] = Propagation(self.network, examples, self.dtype, self.stack)
        return self[examples]

    def blocks(self, examples: int) -> Iterator[tuple[slice, Propagation]]:
        for start in range(0, examples, self.block):
            part = slice(start, min(start + self.block, examples))
            yield part, self[part.stop - start]

    def sweep(self, theta: Floats, x: Floats) -> Iterator[tuple[slice, Propagation]]:
        """The forward pass of any number of examples, one block at a time."""
        for part, propagation in self.blocks(x.shape[1]):
            yield part, propagation.forward(theta, x[:, part])
