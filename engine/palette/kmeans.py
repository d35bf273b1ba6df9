"""k-means on a photograph's pixels, one half-step at a time: assign, then move.

`assign-and-move`, `bad-start`, `empty-cluster` and `sandbox` are this, each with its own settings.
"""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Bytes
from ..core.caption import Caption
from ..core.settings import Changes
from ..core.slide import Series, Slide
from ..core.working import Working
from ..core.worksheet import Topic
from ..plots.colours import hex_of
from ..plots.controls import Edit
from ..plots.extent import round_span
from ..text.claims import Claim, say
from ..text.formulas import brackets, lit, text
from ..text.numbers import count, number
from . import formulas, lloyd
from .base import PaletteLesson, working_with_colours
from .data.compressed import Compressed
from .formulas import NEAREST, OWN_ERROR, decibels, grouped, swatch, vector
from .lloyd import KMeansState
from .maths.cache import LRUCache
from .maths.cloud import Cloud
from .maths.fixed import uniform
from .maths.kmeans import KMeans, assign
from .pictures.cloud import ColourCloud, Projection
from .pictures.photo import Compression, Probe, Swatches
from .pictures.view import ScreenImage, View, view_of
from .worksheets import assignment, update

DITHERED_LIVE_UP_TO = 1_000_000  # pixels; a larger image would hold up every step
SAME_DECIBELS = 0.05
_LUCK = {"start", "seed", "picks"}  # runs that differ only in these solve one problem
_STARTS = {
    "random": "The {k} centres start at the colours of {k} pixels drawn at random.",
    "kmeans++": "k-means++ draws {k} pixels one by one, favouring those far from all drawn so far.",
    "best": "k-means++ draws {k} well-spread pixels, keeping the best of several tries.",
    "picked": "Click the image to pick colours: {picked} of {k} so far. k-means++ draws the rest.",
    "uniform": "The {k} centres start on an even grid, whatever colours the image has.",
}


