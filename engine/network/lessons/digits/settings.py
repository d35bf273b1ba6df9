"""The settings of a network that reads handwritten digits."""

from dataclasses import dataclass

from ....core.setting_types import (
    AUTO,
    Choice,
    Flag,
    Integer,
    Layers,
    Number,
    NumberOrAuto,
    Numbers,
)
from ....core.settings import Effect, setting
from ....files.tables.settings import TableSettings
from ...settings import NetworkSettings, NotationSettings

MOST_DRAWN = 4000  # points on the pad
VIEWS = {
    "images": "The images",
    "unrolled": "An image as x",
    "network": "The network",
    "units": "The units as images",
    "confusion": "Confusion matrix",
    "mistakes": "Worst mistakes",
    "pad": "Drawing pad",
}


@dataclass(frozen=True)
class DigitsSettings(TableSettings, NotationSettings):
    hidden: tuple[int, ...] = setting(
        (25,),
        "Units per hidden layer",
        Layers(1, 100, longest=3),
        "25, 10 is a layer of 25 units, and then one of 10. Up to three layers of 100, or none.",
        when=lambda settings: not settings.weights,
    )
    weights: tuple[float, ...] = setting(
        (),
        "Starting weights",
        Numbers(-1e6, 1e6, longest=250_000),
        "The unrolled vector to start from, or a file that holds it.",
        in_form=False,
    )
    train_on: bool = setting(
        False,
        "Train on",
        Flag(),
        "Train from the given weights, which are otherwise shown as they are.",
        when=lambda settings: bool(settings.weights),
    )
    test: float = setting(
        0.2, "Test share", Number(0, 0.9), "The share of the images held out from training."
    )
    data_seed: int = setting(0, "Data seed", Integer(0, 999_999), "Draws another test set.")
    white: float | str = setting(
        AUTO,
        "Divide pixels by",
        NumberOrAuto(1e-6, 1e9, log=True, soft=(1, 255)),
        "auto leaves pixels of up to 2 alone, and otherwise divides by the largest.",
        tied_to_data=True,
        when=lambda settings: settings.source is not None,
    )
    l2: float = setting(
        1.0,
        "Regularisation λ",
        Number(0, 1e6, log=True, soft=(0.001, 100)),
        "Adds λ/2m of each weight's square to J. Biases are left out.",
        Effect.LIVE,
    )
    epochs: int = setting(
        100,
        "Epoch limit",
        Integer(1, 10_000),
        "Training stops this many epochs after its start, or after your last change.",
        Effect.LIVE,
    )
    by_rows: bool = setting(
        False,
        "Unrolled by rows",
        Flag(),
        "For images that show on their sides: NumPy unrolls by rows, and Octave by columns.",
        Effect.SUBJECT,
        tied_to_data=True,
        when=lambda settings: settings.source is not None,
    )
    drawing: tuple[float, ...] = setting(
        (),
        "Drawing",
        Numbers(0, 1, longest=3 * MOST_DRAWN),
        "Each point on the pad: across, down, and 1 if it begins a stroke.",
        Effect.SUBJECT,
        in_form=False,
    )
    show: str = setting(
        AUTO,
        "Show",
        Choice({AUTO: "Each in its turn", **VIEWS}),
        "Keep one picture up at every step, to watch it change as the network learns.",
        Effect.VIEW,
    )
    point: int = setting(
        1501,
        "Chosen image",
        Integer(0, 10**9),
        "The image, from 0, whose outputs are shown. Click one to choose it.",
        Effect.VIEW,
        in_form=False,
        tied_to_data=True,
    )
    hovered: int = setting(
        -1,
        "Hovered line",
        Integer(-1, 10**6),
        "The column or row under the pointer, from 0, as an image is unrolled.",
        Effect.HOVER,
        in_form=False,
    )

    @property
    def training(self) -> NetworkSettings:
        """The settings with which the sandbox would train this network."""
        return NetworkSettings(
            hidden=self.hidden,
            activation="sigmoid",
            optimiser="lbfgs",
            l2=self.l2,
            epochs=self.epochs,
            tolerance=0,
            goal=0,
            notation=self.notation,
        )
