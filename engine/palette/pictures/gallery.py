"""Several versions of one image, side by side."""

from dataclasses import dataclass
from typing import NamedTuple

from ...arrays import Bytes
from .view import ScreenImage


@dataclass(frozen=True, eq=False)
class Tile:
    title: str
    image: ScreenImage
    note: str = ""
    palette: Bytes | None = None
    shown: bool = True  # a later step's tile keeps its place, so that nothing jumps


class Gallery(NamedTuple):
    tiles: tuple[Tile, ...]
