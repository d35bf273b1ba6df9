"""An image in a palette's colours, exactly as it is saved, with its error and its size."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from ...arrays import Bytes
from ..maths.cloud import Cloud
from ..maths.codes import ALL_CODES, pack, strips
from ..maths.histogram import Histogram
from ..maths.kmeans import assign, distortion
from .png import encode


@dataclass(frozen=True)
class Bits:
    """n pixels take 24n bits before, and n⌈log₂k⌉ + 24k after."""

    pixels: int
    k: int

    @property
    def each(self) -> int:
        return (self.k - 1).bit_length()

    def binary(self, index: int) -> str:
        return f"{index:0{self.each}b}" if self.each else "–"

    @property
    def before(self) -> int:
        return 24 * self.pixels

    @property
    def after(self) -> int:
        return self.pixels * self.each + 24 * self.k


def label_table(histogram: Histogram, labels: Bytes) -> Bytes:
    """Each colour's label, by its code. Colours that no visible pixel has get any byte."""
    table = np.empty(ALL_CODES, np.uint8)
    table.put(histogram.codes, labels)
    return table


class Compressed:
    """Every pixel has the palette's nearest colour."""

    def __init__(self, pixels: Bytes, cloud: Cloud, rgb: Cloud, palette: Bytes) -> None:
        """Nearness is judged in `cloud`'s space, and error always in `rgb`'s."""
        self.pixels, self.palette = pixels, palette
        self.bits = Bits(pixels.shape[0] * pixels.shape[1], len(palette))
        self.clusters = assign(cloud, cloud.space.points(palette))
        self.shares = self.clusters.sizes / rgb.histogram.pixels
        # Equal for equal results.
        self.key = type(self).__name__, cloud.space.name, palette.tobytes()
        self._cloud, self._rgb = cloud, rgb

    @cached_property
    def mean_square_error(self) -> float:
        """For each channel of each pixel that is not fully transparent."""
        histogram, colours = self._rgb.histogram, self.palette.astype(float)
        if self._cloud is self._rgb:
            return distortion(self._rgb, colours, self.clusters) / 3
        errors = self._rgb.errors(colours, self.clusters.labels)
        return float(errors @ histogram.counts.ravel()) / (3 * histogram.pixels)

    @property
    def rms_error(self) -> float:
        return math.sqrt(self.mean_square_error)

    @property
    def psnr(self) -> float:
        error = self.mean_square_error
        return 10 * math.log10(255**2 / error) if error else math.inf

    def indices(self, part: tuple[slice, ...] = ()) -> Bytes:
        """Each pixel's place in the palette; any byte where it is fully transparent."""
        table, pixels = label_table(self._cloud.histogram, self.clusters.labels), self.pixels[part]
        indices = np.empty(pixels.shape[:2], np.uint8)
        for rows in strips(pixels, "Recolouring"):
            indices[rows] = table.take(pack(pixels[rows]))
        return indices

    @cached_property
    def png(self) -> bytes:
        alpha = self.pixels[..., 3] if self.pixels.shape[2] == 4 else None
        return encode(self.indices(), self.palette, alpha)


class Dithered(Compressed):
    """Floyd–Steinberg: each pixel hands its error on to its neighbours."""

    def __init__(self, pixels: Bytes, cloud: Cloud, rgb: Cloud, palette: Bytes) -> None:
        super().__init__(pixels, cloud, rgb, palette)
        holder = Image.new("P", (1, 1))
        holder.putpalette(palette.tobytes())
        self._indices = np.empty(pixels.shape[:2], np.uint8)
        sizes, error = np.zeros(len(palette)), 0
        for rows in strips(pixels, "Dithering", 1 << 21):
            colours = pixels[rows, :, :3]
            visible = pixels[rows, :, 3] > 0 if pixels.shape[2] == 4 else ...
            if visible is not ...:  # A hidden colour must have no error to hand on.
                colours = np.where(visible[..., None], colours, palette[0])
            indices = np.asarray(Image.fromarray(colours).quantize(palette=holder))
            gaps = (palette.take(indices, axis=0).astype(np.int16) - colours).ravel()
            self._indices[rows] = indices
            sizes += np.bincount(indices[visible].ravel(), minlength=len(palette))
            error += int(np.square(gaps, dtype=np.int32).reshape(colours.shape)[visible].sum())
        self.shares = sizes / rgb.histogram.pixels
        self.mean_square_error = error / (3 * rgb.histogram.pixels)

    def indices(self, part: tuple[slice, ...] = ()) -> Bytes:
        return self._indices[part]
