"""What each step of the palette's lessons reads and computes.

An image is given as its distinct colours and their counts, which is the same to k-means.
"""

import numpy as np

from ...arrays import Bytes, Ints
from ...core.demo import State
from ...core.working import Working, WorkingOf
from ..data.compressed import Dithered
from ..data.original import Original
from ..demos.kmeans import KMeansDemo, KMeansState
from ..demos.scripted import PalettesState, ScriptedPaletteDemo, TransferDemo
from ..maths.kmeans import assign
from ..maths.spaces import RGB, Space

SIZES = "Σᵢ n[i], over the colours with c[i] = j"
ERROR = "Σᵢ n[i] ‖X[i] − {}[c[i]]‖² / Σᵢ n[i]"
NEAREST = "the j with the least ‖X[i] − {}[j]‖², counted from 1, and the first of equals"


def kmeans(demo: KMeansDemo, before: State | None, state: KMeansState) -> Working:
    algorithm, (work, present) = demo.algorithm, _colours(demo.data.fitted, demo.space)
    clusters = assign(algorithm.cloud, state.assigned_to)
    c, J = clusters.labels.take(present).astype(int) + 1, demo.distortion(state)
    if state.phase != "move":
        work.reads(mu=state.centres).finds("c", c, NEAREST.format("mu"))
        return work.finds("N", clusters.sizes, SIZES).finds("J", J, ERROR.format("mu"))
    work.reads("c has each colour's cluster, from 1.", c=c, mu_old=state.assigned_to)
    if state.revived:
        worst = algorithm.cloud.worst_served(clusters, len(state.revived))
        work.reads(
            "First, each empty cluster in `revived` takes one pixel of that row of X in `taken`.",
            revived=np.array(state.revived) + 1,
            taken=present.searchsorted(worst) + 1,
        )
    work.finds("N", algorithm.revive(clusters)[0].sizes, SIZES)
    rule = "Σᵢ n[i] X[i] / N[j], over the same colours; or mu_old[j] if N[j] = 0"
    return work.finds("mu", state.centres, rule).finds("J", J, ERROR.format("mu"))


def palettes(demo: ScriptedPaletteDemo, before: State | None, state: PalettesState) -> Working:
    return _recoloured(demo, demo.data.shown, state.palettes[-1])


def transfer(demo: TransferDemo, before: State | None, state: PalettesState) -> Working:
    image = demo.data.shown if demo.reached(state, "apply to the large") else demo.small
    return _recoloured(demo, image, state.palettes[-1])


def _recoloured(demo: ScriptedPaletteDemo, image: Original, palette: Bytes) -> Working:
    result = image.compressed(palette, demo.space, demo.settings.dither)
    (work, present), bits = _colours(image, RGB), result.bits
    work.reads(palette=palette, pixels=bits.pixels, k=bits.k)
    c = result.clusters.labels.take(present).astype(int) + 1
    if isinstance(result, Dithered):
        work.reads("mse is the dithered image's mean square error.", mse=result.mean_square_error)
    else:
        if demo.space is RGB:
            work.finds("c", c, NEAREST.format("palette"))
        else:
            work.reads(f"c has each colour's nearest in {demo.space.name}, from 1.", c=c)
        work.finds("mse", result.mean_square_error, ERROR.format("palette") + " / 3")
    work.finds("psnr", result.psnr, "10 log₁₀(255² / mse)")
    work.finds("bits_before", bits.before, "24 pixels")
    return work.finds("bits_after", bits.after, "pixels ⌈log₂ k⌉ + 24 k")


def _colours(image: Original, space: Space) -> tuple[Working, Ints]:
    """With the colours' places in the histogram, which repeats a few with a count of 0."""
    histogram = image.histogram
    present = np.flatnonzero(histogram.counts)
    note = f"X has a row for each distinct colour, in {space.name}, and n counts its pixels."
    X, n = space.points(histogram.colours(present)), histogram.counts.take(present)
    return Working().reads(note, X=X, n=n), present


WORKINGS: dict[type, WorkingOf] = {
    KMeansDemo: kmeans,
    ScriptedPaletteDemo: palettes,
    TransferDemo: transfer,
}
