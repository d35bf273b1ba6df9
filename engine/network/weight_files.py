"""Weights in files: as JSON, with what gives them their meaning, or as Theta1, Theta2, …"""

import json
from itertools import count, pairwise, takewhile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..core.lesson import Input, Output
from ..core.settings import Changes
from ..files import arrays
from ..files.refusals import Refusal, naming, opened
from .settings import EXTRA_INPUTS
from .training import TrainingState

SHAPE = ("hidden", "activation", "loss", "features", "standardize")
SUFFIXES = (".json", ".mat", ".npz")
MOST_BYTES = 16 << 20
NO_WEIGHTS = (
    "does not hold a network's weights. "
    "Choose a file that Lectern saved, or a .mat or .npz with Theta1, Theta2, …"
)


def write(lesson: Any, state: TrainingState, file: BinaryIO) -> None:
    saved = {key: getattr(lesson.settings, key) for key in SHAPE}
    saved |= {"standardize": lesson.settings.standardised, "weights": state.theta.tolist()}
    file.write(json.dumps(saved, indent=1).encode())


def read(path: Path) -> Changes:
    """The settings that a file gives a network for points in the plane."""
    sizes, changes = read_network(path)
    with naming(path.name):
        if sizes and not 2 <= sizes[0] <= 2 + len(EXTRA_INPUTS):
            raise Refusal(
                f"holds a {name_of_shape(sizes)} network, whose inputs are not a point in the "
                "plane. If they are pixels, use it in the lesson 'digits'."
            )
    return changes


def read_network(path: Path) -> tuple[tuple[int, ...], Changes]:
    """The layers' sizes, where the file gives them, and its settings."""
    if path.suffix.lower() in arrays.SUFFIXES:
        variables = arrays.read_arrays(path)
        with naming(path.name):
            sizes, weights = _unrolled(variables)
        return sizes, {"hidden": sizes[1:-1], "weights": weights}
    with opened(path) as file:
        try:
            saved = json.loads(file.read(MOST_BYTES))
            if "layers" not in saved:
                return (), {key: saved[key] for key in (*SHAPE, "weights")}
            sizes = tuple(abs(int(size)) for size in saved["layers"])
            return sizes, {"hidden": sizes[1:-1], "weights": saved["weights"]}
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise Refusal(NO_WEIGHTS) from None


def _unrolled(variables: arrays.Arrays) -> tuple[tuple[int, ...], list[float]]:
    names = takewhile(variables.__contains__, (f"Theta{layer}" for layer in count(1)))
    matrices = [np.atleast_2d(variables[name]) for name in names]
    if not matrices or any(Theta.ndim > 2 for Theta in matrices):
        raise Refusal(NO_WEIGHTS)
    for layer, (before, after) in enumerate(pairwise(matrices), 1):
        if after.shape[1] != len(before) + 1:
            raise Refusal(
                f"has {len(before)} rows in Theta{layer}, so Theta{layer + 1} needs "
                f"{len(before) + 1} columns, with the bias first, but has {after.shape[1]}."
            )
    theta = np.concatenate([Theta.ravel(order="F") for Theta in matrices], dtype=float)
    if not np.isfinite(theta).all():
        raise Refusal("has weights that are NaN or infinite. Save those of a run that converged.")
    return (matrices[0].shape[1] - 1, *map(len, matrices)), theta.tolist()


def name_of_shape(sizes: tuple[int, ...]) -> str:
    return "-".join(map(str, sizes))


def are_weights(source: object) -> bool:
    """Whether what was opened as a table is really Theta1, Theta2, …, with no X beside them."""
    variables = getattr(source, "variables", ())
    return bool(variables) and all(name.startswith("Theta") for name in variables)


SAVE = Output("Save weights", ".json", write)
LOAD = Input("Load weights", "weights", SUFFIXES, read, are_weights)
