"""What all the palette lessons share: an image, a palette for each state, and their report."""

from abc import abstractmethod
from typing import Any

from ...arrays import Bytes, Floats
from ...core.demo import Demo, T
from ...plots.colours import hex_of
from ..data.compressed import Compressed
from ..data.original import Images, Original, shipped
from ..maths.cloud import Cloud
from ..maths.kmeans import KMeans
from ..maths.spaces import SPACES, Space
from ..maths.starts import starting_centres
from ..settings import PaletteSettings


class PaletteDemo(Demo[PaletteSettings, Images, T]):
    settings_type = PaletteSettings

    @classmethod
    def prepare(cls, settings: PaletteSettings) -> Images:
        shown = Original.of(settings.source or shipped(settings.photo))
        return Images(shown, Original.of(settings.fit_on) if settings.fit_on else shown)

    @abstractmethod
    def palette(self, state: T) -> Bytes: ...

    def compressed(self, state: T) -> Compressed:
        """What saving this state writes."""
        return self.applied(self.palette(state))

    def applied(self, palette: Bytes) -> Compressed:
        return self.data.shown.compressed(palette, self.space, self.settings.dither)

    @property
    def space(self) -> Space:
        return SPACES[self.settings.space]

    def kmeans(self, image: Original) -> KMeans:
        settings = self.settings
        return KMeans(image.cloud(self.space), settings.tolerance, settings.empty == "revive")

    def first_centres(self, cloud: Cloud, k: int) -> Floats:
        settings = self.settings
        return starting_centres(cloud, k, settings.start, settings.seed, settings.picked)

    def fit(self, image: Original, k: int) -> Bytes:
        """The palette at the end of a whole run."""
        kmeans = self.kmeans(image)
        return self.space.colours(kmeans.converge(self.first_centres(kmeans.cloud, k)).centres)

    @property
    def file_notices(self) -> tuple[str, ...]:
        photos = filter(None, (self.settings.source, self.settings.fit_on))
        return tuple(notice for photo in photos for notice in photo.notices)

    def report(self, state: T) -> dict[str, Any]:
        result, shown = self.compressed(state), self.data.shown
        return {
            "palette": result.palette,
            "hex": [hex_of(colour) for colour in result.palette],
            "shares": result.shares,
            "psnr": result.psnr,
            "bits": result.bits.after,
            "original_bits": result.bits.before,
            "colours": shown.histogram.distinct,
            "width": shown.width,
            "height": shown.height,
            "iterations": state.iteration,
        }
