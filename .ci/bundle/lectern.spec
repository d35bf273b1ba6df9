# PyInstaller's recipe for Windows and macOS. build.py runs it, after making the icon and licences.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from lectern.engine.assets import ASSETS
from lectern.gui.system.versions import LIBRARIES, own_version

made = Path(workpath).parent
UNUSED_MODULES = "tkinter ssl _ssl sqlite3 setuptools pytest pillow_heif pyqtgraph.opengl".split()
UNUSED_MODULES += [f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "UiTools", "DBus")]
# ffmpeg's binary is GPL, and so is Qt's virtual keyboard.
UNUSED_FILES = re.compile(
    r"ffmpeg-|virtualkeyboard|opengl32sw|translations|Qt6?(Network|Qml|Quick|Pdf)|qdirect2d"
    r"|^(lib)?scipy_openblas|pydoc_data|sboms"  # OpenBLAS is also in numpy.libs and scipy.libs
    r"|imageformats.(?!(lib)?q(svg|jpeg|gif|tiff|webp))|sklearn.datasets.(data|images|descr).\w+\.(?!py)",
    re.IGNORECASE,
)

data = [(made / "licences", "licences"), (ASSETS, "lectern/assets")]
data += collect_data_files("chardet")
for distribution in ("ml-lectern", *LIBRARIES):
    data += copy_metadata(distribution)
found = Analysis(
    ["start.py"],
    datas=data,
    hiddenimports=[
        module
        for package in ("lectern", "wakepy", "chardet")
        for module in collect_submodules(package)
    ],
    excludes=UNUSED_MODULES,
    noarchive=True,  # so that two programs share the modules, which also pack smaller
)
files = [each for each in (*found.binaries, *found.datas) if not UNUSED_FILES.search(each[0])]
programs = [
    EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(made / "lectern.png"),
    )
    for name, console in (("Lectern", False), ("lectern-cli", True))
]
folder = COLLECT(*programs, files, name="Lectern")

if sys.platform == "darwin":
    lecture = "org.lectern.lecture"
    BUNDLE(
        folder,
        name="Lectern.app",
        icon=str(made / "lectern.png"),
        bundle_identifier="org.lectern.app",
        version=own_version(),
        info_plist={
            "CFBundleExecutable": "Lectern",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "13.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Editor", "LSItemContentTypes": [lecture]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": lecture,
                    "UTTypeDescription": "Lectern lecture",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["lectern"]},
                }
            ],
        },
    )
