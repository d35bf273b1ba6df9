"""The EM tab's lessons."""

from functools import partial

from ..core.demo import Edit
from ..core.demo import old_lesson as Lesson
from ..core.lab import Lab
from ..core.lesson import Output, Versus
from ..core.setting_types import Choice
from ..core.settings import Changes
from ..errors import LecternError
from ..files.tables.points import select
from ..files.tables.settings import CHOICES, TableSettings
from ..files.tables.table import Table
from .captions.choosing import ChoosingCaptions
from .captions.climb import ClimbCaptions
from .captions.labels import LabelsCaptions
from .captions.optima import OptimaCaptions
from .captions.proof import ProofCaptions
from .captions.steps import StepsCaptions
from .data.dataset import points_shown
from .demos.choosing import ChoosingDemo
from .demos.optima import OptimaDemo
from .demos.proof import ProofDemo
from .demos.steps import ClimbDemo, StepsDemo
from .outputs import write_parameters, write_responsibilities
from .pictures.choosing import ChoosingPictures
from .pictures.collapse import CollapsePictures
from .pictures.labels import LabelsPictures
from .pictures.optima import OptimaPictures
from .pictures.proof import ProofPictures
from .pictures.steps import ClimbPictures, StepsPictures
from .settings import MOST_COMPONENTS, STARTS, effort_for

_OUTPUTS = (
    Output("Save the parameters", ".csv", write_parameters),
    Output("Save the responsibilities", ".csv", write_responsibilities),
)
_lesson = partial(Lesson, outputs=_OUTPUTS)
_steps = partial(_lesson, demo=StepsDemo, captions=StepsCaptions, pictures=StepsPictures)
_AGAIN = {"Another start": Edit("restart")}
_DATA = ("points", "data_seed", "seed")
_AS_SET = {"start": "split", "tolerance": 1e-3}  # by the course, whatever suits the table
_WITHOUT_LABELS = Versus({"reveal": 0, "alpha": 0}, ("Without labels", "With labels"))

