"""The forward pass and backpropagation, with a column for each example. Layers count from 1.

Forward:   a⁽¹⁾ = x,   z⁽ˡ⁺¹⁾ = Θ⁽ˡ⁾a⁽ˡ⁾,   a⁽ˡ⁺¹⁾ = g(z⁽ˡ⁺¹⁾),   h = a⁽ᴸ⁾
Backward:  δ⁽ᴸ⁾ = h − y,   δ⁽ˡ⁾ = Θ⁽ˡ⁾ᵀδ⁽ˡ⁺¹⁾ ⊙ g′(z⁽ˡ⁾),   Δ⁽ˡ⁾ = Σ δ⁽ˡ⁺¹⁾a⁽ˡ⁾ᵀ
"""

# ruff: noqa: E741
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats
from .network import Network

T = TypeVar("T")

BLOCK_BYTES = 96 << 10  # of one layer's z, so that a whole pass stays in the processor's cache
LEAST_BLOCK = 384  # examples; with fewer, a wide network's products are too short to be fast
CACHE_LINE = 64  # bytes


class Propagation:
    """Keeps each layer's z, a and δ until its next pass. `with_bias[l]` is a⁽ˡ⁾ under a₀ = 1."""

    def __init__(
        self, network: Network, examples: int, dtype: DTypeLike = float, stack: tuple[int, ...] = ()
    ) -> None:
        self.L, self.loss = len(network.sizes), network.loss
        self.g = _from_layer(2, [*(each.g for each in network.activations), network.loss.g])
        self.slope = _from_layer(2, (each.slope for each in network.activations))
        self._dot: Callable[..., Floats] = np.matmul if stack else np.ndarray.dot  # dot is faster
        self._forwards = range(1, self.L)  # l = 1, …, L − 1
        self._backwards = range(self.L - 1, 1, -1)  # l = L − 1, …, 2

        # Every array and view is made once: on a small network, that costs as much as using it.
        self._theta: Floats = np.empty((*stack, network.parameters), dtype)
        self._sums = np.empty_like(self._theta)
        self.Theta = _from_layer(1, network.matrices(self._theta))
        self.Theta_T = _from_layer(1, (each[..., 1:].mT for each in self.Theta[1:]))  # no biases
        self.Delta = _from_layer(1, network.matrices(self._sums))
        self._Delta_T = _from_layer(1, (each.mT for each in self.Delta[1:]))

        def layers(bias: int = 0) -> list[Floats]:
            shapes = ((*stack, bias + units, examples) for units in network.sizes[1:])
            return _from_layer(2, (_aligned(shape, dtype) for shape in shapes))

        self.z, self.delta, self.with_bias = layers(), layers(), layers(bias=1)
        for each in self.with_bias[2:]:
            each[..., 0, :] = 1
        self.a = _from_layer(2, (each[..., 1:, :] for each in self.with_bias[2:]))
        self.h = self.a[self.L]

    def forward(self, theta: Floats, x: Floats, with_h: bool = True) -> Self:
        """`theta` is unrolled, and each column of `x` is (1, x₁, x₂, …).

        A decision needs only the outputs' z, and is quicker without h.
        """
        dot, Theta, g, z, a = self._dot, self.Theta, self.g, self.z, self.a
        self._theta[...] = theta
        self.with_bias[1] = x
        for l in self._forwards:
            dot(Theta[l], self.with_bias[l], out=z[l + 1])
            if with_h or l + 1 < self.L:
                g[l + 1](z[l + 1], out=a[l + 1])
        return self

    def backward(self, y: Floats) -> Floats:
        """Every Δ⁽ˡ⁾ of the last forward pass, unrolled. The next pass overwrites them."""
        dot, L, delta, a = self._dot, self.L, self.delta, self.a
        delta[L] = self.loss.delta(self.h, y)
        for l in self._backwards:
            self._sum_of_outer_products(l, delta[l + 1], self.with_bias[l])
            dot(self.Theta_T[l], delta[l + 1], out=delta[l])
            delta[l] *= self.slope[l](a[l])
        self._sum_of_outer_products(1, delta[2], self.with_bias[1])
        return self._sums

    def costs(self, y: Floats) -> Floats:
        """The cost of each output for each example, in the last forward pass."""
        return self.loss.cost(self.z[self.L], self.h, y)

    def _sum_of_outer_products(self, l: int, delta: Floats, a: Floats) -> None:
        """Δ⁽ˡ⁾ = Σ δaᵀ, written as its transpose because the unrolled vector is column-major."""
        self._dot(a, delta.mT, self._Delta_T[l])


class Propagations(dict[int, Propagation]):
    """A propagation for each number of examples, made when it is first needed."""

    def __init__(self, network: Network, dtype: DTypeLike) -> None:
        self.network, self.dtype = network, np.dtype(dtype)
        self.block = max(BLOCK_BYTES // (self.dtype.itemsize * max(network.sizes)), LEAST_BLOCK)

    def __missing__(self, examples: int) -> Propagation:
        self[examples] = Propagation(self.network, examples, self.dtype)
        return self[examples]

    def blocks(self, examples: int) -> Iterator[tuple[slice, Propagation]]:
        for start in range(0, examples, self.block):
            part = slice(start, min(start + self.block, examples))
            yield part, self[part.stop - start]

    def sweep(self, theta: Floats, x: Floats) -> Iterator[tuple[slice, Propagation]]:
        """The forward pass of any number of examples, one block at a time."""
        for part, propagation in self.blocks(x.shape[1]):
            yield part, propagation.forward(theta, x[:, part])

    def outputs_z(self, theta: Floats, x: Floats) -> Floats:
        """z⁽ᴸ⁾ of any number of examples: outputs × examples."""
        z = np.empty((self.network.sizes[-1], x.shape[1]), self.dtype)
        for part, propagation in self.blocks(x.shape[1]):
            z[:, part] = propagation.forward(theta, x[:, part], with_h=False).z[-1]
        return z


def _from_layer(first: int, items: Iterable[T]) -> list[T]:
    """A list whose index is the layer's number. A dict would slow a small network by 4%."""
    unused: list[Any] = [None] * first
    return [*unused, *items]


def _aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Floats:
    """An empty array that starts on a cache line, where the processor reads it fastest."""
    room = np.empty(math.prod(shape) * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, room, offset=-room.ctypes.data % CACHE_LINE)
