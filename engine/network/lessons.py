"""The network tab's lessons, and the settings that suit a table that nobody has seen."""

from collections.abc import Mapping
from functools import partial

from ..core.demo import Edit
from ..core.lesson import Lab, Lesson, Versus, WholeTable
from ..core.setting_types import Choice, Integer, Number, Numbers
from ..core.settings import Changes
from .captions.check import CheckCaptions
from .captions.cost import CostCaptions
from .captions.digits import DigitsCaptions
from .captions.gates import GatesCaptions
from .captions.loop import LoopCaptions
from .captions.luck import LuckCaptions
from .captions.one_vs_all import OneVsAllCaptions
from .captions.pitfalls import (
    HighRateCaptions,
    OverfittingCaptions,
    SymmetryCaptions,
)
from .captions.recipe import RecipeCaptions
from .captions.sandbox import SandboxCaptions
from .captions.triangle import ByHandCaptions, TriangleCaptions
from .captions.unit import UnitCaptions
from .captions.unroll import UnrollCaptions
from .captions.warp import WarpCaptions
from .data.digits import bare_digits, holds_digits
from .data.examples import points_shown
from .demos.check import CheckDemo
from .demos.cost import CostDemo
from .demos.digits import DigitsDemo
from .demos.gates import GatesDemo
from .demos.loop import LoopDemo
from .demos.luck import LuckDemo
from .demos.pitfalls import HighRateDemo, SymmetryDemo
from .demos.recipe import RecipeDemo
from .demos.sandbox import SandboxDemo
from .demos.triangle import ByHandDemo
from .demos.unit import UnitDemo
from .demos.unroll import UnrollDemo
from .demos.warp import WarpDemo
from .homework.workings import WORKINGS
from .outputs import LOAD, LOAD_DIGITS, SAVE, SAVE_DIGITS
from .pictures.check import CheckPictures
from .pictures.cost import CostPictures
from .pictures.digits import DigitsPictures
from .pictures.gates import GatesPictures
from .pictures.loop import LoopPictures
from .pictures.luck import LuckPictures
from .pictures.recipe import RecipePictures
from .pictures.sandbox import OneVsAllPictures, SandboxPictures, TrianglePictures
from .pictures.unit import UnitPictures
from .pictures.unroll import UnrollPictures
from .pictures.valley import ValleyPictures
from .pictures.warp import WarpPictures
from .schema import SCHEMAS
from .settings.sandbox import ACTIVATION, DATASETS, MOST_CLASSES, NetworkSettings

_TEXTBOOK = {"test": 0, "batch": 0, "optimiser": "descent", "l2": 0}
_TRIANGLE = _TEXTBOOK | {
    "dataset": "triangle",
    "hidden": (3,),
    "activation": "relu",
    "rate": 0.3,
    "epochs": 2000,
    "goal": 0.05,
    "seed": 31,
    "lines": "switch",
}
_WALKED = _TRIANGLE | {"working": True, "lines": "none"}
_PANELS = ("plane", "diagram", "cost")
_NEW_START = {"New random start": Edit("reseed")}
_lesson = partial(
    Lesson, captions=SandboxCaptions, pictures=SandboxPictures, outputs=(SAVE,), inputs=(LOAD,)
)


def _without(options: Mapping[str, str], *names: str) -> Choice:
    return Choice({name: label for name, label in options.items() if name not in names})


# What a lesson's form offers, where the sandbox takes more than the lesson can explain.
_WITH_POINTS = {"dataset": _without(DATASETS, "blank")}
_TRAINABLE = _WITH_POINTS | {"activation": _without(ACTIVATION.options, "step")}
_LAYERED = _TRAINABLE | {"hidden": Numbers(2, 32, shortest=1, longest=6, whole=True)}
_DATA = ("points", "noise", "data_seed")
_START = ("standardize", "init", "weights", "head_start")
_TRAINING = ("optimiser", "batch", "l1", "epochs", "tolerance", "goal")

