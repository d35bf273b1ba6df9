"""The palette lab's settings."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Bytes
from ..core.setting_types import Choice, File, Flag, Integer, Number, Numbers, SettingType
from ..core.settings import Effect, Settings, setting
from ..files.images.photo import Photo
from ..files.images.reader import SUFFIXES, read_photo
from ..plots.colours import hex_of
from .maths.kmeans import TOLERANCE
from .maths.spaces import SPACES

MOST_COLOURS = 256
IMAGE = File(Photo, read_photo, SUFFIXES)
SHIPPED = {
    "astronaut": "astronaut.png",
    "coffee": "coffee.png",
    "chelsea": "chelsea.png",
    "rocket": "rocket.jpg",
    "balloons": "balloons.png",
}
STARTS = {
    "random": "Random pixels",
    "kmeans++": "k-means++",
    "best": "Best of k-means++",
    "picked": "Colours that I pick",
    "uniform": "A uniform grid",
}
VIEWS = {"beside": "Side by side", "divider": "Under a divider", "error": "Error map"}


@dataclass(frozen=True)
class Colours(SettingType):
    """Distinct colours, kept as "#rrggbb" and also accepted as [red, green, blue]."""

    def parse(self, value: Any) -> tuple[str, ...]:
        items = value.replace(",", " ").split() if isinstance(value, str) else value
        try:
            colours = tuple(dict.fromkeys(map(self._one, items)))
        except (TypeError, ValueError):
            colours = None
        if colours is None or len(colours) > MOST_COLOURS:
            raise ValueError(f"up to {MOST_COLOURS} colours, each #rrggbb or [red, green, blue]")
        return colours

    def describe(self, value: tuple[str, ...]) -> str:
        return " ".join(value) if 0 < len(value) <= 3 else f"{len(value)} colours"

    @staticmethod
    def _one(colour: Any) -> str:
        if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour):
            return colour.lower()
        return hex_of(Numbers(0, 255, 3, 3, whole=True).parse(list(colour)))


@dataclass(frozen=True)
class PaletteSettings(Settings):
    source: Photo | None = setting(
        None, "Image", IMAGE, "Your own image.", Effect.DATA, in_form=False
    )
    photo: str = setting(
        "astronaut",
        "Photograph",
        Choice({name: name.capitalize() for name in SHIPPED}),
        "One that comes with Lectern. Open, drop or paste an image to use your own.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )
    k: int = setting(
        6,
        "Colours k",
        Integer(2, MOST_COLOURS),
        "The number of centres. An image with no more colours than this is reproduced exactly.",
    )
    start: str = setting(
        "random",
        "Start from",
        Choice(STARTS),
        "Where the centres stand before the first step. The best of k-means++ is greedy "
        "k-means++, drawn up to 8 times, keeping the draw that ends best on a sample. Both forms "
        "draw from at most 24,000 evenly spread pixels. k-means++ also fills a grid's spare "
        "places.",
    )
    picks: tuple[str, ...] = setting(
        (),
        "Picked",
        Colours(),
        "Colours picked off the image. The last k count, and k-means++ draws any that are missing.",
        in_form=False,
        tied_to_data=True,
    )
    space: str = setting(
        "rgb",
        "Colour space",
        Choice({name: space.name for name, space in SPACES.items()}),
        "Where distance and J are measured. OKLab is closer to what the eye sees, and its "
        "lightness runs from 0 to 100. PSNR is always in RGB, so OKLab usually lowers it.",
    )
    empty: str = setting(
        "revive",
        "An empty cluster",
        Choice({"revive": "Takes the worst pixel", "stay": "Stays where it is"}),
        "What the move does with a centre that has no pixels to average. Reviving it gives it the "
        "pixel that is furthest from its own centre, as scikit-learn does.",
    )
    tolerance: float = setting(
        TOLERANCE,
        "Tolerance",
        Number(0, 0.1, log=True, soft=(1e-6, 0.1)),
        "Stop when an iteration lowers J by less than this share. At 0, when no centre moves. A "
        "run has at most 300 iterations.",
    )
    fit_on: Photo | None = setting(
        None,
        "Fit on",
        IMAGE,
        "Find the palette on this other image. J and the cloud are then its own, but the PSNR and "
        "the bits are the main image's.",
    )
    small_side: int = setting(
        128,
        "Small side",
        Integer(4, 1024),
        "The most pixels across that the small copy may have.",
        when=lambda settings: settings.fit_on is None,
    )
    view: str = setting(
        "beside",
        "Show",
        Choice(VIEWS),
        "How the result meets the original. The error map shows each pixel's distance from it in "
        "RGB, up to 60.",
        Effect.VIEW,
    )
    dither: bool = setting(
        False,
        "Dither",
        Flag(),
        "Floyd–Steinberg, on screen and in the saved file: less banding, and a lower PSNR. Above "
        "one megapixel, it waits for the run's end.",
        Effect.SUBJECT,
    )
    preview: bool = setting(
        False,
        "Colour it from the start",
        Flag(),
        "Show what the starting palette gives, even before the first assignment.",
        Effect.VIEW,
    )
    divider: float = setting(
        0.5, "Divider", Number(0, 1), "Where the original ends.", Effect.VIEW, in_form=False
    )
    turn: tuple[float, ...] = setting(
        (0.0, 0.0),
        "Turn",
        Numbers(-180, 180, 2, 2),
        "How far the colour cloud is turned across and down, in degrees.",
        Effect.VIEW,
        in_form=False,
    )
    pixel: tuple[float, ...] = setting(
        (0.3, 0.6),
        "Pixel",
        Numbers(0, 1, 2, 2),
        "The pixel in the formula, as fractions of the way across and down.",
        Effect.VIEW,
        in_form=False,
        tied_to_data=True,
    )
    pointed_pixel: tuple[float, ...] = setting(
        (), "Pointer", Numbers(0, 1, 0, 2), "The hovered pixel.", Effect.HOVER, in_form=False
    )
    pointed_swatch: int = setting(
        -1,
        "Swatch",
        Integer(-1, MOST_COLOURS - 1),
        "The hovered swatch.",
        Effect.HOVER,
        in_form=False,
    )

    @property
    def picked(self) -> Bytes:
        channels = bytes.fromhex("".join(self.picks).replace("#", ""))
        return np.frombuffer(channels, np.uint8).reshape(-1, 3)

    @property
    def pointing(self) -> bool:
        return len(self.pointed_pixel) == 2
