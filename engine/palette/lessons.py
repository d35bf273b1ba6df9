"""The palette lab's lessons."""

from functools import partial

from ..core.lesson import Lab, Lesson, Versus
from .outputs import OUTPUTS
from .schema import SCHEMAS
from .steps import Steps
from .tours.bits import Counting
from .tours.counts import Counts
from .tours.rivals import Rivals
from .tours.transfer import Transfer

STEP_PANELS = ("photo", "cloud", "distortion")
FINISHED = {"k": 16, "start": "best"}  # for lessons that show only the end of each run

_lesson = partial(Lesson, outputs=OUTPUTS, takes_file=True)


LAB = Lab(
    "palette",
    (
        _lesson(
            "assign-and-move",
            "Assign and move",
            "Two steps take turns, and neither can raise the distortion.",
            Steps,
            STEP_PANELS,
            ("photo", "k", "start", "view"),
            ("seed", "space", "dither", "empty", "tolerance", "preview"),
            preset={"seed": 70},
            opens_at=1,
        ),
        _lesson(
            "bits",
            "24 bits to 4",
            "With 16 colours a pixel needs 4 bits, and the palette adds little.",
            Counting,
            ("pixels", "table", "sizes"),
            ("photo", "k"),
            ("seed", "space"),
            preset={**FINISHED, "pixel": (0.318, 0.8)},
            keeps_file=True,
        ),
        _lesson(
            "small-to-large",
            "Fit small, apply large",
            "A palette found on a few pixels serves them all.",
            Transfer,
            ("gallery",),
            ("photo", "k", "small_side"),
            ("fit_on", "start", "seed", "space"),
            preset={**FINISHED, "small_side": 32},
            keeps_file=True,
        ),
        _lesson(
            "how-many",
            "How many colours?",
            "Each doubling of k costs one bit a pixel, and buys less than the last.",
            Counts,
            ("trade-off",),
            ("photo",),
            ("start", "seed", "space"),
            preset={"start": "best", "photo": "coffee"},
            keeps_file=True,
        ),
        _lesson(
            "bad-start",
            "A bad start",
            "k-means finds a local minimum, and the start decides which.",
            Steps,
            ("photo", "distortion"),
            ("photo", "k", "seed"),
            ("space", "tolerance"),
            preset={"start": "kmeans++", "preview": True, "photo": "rocket", "k": 8, "seed": 5},
            versus=Versus({"start": "random"}, ("Random pixels", "k-means++")),
        ),
        _lesson(
            "rivals",
            "Against simpler palettes",
            "A palette fitted to the image beats a fixed one, and revising it beats cutting once.",
            Rivals,
            ("gallery",),
            ("photo", "k"),
            ("dither", "seed"),
            preset=FINISHED,
            keeps_file=True,
        ),
        _lesson(
            "empty-cluster",
            "An empty cluster",
            "A centre with no pixels has no mean, so it is given the pixel that is served worst.",
            Steps,
            STEP_PANELS,
            ("empty", "photo", "k", "start"),
            ("view", "seed", "space", "tolerance"),
            preset={"start": "uniform"},
        ),
        _lesson(
            "sandbox",
            "Sandbox",
            "Your own image, with every setting.",
            Steps,
            STEP_PANELS,
            ("photo", "k", "start", "space", "view", "dither"),
            ("seed", "fit_on", "empty", "tolerance", "preview"),
            preset={**FINISHED, "preview": True},
            keeps_file=True,
        ),
    ),
    file_lesson="sandbox",
    schemas=SCHEMAS,
    suited_to=lambda given: {**FINISHED, "preview": True},
)
