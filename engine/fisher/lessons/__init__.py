"""The lessons of the KL and Fisher tab."""

from ...core.demo import Edit
from ...core.demo import old_lesson as Lesson
from ...core.lab import Lab, lessons_in
from ..captions.chain import ChainCaptions
from ..captions.chain_proof import ChainProofCaptions
from ..captions.codes import CodesCaptions
from ..captions.coordinates import CoordinatesCaptions
from ..captions.direction import DirectionCaptions
from ..captions.entropy import EntropyCaptions
from ..captions.likelihood import LikelihoodCaptions
from ..captions.logistic import LogisticCaptions
from ..captions.loss import LossCaptions
from ..captions.natural import NaturalCaptions
from ..captions.score import ScoreCaptions
from ..captions.score_proof import ScoreProofCaptions
from ..captions.shape import ShapeCaptions
from ..captions.shift import ShiftCaptions
from ..captions.taylor import TaylorCaptions
from ..data import points_shown
from ..demos.chain import ChainDemo
from ..demos.chain_proof import ChainProofDemo
from ..demos.codes import CodesDemo
from ..demos.coordinates import CoordinatesDemo
from ..demos.direction import DirectionDemo
from ..demos.entropy import EntropyDemo
from ..demos.likelihood import LikelihoodDemo
from ..demos.logistic import LogisticDemo
from ..demos.loss import LossDemo
from ..demos.natural import NaturalDemo
from ..demos.score import ScoreDemo
from ..demos.score_proof import ScoreProofDemo
from ..demos.shape import ShapeDemo
from ..demos.shift import ShiftDemo
from ..demos.taylor import TaylorDemo
from ..pictures.chain import ChainPictures
from ..pictures.chain_proof import ChainProofPictures
from ..pictures.codes import CodesPictures
from ..pictures.coordinates import CoordinatesPictures
from ..pictures.direction import DirectionPictures
from ..pictures.entropy import EntropyPictures
from ..pictures.likelihood import LikelihoodPictures
from ..pictures.logistic import LogisticPictures
from ..pictures.loss import LossPictures
from ..pictures.natural import NaturalPictures
from ..pictures.score import ScorePictures
from ..pictures.score_proof import ScoreProofPictures
from ..pictures.shape import ShapePictures
from ..pictures.shift import ShiftPictures
from ..pictures.taylor import TaylorPictures

LESSONS = (
    Lesson(
        "shift",
        "KL against the shift",
        "Near θ, KL is a quadratic, and its curvature is the Fisher information.",
        ShiftDemo,
        captions=ShiftCaptions,
        pictures=ShiftPictures,
        panels=("shift", "densities", "handles"),
        shown=("family", "walk", "reverse", "log_axes", "unit"),
        more=("theta", "shift"),
        preset={"walk": "shrink"},
    ),
    Lesson(
        "taylor",
        "Why the quadratic",
        "Expand KL in d: the constant and linear terms vanish, and ½ dᵀI(θ)d is left.",
        TaylorDemo,
        captions=TaylorCaptions,
        pictures=TaylorPictures,
        panels=("derivation", "expansion", "sliders"),
        shown=("family", "along", "size"),
        more=("theta",),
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
        "codes",
        "What the bits are",
        "KL is the bits wasted by a code that was made for the wrong distribution.",
        CodesDemo,
        captions=CodesCaptions,
        pictures=CodesPictures,
        panels=("codes", "totals", "strips"),
        shown=("p", "q"),
        more=("seed",),
        buttons={"Make Q equal P": Edit("match")},
    ),
    *lessons_in(__name__, "jensen"),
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
        "chain-proof",
        "Why the chain rule",
        "The log of a product is a sum, so the joint KL splits in two.",
        ChainProofDemo,
        captions=ChainProofCaptions,
        pictures=ChainProofPictures,
        panels=("derivation", "areas", "strips"),
        shown=("p", "q", "unit"),
        more=(),
        buttons={"Make Q equal P": Edit("match")},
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
        "loss",
        "Why KL is a loss",
        "KL from the data is the negative log-likelihood, less a floor that no model can beat.",
        LossDemo,
        captions=LossCaptions,
        pictures=LossPictures,
        panels=("derivation", "loss", "counts"),
        shown=("family",),
        more=("counts", "theta"),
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
        "score-proof",
        "Why I(θ) is a curvature",
        "Probabilities add up to 1, so the score has mean 0 and its covariance is the curvature.",
        ScoreProofDemo,
        captions=ScoreProofCaptions,
        pictures=ScoreProofPictures,
        panels=("derivation", "integrands", "sliders"),
        shown=("family", "along"),
        more=("theta",),
        preset={"family": "gaussian"},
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
        preset={"c": 0.04},
    ),
    Lesson(
        "direction",
        "Which way to step",
        "At a fixed KL, the step that gains most is where a contour touches the ellipse.",
        DirectionDemo,
        captions=DirectionCaptions,
        pictures=DirectionPictures,
        panels=("budget", "gain", "derivation"),
        shown=("family", "c"),
        more=("theta", "seed"),
    ),
    Lesson(
        "natural",
        "Natural gradient",
        "The natural gradient gains the most likelihood for the KL that it spends.",
        NaturalDemo,
        captions=NaturalCaptions,
        pictures=NaturalPictures,
        panels=("climb", "payoff", "race"),
        shown=("family", "rule", "c", "shrink", "rate", "stride"),
        preset={"family": "beta", "rule": "shared"},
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
        panels=("boundary", "parabola", "costs"),
        shown=("points", "separation", "plain_rate", "stride"),
        buttons={"Fit the next class": Edit("next class")},
        takes_file=True,
        keeps_file=True,
    ),
)

LAB = Lab("fisher", LESSONS, "logistic", points_shown=points_shown)
