"""What the caption says in the lessons in which one step is a whole palette."""

from typing import TypeVar

from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from ..demos.scripted import (
    BitsDemo,
    PalettesState,
    RivalsDemo,
    ScriptedPaletteDemo,
    TradeOffDemo,
    TransferDemo,
)
from ..maths.fixed import uniform_levels
from ..pictures.kmeans import decibels
from ..pictures.scripted import RIVALS, Patch
from . import formulas
from .formulas import swatch, whole

M = TypeVar("M", bound=ScriptedPaletteDemo)


class ScriptedPaletteCaptions(ScriptedCaptions[M, PalettesState]):
    def score(self, state: PalettesState) -> str:
        return f"PSNR {decibels(self.demo.compressed(state).psnr)}"

    @property
    def notices(self) -> tuple[str, ...]:
        return formulas.notices(self.demo)


class BitsCaptions(ScriptedPaletteCaptions[BitsDemo]):
    names = BitsDemo.phases

    def remark(self, state: PalettesState) -> Caption:
        result, patch = self.demo.compressed(state), Patch(self.demo)
        bits, colour = result.bits, patch.colours[patch.focus]
        if state.iteration == 0:
            decimal = ", ".join(map(str, colour.tolist()))
            binary = " ".join(f"{channel:08b}" for channel in colour.tolist())
            return Caption(
                "24 bits",
                "A pixel is three numbers from 0 to 255, red, green and blue, of eight bits each.",
                f"x = {swatch(colour)}({decimal}) = {lit(text(binary))}",
            )
        if state.iteration == 1:
            distinct = self.demo.data.shown.histogram.distinct
            return Caption(
                "A palette",
                f"The image has {count(distinct, 'colour')}. k-means picks {bits.k} to stand for "
                "them, and those are stored once, in full.",
                rf"{formulas.swatches(result.palette)} \quad 24k = 24 × {bits.k}"
                f" = {lit(text(f'{24 * bits.k:,} bits'))}",
            )
        if state.iteration == 2:
            index = int(patch.indices(result)[patch.focus])
            return Caption(
                count(bits.each, "bit"),
                "Each pixel now keeps only the number of its colour in the palette.",
                rf"{swatch(colour)} → {swatch(result.palette[index])} \quad c = {index}"
                rf" = {lit(text(bits.binary(index)))} \qquad ⌈\log_2 {bits.k}⌉"
                f" = {text(count(bits.each, 'bit'))}",
            )
        if state.iteration == 3:
            return Caption(
                "The count",
                "An index for every pixel, and the palette once, against 24 bits for every pixel.",
                rf"{formulas.bit_count(bits)} \quad \frac{{{whole(bits.before)}}}"
                rf"{{{whole(bits.after)}}} = {number(bits.before / bits.after, 2)}",
            )
        size = len(result.png)
        return Caption(
            "The real file",
            "This PNG also holds the transparency, which the count leaves out, and zips it all."
            if result.pixels.shape[2] == 4
            else "A PNG adds headers, and zips the indices losslessly: neighbours often share one.",
            f"8 × {text(f'{size:,} bytes')} = {lit(text(f'{8 * size:,} bits'))}"
            rf"\quad {text('against')} \quad {text(f'{bits.after:,} counted')}",
        )

    def verdict(self, state: PalettesState) -> str:
        bits = self.demo.compressed(state).bits
        return f"{bits.before:,} bits have become {bits.after:,}, the palette included."


