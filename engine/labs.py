"""The labs, in the order of their tabs. Each has a folder of this name in engine/ and gui/."""

from importlib import import_module

from .core.lab import Lab
from .errors import LecternError

TITLES = {
    "network": "Neural network",
    "fisher": "KL and Fisher",
    "em": "EM",
    "palette": "k-means palette",
}


def lab(name: str) -> Lab:
    """Imported on first use, so that launching pays for one lab only."""
    if name not in TITLES:
        raise LecternError(f"There is no lab {name!r}. Use: {', '.join(TITLES)}.")
    found: Lab = import_module(f".{name}.lessons", __package__).LAB
    return found
