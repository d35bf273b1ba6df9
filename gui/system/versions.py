"""What a report of a fault needs to say of this copy."""

import platform
import tomllib
from importlib.metadata import version

from lectern.engine.assets import ASSETS

LIBRARIES = "PySide6-Essentials", "pyqtgraph", "numpy", "scipy", "pillow", "pypdfium2", "mathra"


def own_version() -> str:
    checkout = ASSETS.parent / "pyproject.toml"  # which need not be installed
    if checkout.exists():
        return str(tomllib.loads(checkout.read_text("utf-8"))["project"]["version"])
    return version("ml-lectern")


def all_versions() -> list[str]:
    system = f"Python {platform.python_version()} on {platform.platform()}"
    return [f"Lectern {own_version()}", system, *(f"{name} {version(name)}" for name in LIBRARIES)]
