"""One colour for one class, in every panel and both themes."""

import numpy as np
from numpy.typing import ArrayLike


def rgb_of(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def hex_of(colour: ArrayLike) -> str:
    return "#" + np.asarray(colour, np.uint8).tobytes().hex()


# Okabe and Ito's colours, then five of Paul Tol's for the rare run with more than seven classes.
CLASS_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9",
    "#C9B800", "#7C62C9", "#A6375F", "#44AA99", "#8A8A2E", "#8C8C8C",
)  # fmt: skip
CLASS_RGB = np.array([rgb_of(colour) for colour in CLASS_COLOURS], np.uint8)
