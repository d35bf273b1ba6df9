"""Networks at work: many classes, what can go wrong, and digits."""

from ...core.demo import Edit
from ...core.demo import old_lesson as Lesson
from ...core.lesson import Versus, WholeTable
from ...core.setting_types import Integer, Number, Numbers
from ..captions.digits import DigitsCaptions
from ..captions.luck import LuckCaptions
from ..captions.one_vs_all import OneVsAllCaptions
from ..captions.pitfalls import HighRateCaptions, OverfittingCaptions
from ..captions.warp import WarpCaptions
from ..data.digits import bare_digits, holds_digits
from ..demos.digits import DigitsDemo
from ..demos.luck import LuckDemo
from ..demos.pitfalls import HighRateDemo
from ..demos.sandbox import SandboxDemo
from ..demos.warp import WarpDemo
from ..outputs import LOAD_DIGITS, SAVE_DIGITS
from ..pictures.digits import DigitsPictures
from ..pictures.luck import LuckPictures
from ..pictures.sandbox import OneVsAllPictures
from ..pictures.valley import ValleyPictures
from ..pictures.warp import WarpPictures
from ..settings.sandbox import ACTIVATION, DATASETS, MOST_CLASSES
from .shared import DATA, LAYERED, NEW_START, TEXTBOOK, TRAINABLE, sandbox_lesson, without

LESSONS = (
    sandbox_lesson(
        "one-vs-all",
        "One-vs-all",
        "Each class has an output of its own, and the largest wins.",
        SandboxDemo,
        ("picking", "outputs", "diagram"),
        ("dataset", "classes", "hidden", "loss", "rate"),
        captions=OneVsAllCaptions,
        pictures=OneVsAllPictures,
        offers={
            "dataset": without(DATASETS, "blank", "triangle", "xor", "moons"),
            "classes": Integer(3, MOST_CLASSES),
        },
        preset=TEXTBOOK
        | {"dataset": "blobs", "classes": 4, "points": 240, "noise": 0.2, "hidden": (4,)}
        | {"rate": 0.3, "epochs": 500, "head_start": 100, "point": 235},
        takes_file=True,
    ),
    sandbox_lesson(
        "overfitting",
        "Overfitting and λ",
        "A large network learns the noise too, unless λ holds its weights down.",
        SandboxDemo,
        ("plane", "cost", "test cost"),
        ("l2", "dataset", "points", "noise", "hidden"),
        captions=OverfittingCaptions,
        offers=TRAINABLE | {"test": Number(0.2, 0.8), "points": Integer(40, 2000)},
        preset=TEXTBOOK
        | {"points": 200, "noise": 0.35, "test": 0.6, "goal": 0, "hidden": (16, 16)}
        | {"optimiser": "adam", "rate": 0.02, "l2": 1, "epochs": 500, "tolerance": 0},
        versus=Versus({"l2": 0}),
        takes_file=True,
    ),
    sandbox_lesson(
        "hidden-space",
        "What the hidden layer sees",
        "How can an output that cuts straight draw a curved boundary?",
        WarpDemo,
        ("grid", "warp"),
        ("warp", "dataset", "hidden", "activation", "rate"),
        captions=WarpCaptions,
        pictures=WarpPictures,
        offers=LAYERED,
        preset=TEXTBOOK
        | {"dataset": "moons", "points": 200, "hidden": (8,), "rate": 0.3, "goal": 0.05}
        | {"seed": 10, "head_start": 20},
        buttons=NEW_START,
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
        offers={"activation": without(ACTIVATION.options, "step", "linear")},
        versus=Versus({"units": 3}),
    ),
    sandbox_lesson(
        "high-rate",
        "A high learning rate",
        "Both steps set off downhill. Does the longer one get lower?",
        HighRateDemo,
        ("valley", "wild cost"),
        ("rate", "activation", "hidden", "dataset", "l2"),
        ("ask", *DATA, "epochs", "seed"),
        captions=HighRateCaptions,
        pictures=ValleyPictures,
        offers=TRAINABLE
        | {"points": Integer(10, 1000), "hidden": Numbers(1, 8, shortest=1, longest=2, whole=True)},
        preset=TEXTBOOK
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
        buttons=NEW_START | {"Wipe the pad": Edit("wipe")},
        outputs=(SAVE_DIGITS,),
        inputs=(LOAD_DIGITS,),
        takes_file=True,
        whole_table=WholeTable(holds_digits, bare_digits),
    ),
)
