"""A network's shape, and how its matrices lie in one unrolled vector."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ...arrays import Floats
from .activations import ACTIVATIONS, Activation
from .losses import LOSSES, Loss


@dataclass(frozen=True)
class Network:
    sizes: tuple[int, ...]  # s₁ … s_L, without the bias units
    activations: tuple[Activation, ...]  # one for each hidden layer
    loss: Loss

    @classmethod
    def of(cls, sizes: tuple[int, ...], activation: str, loss: str = "logistic") -> "Network":
        return cls(sizes, (ACTIVATIONS[activation],) * (len(sizes) - 2), LOSSES[loss])

    @property
    def name(self) -> str:
        return "-".join(map(str, self.sizes))

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """Where each matrix starts in the unrolled vector, and where the last one ends."""
        return (0, *accumulate((before + 1) * after for before, after in pairwise(self.sizes)))

    @property
    def parameters(self) -> int:
        return self.offsets[-1]

    def matrices(self, theta: Floats) -> list[Floats]:
        """Views of θ as Θ⁽¹⁾, Θ⁽²⁾, …: column-major, bias first. Leading axes stack networks."""
        return [
            theta[..., start:end].reshape(*theta.shape[:-1], -1, units).mT
            for (start, end), units in zip(pairwise(self.offsets), self.sizes[1:], strict=True)
        ]

    def locate(self, index: int) -> tuple[int, int, int]:
        """The matrix, row and column of an unrolled parameter, each counted from 0."""
        matrix = int(np.searchsorted(self.offsets, index, side="right")) - 1
        column, row = divmod(index - self.offsets[matrix], self.sizes[matrix + 1])
        return matrix, row, column

    @cached_property
    def regularised(self) -> Floats:
        """1 for a weight and 0 for a bias."""
        mask = np.ones(self.parameters)
        for matrix in self.matrices(mask):
            matrix[:, 0] = 0
        return mask

    @property
    def start_ranges(self) -> tuple[float, ...]:
        """Each matrix's ε = √6/√(s_l + s_{l+1})."""
        return tuple(float(np.sqrt(6 / sum(sizes))) for sizes in pairwise(self.sizes))

    def random_start(self, seed: int) -> Floats:
        """Uniform in [−ε, ε]."""
        theta = np.random.default_rng(seed).uniform(-1, 1, self.parameters)
        for matrix, epsilon in zip(self.matrices(theta), self.start_ranges, strict=True):
            matrix *= epsilon
        return theta
