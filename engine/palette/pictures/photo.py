"""The photograph beside what a step of k-means makes of it."""

from dataclasses import dataclass
from typing import NamedTuple

from ...arrays import Bytes, Floats
from ..data.compressed import Bits
from .view import ScreenImage


@dataclass(frozen=True, eq=False)
class Swatches:
    colours: Bytes
    shares: Floats | None = None  # of the pixels; None before any are assigned
    lit: int = -1


@dataclass(frozen=True, eq=False)
class Probe:
    """One pixel, and the centre that it belongs to."""

    column: int
    row: int
    colour: Bytes
    x: Floats  # that colour, in the run's space
    cluster: int
    centre: Bytes
    distance: float


@dataclass(frozen=True, eq=False)
class Compression:
    original: ScreenImage
    result: ScreenImage
    errors: ScreenImage | None
    swatches: Swatches
    probe: Probe | None
    source_colours: int
    psnr: float  # of the file that saving would write
    bits: Bits
    png_bytes: int | None  # measured only at the end of a run, since it takes a whole encoding


class Photograph(NamedTuple):
    """An image alone."""

    image: ScreenImage
