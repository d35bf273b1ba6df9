"""The palette lab's lessons."""

from functools import partial

from ..core.demo import old_lesson as Lesson
from ..core.lab import Lab
from ..core.lesson import Versus
from .captions.kmeans import KMeansCaptions
from .captions.scripted import BitsCaptions, RivalsCaptions, TradeOffCaptions, TransferCaptions
from .demos.kmeans import KMeansDemo
from .demos.scripted import BitsDemo, RivalsDemo, TradeOffDemo, TransferDemo
from .outputs import OUTPUTS
from .pictures.kmeans import KMeansPictures
from .pictures.scripted import BitsPictures, RivalsPictures, TradeOffPictures, TransferPictures

STEP_PANELS = ("photo", "cloud", "distortion")
FINISHED = {"k": 16, "start": "best"}  # for lessons that show only the end of each run
COFFEE = {**FINISHED, "photo": "coffee"}  # at 16 colours, a face would go grey

_lesson = partial(Lesson, outputs=OUTPUTS, takes_file=True)
_stepped = partial(_lesson, demo=KMeansDemo, captions=KMeansCaptions, pictures=KMeansPictures)
_scripted = partial(_lesson, keeps_file=True)


LAB = Lab(
    "palette",
    (
        _stepped(
            "assign-and-move",
            "Assign and move",
            "Two steps take turns, and neither can raise the distortion.",
            panels=STEP_PANELS,
            shown=("photo", "k", "start", "view"),
            more=("seed", "space", "dither", "empty", "tolerance", "preview"),
            preset={"seed": 70},
            opens_at=1,
        ),
        _scripted(
            "bits",
            "24 bits to 4",
            "With 16 colours a pixel needs 4 bits, and the palette adds little.",
            BitsDemo,
            ("pixels", "table", "sizes"),
            ("photo", "k"),
            ("seed", "space"),
            preset={**COFFEE, "pixel": (0.681, 0.329)},
            captions=BitsCaptions,
            pictures=BitsPictures,
        ),
        _scripted(
            "small-to-large",
            "Fit small, apply large",
            "A palette found on a few pixels serves them all.",
            TransferDemo,
            ("gallery",),
            ("photo", "k", "small_side"),
            ("fit_on", "start", "seed", "space"),
            preset={**COFFEE, "small_side": 32},
            captions=TransferCaptions,
            pictures=TransferPictures,
        ),
        _scripted(
            "how-many",
            "How many colours?",
            "Each doubling of k costs one bit a pixel, and buys less than the last.",
            TradeOffDemo,
            ("trade-off",),
            ("photo",),
            ("start", "seed", "space"),
            preset={"start": "best", "photo": "coffee"},
            captions=TradeOffCaptions,
            pictures=TradeOffPictures,
        ),
        _stepped(
            "bad-start",
            "A bad start",
            "k-means finds a local minimum, and the start decides which.",
            panels=("photo", "original", "distortion"),
            shown=("photo", "k", "seed"),
            more=("space", "tolerance"),
            preset={"start": "kmeans++", "preview": True, "photo": "balloons", "k": 6, "seed": 4},
            versus=Versus({"start": "random"}, ("Random pixels", "k-means++")),
        ),
        _scripted(
            "rivals",
            "Against simpler palettes",
            "A palette fitted to the image beats a fixed one, and revising it beats cutting once.",
            RivalsDemo,
            ("gallery",),
            ("photo", "k"),
            ("dither", "seed"),
            preset=COFFEE,
            captions=RivalsCaptions,
            pictures=RivalsPictures,
        ),
        _stepped(
            "empty-cluster",
            "An empty cluster",
            "A centre with no pixels has no mean. It can stay put, or take the worst-served pixel.",
            panels=STEP_PANELS,
            shown=("empty", "photo", "k", "start"),
            more=("view", "seed", "space", "tolerance"),
            preset={"start": "uniform"},
        ),
        _stepped(
            "sandbox",
            "Sandbox",
            "Your own image, with every setting.",
            panels=STEP_PANELS,
            shown=("photo", "k", "start", "space", "view", "dither"),
            more=("seed", "fit_on", "empty", "tolerance", "preview"),
            preset={**COFFEE, "preview": True},
            keeps_file=True,
        ),
    ),
    file_lesson="sandbox",
    suited_to=lambda given: {**FINISHED, "preview": True},
)
