"""The tests take this checkout for the package `lectern`, as `python main.py` does."""

import sys
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[1]
sys.modules["lectern"] = package = ModuleType("lectern")
package.__path__ = [str(ROOT)]
