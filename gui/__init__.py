"""The window. It draws what the engine computes."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # it would prefer PyQt6, were that installed too