class TransferCaptions(ScriptedPaletteCaptions[TransferDemo]):
    names = TransferDemo.phases

    def remark(self, state: PalettesState) -> Caption:
        small, large, palette = self.demo.small, self.demo.data.shown, state.palettes[0]
        if state.iteration == 0:
            ratio = large.histogram.pixels / small.histogram.pixels
            return Caption(
                "A small image",
                "Every iteration visits every pixel, so fewer are quicker. Do they still show "
                "which colours matter?",
                rf"\frac{{n_{{{text('large')}}}}}{{n_{{{text('small')}}}}}"
                rf" = \frac{{{whole(large.histogram.pixels)}}}{{{whole(small.histogram.pixels)}}}"
                f" = {lit(number(ratio, 1))}",
            )
        if state.iteration == 1:
            return Caption(
                "Fit",
                "Assign and move run to the end on the small image alone.",
                f"μ_1, …, μ_{{{len(palette)}}} = {lit(formulas.swatches(palette, 24))}",
            )
        if state.iteration == 2:
            return Caption(
                "Apply",
                say(
                    Claim(self.demo.settings.dither, "Those colours dither the large image."),
                    otherwise="One assign step, and no move: each pixel of the large image takes "
                    "the nearest of those colours.",
                ),
                rf"{formulas.NEAREST} \qquad {formulas.psnr(self.demo.applied(palette))}",
            )
        cheap, full = (each.psnr for each in self.demo.results(state))
        return Caption(
            "What did it cost?",
            "For comparison, k-means on every pixel of the large image.",
            f"{text(decibels(full))} − {text(decibels(cheap))}"
            f" = {lit(text(decibels(formulas.gain(full, cheap))))}",
        )

    def verdict(self, state: PalettesState) -> str:
        cheap, full = (each.psnr for each in self.demo.results(state))
        small, large = self.demo.small.histogram.pixels, self.demo.data.shown.histogram.pixels
        loss = formulas.gain(full, cheap)
        cost = say(Claim(loss > 0, f"costs {decibels(loss)}"), otherwise="costs nothing here")
        return f"Fitting on {count(small, 'pixel')} in place of {large:,} {cost}."


class TradeOffCaptions(ScriptedPaletteCaptions[TradeOffDemo]):
    names = TradeOffDemo.phases

    def remark(self, state: PalettesState) -> Caption:
        result = self.demo.compressed(state)
        errors = [each.rms_error for each in self.demo.results(state)]
        sentence = f"One bit a pixel can name two colours. The RMS error is {errors[0]:.1f}."
        if state.iteration:
            before, now = errors[-2:]
            sentence = "One more bit a pixel doubles the colours. The RMS error goes from "
            sentence += f"{before:.1f} to {now:.1f}."
        if not errors[-1]:
            sentence = "Every colour of the image is in the palette, so more bits buy nothing."
        formula = (
            rf"{formulas.bit_count(result.bits)} \qquad {text('RMS error')}"
            rf" = \sqrt{{{number(result.mean_square_error, 2)}}} = {lit(number(errors[-1], 1))}"
        )
        return Caption(count(len(result.palette), "colour"), sentence, formula)

    def verdict(self, state: PalettesState) -> str:
        errors = [each.rms_error for each in self.demo.results(state)]
        first, last = errors[0] - errors[1], errors[-2] - errors[-1]
        return (
            f"The second bit lowers the RMS error by {number(first, 1)}, "
            f"and the eighth by {number(round(last, 1), 1)}."
        )


class RivalsCaptions(ScriptedPaletteCaptions[RivalsDemo]):
    names = RivalsDemo.phases

    def remark(self, state: PalettesState) -> Caption:
        result = self.demo.compressed(state)
        grid = " × ".join(map(str, uniform_levels(self.demo.settings.k)))
        sentence = (
            f"A {grid} grid of colours, chosen without a look at the image. "
            f"Nearly unused, with under 1% of the pixels: {(result.shares < 0.01).sum()} of them.",
            "Halve the fullest box of pixels across its longest side, again and again. "
            "No cut is ever revised.",
            "Assign and move revise the colours again and again, to lower the squared error.",
        )[state.iteration]
        return Caption(RIVALS[state.iteration], sentence, formulas.psnr(result))

    def verdict(self, state: PalettesState) -> str:
        *rivals, own = (each.psnr for each in self.demo.results(state))
        against = (_margin(formulas.gain(own, psnr)) for psnr in rivals)
        return "k-means is {} the uniform palette and {} median cut.".format(*against)


def _margin(gain: float) -> str:
    if not gain:
        return "level with"
    return f"{decibels(abs(gain))} {'above' if gain > 0 else 'below'}"
