"""Builds, in dist/, the installer on Windows and Lectern.app on macOS.

docs/installing.md has the commands that run it.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QImageReader

from lectern.engine.assets import ASSETS
from lectern.gui.system.versions import own_version

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parents[1] / "build" / "bundle", HERE.parents[1] / "dist"


def draw_icon() -> None:
    reader = QImageReader(str(ASSETS / "icons" / "lectern.svg"))
    reader.setScaledSize(reader.size() * 8)
    assert reader.read().save(str(BUILD / "lectern.png")), reader.errorString()


shutil.rmtree(BUILD, ignore_errors=True)
BUILD.mkdir(parents=True)
draw_icon()
PyInstaller.__main__.run(
    [str(HERE / "lectern.spec"), "--noconfirm", f"--workpath={BUILD}", f"--distpath={DIST}"]
)
if sys.platform == "win32":
    given = f"-DVERSION={own_version()}", f"-DDIST={DIST}"
    subprocess.run(["makensis", "-V2", *given, str(HERE / "lectern.nsi")], check=True)
