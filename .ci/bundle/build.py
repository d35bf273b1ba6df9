"""Builds, in dist/, the installer on Windows and Lectern.app on macOS.

Run it with a Python that has `pip install ".[heic,video]" pyinstaller`, and on Windows with
NSIS's `makensis` on the path.
"""

import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement
from PySide6.QtGui import QImageReader

from lectern.engine.assets import ASSETS
from lectern.gui.system.versions import own_version

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parents[1] / "build" / "bundle", HERE.parents[1] / "dist"
LICENCE_WORDS = "licen", "copying", "notice", "metadata"


def draw_icon() -> None:
    reader = QImageReader(str(ASSETS / "icons" / "lectern.svg"))
    reader.setScaledSize(reader.size() * 8)
    assert reader.read().save(str(BUILD / "lectern.png")), reader.errorString()


def copy_licences(name: str, extras: tuple[str, ...] = ("",)) -> None:
    """Of a library, and of all that it needs."""
    library = distribution(name)
    folder = BUILD / "licences" / f"{library.name}-{library.version}"
    for file in library.files or ():
        if file.suffix != ".py" and any(word in str(file).lower() for word in LICENCE_WORDS):
            (target := folder.joinpath(*file.parts[1:])).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), target)
    for needed in map(Requirement, library.requires or ()):
        if not needed.marker or any(needed.marker.evaluate({"extra": each}) for each in extras):
            copy_licences(needed.name)


shutil.rmtree(BUILD, ignore_errors=True)
shutil.copytree(HERE / "licences", BUILD / "licences")
copy_licences("ml-lectern", ("heic", "video"))
for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
    for python in Path(folder).glob("LICENSE*.txt"):
        shutil.copy(python, BUILD / "licences" / "Python.txt")
draw_icon()
PyInstaller.__main__.run(
    [str(HERE / "lectern.spec"), "--noconfirm", f"--workpath={BUILD}", f"--distpath={DIST}"]
)
if sys.platform == "win32":
    given = f"-DVERSION={own_version()}", f"-DDIST={DIST}"
    subprocess.run(["makensis", "-V2", *given, str(HERE / "lectern.nsi")], check=True)
