"""What the pointer does to the points. Each gesture gives x, y and its reach in each direction."""

import numpy as np

from ..arrays import Floats
from ..core.demo import Edit
from ..core.settings import Changes
from ..errors import LecternError
from .dataset import Cloud, pairs
from .settings import EMSettings


def changes_for(edit: Edit, settings: EMSettings, cloud: Cloud) -> Changes:
    if edit.name == "restore":
        return {"painted": (), "erased": (), "marks": ()}
    if edit.name == "restart":
        return {"seed": settings.next_seed}
    if edit.name not in ("inspect", "label", "paint", "erase"):
        raise LecternError(f"This lesson has nothing to {edit.name}.")
    at, reach = np.reshape(edit.values, (2, 2, 1))
    if edit.name == "paint":
        return {"painted": settings.painted + _sprayed(at, reach, len(settings.painted))}
    distances = np.hypot(*(cloud.xy - at) / reach)
    if edit.name == "erase":
        return {"erased": settings.erased + tuple(cloud.numbers[distances <= 1].tolist())}
    if edit.name == "label" and (distances[cloud.labelled] <= 1).any():
        distances[cloud.labels < 0] = np.inf  # they are drawn on top
    nearest = int(distances.argmin())
    number = int(cloud.numbers[nearest]) if distances[nearest] <= 1 else 0
    if edit.name == "inspect":
        return {"point": 0 if number == settings.point else number}
    if not number:
        return {}
    marks = dict(pairs(settings.marks, "marks").tolist())
    marks[number] = 0 if cloud.labels[nearest] >= 0 else settings.focus + 1
    return {"marks": [each for pair in marks.items() for each in pair]}


def _sprayed(at: Floats, reach: Floats, seed: int) -> tuple[float, ...]:
    """One point somewhere under the brush."""
    offset = np.random.default_rng(seed).standard_normal((2, 1)) / 2
    return tuple((at + reach * offset).ravel().tolist())