LESSONS = (
    _lesson(
        "triangle",
        "3 neurons, 3 edges",
        "Each hidden unit learns one edge of the triangle.",
        SandboxDemo,
        _PANELS,
        ("hidden", "activation", "rate", "l2", "lines", "stride"),
        ("working", *_DATA, "test", "loss", *_START, *_TRAINING, "seed"),
        captions=TriangleCaptions,
        pictures=TrianglePictures,
        preset=_TRIANGLE | {"lines": "both", "seed": 13615},
        buttons=_NEW_START,
    ),
    _lesson(
        "sandbox",
        "Sandbox",
        "Any network on any data: built in, painted, or your own table.",
        SandboxDemo,
        ("painting", "diagram", "cost"),
        ("dataset", "hidden", "activation", "optimiser", "rate", "l2"),
        buttons=_NEW_START,
        takes_file=True,
        keeps_file=True,
    ),
    _lesson(
        "unit",
        "One logistic unit",
        "A weighted sum and a sigmoid draw one straight line.",
        UnitDemo,
        ("picking", "diagram", "sigmoid"),
        ("dataset", "rate", "l2"),
        ("points", "noise", "seed", "data_seed", "optimiser", "standardize", "epochs", "stride"),
        captions=UnitCaptions,
        pictures=UnitPictures,
        offers={"dataset": _without(DATASETS, "blank", "penguins")},
        preset=_TEXTBOOK
        | {
            "dataset": "blobs",
            "points": 80,
            "noise": 0.45,
            "hidden": (),
            "rate": 0.5,
            "epochs": 60,
        },
        takes_file=True,
    ),
    Lesson(
        "gates",
        "Logic gates",
        "One unit makes AND, OR or NOT, but XNOR takes a hidden layer.",
        GatesDemo,
        ("gate", "truth table", "gate beside"),
        ("inputs",),
        (),
        captions=GatesCaptions,
        pictures=GatesPictures,
        buttons={"Restore the weights": Edit("restore")},
    ),
    _lesson(
        "by-hand",
        "Build it by hand",
        "Three lines and an OR make a triangle, unless the units are linear.",
        ByHandDemo,
        ("handles", "diagram"),
        ("activation", "rate"),
        ("points", "noise", "data_seed", "optimiser", "l2", "epochs"),
        captions=ByHandCaptions,
        preset=_TRIANGLE | {"activation": "step", "rate": 0.05, "epochs": 200, "goal": 0},
        buttons={"Reveal the solution": Edit("reveal")},
    ),
    _lesson(
        "forward",
        "Forward pass",
        "A prediction is a matrix product and a function, layer after layer.",
        SandboxDemo,
        ("following", "diagram"),
        ("dataset", "hidden", "activation", "head_start", "working"),
        offers=_WITH_POINTS,
        preset=_WALKED | {"stride": "forward", "head_start": 1000, "point": 187},
        opens_at=1,
        takes_file=True,
    ),
    Lesson(
        "cost",
        "The cost function",
        "J adds up every output's error on every example, and a penalty on the weights.",
        CostDemo,
        ("cost terms", "cost example", "cost ladder"),
        ("l2", "classes", "points", "hidden", "head_start"),
        ("activation", "seed", "data_seed"),
        captions=CostCaptions,
        pictures=CostPictures,
        offers={"points": Integer(2, 50), "head_start": Integer(0, 1000)}
        | {"hidden": Numbers(1, 8, longest=2, whole=True)},
        preset=_TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "hidden": (3,), "activation": "sigmoid"}
        | {"l2": 0.1, "rate": 0.5, "head_start": 30, "tolerance": 0, "seed": 6},
        inputs=(LOAD,),
        takes_file=True,
    ),
    _lesson(
        "backprop",
        "Backpropagation",
        "The output's error flows backwards, and gives every weight its slope.",
        SandboxDemo,
        ("following", "diagram"),
        ("dataset", "hidden", "activation", "rate", "l2", "stride"),
        offers=_WITH_POINTS,
        preset=_WALKED
        # An early update, which carries the boundary past a point that has one unit off.
        | {"stride": "backprop", "dataset": "circle", "points": 120, "rate": 1}
        | {"seed": 18, "head_start": 6, "point": 87},
        opens_at=1,
        takes_file=True,
    ),
    Lesson(
        "loop",
        "The loop over examples",
        "Every example adds its slopes to Δ, and their mean makes the gradient.",
        LoopDemo,
        ("ledger", "code", "example"),
        ("units", "activation", "l2", "seed"),
        captions=LoopCaptions,
        pictures=LoopPictures,
        preset={"seed": 4},
    ),
    Lesson(
        "unroll",
        "Unrolling",
        "Matrices become one vector for the optimiser, and matrices again for the network.",
        UnrollDemo,
        ("unroll",),
        ("inputs", "units", "outputs", "seed"),
        captions=UnrollCaptions,
        pictures=UnrollPictures,
    ),
    Lesson(
        "gradient-check",
        "Gradient check",
        "Secants check backpropagation, and find the layer that has a bug.",
        CheckDemo,
        ("section", "unrolled", "epsilon"),
        ("bug", "bug_layer", "epsilon", "hidden", "activation", "l2"),
        (
            "shrink",
            "dataset",
            "points",
            "loss",
            "l1",
            "features",
            "seed",
            "head_start",
            "standardize",
        ),
        captions=CheckCaptions,
        pictures=CheckPictures,
        offers=_WITH_POINTS,
        preset=_TRIANGLE
        | {"points": 40, "hidden": (3, 2), "activation": "sigmoid", "l2": 1, "shrink": True},
        buttons={"Check them all": Edit("verdict")},
        inputs=(LOAD,),
        takes_file=True,
    ),
    _lesson(
        "symmetry",
        "Zero or random start",
        "Does it matter whether the units start alike?",
        SymmetryDemo,
        ("units", "cost"),
        ("dataset", "hidden", "activation", "rate"),
        (*_DATA, "standardize", "l2", *_TRAINING, "seed"),
        captions=SymmetryCaptions,
        offers=_LAYERED,
        preset=_TRIANGLE
        | {
            "activation": "sigmoid",
            "optimiser": "momentum",
            "rate": 0.5,
            "standardize": "true",
            "seed": 4,  # from which every kind of unit that can find the triangle does
            "epochs": 500,
            "goal": 0,
            "tolerance": 0,
        },
        versus=Versus({"init": "zeros", "weights": ()}, ("All zeros", "Random")),
        buttons=_NEW_START,
    ),
    _lesson(
        "recipe",
        "The recipe",
        "Choose an architecture, then take six steps from a random start to the minimum.",
        RecipeDemo,
        ("recipe", "evidence"),
        ("dataset", "classes", "hidden", "activation", "optimiser", "l2"),
        ("points", "noise", "features", "rate", "epochs", "data_seed", "seed"),
        captions=RecipeCaptions,
        pictures=RecipePictures,
        offers=_TRAINABLE,
        preset=_TEXTBOOK
        | {"dataset": "blobs", "classes": 3, "points": 150, "noise": 0.3, "hidden": (4,)}
        | {"activation": "sigmoid", "optimiser": "lbfgs", "l2": 0.1, "epochs": 60},
        buttons=_NEW_START,
        takes_file=True,
    ),
    _lesson(
        "one-vs-all",
        "One-vs-all",
        "Each class has an output of its own, and the largest wins.",
        SandboxDemo,
        ("picking", "outputs", "diagram"),
        ("dataset", "classes", "hidden", "loss", "rate"),
        captions=OneVsAllCaptions,
        pictures=OneVsAllPictures,
        offers={
            "dataset": _without(DATASETS, "blank", "triangle", "xor", "moons"),
            "classes": Integer(3, MOST_CLASSES),
        },
        preset=_TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "points": 240, "noise": 0.2, "hidden": (4,)}
        | {"rate": 0.3, "epochs": 500, "head_start": 100, "point": 235},
        takes_file=True,
    ),
    _lesson(
        "overfitting",
        "Overfitting and λ",
        "A large network learns the noise too, unless λ holds its weights down.",
        SandboxDemo,
        ("plane", "cost", "test cost"),
        ("l2", "dataset", "points", "noise", "hidden"),
        captions=OverfittingCaptions,
        offers=_TRAINABLE | {"test": Number(0.2, 0.8), "points": Integer(40, 2000)},
        preset=_TEXTBOOK
        | {"points": 200, "noise": 0.35, "test": 0.6, "goal": 0, "hidden": (16, 16)}
        | {"optimiser": "adam", "rate": 0.02, "l2": 1, "epochs": 500, "tolerance": 0},
        versus=Versus({"l2": 0}),
        takes_file=True,
    ),
    _lesson(
        "hidden-space",
        "What the hidden layer sees",
        "How can an output that cuts straight draw a curved boundary?",
        WarpDemo,
        ("grid", "warp"),
        ("warp", "dataset", "hidden", "activation", "rate"),
        captions=WarpCaptions,
        pictures=WarpPictures,
        offers=_LAYERED,
        preset=_TEXTBOOK
        | {"dataset": "moons", "points": 200, "hidden": (8,), "rate": 0.3, "goal": 0.05}
        | {"seed": 10, "head_start": 20},
        buttons=_NEW_START,
        takes_file=True,
    ),
    Lesson(
        "luck",
        "Luck of the start",
        "Whether training succeeds depends on the start, and spare units improve the odds.",
        LuckDemo,
        ("mosaic", "successes"),
        ("units", "activation", "optimiser", "rate", "epochs", "seed"),
        captions=LuckCaptions,
        pictures=LuckPictures,
        offers={"activation": _without(ACTIVATION.options, "step", "linear")},
        versus=Versus({"units": 3}),
    ),
    _lesson(
        "high-rate",
        "A high learning rate",
        "Both steps set off downhill. Does the longer one get lower?",
        HighRateDemo,
        ("valley", "wild cost"),
        ("rate", "activation", "hidden", "dataset", "l2"),
        ("ask", *_DATA, "epochs", "seed"),
        captions=HighRateCaptions,
        pictures=ValleyPictures,
        offers=_TRAINABLE
        | {"points": Integer(10, 1000), "hidden": Numbers(1, 8, shortest=1, longest=2, whole=True)},
        preset=_TEXTBOOK
        | {"points": 200, "noise": 0.1, "standardize": "true", "hidden": (4,), "seed": 1}
        | {"rate": 15, "epochs": 120, "tolerance": 0, "ask": True},
        versus=Versus({"rate": 1}),
    ),
    Lesson(
        "digits",
        "Handwritten digits",
        "The same network, with a pixel for each input, learns to read.",
        DigitsDemo,
        ("digits", "digit outputs", "digit accuracy"),
        ("show", "hidden", "train_on", "l2", "test", "by_rows"),
        captions=DigitsCaptions,
        pictures=DigitsPictures,
        buttons=_NEW_START | {"Wipe the pad": Edit("wipe")},
        outputs=(SAVE_DIGITS,),
        inputs=(LOAD_DIGITS,),
        takes_file=True,
        whole_table=WholeTable(holds_digits, bare_digits),
    ),
)


def suited_to(given: Changes) -> Changes:
    """For an unknown table: a network with room to spare, a λ to smooth it, and no rate to tune."""
    rows = max(len(given["source"].columns[0].values), 1)
    # λ tames hidden units in training. Given weights and plain logistic regression go without,
    # so that their numbers are the textbook's. A handful of rows cannot outweigh much of it.
    chosen = NetworkSettings().changed({k: given[k] for k in ("hidden", "weights") if k in given})
    return {
        "test": 0,
        "batch": 0,
        "hidden": (10, 10),
        "l2": min(rows / 200, 0.5) if chosen.hidden and not chosen.weights else 0,
        "optimiser": "lbfgs",
        "epochs": min(max(60_000_000 // rows, 150), 1000),
        "tolerance": 1e-5,
        "goal": 0,
        "seed": 4,  # any suits this network; from this one even 2-3-1 finds the course's triangle
    }


LAB = Lab(
    "network", LESSONS, "sandbox", SCHEMAS, suited_to, points_shown=points_shown, workings=WORKINGS
)
