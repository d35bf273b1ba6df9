"""The settings of any network on any data, and the presets that several lessons have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..core.setting_types import Choice, Flag, Integer, Layers, Number, Numbers, Several
from ..core.settings import Effect, Settings, setting
from ..files.tables.settings import TableSettings
from ..plots.controls import Edit
from .notation import NOTATIONS, Notation

MOST_CLASSES = 10
MOST_PAINTED = 5000
LARGEST = 1e30  # a weight or a cost beyond this has overflowed

DATASETS = {
    "triangle": "Triangle",
    "circle": "Circle",
    "xor": "XOR",
    "moons": "Moons",
    "spiral": "Spiral",
    "blobs": "Blobs",
    "blank": "Blank, to paint on",
    "penguins": "Penguins",
}
EXTRA_INPUTS = {"x1^2": "x₁²", "x2^2": "x₂²", "x1x2": "x₁x₂", "sinx1": "sin x₁", "sinx2": "sin x₂"}
ACTIVATION = Choice(
    {
        "relu": "ReLU",
        "leaky_relu": "Leaky ReLU",
        "sigmoid": "Sigmoid",
        "tanh": "tanh",
        "linear": "Linear",
        "step": "Step",
    }
)
OPTIMISERS = {
    "descent": "Gradient descent",
    "momentum": "Momentum",
    "adam": "Adam",
    "lbfgs": "L-BFGS",
}
_RATE = Number(1e-9, 1e6, log=True, soft=(0.001, 30))
_PENALTY = Number(0, 1e6, log=True, soft=(0.001, 30))


def _generated(settings: Any) -> bool:
    return settings.source is None and settings.dataset != "penguins"


def _drawn(settings: Any) -> bool:
    return _generated(settings) and settings.dataset != "blank"


def _first_order(settings: Any) -> bool:
    return bool(settings.optimiser != "lbfgs")


@dataclass(frozen=True)
class NotationSettings(Settings):
    """What every lesson of this lab has."""

    notation: str = setting(
        "theta",
        "Notation",
        Choice({"theta": "Θ, with a bias column", "wb": "W and b"}),
        "As Andrew Ng's first course writes a network, or as CS229 does, with layers from 0.",
        Effect.VIEW,
        remembered=True,
    )

    @property
    def symbols(self) -> Notation:
        return NOTATIONS[self.notation]


@dataclass(frozen=True)
class NetworkSettings(TableSettings, NotationSettings):
    dataset: str = setting(
        "circle",
        "Data",
        Choice(DATASETS),
        "The points to classify. Drop a table on the window to use your own.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )
    points: int = setting(
        400, "Points", Integer(10, 20_000), "How many points are drawn.", Effect.DATA, when=_drawn
    )
    noise: float = setting(
        0.0,
        "Noise",
        Number(0, 1, soft=(0, 0.5)),
        "How far the points are scattered from their shape.",
        Effect.DATA,
        when=_drawn,
    )
    classes: int = setting(
        2,
        "Classes",
        Integer(2, MOST_CLASSES),
        "Circle, spiral and blobs use them all. Other data leave the extra ones for you to paint.",
        Effect.DATA,
        when=_generated,
    )
    highest_label: int = setting(
        0,
        "Labels run 1 to",
        Integer(0, MOST_CLASSES),
        "K for a table labelled 1…K, so that a class with no rows has an output too. 0 is off.",
        Effect.DATA,
        when=lambda settings: settings.source is not None,
        tied_to_data=True,
    )
    data_seed: int = setting(
        0,
        "Data seed",
        Integer(0, 999_999),
        "Draws other points, and another test set. The seed itself draws the starting weights.",
        Effect.DATA,
    )
    test: float = setting(
        0.25,
        "Test share",
        Number(0, 0.9),
        "The share of the points held out from training. Their cost leaves out the penalties.",
    )

    hidden: tuple[int, ...] = setting(
        (4, 2),
        "Units per hidden layer",
        Layers(1, 32, longest=6),
        "4, 2 is a layer of four units, and then one of two. Up to six layers of 32, or none.",
    )
    activation: str = setting(
        "tanh",
        "Activation",
        ACTIVATION,
        "The hidden units' function g. Leaky ReLU's slope is 0.01.",
    )
    loss: str = setting(
        "logistic",
        "Loss",
        Choice({"logistic": "Logistic", "softmax": "Softmax", "squared": "Squared"}),
        "Logistic and squared loss have sigmoid outputs, one-vs-all from three classes on. "
        "Softmax always has an output for each class.",
    )
    features: tuple[str, ...] = setting(
        (),
        "Extra inputs",
        Several(EXTRA_INPUTS),
        "Inputs beside x₁ and x₂, computed after any standardisation.",
    )
    standardize: str = setting(
        "auto",
        "Standardise",
        Choice({"auto": "Tables only", "true": "Always", "false": "Never"}),
        "Give x₁ and x₂ mean 0 and deviation 1 on the training points, dividing by m. auto does "
        "so only for tables. The weights act on the result, and the axes keep their units.",
    )
    init: str = setting(
        "random",
        "Start",
        Choice({"random": "Random", "zeros": "All zeros"}),
        "Random weights are uniform in ±√6/√(units in + units out).",
    )
    weights: tuple[float, ...] = setting(
        (),
        "Starting weights",
        Numbers(-LARGEST, LARGEST, longest=10_000),
        "The unrolled vector to start from, column by column and biases first, or a file of "
        "weights. Leave it empty for a fresh start.",
        tied_to_data=True,
    )
    head_start: int = setting(
        0,
        "Head start",
        Integer(0, 100_000),
        "Epochs of training before the first step. Given weights take none.",
        when=lambda settings: not settings.weights,
    )

    optimiser: str = setting(
        "descent",
        "Optimiser",
        Choice(OPTIMISERS),
        "Momentum is 0.9. L-BFGS finds its own step length, and always uses the full batch.",
        Effect.LIVE,
    )
    rate: float = setting(
        0.1, "Learning rate α", _RATE, "The size of an update.", Effect.LIVE, when=_first_order
    )
    batch: int = setting(
        10,
        "Batch size",
        Integer(0, 1_000_000),
        "Points for each update, shuffled in every epoch. 0 is the full batch. A batch averages "
        "its own slopes, but its penalty is still divided by all m points.",
        Effect.LIVE,
        when=_first_order,
    )
    l2: float = setting(
        0.0,
        "Regularisation λ",
        _PENALTY,
        "Adds λ/2m of each weight's square to J. Biases are left out.",
        Effect.LIVE,
    )
    l1: float = setting(
        0.0,
        "L1 penalty λ₁",
        _PENALTY,
        "Adds λ₁/m of each weight's size to J. Biases are left out.",
        Effect.LIVE,
    )
    epochs: int = setting(
        2000,
        "Epoch limit",
        Integer(1, 1_000_000),
        "Training stops this many epochs after its start, or after your last change.",
        Effect.LIVE,
    )
    tolerance: float = setting(
        1e-4,
        "Tolerance",
        Number(0, 1, log=True, soft=(1e-8, 0.01)),
        "Training stops when J has fallen by less than this in 100 epochs: 20 for L-BFGS, and as "
        "few as 4 with many batches. It is said to have converged only if J has next to no slope, "
        "and this is at most 0.0001. 0 turns the rule off.",
        Effect.LIVE,
    )
    goal: float = setting(
        0.005,
        "Goal",
        Number(0, 10, log=True, soft=(1e-4, 0.5)),
        "Training stops when every training point is right and J is below this.",
        Effect.LIVE,
    )
    stride: str = setting(
        "epoch",
        "One step is",
        Choice({"epoch": "An epoch", "forward": "Forward pass", "backprop": "Backpropagation"}),
        "Open up the next epoch of any run, and follow the circled point through it.",
        Effect.LIVE,
    )
    working: bool = setting(
        True,
        "Show the working",
        Flag(),
        "Adds the notation and one row to a forward pass, or the chain rule and the new boundary.",
        Effect.LIVE,
        when=lambda settings: settings.stride != "epoch",
    )
    painted: tuple[float, ...] = setting(
        (),
        "Painted points",
        Numbers(-1e120, 1e120, longest=3 * MOST_PAINTED),
        "x, y and class of each point painted by hand.",
        Effect.LIVE,
        in_form=False,
        tied_to_data=True,
    )
    erased: tuple[float, ...] = setting(
        (),
        "Erased points",
        Numbers(0, 1e9, whole=True),
        "The numbers, from 0, of the points erased by hand.",
        Effect.LIVE,
        in_form=False,
        tied_to_data=True,
    )

    lines: str = setting(
        "none",
        "Units' lines",
        Choice({"none": "Hidden", "switch": "Switching on", "both": "Switching on, tipping"}),
        "Dashed: z = 0 for a first-layer unit. Solid: that unit alone brings h to ½.",
        Effect.VIEW,
    )
    point: int = setting(
        0,
        "Circled point",
        Integer(0, 10**9),
        "The point that the forward and backward passes follow. Click one to choose it.",
        Effect.VIEW,
        in_form=False,
        tied_to_data=True,
    )
    unit: tuple[int, ...] = setting(
        (),
        "Enlarged unit",
        Numbers(0, 32, longest=2, whole=True),
        "The layer and unit, both from 0, whose map fills the main panel.",
        Effect.HOVER,
        in_form=False,
    )

    @property
    def erased_rows(self) -> frozenset[int]:
        return frozenset(map(int, self.erased))

    @property
    def standardised(self) -> bool:
        return not _generated(self) if self.standardize == "auto" else self.standardize == "true"


def without(options: Mapping[str, str], *names: str) -> Choice:
    """A choice of all but these."""
    return Choice({name: label for name, label in options.items() if name not in names})


# Presets
TEXTBOOK = {"test": 0, "batch": 0, "optimiser": "descent", "l2": 0}
ON_TRIANGLE = TEXTBOOK | {
    "dataset": "triangle",
    "hidden": (3,),
    "activation": "relu",
    "rate": 0.3,
    "epochs": 2000,
    "goal": 0.05,
    "seed": 31,
    "lines": "switch",
}

# What a lesson's form offers, where the sandbox takes more than the lesson can explain
WITH_POINTS = {"dataset": without(DATASETS, "blank")}
TRAINABLE = WITH_POINTS | {"activation": without(ACTIVATION.options, "step")}
LAYERED = TRAINABLE | {"hidden": Layers(2, 32, shortest=1, longest=6)}

# Parts of a form
DATA_KEYS = ("points", "noise", "data_seed")
TRAINING_KEYS = ("optimiser", "batch", "l1", "epochs", "tolerance", "goal")
NEW_START = {"New random start": Edit("reseed")}
