"""What the pointer can do in a plot. A control is invisible: shapes show where it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from ..arrays import Floats


@dataclass(frozen=True)
class Edit:
    """A gesture or a button, in the data's coordinates. `Lesson.edit` decides what it means."""

    name: str
    values: tuple[float, ...] = ()
    adds: bool = False  # every one counts, as in painting; otherwise only the newest of a drag

    def with_values(self, *values: float) -> "Edit":
        """This edit, with these values after those that it has."""
        return replace(self, values=(*self.values, *values))


@dataclass(frozen=True)
class OpenLesson:
    """Goes to another lesson of the same tab, with these settings."""

    name: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    at: int | None = None  # by default, where the lesson itself opens


Action = Edit | OpenLesson | Mapping[str, Any]  # the last gives new values to some settings


class Grip(NamedTuple):
    """A point to drag. Its edit gets the x and y that it is dragged to."""

    xy: Floats  # where one is NaN, it can be taken anywhere along that axis
    edit: Edit
    reach: float  # in pixels
    on_press: Action | None
    shift: tuple[float, float] = (0, 0)  # in pixels: where it is taken, if not at the point itself


class Pad(NamedTuple):
    """The plot, where a press or a drag gives its edit the pointer's x and y.

    While the plot is zoomed, a drag pans it instead, and only a click edits.
    """

    edit: Edit
    x: tuple[float, float] = (-inf, inf)  # where a press must be
    on_click: Edit | None = None  # if a click means something else; a mere press then does nothing


class Brush(NamedTuple):
    """The whole plot, for picking or painting points.

    Its edit gets the pointer's x and y, then the brush's radius along each axis.
    """

    edit: Edit
    alternate: Edit | None  # with the right button, or Shift
    radius: float  # in pixels
    paints: bool  # it works all through a drag, and shows a ring; otherwise only on a click
    on_press: Edit | None = None  # in place of `edit`, until the pointer moves


class Button(NamedTuple):
    """A box to click."""

    xy: Floats  # two opposite corners
    action: Action


class Dial(NamedTuple):
    """A number in a box: drag up or down to change it, or click and type. Its edit gets it."""

    xy: Floats  # two opposite corners
    edit: Edit
    label: str
    value: float
    per_pixel: float
    step: float = 0  # a drag goes by so much at a time

    def dragged(self, pixels: float) -> Edit:
        """What a drag of so many pixels upwards does."""
        value = self.value + pixels * self.per_pixel
        return self.edit.with_values(round(value / self.step) * self.step if self.step else value)


class Hover(NamedTuple):
    """A box that changes settings while the pointer is over it. Their effect must be HOVER."""

    xy: Floats  # two opposite corners
    changes: Mapping[str, Any]


class Readout(NamedTuple):
    """A curve whose nearest point is marked and described while the pointer is over its plot."""

    x: Floats
    y: Floats
    colour: str
    words: Callable[[int], str]  # of a point's index


Control = Grip | Pad | Brush | Button | Dial | Hover | Readout
