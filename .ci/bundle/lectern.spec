# PyInstaller's recipe for Windows and macOS. build.py runs it, after drawing the icon.
import re
import sys
from pathlib import Path

import licensing
import macos
import notices
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from lectern.engine.assets import ASSETS
from lectern.gui.system.versions import LIBRARIES, own_version

third_party = notices.third_party_notices()  # first, so that a failed download wastes no time
ICON = str(Path(workpath).parent / "lectern.png")
UNUSED_MODULES = """
    ssl _ssl sqlite3 _sqlite3 dbm _dbm _gdbm readline curses _curses _curses_panel _msi msilib
    tkinter _tkinter turtle turtledemo idlelib lib2to3 ensurepip venv pydoc_data antigravity this
    setuptools pytest pillow_heif pyqtgraph.opengl
""".split()
UNUSED_MODULES += [f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "UiTools", "DBus")]
# ffmpeg's binary is GPL, and so is Qt's virtual keyboard.
UNUSED_FILES = re.compile(
    r"binaries.ffmpeg-|virtualkeyboard|opengl32sw|translations|Qt6?(Network|Qml|Quick|Pdf)"
    r"|qdirect2d|qtuiotouch|imageformats.(?!(lib)?q(svg|jpeg|gif|tiff|webp))"
    # A second copy of what is in numpy.libs and scipy.libs. On macOS it is a link, and is needed.
    r"|^(lib)?scipy_openblas.*\.dll",
    re.IGNORECASE,
)


def is_for_users(module):
    return not re.search(r"\.(tests?|conftest|f2py|_pyinstaller|_build_utils)\b", module)


# What no import statement leads to: modules that are loaded by name, as Lectern's lessons and
# views are, and whatever a lecturer's own lesson may import.
modules = sorted(sys.stdlib_module_names - set(UNUSED_MODULES))
modules += collect_submodules("lectern", on_error="raise")
for package in ("wakepy", "chardet", "numpy", "scipy", "sklearn"):
    modules += collect_submodules(package, is_for_users)

data = [(ASSETS, "lectern/assets"), *collect_data_files("chardet")]
for distribution in ("ml-lectern", *LIBRARIES):
    data += copy_metadata(distribution)
found = Analysis(
    ["start.py"],
    datas=data,
    hiddenimports=modules,
    excludes=UNUSED_MODULES,
    noarchive=True,  # so that two programs share the modules, which also pack smaller
)
files = [each for each in (*found.binaries, *found.datas) if not UNUSED_FILES.search(each[0])]
libraries = licensing.libraries_in(files)
files += licensing.licence_entries(libraries, third_party)
if sys.platform == "darwin":
    macos.refuse_newer_builds(libraries)

programs = [
    EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("Lectern", False), ("lectern-cli", True))
]
folder = COLLECT(*programs, files, name="Lectern")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Lectern.app",
        icon=ICON,
        bundle_identifier="org.lectern.app",
        version=own_version(),
        info_plist=macos.INFO_PLIST,
    )
