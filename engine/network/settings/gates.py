"""The settings of the logic gates."""

from dataclasses import dataclass

from ...core.setting_types import Choice
from ...core.settings import Effect, Settings, setting

ROWS = {f"{x1}{x2}": f"x₁ = {x1}, x₂ = {x2}" for x1 in "01" for x2 in "01"}


@dataclass(frozen=True)
class GatesSettings(Settings):
    inputs: str = setting(
        "11",
        "Inputs",
        Choice(ROWS),
        "The row of the truth table that is worked through. Click a row to choose it.",
        Effect.VIEW,
    )
