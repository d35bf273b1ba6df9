"""Pieces of formula that several lessons show."""

from ..arrays import Bytes, Floats
from ..wording import brackets, lit, number, text
from .codes import hex_of
from .compressed import Bits, Compressed


def whole(value: float) -> str:
    return text(f"{value:,.0f}".replace("-", "−"))


def swatch(colour: Bytes) -> str:
    return r"\swatch{" + hex_of(colour) + "}"


def swatches(palette: Bytes, most: int = 16) -> str:
    return "".join(map(swatch, palette[:most])) + ("⋯" if len(palette) > most else "")


def vector(point: Floats, decimals: int = 1) -> str:
    """Whole numbers, such as a pixel's channels, go without decimals."""
    decimals = decimals if (point % 1).any() else 0
    return brackets([number(round(value, decimals), decimals)] for value in point.tolist())


def decibels(psnr: float) -> str:
    return f"{number(psnr, 2)} dB"


def psnr(result: Compressed) -> str:
    return (
        rf"\text{{PSNR}} = 10\,log_{{10}} \frac{{255^2}}{{{number(result.mean_square_error, 2)}}}"
        f" = {lit(text(decibels(result.psnr)))}"
    )


def bit_count(bits: Bits) -> str:
    return (
        f"n⌈log_2 k⌉ + 24k = {whole(bits.pixels)} × {bits.each} + 24 × {bits.k}"
        f" = {lit(text(f'{bits.after:,} bits'))}"
    )
