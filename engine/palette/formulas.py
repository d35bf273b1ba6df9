"""Pieces of formula that several lessons show."""

from ..arrays import Bytes, Floats
from ..plots.colours import hex_of
from ..text.formulas import brackets, lit, text
from ..text.numbers import number
from .data.compressed import Bits, Compressed

NEAREST = r"c_i = \arg\min_j ‖x_i − μ_j‖^2"
OWN_ERROR = "‖x_i − μ_{c_i}‖^2"


def grouped(value: float) -> str:
    """A count or a sum, with commas, and with a decimal unless it is whole."""
    return text(f"{value:,.{int(value % 1 != 0)}f}".replace("-", "−"))


def swatch(colour: Bytes) -> str:
    return r"\swatch{" + hex_of(colour) + "}"


def swatches(palette: Bytes, most: int = 16) -> str:
    return "".join(map(swatch, palette[:most])) + ("⋯" if len(palette) > most else "")


def vector(point: Floats) -> str:
    """Whole numbers, such as a pixel's channels, go without decimals."""
    decimals = 1 if (point % 1).any() else 0
    return brackets([number(round(value, decimals), decimals)] for value in point.tolist())


def decibels(psnr: float) -> str:
    return f"{number(psnr, 2)} dB"


def gain(psnr: float, other: float) -> float:
    """The difference of two PSNRs as they are shown, so that a subtraction on screen is right."""
    return 0 if psnr == other else round(round(psnr, 2) - round(other, 2), 2)


def distortion(value: float) -> str:
    return number(value, 1 if value >= 100 else 2)


def psnr(result: Compressed) -> str:
    """MSE is the mean squared error of one channel: a third of J, in RGB."""
    log = r"10\log_{10} \frac{255^2}"
    return (
        f"{text('PSNR')} = {log}{{{text('MSE')}}} = {log}{{{number(result.mean_square_error, 2)}}}"
        f" = {lit(text(decibels(result.psnr)))}"
    )


def bit_count(bits: Bits, worked: bool = True) -> str:
    working = f" = {grouped(bits.pixels)} × {bits.each} + 24 × {bits.k}" if worked else ""
    return rf"n⌈\log_2 k⌉ + 24k{working} = {lit(text(f'{bits.after:,} bits'))}"
