"""What a state can be saved as."""

from typing import BinaryIO

from ..core.demo import T
from ..core.lesson import Output
from ..plots.colours import hex_of
from .demos.base import PaletteDemo


def write_png(demo: PaletteDemo[T], state: T, file: BinaryIO) -> None:
    file.write(demo.compressed(state).png)


def write_hex(demo: PaletteDemo[T], state: T, file: BinaryIO) -> None:
    file.write("".join(f"{hex_of(colour)}\n" for colour in demo.palette(state)).encode())


def write_gimp(demo: PaletteDemo[T], state: T, file: BinaryIO) -> None:
    palette = demo.palette(state).tolist()
    name = " ".join(f"{demo.data.shown.name} in {len(palette)} colours".split())
    rows = (f"{r:3} {g:3} {b:3}\t{hex_of((r, g, b))}" for r, g, b in palette)
    lines = ("GIMP Palette", f"Name: {name}", "Columns: 8", "#", *rows, "")
    file.write("\n".join(lines).encode(errors="replace"))


OUTPUTS = (
    Output("Save the image", ".png", write_png),
    Output("Save the palette as hex", ".hex", write_hex),
    Output("Save the palette for GIMP", ".gpl", write_gimp),
)
