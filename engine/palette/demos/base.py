"""What all the palette lessons share: an image, a palette for each state, and their report."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from ..arrays import Bytes, Floats
from ..core.demo import Demo, T
from ..plots.colours import hex_of
from ..text.numbers import count
from .cloud import Cloud
from .compressed import Compressed
from .kmeans import KMeans
from .original import Original, shipped
from .settings import PaletteSettings
from .spaces import SPACES, Space
from .starts import starting_centres


@dataclass(frozen=True, eq=False)
class Images:
    shown: Original
    fitted: Original  # the one whose colours are clustered: the same, unless `fit_on` is set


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
    def notices(self) -> tuple[str, ...]:
        settings, fitted = self.settings, self.data.fitted
        notices = []
        if settings.fit_on:
            notices.append(f"The palette is fitted on {fitted.name}.")
        if (distinct := fitted.histogram.distinct) <= settings.k:
            notices.append(f"{fitted.name} has only {count(distinct, 'colour')}, kept exactly.")
        if settings.picks and settings.start != "picked":
            notices.append("The picked colours are not in use: the start is another.")
        return tuple(notices)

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
