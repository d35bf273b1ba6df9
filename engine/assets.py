"""Where the shipped photographs, tables, fonts and lecture are."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "assets"
