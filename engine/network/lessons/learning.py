"""How a network learns: from its cost to the whole recipe."""

from ...core.demo import Edit
from ...core.demo import old_lesson as Lesson
from ...core.lesson import Versus
from ...core.setting_types import Integer, Numbers
from ..captions.check import CheckCaptions
from ..captions.cost import CostCaptions
from ..captions.loop import LoopCaptions
from ..captions.pitfalls import SymmetryCaptions
from ..captions.recipe import RecipeCaptions
from ..captions.unroll import UnrollCaptions
from ..demos.check import CheckDemo
from ..demos.cost import CostDemo
from ..demos.loop import LoopDemo
from ..demos.pitfalls import SymmetryDemo
from ..demos.recipe import RecipeDemo
from ..demos.sandbox import SandboxDemo
from ..demos.unroll import UnrollDemo
from ..outputs import LOAD
from ..pictures.check import CheckPictures
from ..pictures.cost import CostPictures
from ..pictures.loop import LoopPictures
from ..pictures.recipe import RecipePictures
from ..pictures.unroll import UnrollPictures
from .shared import (
    DATA,
    LAYERED,
    NEW_START,
    TEXTBOOK,
    TRAINABLE,
    TRAINING,
    TRIANGLE,
    WALKED,
    WITH_POINTS,
    sandbox_lesson,
)

LESSONS = (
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
        preset=TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "hidden": (3,), "activation": "sigmoid"}
        | {"l2": 0.1, "rate": 0.5, "head_start": 30, "tolerance": 0, "seed": 6},
        inputs=(LOAD,),
        takes_file=True,
    ),
    sandbox_lesson(
        "backprop",
        "Backpropagation",
        "The output's error flows backwards, and gives every weight its slope.",
        SandboxDemo,
        ("following", "diagram"),
        ("dataset", "hidden", "activation", "rate", "l2", "stride"),
        offers=WITH_POINTS,
        preset=WALKED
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
        offers=WITH_POINTS,
        preset=TRIANGLE
        | {"points": 40, "hidden": (3, 2), "activation": "sigmoid", "l2": 1, "shrink": True},
        buttons={"Check them all": Edit("verdict")},
        inputs=(LOAD,),
        takes_file=True,
    ),
    sandbox_lesson(
        "symmetry",
        "Zero or random start",
        "Does it matter whether the units start alike?",
        SymmetryDemo,
        ("units", "cost"),
        ("dataset", "hidden", "activation", "rate"),
        (*DATA, "standardize", "l2", *TRAINING, "seed"),
        captions=SymmetryCaptions,
        offers=LAYERED,
        preset=TRIANGLE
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
        buttons=NEW_START,
    ),
    sandbox_lesson(
        "recipe",
        "The recipe",
        "Choose an architecture, then take six steps from a random start to the minimum.",
        RecipeDemo,
        ("recipe", "evidence"),
        ("dataset", "classes", "hidden", "activation", "optimiser", "l2"),
        ("points", "noise", "features", "rate", "epochs", "data_seed", "seed"),
        captions=RecipeCaptions,
        pictures=RecipePictures,
        offers=TRAINABLE,
        preset=TEXTBOOK
        | {"dataset": "blobs", "classes": 3, "points": 150, "noise": 0.3, "hidden": (4,)}
        | {"activation": "sigmoid", "optimiser": "lbfgs", "l2": 0.1, "epochs": 60},
        buttons=NEW_START,
        takes_file=True,
    ),
)
