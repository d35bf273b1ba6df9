"""The chain rule for KL: the log of a product is a sum, and each part is a KL."""

from itertools import pairwise
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.derivation import Sides
from ..maths import information as info
from ..settings import ChainSettings
from .chain import SHAPE, chain_numbers
from .proof import ProofState, TablesProof


class ChainProofDemo(TablesProof[ChainSettings]):
    settings_type = ChainSettings
    phases = ("tables", "joint", "product", "split", "marginal", "conditional", "result")

    def joints(self, state: ProofState) -> Floats:
        return np.reshape(self.tables(state), (2, *SHAPE))

    def log_ratios(self, state: ProofState) -> Floats:
        """For each cell, log P/Q: of the joint, of its x, and of its y given x."""
        p, q = self.joints(state)
        of_x = info.log_ratios(p.sum(axis=1), q.sum(axis=1))[:, None]
        of_y = info.log_ratios(info.conditionals(p), info.conditionals(q))
        logs = np.array([info.log_ratios(p, q), np.where(p > 0, of_x, 0.0), of_y])
        return np.asarray(logs / self.nats)

    def sides(self, state: ProofState) -> dict[str, Sides]:
        (p, q), logs = self.joints(state), self.log_ratios(state)
        p_x, q_x, kl = p.sum(axis=1), q.sum(axis=1), self.numbers(state)
        p_y, q_y = info.conditionals(p), info.conditionals(q)
        whole, first, second = (p * logs).sum(axis=(1, 2))
        products = (p * info.log_ratios(p_x[:, None] * p_y, q_x[:, None] * q_y)).sum() / self.nats
        marginal = p_x @ info.log_ratios(p_x, q_x) / self.nats
        conditional = p_x @ (p_y * logs[2]).sum(axis=1)
        chain = [kl["joint"], whole, products, first + second, marginal + second]
        chain += [marginal + conditional, kl["marginal"] + kl["conditional"]]
        pairs = zip(self.phases[1:], pairwise(chain), strict=True)
        return {name: Sides(left, "=", right) for name, (left, right) in pairs}

    def numbers(self, state: ProofState) -> dict[str, Any]:
        return chain_numbers(self.joints(state), self.settings.unit)
