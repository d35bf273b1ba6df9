"""Settings are declared once, as dataclass fields.

The form, validation, `--set` and the lecture file all come from that declaration.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import cache
from typing import Any, Self, TypeVar

from ..errors import LecternError
from ..plots.extent import DATA, WHOLE, Zoom
from .setting_types import ZOOM, Choice, Flag, Integer, Number, SettingType, Zooms

T = TypeVar("T")
N = TypeVar("N", int, float)
Changes = Mapping[str, Any]
SEEDS = 1_000_000


class Effect(Enum):
    """What changing a setting does to the run."""

    DATA = "restarts it, and clears the settings that are tied to the data"
    RESTART = "restarts it"
    LIVE = "is an edit at the cursor: the run goes on from there"
    SUBJECT = "holds at every step, like VIEW, but can be undone and compared"
    VIEW = "changes only the picture and the caption"
    HOVER = "like VIEW, but follows the pointer and is never saved"


@dataclass(frozen=True)
class Declaration:
    label: str
    kind: SettingType
    help: str
    effect: Effect
    in_form: bool
    tied_to_data: bool
    when: Callable[[Any], bool]
    remembered: bool


def setting(
    default: T,
    label: str,
    kind: SettingType,
    help: str,
    effect: Effect = Effect.RESTART,
    *,
    in_form: bool = True,
    tied_to_data: bool = False,
    when: Callable[[Any], bool] = lambda settings: True,
    remembered: bool = False,
) -> T:
    """Declare a field.

    One that is `tied_to_data`, like painted points, returns to its default when the data changes.
    The form offers it only `when` the other settings give it a meaning. The window opens every
    lesson with the last choice of one that is `remembered`.
    """
    declaration = Declaration(label, kind, help, effect, in_form, tied_to_data, when, remembered)
    return field(default=default, metadata={"declaration": declaration})


def slider(
    label: str,
    default: N,
    low: N,
    high: N,
    *,
    log: bool = False,
    live: bool = False,
    help: str = "",
) -> N:
    """A number, which is whole if all three that are given are.

    Changing it starts the run again, unless it is `live`: then the run goes on from where it is.
    """
    whole = all(isinstance(each, int) for each in (default, low, high)) and not log
    kind = Integer(int(low), int(high)) if whole else Number(low, high, log)
    return _simple(default, label, kind, help, live)


def choice(label: str, *options: T, live: bool = False, help: str = "") -> T:
    """One of these words or numbers, of which the first is the default."""
    if not (options and all(isinstance(each, str | int | float) for each in options)):
        raise LecternError(f"Give “{label}” its options one by one, as words or numbers.")
    return _simple(options[0], label, Choice({each: str(each) for each in options}), help, live)


def switch(label: str, default: bool = False, *, live: bool = False, help: str = "") -> bool:
    """On or off."""
    return _simple(default, label, Flag(), help, live)


def _simple(default: T, label: str, kind: SettingType, help: str, live: bool) -> T:
    try:
        default = kind.parse(default)
    except ValueError as expected:
        raise LecternError(f"The default of “{label}” must be {expected}.") from None
    return setting(default, label, kind, help, Effect.LIVE if live else Effect.RESTART)


def _of_view(default: T, label: str, kind: SettingType, help: str) -> T:
    return setting(default, label, kind, help, Effect.VIEW, in_form=False, tied_to_data=True)


@dataclass(frozen=True)
class Settings:
    """Everything that determines a run. A lab's own file is its setting named `source`."""

    seed: int = setting(0, "Seed", Integer(0, SEEDS - 1), "The same seed gives the same run.")
    zoom: tuple[float, ...] = _of_view(
        WHOLE,
        "Zoom",
        ZOOM,
        "Of the points or the image: its centre's x and y, as fractions of the whole, and times.",
    )
    zooms: tuple[tuple[str, Zoom], ...] = _of_view((), "Zooms", Zooms(), "Of other plots, by name.")
    log_curves: bool = setting(
        False, "Log axis", Flag(), "For curves such as the cost.", Effect.VIEW, in_form=False
    )

    def zoom_of(self, plot: str) -> Zoom:
        return self.zoom if plot == DATA else dict(self.zooms).get(plot, WHOLE)

    def zooming(self, plot: str, zoom: Zoom) -> Changes:
        zooms = {**dict(self.zooms), plot: zoom}
        return {"zoom": zoom} if plot == DATA else {"zooms": zooms}

    @property
    def next_seed(self) -> int:
        return (self.seed + 1) % SEEDS

    def changed(self, changes: Changes) -> Self:
        """A copy with these values, each checked against its declaration."""
        declared = declarations(type(self))
        parsed = {}
        for given, value in changes.items():
            if (key := spelt(given, declared)) not in declared:
                raise LecternError(f"There is no setting {key!r}. Use: {', '.join(declared)}.")
            try:
                parsed[key] = declared[key].kind.parse(value)
            except ValueError as expected:
                raise LecternError(f"{key} must be {expected}, not {value!r:.60}.") from None
        return replace(self, **parsed)

    def having(self, *effects: Effect) -> dict[str, Any]:
        """The values of the settings with these effects."""
        declared = declarations(type(self)).items()
        return {key: getattr(self, key) for key, each in declared if each.effect in effects}

    def differences(self, other: Self) -> dict[str, Any]:
        """This one's values, wherever the other's are not the same."""
        keys = declarations(type(self))
        return {k: getattr(self, k) for k in keys if getattr(self, k) != getattr(other, k)}


def spelt(key: str, names: Collection[str]) -> str:
    """The name that differs from `key` only in case, unless one is just the same or none is."""
    return key if key in names else next((n for n in names if n.lower() == key.lower()), key)


def declarations(settings: type) -> dict[str, Declaration]:
    return _declarations(settings)  # mypy refuses a dataclass's type as the argument of a cache


@cache
def _declarations(settings: type) -> dict[str, Declaration]:
    return {each.name: each.metadata["declaration"] for each in fields(settings)}
