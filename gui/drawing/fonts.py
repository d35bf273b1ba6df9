"""The shipped fonts, so that every system shows the same slide."""

from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from lectern.engine.assets import ASSETS

TEXT, MATHS, CODE = "Inter", "STIX Two Math", "JetBrains Mono"


@cache
def load_fonts() -> None:
    for file in sorted((ASSETS / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(file))


@cache
def font(size: int, bold: bool = False) -> QFont:
    load_fonts()
    made = QFont([TEXT, MATHS])  # the second has the signs that the first lacks
    made.setPixelSize(max(size, 1))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Unhinted widths scale exactly, so one layout serves every magnification.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Contextual alternates would rewrite users' text, and drop minus signs from a PDF's.
    made.setFeature(QFont.Tag("calt"), 0)
    return made


@cache
def metrics(size: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=4096)
def text_width(words: str, size: int = 20, bold: bool = False) -> float:
    return metrics(size, bold).horizontalAdvance(words)
