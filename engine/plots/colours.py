"""One colour for one class, in every panel and both themes."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..errors import LecternError


def rgb_of(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def hex_of(colour: ArrayLike) -> str:
    return "#" + np.asarray(colour, np.uint8).tobytes().hex()


# Okabe and Ito's colours, then five of Paul Tol's, then twenty that each lie as far as possible
# from the rest in OKLab and show on both themes. Classes that share a shape differ most in colour.
CLASS_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9",
    "#C9B800", "#7C62C9", "#A6375F", "#44AA99", "#8A8A2E", "#8C8C8C",
    "#0FC300", "#F069FF", "#006900", "#78B45A", "#FF5AB4", "#785A2D", "#D22DB4",
    "#3C8700", "#A587FF", "#694B78", "#FF2D69", "#A53CE1", "#A5695A", "#2D87FF",
    "#9600A5", "#006969", "#3C3CE1", "#FF8778", "#0096C3", "#D2000F",
)  # fmt: skip
CLASS_RGB = np.array([rgb_of(colour) for colour in CLASS_COLOURS], np.uint8)

BLUE, ORANGE, GREEN, PINK, RED, SKY, YELLOW, VIOLET = CLASS_COLOURS[:8]
GREY = CLASS_COLOURS[11]
NAMED = {
    "blue": BLUE, "orange": ORANGE, "green": GREEN, "pink": PINK, "red": RED, "sky": SKY,
    "yellow": YELLOW, "violet": VIOLET, "grey": GREY, "gray": GREY,
}  # fmt: skip
# Colours that differ between the light theme and the dark one. gui/drawing/theme.py has them.
ROLES = "ink", "muted", "rule", "faint", "card", "back", "accent", "highlight", "good", "bad"


def class_colour(index: int) -> str:
    return CLASS_COLOURS[index % len(CLASS_COLOURS)]


def on_map(colour: str) -> str:
    """The shade of a colour that stands out against a pale map of any class, in either theme."""
    return f"{checked(colour)} on map"


def deepened(colour: str) -> str:
    """A colour mixed with the theme's ink, for a line that runs among points of that colour."""
    return f"{checked(colour)} deepened"


@lru_cache(maxsize=1024)
def checked(colour: str) -> str:
    """A colour as shapes hold it: "#rrggbb", a role, or "" for none."""
    if colour in NAMED:
        return NAMED[colour]
    if colour in ROLES or re.fullmatch(r"(#[0-9A-Fa-f]{6}( on map| deepened)?)?", str(colour)):
        return colour
    names = ", ".join((*NAMED, *ROLES[:2]))
    raise LecternError(f'There is no colour {colour!r}. Use {names}, or one like "#0072B2".')
