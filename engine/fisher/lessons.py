"""The lessons of the KL and Fisher tab."""

from ..core.demo import Edit
from ..core.lesson import Lab, Lesson
from .captions.chain import ChainCaptions
from .captions.coordinates import CoordinatesCaptions
from .captions.entropy import EntropyCaptions
from .captions.likelihood import LikelihoodCaptions
from .captions.logistic import LogisticCaptions
from .captions.natural import NaturalCaptions
from .captions.score import ScoreCaptions
from .captions.shape import ShapeCaptions
from .captions.shift import ShiftCaptions
from .data import points_shown
from .demos.chain import ChainDemo
from .demos.coordinates import CoordinatesDemo
from .demos.entropy import EntropyDemo
from .demos.likelihood import LikelihoodDemo
from .demos.logistic import LogisticDemo
from .demos.natural import NaturalDemo
from .demos.score import ScoreDemo
from .demos.shape import ShapeDemo
from .demos.shift import ShiftDemo
from .pictures.chain import ChainPictures
from .pictures.coordinates import CoordinatesPictures
from .pictures.entropy import EntropyPictures
from .pictures.likelihood import LikelihoodPictures
from .pictures.logistic import LogisticPictures
from .pictures.natural import NaturalPictures
from .pictures.score import ScorePictures
from .pictures.shape import ShapePictures
from .pictures.shift import ShiftPictures
from .schema import SCHEMAS

LESSONS = (
    Lesson(
        "shift",
        "KL against the shift",
        "Near θ, KL is a quadratic, and its curvature is the Fisher information.",
        ShiftDemo,
        captions=ShiftCaptions,
        pictures=ShiftPictures,
        panels=("shift", "densities", "handles"),
        shown=("family", "reverse", "log_axes", "unit"),
        more=("theta", "shift"),
        opens_at=12,
    ),
    Lesson(
        "entropy",
        "Entropy and cross-entropy",
        "Cross-entropy is entropy plus KL, which is never negative and not symmetric.",
        EntropyDemo,
        captions=EntropyCaptions,
        pictures=EntropyPictures,
        panels=("bars", "terms", "totals"),
        shown=("p", "q", "unit"),
        more=(),
        buttons={"Make Q equal P": Edit("match"), "Swap P and Q": Edit("swap")},
    ),
    Lesson(
        "chain",
        "The chain rule",
        "KL between joint tables is KL of the marginals plus KL of the conditionals.",
        ChainDemo,
        captions=ChainCaptions,
        pictures=ChainPictures,
        panels=("tables", "pair", "totals"),
        shown=("p", "q", "unit"),
        more=(),
        buttons={"Give Q the marginal of P": Edit("match marginals")},
    ),
    Lesson(
        "likelihood",
        "KL and likelihood",
        "The model nearest to the data in KL is the maximum-likelihood model.",
        LikelihoodDemo,
        captions=LikelihoodCaptions,
        pictures=LikelihoodPictures,
        panels=("profiles", "densities", "totals"),
        shown=("family", "samples", "seed"),
    ),
    Lesson(
        "score",
        "What Fisher information is",
        "Scores average to 0, and their covariance and the mean curvature both tend to I(θ).",
        ScoreDemo,
        captions=ScoreCaptions,
        pictures=ScorePictures,
        panels=("fan", "scores", "estimates"),
        shown=("family", "along", "seed"),
        preset={"seed": 24},
    ),
    Lesson(
        "shape",
        "The shape of θ-space",
        "Equal KL is an ellipse that changes from place to place.",
        ShapeDemo,
        captions=ShapeCaptions,
        pictures=ShapePictures,
        panels=("shape", "round trip", "densities"),
        shown=("family", "c"),
        more=("theta",),
    ),
    Lesson(
        "natural",
        "Natural gradient",
        "The natural gradient gains the most likelihood for the KL that it spends.",
        NaturalDemo,
        captions=NaturalCaptions,
        pictures=NaturalPictures,
        panels=("climb", "densities", "spent"),
        shown=("family", "rule", "c", "shrink", "rate", "stride"),
    ),
    Lesson(
        "coordinates",
        "Change the parameters",
        "Rewrite θ, and the plain path changes while the natural one does not.",
        CoordinatesDemo,
        captions=CoordinatesCaptions,
        pictures=CoordinatesPictures,
        panels=("usual map", "log map", "apart"),
        shown=("family", "rate"),
        preset={"tolerance": 1e-3},
    ),
    Lesson(
        "logistic",
        "Logistic regression",
        "For logistic regression, the natural gradient is Newton's method.",
        LogisticDemo,
        captions=LogisticCaptions,
        pictures=LogisticPictures,
        panels=("boundary", "costs"),
        shown=("points", "separation", "plain_rate", "stride"),
        buttons={"Fit the next class": Edit("next class")},
        takes_file=True,
        keeps_file=True,
    ),
)

LAB = Lab("fisher", LESSONS, "logistic", SCHEMAS, points_shown=points_shown)
