"""The settings of the lesson that builds the cost: those of any network, with the course's loss."""

from dataclasses import dataclass

from ...core.setting_types import Choice, Integer, Number
from ...core.settings import Effect, setting
from .sandbox import NetworkSettings


@dataclass(frozen=True)
class CostSettings(NetworkSettings):
    points: int = setting(
        5,
        "Examples m",
        Integer(2, 20_000),
        "How many examples there are. The slide lists up to six.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )
    loss: str = setting("logistic", "Loss", Choice({"logistic": "Logistic"}), "The course's.")
    l1: float = setting(0.0, "L1 penalty λ₁", Number(0, 0), "The course has none.", Effect.LIVE)
