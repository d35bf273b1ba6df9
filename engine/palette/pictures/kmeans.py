"""What the palette lab's panels draw."""

from dataclasses import dataclass

from ..arrays import Bools, Bytes, Floats
from ..plots.extent import Extent
from ..plots.scatter import Dots
from .compressed import Bits, Compressed
from .view import Print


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
    cluster: int
    centre: Bytes
    distance: float


@dataclass(frozen=True)
class Facts:
    """Of the file that saving would write."""

    psnr: float
    bits: Bits
    source_colours: int
    png_bytes: int | None  # measured only at the end of a run, since it takes a whole encoding

    @classmethod
    def of(cls, result: Compressed, source_colours: int, *, weighed: bool) -> "Facts":
        return cls(result.psnr, result.bits, source_colours, len(result.png) if weighed else None)


@dataclass(frozen=True, eq=False)
class CloudPicture:
    extent: Extent
    dots: Dots
    cube: Floats  # straight lines, as rows of x₁, y₁, x₂, y₂
    axes: Floats  # 3 × 2: where the space's three axes point
    axis_names: str
    centres: Floats  # k × 2
    trails: Floats  # stops × k × 2: where the centres stood before, the oldest first
    empty: Bools  # k
    probe: Floats | None  # the probed pixel's place


@dataclass(frozen=True, eq=False)
class StepPicture:
    name: str
    size: tuple[int, int]  # width, height
    original: Print
    result: Print
    errors: Print | None
    swatches: Swatches
    probe: Probe | None
    facts: Facts
    cloud: CloudPicture


@dataclass(frozen=True, eq=False)
class Tile:
    title: str
    image: Print
    note: str = ""
    palette: Bytes | None = None
    shown: bool = True  # a later step's tile keeps its place, so that nothing jumps


@dataclass(frozen=True, eq=False)
class Gallery:
    name: str
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, eq=False)
class Sample:
    """One k, on the curve of error against bits."""

    k: int
    bits_per_pixel: float
    error: float  # root mean square, for each channel
    thumbnail: Print


@dataclass(frozen=True, eq=False)
class TradeOff:
    samples: tuple[Sample, ...]
    extent: Extent
    original: Tile
    latest: Tile


@dataclass(frozen=True, eq=False)
class BitsPicture:
    image: Print
    patch: Extent  # in the photograph's pixels
    colours: Bytes  # the patch's rows × columns × 3
    words: tuple[tuple[tuple[str, ...], ...], ...]  # the lines to write in each of its cells
    focus: tuple[int, int]  # the row and column of the pixel in the formula
    indexed: bool  # whether pixels store indices by now
    swatches: Swatches | None
    facts: Facts | None
    bits: Bits
