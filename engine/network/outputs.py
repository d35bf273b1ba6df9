"""Weights as a JSON file, with the settings that give them their meaning."""

import json
from pathlib import Path
from typing import BinaryIO

from ..core.lesson import Input, Output
from ..core.settings import Changes
from ..errors import LecternError
from .demos.sandbox import SandboxDemo
from .demos.training import TrainingState

SHAPE = ("hidden", "activation", "loss", "features", "standardize")
MOST_BYTES = 1 << 20


def write(demo: SandboxDemo, state: TrainingState, file: BinaryIO) -> None:
    saved = {key: getattr(demo.settings, key) for key in SHAPE}
    saved |= {"standardize": demo.settings.standardised, "weights": state.theta.tolist()}
    file.write(json.dumps(saved, indent=1).encode())


def read(path: Path) -> Changes:
    try:
        with path.open("rb") as file:
            saved = json.loads(file.read(MOST_BYTES))
        return {key: saved[key] for key in (*SHAPE, "weights")}
    except OSError as error:
        raise LecternError(
            f"Cannot read {path.name}: {error.strerror}. Choose another file."
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise LecternError(
            f"{path.name} does not hold a network's weights. Choose a file that Lectern saved."
        ) from None


SAVE = Output("Save weights", ".json", write)
LOAD = Input("Load weights", ".json", read)
