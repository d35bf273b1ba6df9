"""The forward and the backward pass, for many examples at once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats
from .activations import Layer
from .network import Network

BLOCK_BYTES = 96 << 10  # of one layer's z, so that a whole pass stays in the processor's cache


class Propagation:
    """Keeps every z, a and δ of its last pass. Inputs are (1, x₁, x₂, …) × examples."""

    def __init__(
        self, network: Network, examples: int, dtype: DTypeLike = float, stack: tuple[int, ...] = ()
    ) -> None:
        self.layers = [Layer(stack, units, examples, dtype) for units in network.sizes[1:]]
        self.output = self.layers[-1]
        self._theta: Floats = np.empty((*stack, network.parameters), dtype)
        self._sums = np.empty_like(self._theta)
        self._loss = network.loss
        self._times: Callable[..., Any] = np.matmul if stack else np.ndarray.dot

        # Every view is made here, once: on a small network, making one costs as much as using it.
        thetas, sums = network.matrices(self._theta), network.matrices(self._sums)
        gs = [*(each.apply for each in network.activations), network.loss.output]
        self._forwards = list(zip(thetas, self.layers, gs, strict=True))
        self._backwards = [
            (
                self.layers[i],
                network.activations[i].differentiate,
                thetas[i + 1][..., 1:].mT,
                self.layers[i + 1].delta,
            )
            for i in reversed(range(len(network.activations)))
        ]
        self._products = [
            (layer, layer.delta.mT, total.mT)
            for layer, total in zip(self.layers, sums, strict=True)
        ]

    def forward(self, theta: Floats, x: Floats) -> "Propagation":
        self._theta[...] = theta
        times, a = self._times, x
        for matrix, layer, g in self._forwards:
            times(matrix, a, layer.z)  # z = Θa
            g(layer)  # a = g(z)
            a = layer.with_bias
        return self

    def backward(self, x: Floats, y: Floats) -> Floats:
        """Δ, unrolled, for the last forward pass. The next pass overwrites it."""
        times, a = self._times, x
        self._loss.delta(self.output, y)
        for layer, differentiate, transposed, next_delta in self._backwards:
            differentiate(layer)
            times(transposed, next_delta, layer.delta)
            layer.delta *= layer.slope  # δ = Θᵀδ ⊙ g′(z)
        for layer, delta_transposed, sum_transposed in self._products:
            times(a, delta_transposed, sum_transposed)  # Δ = Σ δaᵀ
            a = layer.with_bias
        return self._sums


class Propagations(dict[int, Propagation]):
    """A propagation for each number of examples, made when it is first needed."""

    def __init__(self, network: Network, dtype: DTypeLike, stack: tuple[int, ...] = ()) -> None:
        self.network, self.dtype, self.stack = network, np.dtype(dtype), stack
        self.block = BLOCK_BYTES // (self.dtype.itemsize * max(network.sizes))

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
