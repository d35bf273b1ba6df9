"""The settings of the lesson that builds the cost: those of any network, on fewer points."""

from dataclasses import dataclass

from ...core.setting_types import Integer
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
