"""What the lessons on a photograph share: a palette for each state, its files and its report."""

from abc import abstractmethod
from typing import Any, BinaryIO, TypeVar

import numpy as np

from ..arrays import Bytes, Floats, Ints
from ..core.lesson import Lesson, Output
from ..core.state import State
from ..core.working import Working
from ..plots.colours import hex_of
from ..text.numbers import count
from .data.compressed import Compressed
from .data.original import Images, Original, shipped
from .maths.cloud import Cloud
from .maths.kmeans import KMeans
from .maths.spaces import SPACES, Space
from .maths.starts import starting_centres
from .settings import PaletteSettings

T = TypeVar("T", bound=State)

FINISHED = {"k": 16, "start": "best"}  # a preset, for lessons that show only the end of each run
COFFEE = {**FINISHED, "photo": "coffee"}  # at 16 colours, a face would go grey

# Rules for homework
ERROR = "Σᵢ n[i] ‖X[i] − {}[c[i]]‖² / Σᵢ n[i]"
NEAREST = "the j with the least ‖X[i] − {}[j]‖², counted from 1, and the first of equals"


def write_png(lesson: "PaletteLesson[T]", state: T, file: BinaryIO) -> None:
    file.write(lesson.compressed(state).png)


def write_hex(lesson: "PaletteLesson[T]", state: T, file: BinaryIO) -> None:
    file.write("".join(f"{hex_of(colour)}\n" for colour in lesson.palette(state)).encode())


def write_gimp(lesson: "PaletteLesson[T]", state: T, file: BinaryIO) -> None:
    palette = lesson.palette(state).tolist()
    name = " ".join(f"{lesson.data.shown.name} in {len(palette)} colours".split())
    rows = (f"{r:3} {g:3} {b:3}\t{hex_of((r, g, b))}" for r, g, b in palette)
    lines = ("GIMP Palette", f"Name: {name}", "Columns: 8", "#", *rows, "")
    file.write("\n".join(lines).encode(errors="replace"))


class PaletteLesson(Lesson[T]):
    settings: PaletteSettings
    data: Images
    takes_file = True
    outputs = (
        Output("Save the image", ".png", write_png),
        Output("Save the palette as hex", ".hex", write_hex),
        Output("Save the palette for GIMP", ".gpl", write_gimp),
    )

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
        centres = self.first_centres(image.cloud(self.space), k)
        return self.space.colours(self.kmeans(image).converge(centres).centres)

    @property
    def notices(self) -> tuple[str, ...]:
        settings, fitted = self.settings, self.data.fitted
        notices = []
        if settings.fit_on:
            notices.append(f"The palette is fitted on {fitted.name}.")
        if (distinct := fitted.histogram.distinct) <= settings.k:
            colours = count(distinct, "colour")
            notices.append(f"{fitted.name} has only {colours}, so k-means needs no more.")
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


def working_with_colours(image: Original, space: Space) -> tuple[Working, Ints]:
    """The start of any homework: an image as its distinct colours and their counts.

    Also those colours' places in the histogram, which repeats a few with a count of 0.
    """
    histogram = image.histogram
    present = np.flatnonzero(histogram.counts)
    note = f"X has a row for each distinct colour, in {space.name}, and n counts its pixels."
    X, n = space.points(histogram.colours(present)), histogram.counts.take(present)
    return Working().reads(note, X=X, n=n), present