LESSONS = (
    _steps(
        "steps",
        "E and M",
        "The E-step colours the points, and the M-step fits an ellipse to each colour.",
        panels=("mixture", "parameters", "objective"),
        shown=("k", "start", "covariance", "contours"),
        preset={"start": "points", "data_seed": 30, "seed": 7, "pace": 2},
        buttons=_AGAIN,
        opens_at=1,
    ),
    _steps(
        "labels",
        "A few labels",
        "A few labels, each counted α times, can bring EM to a better answer, and sooner.",
        captions=LabelsCaptions,
        pictures=LabelsPictures,
        panels=("judged", "truth", "weights"),
        shown=("reveal", "alpha", "start"),
        preset={
            **_AS_SET,
            "dataset": "crowded",
            "data_seed": 6,
            "points": 1000,
            "restarts": 1,
            "reveal": 5,
            "trails": False,
            "pace": 16,
        },
        versus=_WITHOUT_LABELS,
        buttons=_AGAIN,
        takes_file=True,
    ),
    _lesson(
        "climb",
        "Why it climbs",
        "The E-step makes a lower bound touch ℓ, and the M-step takes the bound's top.",
        ClimbDemo,
        captions=ClimbCaptions,
        pictures=ClimbPictures,
        panels=("slice", "beside slice", "staircase"),
        shown=("others",),
        more=("dataset", *_DATA, "k", "covariance", "start", "means", "reveal", "alpha", "trails"),
        preset={
            "dataset": "pair",
            "points": 300,
            "k": 2,
            "start": "drag",
            "means": [-3, 0, -1, 0],
            "pace": 1.5,
        },
        opens_at=1,
    ),
    Lesson(
        "proof",
        "Why it climbs, derived",
        "The E-step makes Jensen's bound touch ℓ, and the M-step raises it. So ℓ never falls.",
        ProofDemo,
        captions=ProofCaptions,
        pictures=ProofPictures,
        panels=("derivation", "bound", "summed"),
        shown=("theta", "old", "other", "alpha", "reveal"),
        buttons={"Take the step": Edit("iterate")},
    ),
    _lesson(
        "optima",
        "Local optima",
        "Where EM ends can depend on where it starts. Labels can show the way.",
        OptimaDemo,
        captions=OptimaCaptions,
        pictures=OptimaPictures,
        panels=("gallery",),
        shown=("restarts", "reveal", "alpha", "start"),
        more=("dataset", *_DATA, "k", "covariance", "floor", "tolerance", "limit"),
        offers={"start": Choice({key: STARTS[key] for key in STARTS if key != "drag"})},
        preset={
            **_AS_SET,
            "dataset": "islands",
            "points": 150,
            "restarts": 9,
            "reveal": 2,
            "alpha": 20,
            "pace": 10,
        },
        versus=_WITHOUT_LABELS,
        buttons={"Other starts": Edit("restart")},
        takes_file=True,
    ),
    _steps(
        "collapse",
        "Collapse",
        "A component that shrinks onto one point sends ℓ to infinity. A floor stops it.",
        pictures=CollapsePictures,
        panels=("narrow mixture", "spike"),
        shown=("floor", "covariance"),
        more=(*_DATA, "k", "start", "means", "component", "tolerance", "limit", "trails"),
        preset={
            "dataset": "stray",
            "data_seed": 1,
            "means": [-1, 1, 0, -1, 1.5, 0.9],
            "points": 60,
            "k": 3,
            "start": "drag",
            "covariance": "spherical",
            "floor": 0.02,
            "component": 3,
            "pace": 1.5,
        },
        versus=Versus({"floor": 0}, ("No floor", "With a floor")),
    ),
    _steps(
        "kmeans",
        "k-means as hard EM",
        "k-means knows only round clusters, so it cuts across stretched ones.",
        panels=("mixture",),
        shown=("dataset", "k", "covariance"),
        more=(*_DATA, "start", "means", "restarts", "tolerance", "limit", "contours", "trails"),
        preset={
            "dataset": "stretched",
            "data_seed": 15,
            "k": 3,
            "start": "points",
            "seed": 6,
            "pace": 5,
        },
        versus=Versus({"method": "kmeans"}, ("k-means", "EM")),
        buttons=_AGAIN,
    ),
    _lesson(
        "choosing",
        "Choosing K",
        "More components can always fit better. BIC and AIC make each one pay its way.",
        ChoosingDemo,
        captions=ChoosingCaptions,
        pictures=ChoosingPictures,
        panels=("candidate", "likelihoods", "criteria"),
        shown=("dataset", "k", "covariance"),
        more=(*_DATA, "restarts", "floor", "tolerance", "limit", "contours"),
        preset={"dataset": "islands", "points": 150, "k": 9, "restarts": 4},
        takes_file=True,
    ),
    _steps(
        "penguins",
        "Real data: penguins",
        "From two measurements and no labels, EM finds the three species.",
        panels=("marked", "agreement", "parameters"),
        shown=("k", "covariance", "reveal", "alpha", "worked", "contours"),
        preset={"dataset": "penguins", "k": 3, "start": "points", "seed": 7},
        buttons=_AGAIN,
    ),
    _steps(
        "sandbox",
        "Sandbox",
        "Drag, paint and label, on generated points or your own table.",
        panels=("mixture", "parameters", "objective"),
        shown=("dataset", "k", "covariance", "tool", "reveal", "alpha"),
        preset={"data_seed": 30},
        buttons={**_AGAIN, "Clear my points and labels": Edit("restore")},
        takes_file=True,
        keeps_file=True,
    ),
)


def _suited_to(given: Changes) -> Changes:
    """A component for each class, if the table names any."""
    table = given["source"]
    chosen = TableSettings(source=table).changed({k: given[k] for k in CHOICES if k in given})
    try:
        classes = len(chosen.table_points().classes)
    except LecternError:  # loading the points reports it, if these columns are really used
        classes = 0
    return {"k": min(classes, MOST_COMPONENTS) if classes >= 2 else 3, **effort_for(table)}


def _is_for_clustering(table: Table) -> bool:
    """It is mostly unlabelled, or has more classes than the ten that a network takes."""
    points = select(table)
    return len(points.classes) > 10 or bool((points.labels < 0).mean() > 0.5)


LAB = Lab(
    "em",
    LESSONS,
    "sandbox",
    _suited_to,
    _is_for_clustering,
    points_shown,
)
