"""What the panels draw of each half-step of k-means."""

import math
from dataclasses import dataclass

from ...arrays import Bytes, Floats
from ...core.history import History
from ...core.showing import Pictures
from ...text.numbers import number
from ..data.compressed import Bits
from ..demos.kmeans import KMeansDemo, KMeansState
from ..maths.kmeans import assign
from ..maths.recent import Recent
from .cloud import CloudPicture, cloud_picture
from .view import Print, View, view_of


@dataclass(frozen=True, eq=False)
class Swatches:
    colours: Bytes
    shares: Floats | None = None  # of the pixels; None before any are assigned
    lit: int = -1


@dataclass(frozen=True, eq=False)
class Probe:
    """One pixel, and the centre that it belongs to."""

    column: int
    row: int
    colour: Bytes
    x: Floats  # that colour, in the run's space
    cluster: int
    centre: Bytes
    distance: float


@dataclass(frozen=True, eq=False)
class KMeansPicture:
    name: str
    original: Print
    result: Print
    errors: Print | None
    swatches: Swatches
    probe: Probe | None
    cloud: CloudPicture
    source_colours: int
    psnr: float  # of the file that saving would write
    bits: Bits
    png_bytes: int | None  # measured only at the end of a run, since it takes a whole encoding


class KMeansPictures(Pictures[KMeansDemo, KMeansState]):
    def __init__(self, demo: KMeansDemo) -> None:
        super().__init__(demo)
        self._png_bytes = Recent[int](2)  # so that a run played again does not pause at its end

    def picture(self, state: KMeansState, history: History) -> KMeansPicture:
        shown, settings = self.demo.data.shown, self.demo.settings
        view = view_of(shown, settings.zoom)
        lit = settings.pointed_swatch if settings.pointed_swatch < len(state.centres) else -1
        result, swatches = self._painted(state, view, lit)
        maps_errors = settings.view == "error" and swatches.shares is not None
        file = self.demo.compressed(state)
        return KMeansPicture(
            shown.name,
            view.original,
            result,
            view.errors(self._painted(state, view)[0]) if maps_errors else None,
            swatches,
            probe_of(self.demo, state),
            cloud_picture(self.demo.algorithm.cloud, settings.turn, state, history, lit),
            shown.histogram.distinct,
            file.psnr,
            file.bits,
            self._png_bytes.get(file.key, lambda: len(file.png)) if state.stop else None,
        )

    def _painted(self, state: KMeansState, view: View, lit: int = -1) -> tuple[Print, Swatches]:
        """Pixels keep their last assignment, but are the file's at the end or with dither on."""
        palette, settings = self.demo.palette(state), self.demo.settings
        if state.phase == "start" and not settings.preview:
            return view.uncoloured, Swatches(palette, None, lit)
        if state.stop or settings.dither:
            result = self.demo.compressed(state)
            return view.of(result, lit), Swatches(palette, result.shares, lit)
        clusters = assign(self.demo.data.shown.cloud(self.demo.space), state.assigned_to)
        key = self.demo.space.name, state.assigned_to.tobytes()
        image = view.painted(key, lambda: view.labelled(key, clusters.labels), palette, lit)
        return image, Swatches(palette, clusters.sizes / clusters.sizes.sum(), lit)


def probe_of(demo: KMeansDemo, state: KMeansState) -> Probe | None:
    settings, space, shown = demo.settings, demo.space, demo.data.shown
    at = settings.pointed_pixel if settings.pointing else settings.pixel
    if (colour := shown.colour_at(at)) is None:
        return None
    x = space.points(colour)
    deciding = space.points(demo.palette(state)) if state.stop else state.assigned_to
    j = int(((deciding - x) ** 2).sum(axis=1).argmin())
    mu = state.centres[j]
    return Probe(*shown.place(at), colour, x, j, space.colours(mu), math.dist(x, mu))


def decibels(psnr: float) -> str:
    return f"{number(psnr, 2)} dB"
