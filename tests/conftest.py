import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "WINDIR" in os.environ:  # where Qt's offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"]) / "Fonts"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def reference():
    """Real files that nobody here wrote. They may not be redistributed, so they live outside."""
    folder = os.environ.get("LECTERN_REFERENCE_DATA")
    if not folder:
        pytest.skip("LECTERN_REFERENCE_DATA does not name the folder of reference files")
    return Path(folder)
