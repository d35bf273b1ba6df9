"""The kinds of setting that several lessons declare."""

from collections.abc import Iterable
from typing import Any

from ..core.setting_types import Choice, Integer, Number, Numbers
from ..core.settings import Effect, setting
from .maths.families import FAMILIES
from .maths.information import NATS_IN

PLANAR = tuple(name for name, family in FAMILIES.items() if len(family.parameters) == 2)
OUTCOMES = "ABCDEF"


class NumbersOrExample(Numbers):
    """Some numbers, or none at all for the family's own example."""

    def parse(self, value: Any) -> tuple[float, ...]:
        return () if value == "example" else super().parse(value)

    def describe(self, value: tuple[float, ...]) -> str:
        return super().describe(value) if value else "example"


def family_setting(names: Iterable[str] = FAMILIES, default: str = "") -> str:
    """A choice among these families, by default the first."""
    options = {key: f"{FAMILIES[key].name} ({', '.join(FAMILIES[key].symbols)})" for key in names}
    help = "The distributions p_θ, and the parameters that θ holds."
    return setting(default or next(iter(options)), "Family", Choice(options), help, Effect.DATA)


def point_setting(label: str, help: str, effect: Effect = Effect.RESTART) -> tuple[float, ...]:
    """A point or a shift in the family's parameters."""
    help += " One number for each parameter, or the word example."
    kind = NumbersOrExample(-1e7, 1e7, longest=8)
    return setting((), label, kind, help, effect, tied_to_data=True)


def table_setting(label: str, role: str, *default: float) -> tuple[float, ...]:
    kind = Numbers(0, 1e6, shortest=2, longest=len(OUTCOMES))
    help = f"The {role}: 2 to 6 probabilities, which are scaled to add up to 1."
    return setting(default, label, kind, help, Effect.SUBJECT)


def along_setting(label: str, help: str, effect: Effect) -> str:
    """Which of two parameters the pictures vary."""
    which = Choice({"first": "The first", "last": "The last"})
    return setting("last", label, which, help, effect, when=lambda each: each.family in PLANAR)


def unit_setting(default: str) -> str:
    units = Choice({name: name for name in NATS_IN})
    return setting(default, "Unit", units, "Bits use log₂, and nats use ln.", Effect.VIEW)


def stride_setting() -> str:
    strides = Choice({"phase": "One idea", "iteration": "A whole move"})
    return setting("phase", "One step is", strides, "Four steps to a move, or one.", Effect.LIVE)


def tolerance_setting(default: float) -> float:
    help = "Stop when ½ gᵀI⁻¹g, the gain still promised, is below this many nats."
    return setting(default, "Tolerance", Number(1e-14, 0.1, log=True), help, Effect.LIVE)


def most_moves_setting(default: int, most: int) -> int:
    return setting(default, "Most moves", Integer(1, most), "Stop here in any case.", Effect.LIVE)
