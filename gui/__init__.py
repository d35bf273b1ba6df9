"""The window. It draws what the engine computes."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # it would prefer PyQt6, were that installed too
# Qt draws letters above 64 pixels as paths, ten times slower, and a 4K formula is that large.
os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "160")
