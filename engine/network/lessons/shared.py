"""The presets and forms that several lessons have."""

from collections.abc import Mapping
from functools import partial

from ...core.demo import Edit
from ...core.demo import old_lesson as Lesson
from ...core.setting_types import Choice, Numbers
from ..captions.sandbox import SandboxCaptions
from ..outputs import LOAD, SAVE
from ..pictures.sandbox import SandboxPictures
from ..settings.sandbox import ACTIVATION, DATASETS

TEXTBOOK = {"test": 0, "batch": 0, "optimiser": "descent", "l2": 0}
TRIANGLE = TEXTBOOK | {
    "dataset": "triangle",
    "hidden": (3,),
    "activation": "relu",
    "rate": 0.3,
    "epochs": 2000,
    "goal": 0.05,
    "seed": 31,
    "lines": "switch",
}
WALKED = TRIANGLE | {"working": True, "lines": "none"}
NEW_START = {"New random start": Edit("reseed")}
sandbox_lesson = partial(
    Lesson, captions=SandboxCaptions, pictures=SandboxPictures, outputs=(SAVE,), inputs=(LOAD,)
)


def without(options: Mapping[str, str], *names: str) -> Choice:
    return Choice({name: label for name, label in options.items() if name not in names})


# What a lesson's form offers, where the sandbox takes more than the lesson can explain.
WITH_POINTS = {"dataset": without(DATASETS, "blank")}
TRAINABLE = WITH_POINTS | {"activation": without(ACTIVATION.options, "step")}
LAYERED = TRAINABLE | {"hidden": Numbers(2, 32, shortest=1, longest=6, whole=True)}
DATA = ("points", "noise", "data_seed")
START = ("standardize", "init", "weights", "head_start")
TRAINING = ("optimiser", "batch", "l1", "epochs", "tolerance", "goal")