class KMeansLesson(PaletteLesson[KMeansState]):
    worksheet = Topic(assignment, {"move": update})
    schema, curves_along = lloyd.SCHEMA, "step"
    pace = 2.5
    photo_share = 1.3  # in width, against the colour cloud's 1

    @cached_property
    def algorithm(self) -> KMeans:
        return self.kmeans(self.data.fitted)

    @property
    def cloud(self) -> Cloud:
        return self.data.fitted.cloud(self.space)

    def start(self) -> KMeansState:
        centres = self.first_centres(self.cloud, self.settings.k)
        return KMeansState(centres=centres, assigned_to=centres)

    def step(self, state: KMeansState) -> KMeansState:
        return lloyd.half_step(self.algorithm, state)

    def edit(self, state: KMeansState, edit: Edit) -> Changes:
        """The one edit picks the colour at a place in the image, to start a centre there."""
        if (pixel := self.data.shown.colour_at(edit.values)) is None:
            return {}
        colour = hex_of(pixel)
        kept = [each for each in self.settings.picks if each != colour]
        return {"start": "picked", "picks": [*kept, colour][-self.settings.k :]}

    def palette(self, state: KMeansState) -> Bytes:
        return self.space.colours(state.centres)

    def compressed(self, state: KMeansState) -> Compressed:
        if self.dithers_late and not state.stop:
            return self.data.shown.compressed(self.palette(state), self.space)
        return super().compressed(state)

    @cached_property
    def _coordinates(self) -> list[str]:
        k = min(self.settings.k, self.data.fitted.histogram.distinct)
        return [f"{axis}{j + 1}" for j in range(k) for axis in self.space.axes]

    def measure(self, state: KMeansState) -> dict[str, float]:
        centres = zip(self._coordinates, state.centres.ravel().tolist(), strict=True)
        return lloyd.measures(self.algorithm, state) | dict(centres)

    def report(self, state: KMeansState) -> dict[str, Any]:
        own = {"centres": state.centres, "distortion": lloyd.distortion_of(self.algorithm, state)}
        return super().report(state) | own

    @property
    def dithers_late(self) -> bool:
        shown = self.data.shown
        return self.settings.dither and shown.width * shown.height > DITHERED_LIVE_UP_TO

    def probe(self, state: KMeansState) -> Probe | None:
        """The pixel that is pointed at or chosen, unless it is transparent."""
        settings, space, shown = self.settings, self.space, self.data.shown
        at = settings.pointed_pixel if settings.pointing else settings.pixel
        if (colour := shown.colour_at(at)) is None:
            return None
        x = space.points(colour)
        deciding = space.points(self.palette(state)) if state.stop else state.assigned_to
        j = int(((deciding - x) ** 2).sum(axis=1).argmin())
        mu = state.centres[j]
        return Probe(*shown.position(at), colour, x, j, space.colours(mu), math.dist(x, mu))

    def caption(self, state: KMeansState) -> Caption:
        result = self.compressed(state)
        if state.phase == "move":
            words = _end_caption(result) if state.stop else self._move_caption(state)
        else:
            words = (self._start_caption if state.phase == "start" else self._assign_caption)(state)
        score = f"PSNR {decibels(result.psnr)} · {count(state.iteration, 'iteration')}"
        return replace(lloyd.with_place(words, state), score=score)

    def verdict(self, state: KMeansState) -> str:
        return lloyd.verdict(self.algorithm, state)

    def compare(self, state: KMeansState, other: Self, other_state: KMeansState) -> Caption:
        caption, left, right = self.caption(state), other, self
        gain = formulas.gain(right.compressed(state).psnr, left.compressed(other_state).psnr)
        ended = other_state.stop and state.stop
        if abs(gain) < SAME_DECIBELS:
            sentence = (
                "The two runs end equally well." if ended else "So far the two runs are level."
            )
        else:
            sentence = f"The {'right' if gain > 0 else 'left'} run {'ends' if ended else 'is'} "
            sentence += "exact." if math.isinf(gain) else f"{decibels(abs(gain))} higher in PSNR."
            if ended and _LUCK.issuperset(right.settings.differences(left.settings)):
                sentence += " k-means only goes downhill, so it can miss the best palette."
        if state.phase == "start":
            sentence = f"{caption.sentence} {sentence}"
        values = (
            f"J_{{{text(side)}}} = "
            + lit(formulas.distortion(lloyd.distortion_of(run.algorithm, at)))
            + ("" if left.space == right.space else text(f" in {run.space.name}"))
            for side, run, at in (("left", left, other_state), ("right", right, state))
        )
        formula = r" \qquad ".join([rf"J = \frac{{1}}{{n}} \sum_i {OWN_ERROR}", *values])
        title = "Both have stopped" if ended else "One goes on" if state.stop else caption.title
        return replace(caption, title=title, sentence=sentence, formula=formula)

    @property
    def notices(self) -> tuple[str, ...]:
        waits = "An image this large is shown and saved undithered until the run ends."
        return super().notices + ((waits,) if self.dithers_late else ())

    def _start_caption(self, state: KMeansState) -> Caption:
        k, space, settings = len(state.centres), self.space, self.settings
        picked, grid = min(len(settings.picks), k), len(uniform(k))
        sentence = say(
            Claim(
                self.data.fitted.histogram.distinct == k,
                "There are no more colours than centres, so each colour is its own centre.",
            ),
            Claim(
                settings.start == "picked" and picked == k,
                f"The {k} centres start at the colours picked. "
                "Click the image to replace the oldest.",
            ),
            Claim(
                settings.start == "uniform" and grid < k,
                f"An even grid has room for {grid} of the {k} centres. k-means++ draws the rest.",
            ),
            otherwise=_STARTS[settings.start].format(k=k, picked=picked),
        )

        def centre(j: int) -> str:
            point = state.centres[j]
            return f"μ_{{{j + 1}}} = {swatch(space.colours(point))}{vector(point)}"

        parts = (
            [centre(j) for j in range(k)] if k <= 3 else [centre(0), centre(1), "⋯", centre(k - 1)]
        )
        if settings.start in ("kmeans++", "best"):
            parts.insert(0, r"P(x) ∝ \min_j ‖x − μ_j‖^2 \quad")
        return Caption("Start", sentence, r"\quad ".join(parts))

    def _assign_caption(self, state: KMeansState) -> Caption:
        sentence = f"Each pixel joins its nearest centre. {lloyd.describe_change(state)}"
        empty = np.flatnonzero(assign(self.cloud, state.centres).sizes == 0)
        if len(empty):
            who = f"Centre {empty[0] + 1} is" if len(empty) == 1 else f"{len(empty)} centres are"
            sentence = f"Each pixel joins its nearest centre. {who} nearest to no pixel at all."
        if (probe := self.probe(state)) is None:
            formula = rf"{NEAREST} \quad " + text("A transparent pixel has no centre.")
            return Caption("Assign", sentence, formula)
        j, mu = probe.cluster + 1, state.centres[probe.cluster]
        return Caption(
            "Assign",
            sentence,
            rf"{NEAREST} = {lit(str(j))} \qquad x_i = {swatch(probe.colour)}{vector(probe.x)}"
            rf"\quad μ_{{{j}}} = {swatch(probe.centre)}{vector(mu)}"
            rf"\quad ‖x_i − μ_{{{j}}}‖^2 = {number(round(probe.distance**2, 1), 1)}",
        )

    def _move_caption(self, state: KMeansState) -> Caption:
        """Works out the centre that is pointed at, or an empty one, or the one that moves most."""
        space, shifts = self.space, np.linalg.norm(state.centres - state.assigned_to, axis=1)
        assigned = assign(self.cloud, state.assigned_to)
        empty = np.flatnonzero(assigned.sizes == 0).tolist()
        pointed = self.settings.pointed_swatch
        j = pointed if 0 <= pointed < len(shifts) else (empty or [int(shifts.argmax())])[0]
        name, size = f"μ_{{{j + 1}}}", f"N_{{{j + 1}}}"
        value = lit(swatch(space.colours(state.centres[j])) + vector(state.centres[j]))
        mean = rf"\frac{{1}}{{{size}}} \sum_{{i \, : \, c_i = {j + 1}}} x_i"
        if j in empty:
            undefined = rf"{mean} = \frac{{0}}{{0}} \quad {text('so')} \quad {name}"
            alone = f"Centre {j + 1} has no pixels to average"
            if j in state.revived:
                sentence = say(
                    Claim(
                        j == state.revived[0], f"{alone}, so it jumps to the worst-served pixel."
                    ),
                    otherwise=f"{alone}, so it jumps to the worst-served colour that is left.",
                )
                formula = rf"{undefined} ← \arg\max_{{x_i}} {OWN_ERROR} = {value}"
                return Caption("Move", sentence, formula)
            sizes = assign(self.cloud, state.centres).sizes
            pixels = count(int(sizes[j]), "pixel")
            sentence = f"{alone}, so it stays put. " + say(
                Claim(sizes[j], f"With the others moved, it is nearest to {pixels}."),
                otherwise="For now, no pixel uses it.",
            )
            return Caption("Move", sentence, f"{undefined} = {value}")
        clusters = self.algorithm.revive(assigned)[0]
        sums = brackets([grouped(each)] for each in clusters.sums[j].tolist())
        return Caption(
            "Move",
            f"Each centre moves to the mean colour of its pixels. {lloyd.describe_change(state)}",
            rf"{name} ← {mean} = \frac{{1}}{{{grouped(clusters.sizes[j])}}} {sums} = {value}"
            rf"\quad {text('was')} \quad {swatch(space.colours(state.assigned_to[j]))}"
            + vector(state.assigned_to[j]),
        )

    def draw(self, state: KMeansState, slide: Slide) -> None:
        photo = self.draw_photo(state, slide, self.photo_share)
        note = "in their own colours" if state.phase == "start" else "coloured by centre"
        slide.panel(
            f"Pixels in {self.space.name} space",
            "cloud",
            note="right run" if slide.other else note,  # the card is narrow, and shows one run
            hint="Drag to turn the cloud, and right-click to turn it back. Scroll to zoom.",
            share=2.2,
        ).custom(self._cloud(state, slide, photo))
        self.draw_distortion(slide)

    def draw_photo(self, state: KMeansState, slide: Slide, share: float = 1.3) -> Compression:
        shown, settings, file = self.data.shown, self.settings, self.compressed(state)
        view = view_of(shown, settings.zoom)
        lit = settings.pointed_swatch if settings.pointed_swatch < len(state.centres) else -1
        result, swatches = self._painted(state, view, lit)
        maps_errors = settings.view == "error" and swatches.shares is not None
        photo = Compression(
            view.original,
            result,
            view.errors(self._painted(state, view)[0]) if maps_errors else None,
            swatches,
            self.probe(state),
            shown.histogram.distinct,
            file.psnr,
            file.bits,
            self._png_bytes.get(file.key, lambda: len(file.png)) if state.stop else None,
        )
        hint = "Hover a pixel or a swatch. Right-click to start a centre there. Scroll to zoom."
        note = f"{shown.width:,} × {shown.height:,} pixels"
        slide.panel(shown.name, "photo", note=note, hint=hint, share=share).custom(photo)
        return photo

    def draw_distortion(self, slide: Slide) -> None:
        note = "J" if slide.other else f"J = {formulas.distortion(slide.history['J'][-1])}"
        series = Series("J", reading=lambda history, step: formulas.distortion(history["J"][step]))
        panel = slide.panel("Distortion by step", "distortion", note=note)
        panel.curve(series, y_range=lambda low, high: round_span(0, high))

    def _cloud(self, state: KMeansState, slide: Slide, photo: Compression) -> ColourCloud:
        # The history has a row for each half-step: the step, J, then every centre.
        stops = slide.history.rows[::2, 2:].reshape(-1, *state.centres.shape)[: state.iteration]
        cloud = self.cloud
        return ColourCloud.of(
            Projection.of(cloud, self.settings.turn),
            cloud,
            np.concatenate([stops, state.centres[None]]),
            None if state.phase == "start" else assign(cloud, state.assigned_to),
            state.revived,
            photo.swatches,
            photo.probe if self.settings.pointing or state.phase == "assign" else None,
        )

    @cached_property
    def _png_bytes(self) -> LRUCache[int]:
        """The last PNG sizes, kept so that a replayed run does not pause at its end."""
        return LRUCache(2)

    def _painted(
        self, state: KMeansState, view: View, lit: int = -1
    ) -> tuple[ScreenImage, Swatches]:
        """Pixels keep their last assignment, but are the file's at the end or with dither on."""
        palette, settings = self.palette(state), self.settings
        if state.phase == "start" and not settings.preview:
            return view.uncoloured, Swatches(palette, None, lit)
        if state.stop or settings.dither:
            result = self.compressed(state)
            return view.compressed(result, lit), Swatches(palette, result.shares, lit)
        clusters = assign(self.data.shown.cloud(self.space), state.assigned_to)
        key = self.space.name, state.assigned_to.tobytes()
        image = view.painted(key, lambda: view.labelled(key, clusters.labels), palette, lit)
        return image, Swatches(palette, clusters.sizes / clusters.sizes.sum(), lit)

    def working(self, before: KMeansState | None, state: KMeansState) -> Working:
        work, present = working_with_colours(self.data.fitted, self.space)
        return lloyd.working(work, present, self.algorithm, state)


def _end_caption(result: Compressed) -> Caption:
    bits = result.bits
    return Caption(
        "The palette",
        "The centres are rounded to whole colours, and each pixel stores only an index: "
        f"{count(bits.each, 'bit')}, not 24.",
        rf"{formulas.psnr(result)} \qquad {formulas.bit_count(bits, worked=False)}",
    )
