"""What a network computes: from one unit to the forward pass."""

from ...core.demo import Edit
from ...core.demo import old_lesson as Lesson
from ..captions.gates import GatesCaptions
from ..captions.triangle import ByHandCaptions, TriangleCaptions
from ..captions.unit import UnitCaptions
from ..demos.gates import GatesDemo
from ..demos.sandbox import SandboxDemo
from ..demos.triangle import ByHandDemo
from ..demos.unit import UnitDemo
from ..pictures.gates import GatesPictures
from ..pictures.sandbox import TrianglePictures
from ..pictures.unit import UnitPictures
from ..settings.sandbox import DATASETS
from .shared import (
    DATA,
    NEW_START,
    START,
    TEXTBOOK,
    TRAINING,
    TRIANGLE,
    WALKED,
    WITH_POINTS,
    sandbox_lesson,
    without,
)

LESSONS = (
    sandbox_lesson(
        "triangle",
        "3 neurons, 3 edges",
        "Each hidden unit learns one edge of the triangle.",
        SandboxDemo,
        ("plane", "diagram", "cost"),
        ("hidden", "activation", "rate", "l2", "lines", "stride"),
        ("working", *DATA, "test", "loss", *START, *TRAINING, "seed"),
        captions=TriangleCaptions,
        pictures=TrianglePictures,
        preset=TRIANGLE | {"lines": "both", "seed": 13615},
        buttons=NEW_START,
    ),
    sandbox_lesson(
        "sandbox",
        "Sandbox",
        "Any network on any data: built in, painted, or your own table.",
        SandboxDemo,
        ("painting", "diagram", "cost"),
        ("dataset", "hidden", "activation", "optimiser", "rate", "l2"),
        buttons=NEW_START,
        takes_file=True,
        keeps_file=True,
    ),
    sandbox_lesson(
        "unit",
        "One logistic unit",
        "A weighted sum and a sigmoid draw one straight line.",
        UnitDemo,
        ("picking", "diagram", "sigmoid"),
        ("dataset", "rate", "l2"),
        ("points", "noise", "seed", "data_seed", "optimiser", "standardize", "epochs", "stride"),
        captions=UnitCaptions,
        pictures=UnitPictures,
        offers={"dataset": without(DATASETS, "blank", "penguins")},
        preset=TEXTBOOK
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
    sandbox_lesson(
        "by-hand",
        "Build it by hand",
        "Three lines and an OR make a triangle, unless the units are linear.",
        ByHandDemo,
        ("handles", "diagram"),
        ("activation", "rate"),
        ("points", "noise", "data_seed", "optimiser", "l2", "epochs"),
        captions=ByHandCaptions,
        preset=TRIANGLE | {"activation": "step", "rate": 0.05, "epochs": 200, "goal": 0},
        buttons={"Reveal the solution": Edit("reveal")},
    ),
    sandbox_lesson(
        "forward",
        "Forward pass",
        "A prediction is a matrix product and a function, layer after layer.",
        SandboxDemo,
        ("following", "diagram"),
        ("dataset", "hidden", "activation", "head_start", "working"),
        offers=WITH_POINTS,
        preset=WALKED | {"stride": "forward", "head_start": 1000, "point": 187},
        opens_at=1,
        takes_file=True,
    ),
)
