"""What the caption says of each half-step of k-means."""

import math
from dataclasses import replace
from typing import Self

import numpy as np

from ...core.demo import Stop
from ...core.showing import Caption, Captions
from ...text.claims import Claim, say
from ...text.formulas import brackets, lit, text
from ...text.numbers import count, number
from ..data.compressed import Compressed
from ..demos.kmeans import KMeansDemo, KMeansState
from ..maths.fixed import uniform
from ..maths.kmeans import assign
from ..pictures.kmeans import decibels, probe_of
from . import formulas
from .formulas import NEAREST, OWN_ERROR, swatch, vector, whole

SAME_DECIBELS = 0.05
_LUCK = {"start", "seed", "picks"}  # runs that differ only in these solve one problem
_STARTS = {
    "random": "The {k} centres start at the colours of {k} pixels drawn at random.",
    "kmeans++": "k-means++ draws {k} pixels one by one, favouring those far from all drawn so far.",
    "best": "k-means++ draws {k} well-spread pixels, keeping the best of several tries.",
    "picked": "Click the image to pick colours: {picked} of {k} so far. k-means++ draws the rest.",
    "uniform": "The {k} centres start on an even grid, whatever colours the image has.",
}


class KMeansCaptions(Captions[KMeansDemo, KMeansState]):
    def caption(self, state: KMeansState) -> Caption:
        result = self.demo.compressed(state)
        if state.phase == "start":
            words, following, place = _start(self.demo, state), "assign", "start"
        elif state.phase == "assign":
            words, following = _assign(self.demo, state), "move"
            place = f"iteration {state.iteration + 1} · step 1 of 2"
        else:
            words = _end(result) if state.stop else _move(self.demo, state)
            following, place = "assign", f"iteration {state.iteration} · step 2 of 2"
        score = f"PSNR {decibels(result.psnr)} · {count(state.iteration, 'iteration')}"
        return replace(words, next=following, place=place, score=score)

    def verdict(self, state: KMeansState) -> str:
        after = f"after {count(state.iteration, 'iteration')}"
        if state.stop is Stop.FIXED_POINT:
            return f"Converged {after}: no centre moves."
        if state.stop is Stop.CONVERGED:
            share = 100 * self.demo.settings.tolerance
            return f"Converged {after}: the last lowered J by under {share:g}%."
        return f"Stopped {after}, the limit, with J still falling."

    def compare(self, state: KMeansState, other: Self, other_state: KMeansState) -> Caption:
        caption, left, right = self.caption(state), other.demo, self.demo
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
            f"J_{{{text(side)}}} = {lit(formulas.distortion(demo.distortion(at)))}"
            + ("" if left.space == right.space else text(f" in {demo.space.name}"))
            for side, demo, at in (("left", left, other_state), ("right", right, state))
        )
        formula = r" \qquad ".join([rf"J = \frac{{1}}{{n}} \sum_i {OWN_ERROR}", *values])
        title = "Both have stopped" if ended else "One goes on" if state.stop else caption.title
        return replace(caption, title=title, sentence=sentence, formula=formula)

    @property
    def notices(self) -> tuple[str, ...]:
        waits = "An image this large is shown and saved undithered until the run ends."
        return formulas.notices(self.demo) + ((waits,) if self.demo.dithers_late else ())


def _start(demo: KMeansDemo, state: KMeansState) -> Caption:
    k, space, settings = len(state.centres), demo.space, demo.settings
    picked, grid = min(len(settings.picks), k), len(uniform(k))
    sentence = say(
        Claim(
            demo.data.fitted.histogram.distinct == k,
            "There are no more colours than centres, so each colour is its own centre.",
        ),
        Claim(
            settings.start == "picked" and picked == k,
            f"The {k} centres start at the colours picked. Click the image to replace the oldest.",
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

    parts = [centre(j) for j in range(k)] if k <= 3 else [centre(0), centre(1), "⋯", centre(k - 1)]
    if settings.start in ("kmeans++", "best"):
        parts.insert(0, r"P(x) ∝ \min_j ‖x − μ_j‖^2 \quad")
    return Caption("Start", sentence, r"\quad ".join(parts))


def _assign(demo: KMeansDemo, state: KMeansState) -> Caption:
    sentence = f"Each pixel joins its nearest centre. {_fall(state)}"
    empty = np.flatnonzero(assign(demo.algorithm.cloud, state.centres).sizes == 0)
    if len(empty):
        who = f"Centre {empty[0] + 1} is" if len(empty) == 1 else f"{len(empty)} centres are"
        sentence = f"Each pixel joins its nearest centre. {who} nearest to no pixel at all."
    if (probe := probe_of(demo, state)) is None:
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


def _move(demo: KMeansDemo, state: KMeansState) -> Caption:
    """Shows the centre that is pointed at; else an empty one; else the one that moves furthest."""
    space, shifts = demo.space, np.linalg.norm(state.centres - state.assigned_to, axis=1)
    assigned = assign(demo.algorithm.cloud, state.assigned_to)
    empty = np.flatnonzero(assigned.sizes == 0).tolist()
    pointed = demo.settings.pointed_swatch
    j = pointed if 0 <= pointed < len(shifts) else (empty or [int(shifts.argmax())])[0]
    name, size = f"μ_{{{j + 1}}}", f"N_{{{j + 1}}}"
    value = lit(swatch(space.colours(state.centres[j])) + vector(state.centres[j]))
    mean = rf"\frac{{1}}{{{size}}} \sum_{{i \, : \, c_i = {j + 1}}} x_i"
    if j in empty:
        undefined = rf"{mean} = \frac{{0}}{{0}} \quad {text('so')} \quad {name}"
        alone = f"Centre {j + 1} has no pixels to average"
        if j in state.revived:
            sentence = say(
                Claim(j == state.revived[0], f"{alone}, so it jumps to the worst-served pixel."),
                otherwise=f"{alone}, so it jumps to the worst-served colour that is left.",
            )
            formula = rf"{undefined} ← \arg\max_{{x_i}} {OWN_ERROR} = {value}"
            return Caption("Move", sentence, formula)
        sizes = assign(demo.algorithm.cloud, state.centres).sizes
        pixels = count(int(sizes[j]), "pixel")
        sentence = f"{alone}, so it stays put. " + say(
            Claim(sizes[j], f"With the others moved, it is nearest to {pixels}."),
            otherwise="For now, no pixel uses it.",
        )
        return Caption("Move", sentence, f"{undefined} = {value}")
    clusters = demo.algorithm.revive(assigned)[0]
    sums = brackets([whole(each)] for each in clusters.sums[j].tolist())
    return Caption(
        "Move",
        f"Each centre moves to the mean colour of its pixels. {_fall(state)}",
        rf"{name} ← {mean} = \frac{{1}}{{{whole(clusters.sizes[j])}}} {sums} = {value}"
        rf"\quad {text('was')} \, {swatch(space.colours(state.assigned_to[j]))}"
        + vector(state.assigned_to[j]),
    )


def _end(result: Compressed) -> Caption:
    bits = result.bits
    return Caption(
        "The palette",
        "The centres are rounded to whole colours, and each pixel stores only an index: "
        f"{count(bits.each, 'bit')}, not 24.",
        rf"{formulas.psnr(result)} \qquad {formulas.bit_count(bits, worked=False)}",
    )


def _fall(state: KMeansState) -> str:
    now = formulas.distortion(state.distortion or 0)
    if state.distortion_before is None:
        return f"The mean squared distance J is {now}."
    before = formulas.distortion(state.distortion_before)
    return f"J is still {now}." if before == now else f"J falls from {before} to {now}."
