"""Files of weights for a network that reads digits."""

import json
import math
from pathlib import Path
from typing import Any, BinaryIO

from ....core.lesson import Input, Output
from ....core.settings import Changes
from ....files.refusals import Refusal, naming
from ...training import TrainingState
from ...weight_files import SUFFIXES, are_weights, name_of_shape, read_network
from .images import DIGITS


def write_digits(lesson: Any, state: TrainingState, file: BinaryIO) -> None:
    saved = {"layers": lesson.network.sizes, "weights": state.theta.tolist()}
    file.write(json.dumps(saved, indent=1).encode())


def read_digits(path: Path) -> Changes:
    sizes, changes = read_network(path)
    with naming(path.name):
        if not sizes or sizes[-1] != len(DIGITS) or math.isqrt(sizes[0]) ** 2 != sizes[0]:
            held = f"{name_of_shape(sizes)} network" if sizes else "network for points in the plane"
            raise Refusal(f"holds a {held}. Digits need an input for each pixel, and ten outputs.")
    return changes


SAVE_DIGITS = Output("Save weights", ".json", write_digits)
LOAD_DIGITS = Input("Load weights", "weights", SUFFIXES, read_digits, are_weights)
